"""Every board that can follow a given one, and where each move leads, as the reducer tells it."""

from collections.abc import Iterator
from copy import copy
from math import prod
from typing import Self

import numpy as np
from attrs import evolve

from piggyrules import whistle
from piggyrules.core.game import left_of
from piggyrules.core.speed import quick_evolve
from piggyrules.encoding.layout import Codes, Indices
from piggyrules.encoding.whistle import BoardArrays

Board = tuple[tuple[int, ...], ...]
"""The positions, the apples and the boxes."""

_ZERO = np.array(0, np.intp)  # NumPy would convert a plain 0 in each step.
_evolve = quick_evolve(whistle.State)


class TooManyBoards(Exception):
    """There are more boards than the caller can afford."""


class BoardTable:
    """A ``BoardStepper`` with a row for each board.

    The given board has row 0. The boards of finished games have negative rows, which count from the
    end. A board's code is the first cell of its row, so that adding a move gives the move's cell.
    """

    keys: list[Board]
    """The boards of the unfinished games."""

    def __init__(self, start: whistle.State, most: int) -> None:
        self.keys, self._players = [board_of(start)], start.setup.players
        self._rows = {self.keys[0]: 0}
        probes, afters = list(_probes(start)), []
        winners: dict[Board, int] = {}
        for row, (positions, apples, boxes) in enumerate(self.keys):  # The list grows meanwhile.
            following = []
            for probe, guess in probes:
                before = _evolve(probe, positions=positions, apples=apples, boxes=boxes)
                after, _ = whistle.apply(before, guess)
                if (board := board_of(after)) not in self._rows:
                    if result := whistle.result(after):
                        (winners[board],) = result.winners
                        self._rows[board] = -len(winners)
                    else:
                        self._rows[board] = len(self.keys)
                        self.keys.append(board)
                following.append(self._rows[board])
            afters.append([*following, row, row])
            if len(self.keys) > most:
                raise TooManyBoards
        afters += [[row] * (len(probes) + 2) for row in range(-len(winners), 0)]
        self._width = len(probes) + 2
        self._after = np.array(afters, np.intp) * self._width
        self._winner = np.array([-1] * len(self.keys) + [*reversed(winners.values())], np.intp)
        spelled = [sum(board, ()) for board in (*self.keys, *reversed(winners))]
        self._spelled = np.array(spelled, np.int16).T.copy()

    def find(self, game: whistle.State | whistle.View) -> int | None:
        """The row of that board."""
        return self._rows.get(board_of(game))

    def code(self, state: whistle.State) -> Codes | None:
        row = self.find(state)
        return None if row is None else np.array([row * self._width], np.intp)

    def codes(self) -> Codes:
        """The code of each row."""
        return np.arange(len(self._winner)) * self._width

    def rows(self, boards: Codes) -> Indices:
        return boards // self._width

    def successors(self) -> Codes:
        """The next board, by unfinished row, mover and the index of the number guessed."""
        return self._after[: len(self.keys), :-2].reshape(len(self.keys), self._players, -1)

    def step(self, boards: Codes, moves: Indices) -> tuple[Codes, Indices]:
        moves += boards  # A new array for the cells would make a step 4% slower.
        after = self._after.take(moves, mode="wrap")
        return after, (after < _ZERO).nonzero()[0]

    def restarting(self, first: Codes) -> Self:
        table = copy(self)
        table._after = self._after.copy()
        table._after[:, -1] = first
        return table

    def winner(self, boards: Codes) -> Indices:
        return self._winner.take(self.rows(boards))

    def spell(self, boards: Codes) -> BoardArrays:
        return BoardArrays.of(self._spelled.take(self.rows(boards), axis=1), self._players)


def board_of(game: whistle.State | whistle.View) -> Board:
    return game.positions, game.apples, game.boxes


def estimate_boards(view: whistle.View) -> int:
    """Jumps, and feed boxes that run empty, can make more boards than this."""
    return prod(_stops(view, seat) for seat in range(view.players))


def _stops(view: whistle.View, seat: int) -> int:
    """About how many places a piglet can stop at: the sums of cards short of its last box."""
    variant = view.variant
    ahead = sorted((box - view.positions[seat] - 1) % variant.track for box in variant.feed_boxes)
    laps, box = divmod(variant.apples_to_win - view.apples[seat] - 1, len(ahead))
    sums = {0}
    for distance in range(laps * variant.track + ahead[box] + 1):
        if any(distance - card in sums for card in variant.cards):
            sums.add(distance)
    return len(sums)


def _probes(start: whistle.State) -> Iterator[tuple[whistle.State, whistle.Guess]]:
    """For each move in order, a state and the right guess that makes that move (W9)."""
    seats = range(start.setup.players)
    active_for = {left_of(seat, len(seats)): seat for seat in seats}
    for mover in seats:
        for card in start.setup.variant.cards:
            laid = evolve(start, phase="guess", active=active_for[mover], revealed=(), laid=card)
            yield laid, whistle.Guess(mover, card)
