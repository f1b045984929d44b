"""Score sheets: games that were played at a real table, and written down by hand.

The modules here read what every sheet has. The rest is left to the module that is named after the
game, which has:

- ``KEYS``, the keys that it adds;
- ``OPTIONS``, the set-up options that a sheet may give;
- ``play``, which turns a ``Sheet`` into a ``Table`` with every move made.
"""

from piggyrules.sheets.reading import read_sheet, sheet_in
from piggyrules.sheets.table import has_made_up_moves
from piggyrules.sheets.text import is_sheet, is_surely_a_sheet

__all__ = ["has_made_up_moves", "is_sheet", "is_surely_a_sheet", "read_sheet", "sheet_in"]
