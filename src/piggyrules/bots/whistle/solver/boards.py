"""The table of boards as the solver needs it: a finished game is just its winner."""

from collections.abc import Iterator
from graphlib import TopologicalSorter

import numpy as np

from piggyrules import whistle
from piggyrules.batch.whistle.board_table import BoardTable, TooManyBoards
from piggyrules.bots.whistle.solver.size import Size
from piggyrules.encoding.layout import Indices as Indices
from piggyrules.engine import sample_state

# A finished game has one of the last two numbers, counted from the end of any table by board.
WON_BY = (-2, -1)


class Boards:
    """The boards, numbered from the given one."""

    moves: Indices
    """The next board, by board, mover and the index of the number guessed."""
    levels: list[Indices]
    """The boards in groups, from the finish back: all moves lead into earlier groups."""

    def __init__(self, start: whistle.View, size: Size) -> None:
        try:
            self.table = table = BoardTable(sample_state(start, 0), size.most_boards)
        except TooManyBoards:
            raise size.exceeded() from None
        self.keys = table.keys
        after = table.successors()
        self.moves = np.where(after < 0, np.take(WON_BY, table.winner(after)), table.rows(after))
        self.levels = list(_levels(self.moves.tolist()))

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, view: whistle.View) -> int | None:
        return None if view.result else self.table.find(view)


def _levels(moves: list[list[list[int]]]) -> Iterator[Indices]:
    """There is no cycle: a piglet that comes round again has taken an apple on the way."""
    order = TopologicalSorter(
        {board: {*first, *second}.difference(WON_BY) for board, (first, second) in enumerate(moves)}
    )
    order.prepare()
    while level := order.get_ready():
        yield np.array(level)
        order.done(*level)
