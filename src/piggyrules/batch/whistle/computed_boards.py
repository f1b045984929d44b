"""Boards on arrays, for races with too many to tabulate: four players make millions.

This says W10 to W12 and W15 a second time, and a property test holds it to the reducer. A move
first finds how far the piglet gets, and then takes the apples on that whole way. Each loop goes on
with only the games that still need it, which soon are few.
"""

from copy import copy
from typing import Self

import numpy as np

from piggyrules import whistle
from piggyrules.batch.whistle.board_table import board_of
from piggyrules.batch.whistle.steppers import no_move
from piggyrules.encoding.layout import Codes, Flags, Indices
from piggyrules.encoding.whistle import BoardArrays


class ComputedBoards:
    """A ``BoardStepper`` whose codes are the positions, apples and boxes, one below the other."""

    _first: Codes | None = None

    def __init__(self, start: whistle.State) -> None:
        self._variant = variant = start.setup.variant
        self._players = players = start.setup.players
        self._no_move = no_move(variant, players)
        self._mover = np.arange(players).repeat(len(variant.cards))
        self._length = np.tile(np.array(variant.cards, np.intp), players)
        # A *mark* is a space counted on, lap after lap. No move has more hops than there are
        # piglets, so looking a mark up can replace the division that would find its space.
        spaces = np.arange(variant.track * (variant.piglets + 1)) % variant.track
        is_box = np.isin(spaces, variant.feed_boxes)
        self._space, self._is_racing = spaces.astype(np.int16), ~is_box
        self._has_spare = np.isin(spaces, start.setup.spares)
        self._boxes_up_to = is_box.cumsum()
        self._box = np.arange(self._boxes_up_to[-1]) % len(variant.feed_boxes)

    def code(self, state: whistle.State) -> Codes:
        return np.array(sum(board_of(state), ()), np.int16)[:, None]

    def step(self, boards: Codes, moves: Indices) -> tuple[Codes, Indices]:
        after = boards.copy()
        if self._first is not None:
            after[:, (moves > self._no_move).nonzero()[0]] = self._first
        (games,) = (moves < self._no_move).nonzero()
        moves, size = moves.take(games), len(moves)
        positions = after.reshape(-1)  # They come first.
        movers = self._mover.take(moves) * size + games
        origins = positions.take(movers).astype(np.intp)
        positions[movers] = -1  # W11: the space that the mover left is free.
        others = after[: self._players].take(games, axis=1)
        ends = self._run(origins, self._length.take(moves), others)
        positions[movers] = self._space.take(ends)
        return after, games[self._feed(after, games, movers, origins, ends)]

    def restarting(self, first: Codes) -> Self:
        stepper = copy(self)
        stepper._first = first
        return stepper

    def winner(self, boards: Codes) -> Indices:
        has_won = self.spell(boards).apples == self._variant.apples_to_win
        seats: Indices = np.arange(1, self._players + 1) @ has_won - 1
        return seats

    def spell(self, boards: Codes) -> BoardArrays:
        return BoardArrays.of(boards, self._players)

    def _run(self, origins: Indices, lengths: Indices, others: Codes) -> Indices:
        """W11: the marks at which the piglets may stay."""
        ends = origins + lengths
        (jumping,) = self._is_taken(ends, others).nonzero()
        while len(jumping):
            ends[jumping] += 1 if self._variant.jump == "next_space" else lengths[jumping]  # W15
            jumping = jumping[self._is_taken(ends[jumping], others.take(jumping, axis=1))]
        return ends

    def _is_taken(self, marks: Indices, others: Codes) -> Flags:
        has_piglet = (others == self._space.take(marks)).any(axis=0)
        is_taken: Flags = (has_piglet & self._is_racing.take(marks)) | self._has_spare.take(marks)
        return is_taken

    def _feed(
        self, boards: Codes, games: Indices, movers: Indices, origins: Indices, ends: Indices
    ) -> Flags:
        """W10: take the apples between two marks, in the order met. W12: whether that wins."""
        apples, boxes = (part.reshape(-1) for part in self.spell(boards)[1:])
        size = boards.shape[1]
        met, last = self._boxes_up_to.take(origins), self._boxes_up_to.take(ends)
        (hungry,) = (met < last).nonzero()
        has_won = np.zeros(len(games), bool)
        while len(hungry):
            box, mover = self._box.take(met[hungry]) * size + games[hungry], movers[hungry]
            taken = boxes[box] > 0
            boxes[box] -= taken
            apples[mover] += taken
            has_won[hungry] = wins = apples[mover] == self._variant.apples_to_win
            met[hungry] += 1
            hungry = hungry[(met[hungry] < last[hungry]) & ~wins]
        return has_won
