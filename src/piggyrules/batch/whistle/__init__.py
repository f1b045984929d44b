"""Whistle on arrays.

A race is a *board* (the piglets and the apples) and a *turn* (who is active, the phase and the
cards). Where a piglet goes depends on the board alone, and what becomes of the cards on the turn
alone. All that passes between the two is a *move*: which piglet runs, and by which number.

So a few thousand calls of the reducer give tables for millions of states, and the solver uses the
same tables. Where there are too many boards or turns, that half is computed on arrays instead.
``steppers.py`` says what a half must do, and ``races.py`` joins the two.
"""

from piggyrules.batch.batch import Batcher
from piggyrules.batch.whistle.races import Course

PART = Batcher(lambda first, size: Course.of(first).start(size))
