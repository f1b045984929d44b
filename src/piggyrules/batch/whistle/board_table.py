"""Every board that can follow a given one, and where each move leads, as the reducer tells it."""

from collections.abc import Iterator
from math import prod

import numpy as np
from attrs import evolve

from piggyrules import whistle
from piggyrules.batch.whistle.ways import Boards, Codes, Indices
from piggyrules.core.game import left_of
from piggyrules.core.speed import quick_evolve

Board = tuple[tuple[int, ...], ...]
"""The positions, the apples and the boxes."""

_evolve = quick_evolve(whistle.State)


class TooManyBoards(Exception):
    """There are more boards than the caller can afford."""


class BoardTable:
    """A ``BoardWay`` whose codes are the rows of its tables.

    The given board is 0. The boards of finished games have negative codes, so they count from the
    end of a table.
    """

    keys: list[Board]
    """The boards of the unfinished games."""
    after: Indices
    """The next board, by board and move."""

    def __init__(self, start: whistle.State, most: int) -> None:
        self.keys, self._players = [board_of(start)], start.setup.players
        self._codes = {self.keys[0]: 0}
        probes, afters = list(_probes(start)), []
        winners: dict[Board, int] = {}
        for code, (positions, apples, boxes) in enumerate(self.keys):  # The list grows meanwhile.
            row = []
            for probe, guess in probes:
                before = _evolve(probe, positions=positions, apples=apples, boxes=boxes)
                after, _ = whistle.apply(before, guess)
                if (board := board_of(after)) not in self._codes:
                    if result := whistle.result(after):
                        (winners[board],) = result.winners
                        self._codes[board] = -len(winners)
                    else:
                        self._codes[board] = len(self.keys)
                        self.keys.append(board)
                row.append(self._codes[board])
            afters.append([*row, code])
            if len(self.keys) > most:
                raise TooManyBoards
        afters += [[code] * (len(probes) + 1) for code in range(-len(winners), 0)]
        self.after = np.array(afters, np.intp)
        self._winner = np.array([-1] * len(self.keys) + [*reversed(winners.values())], np.intp)
        rows = [sum(board, ()) for board in (*self.keys, *reversed(winners))]
        self._rows = np.array(rows, np.int16).T.copy()

    def find(self, game: whistle.State | whistle.View) -> int | None:
        return self._codes.get(board_of(game))

    def code(self, state: whistle.State) -> Codes | None:
        code = self.find(state)
        return None if code is None else np.array([code], np.intp)

    def step(self, boards: Codes, moves: Indices) -> tuple[Codes, Indices]:
        cells = boards * self.after.shape[1]
        cells += moves
        after = self.after.take(cells)
        return after, (after < 0).nonzero()[0]

    def winner(self, boards: Codes) -> Indices:
        return self._winner.take(boards)

    def spell(self, boards: Codes) -> Boards:
        return Boards.of(self._rows.take(boards, axis=1), self._players)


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
