"""Score sheets: games that were played at a real table, and written down by hand.

The modules here read what every sheet has, and leave the rest to each game's ``SheetReader``.
"""

from piggyrules.sheets.reading import read_sheet, sheet_in
from piggyrules.sheets.sheet import has_made_up_moves
from piggyrules.sheets.text import is_sheet

__all__ = ["has_made_up_moves", "is_sheet", "read_sheet", "sheet_in"]
