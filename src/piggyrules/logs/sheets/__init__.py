"""Score sheets: games that were played at a real table, and written down by hand.

The modules here read what every sheet has. The rest is left to the module that is named after the
game, which has ``KEYS``, the keys that it reads, ``SCHEMA``, a JSON Schema for each of them, and
``play``, which turns a ``Sheet`` into a ``Table`` with every move made.
"""

from piggyrules.logs.sheets.reading import read_sheet, sheet_in
from piggyrules.logs.sheets.table import has_made_up_moves
from piggyrules.logs.sheets.text import is_sheet

__all__ = ["has_made_up_moves", "is_sheet", "read_sheet", "sheet_in"]
