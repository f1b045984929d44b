"""Every turn, and where each action leads, as the reducer tells it.

A step is a handful of passes over the games, and a few tricks keep each one short. The mask's rows
are padded to a multiple of 16 bytes, which NumPy copies four times as fast as rows of 15. One
look-up gives both the next turn and the move. No cell is out of range, but the mode ``wrap`` is the
quickest. Constants are arrays already, or NumPy would convert them in each call.
"""

from copy import copy
from math import comb
from typing import NamedTuple, Self

import numpy as np
from attrs import evolve

from piggyrules import whistle
from piggyrules.batch.whistle.steppers import ILLEGAL, KNOWN_KEYS, no_move
from piggyrules.encoding.layout import Draws, Flags, Indices
from piggyrules.encoding.whistle import TurnArrays, WhistleLayout
from piggyrules.engine import new_game
from piggyrules.whistle.turns import Phase

_MOVE_BITS, _MOVE_MASK = np.array(8, np.intp), np.array(255, np.intp)


class TurnKey(NamedTuple):
    """The fields of a state that are not its board."""

    phase: Phase
    active: int
    revealed: tuple[int, ...] = ()
    laid: int | None = None


def count_hands(variant: whistle.Variant) -> int:
    """From how many different hands a player can come to lay a card."""
    cards = len(variant.cards)
    longest_turn = min(cards, variant.max_cards_per_turn or cards)
    return sum(comb(cards, face_up) for face_up in range(longest_turn))


class TurnTable:
    """A ``TurnStepper`` whose codes are the rows of its tables."""

    keys: list[TurnKey]
    after: Indices
    """The next turn if nobody wins, by turn and action number."""
    moves: Indices
    """The move, by turn and action number."""
    choices: Indices
    """By turn, how many numbers are legal."""

    def __init__(self, variant: whistle.Variant, players: int) -> None:
        KNOWN_KEYS.check(variant)
        layout = WhistleLayout(variant, players)
        start, cards = _endless_race(variant, players), variant.cards
        self.keys = [TurnKey("over", seat) for seat in range(players)] + [_turn(start)]
        self._codes = {turn: code for code, turn in enumerate(self.keys)}
        afters, moves, actors = [], [], []
        for code, turn in enumerate(self.keys):  # The list grows meanwhile.
            state = evolve(start, **turn._asdict())
            is_over = turn.phase == "over"
            afters.append([code if is_over else ILLEGAL] * (layout.wait + 1))
            moves.append([no_move(variant, players) + is_over] * (layout.wait + 1))
            actors.append(next(iter(whistle.to_act(state)), -1))
            for action in whistle.legal_actions(state):
                number, (after, events) = layout.numbers[action], whistle.apply(state, action)
                afters[code][number] = self._add(_turn(after))
                if isinstance(action, whistle.Guess):
                    mover = next(e.player for e in events if isinstance(e, whistle.Moved))
                    moves[code][number] = mover * len(cards) + cards.index(action.number)
        self.after, self.moves, self._actor = (
            np.array(t, np.intp) for t in (afters, moves, actors)
        )
        self._packed: Indices = self.after << _MOVE_BITS | self.moves
        self._width = np.array(layout.wait + 1, np.intp)
        self._mask: Flags = self.after != ILLEGAL
        self._mask[:players, : layout.wait] = False
        self._padded_mask: Flags = np.pad(self._mask, [(0, 0), (0, -(layout.wait + 1) % 16)])
        self._legal_first: Indices = (~self._mask).argsort(kind="stable")
        self.choices = self._mask.sum(axis=1)
        self._spelled = TurnArrays(
            np.array([layout.phases.index(turn.phase) for turn in self.keys], np.intp),
            np.array([turn.active for turn in self.keys], np.intp),
            np.array([[card in turn.revealed for card in cards] for turn in self.keys]),
            np.array([cards.index(t.laid) if t.laid else -1 for t in self.keys], np.intp),
        )

    def code(self, state: whistle.State) -> int | None:
        return self._codes.get(_turn(state))

    def actions(self, turn: int) -> Indices:
        """The legal numbers, ascending."""
        return np.flatnonzero(self._mask[turn])

    def step(self, turns: Indices, numbers: Indices) -> tuple[Indices, Indices]:
        cells = turns * self._width
        cells += numbers
        moves = self._packed.take(cells, mode="wrap")
        after = moves >> _MOVE_BITS
        moves &= _MOVE_MASK
        return after, moves

    def restarting(self, first: int) -> Self:
        table = copy(self)
        table.after = np.where(self._actor[:, None] < 0, first, self.after)
        table._packed = table.after << _MOVE_BITS | self.moves
        return table

    def mask(self, turns: Indices) -> Flags:
        return self._padded_mask.take(turns, axis=0, mode="wrap")[:, : self.after.shape[1]]

    def actor(self, turns: Indices) -> Indices:
        return self._actor.take(turns)

    def any_action(self, turns: Indices, draws: Draws) -> Indices:
        return self.nth_action(turns, (draws * self.choices.take(turns)).astype(np.intp))

    def nth_action(self, turns: Indices, places: Indices) -> Indices:
        """The numbers that have these places among the legal ones."""
        cells: Indices = turns * self._width + places
        return self._legal_first.take(cells)

    def active(self, turns: Indices) -> Indices:
        return self._spelled.active.take(turns)

    def spell(self, turns: Indices) -> TurnArrays:
        return TurnArrays._make(part.take(turns, axis=0) for part in self._spelled)

    def _add(self, turn: TurnKey) -> int:
        code = self._codes.setdefault(turn, len(self.keys))
        if code == len(self.keys):
            self.keys.append(turn)
        return code


def _turn(state: whistle.State) -> TurnKey:
    return TurnKey(state.phase, state.active, state.revealed, state.laid)


def _endless_race(variant: whistle.Variant, players: int) -> whistle.State:
    """A game with the variant's cards and turns, which nobody can win with one move."""
    roomy = evolve(variant, feed_boxes=(0,), apples_per_box=1000, apples_to_win=100, head_start=())
    return new_game(roomy, players)
