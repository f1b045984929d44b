"""Every board that can follow a given one, and where each move leads."""

from collections.abc import Iterator
from graphlib import TopologicalSorter

import numpy as np
from numpy.typing import NDArray

from piggyrules import whistle
from piggyrules.bots.whistle.probing import fresh_turn, move
from piggyrules.bots.whistle.solver.size import Size
from piggyrules.engine import sample_state

Indices = NDArray[np.intp]

# A finished game has one of the last two numbers, counted from the end of any table by board.
WON_BY = (-2, -1)


class Boards:
    """The boards, numbered from the given one."""

    moves: Indices
    """The next board, by board, mover and the index of the number guessed."""
    levels: list[Indices]
    """The boards in batches, from the finish back: all moves lead into earlier batches."""

    def __init__(self, start: whistle.View, size: Size) -> None:
        self._numbers = {_board(start): 0}
        self._states = [sample_state(fresh_turn(start), 0)]
        moves = []
        for state in self._states:  # The list grows meanwhile.
            seen = whistle.view(state, None)
            moves.append([list(self._follow(state, seen, mover)) for mover in (0, 1)])
            size.check_found(len(self._states))
        self._states.clear()
        self.moves = np.array(moves)
        self.levels = list(_levels(moves))

    def __len__(self) -> int:
        return len(self._numbers)

    def find(self, view: whistle.View) -> int | None:
        return self._numbers.get(_board(view))

    def _follow(self, state: whistle.State, seen: whistle.View, mover: int) -> Iterator[int]:
        for number in seen.variant.cards:
            after, _ = move(state, seen, mover, number)
            view = whistle.view(after, None)
            if view.result:
                yield WON_BY[view.result.winners[0]]
                continue
            board = self._numbers.setdefault(_board(view), len(self._states))
            if board == len(self._states):
                if view.phase == "decide":
                    after, _ = whistle.apply(after, whistle.EndTurn(view.active))
                self._states.append(after)
            yield board


def _board(view: whistle.View) -> tuple[tuple[int, ...], ...]:
    return view.positions, view.apples, view.boxes


def _levels(moves: list[list[list[int]]]) -> Iterator[Indices]:
    """There is no cycle: a piglet that comes round again has taken an apple on the way."""
    order = TopologicalSorter(
        {board: {*first, *second}.difference(WON_BY) for board, (first, second) in enumerate(moves)}
    )
    order.prepare()
    while level := order.get_ready():
        yield np.array(level)
        order.done(*level)
