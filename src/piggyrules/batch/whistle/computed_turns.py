"""Turns on arrays, for variants with too many hands to tabulate: 20 cards make a million.

This says W4 to W9 a second time, and a property test holds it to the reducer.
"""

from copy import copy
from typing import Self

import numpy as np

from piggyrules import whistle
from piggyrules.batch.whistle.steppers import ILLEGAL, no_move
from piggyrules.core.game import left_of
from piggyrules.encoding.layout import Codes, Draws, Flags, Indices
from piggyrules.encoding.whistle import TurnArrays, WhistleLayout
from piggyrules.whistle.rules import is_last_card
from piggyrules.whistle.turns import CardRules

# From its lowest bits up, a code has the active seat, the phase, the index of the card that is face
# down, and a bit for each card that is face up. These 30 bits fit an index on any platform.
_PHASE, _LAID, _REVEALED = 3, 5, 10
_PHASES = ("over", "lay", "guess", "decide")
_OVER, _LAY, _GUESS, _DECIDE = (index << _PHASE for index in range(4))
_ACTIVE_BITS, _PHASE_BITS, _LAID_BITS = 7, 3 << _PHASE, 31 << _LAID
_BITS_IN = np.array([word.bit_count() for word in range(1024)], np.intp)


class ComputedTurns:
    """A ``TurnStepper`` whose codes hold a turn's fields in their bits."""

    _first: int | None = None

    def __init__(self, variant: whistle.Variant, players: int) -> None:
        layout, cards = WhistleLayout(variant, players), len(variant.cards)
        table = CardRules(
            players, variant.cards, variant.guess_revealed, variant.max_cards_per_turn
        )
        self._variant, self._no_move = variant, no_move(variant, players)
        self._first_guess = layout.numbers[whistle.Guess(0, variant.cards[0])]
        self._whistle = layout.numbers[whistle.Whistle(0)]
        self._end_turn, self._wait = layout.numbers[whistle.EndTurn(0)], layout.wait
        self._left = np.array([left_of(seat, players) for seat in range(players)], np.intp)
        self._is_last = np.array([is_last_card(table, up + 1) for up in range(cards + 1)])
        self._phases = np.array([layout.phases.index(phase) for phase in _PHASES], np.intp)

    def code(self, state: whistle.State) -> int:
        index = self._variant.cards.index
        return (
            state.active
            | _PHASES.index(state.phase) << _PHASE
            | (index(state.laid) if state.laid else 0) << _LAID
            | sum(1 << index(card) for card in state.revealed) << _REVEALED
        )

    def step(self, turns: Indices, numbers: Indices) -> tuple[Indices, Indices]:
        phase, active, laid = turns & _PHASE_BITS, self.active(turns), _laid(turns)
        left, index = self._left.take(active), numbers - self._first_guess
        same_turn = turns & ~(_PHASE_BITS | _LAID_BITS)
        is_over, is_guess, is_right = phase == _OVER, phase == _GUESS, index == laid
        is_last = self._is_last.take(_count_bits(turns >> _REVEALED))
        cases: list[tuple[Flags, Indices | int]] = [
            (is_over, turns if self._first is None else self._first),
            ((self._legal(turns) >> numbers) & 1 == 0, ILLEGAL),
            (phase == _LAY, same_turn | _GUESS | numbers << _LAID),  # W5
            (numbers == self._whistle, same_turn | _LAY),  # W8
            ((numbers == self._end_turn) | is_guess & (is_right | is_last), left | _LAY),  # W4
        ]
        shown = same_turn | _DECIDE | 1 << (_REVEALED + laid)  # W7
        after = np.select([when for when, _ in cases], [then for _, then in cases], shown)
        mover = np.where(is_right, left, active)  # W7, W9
        moves = mover * len(self._variant.cards) + index
        return after, np.where(is_guess, moves, self._no_move + is_over)

    def restarting(self, first: int) -> Self:
        stepper = copy(self)
        stepper._first = first
        return stepper

    def mask(self, turns: Indices) -> Flags:
        return _bits(self._legal(turns), self._wait + 1)

    def actor(self, turns: Indices) -> Indices:
        phase, active = turns & _PHASE_BITS, self.active(turns)
        return np.select([phase == _OVER, phase == _GUESS], [-1, self._left.take(active)], active)

    def any_action(self, turns: Indices, draws: Draws) -> Indices:
        counts = self.mask(turns).cumsum(axis=1, dtype=np.int8)
        places = (draws * counts[:, -1]).astype(np.int8)
        numbers: Indices = (counts > places[:, None]).argmax(axis=1)
        return numbers

    def active(self, turns: Indices) -> Indices:
        return turns & _ACTIVE_BITS

    def spell(self, turns: Indices) -> TurnArrays:
        phase = turns & _PHASE_BITS
        return TurnArrays(
            self._phases.take(phase >> _PHASE),
            self.active(turns),
            _bits(turns >> _REVEALED, len(self._variant.cards)),
            np.where(phase == _GUESS, _laid(turns), -1),
        )

    def _legal(self, turns: Indices) -> Codes:
        """A bit for each legal action number."""
        phase, every_card = turns & _PHASE_BITS, (1 << len(self._variant.cards)) - 1
        hand = ~(turns >> _REVEALED).astype(np.int64) & every_card  # W5
        guesses = every_card if self._variant.guess_revealed else hand  # W6
        return np.select(
            [phase == _LAY, phase == _GUESS, phase == _DECIDE],
            [hand, guesses << self._first_guess, 1 << self._whistle | 1 << self._end_turn],
            1 << self._wait,
        )


def _laid(turns: Indices) -> Indices:
    return (turns & _LAID_BITS) >> _LAID


def _count_bits(words: Indices) -> Indices:
    """For words of up to 20 bits. NumPy has this only from version 2 on."""
    counts: Indices = _BITS_IN.take(words & 1023) + _BITS_IN.take(words >> 10)
    return counts


def _bits(words: Codes, count: int) -> Flags:
    """The lowest bits of each word, as a row."""
    octets = words.astype("<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=count, bitorder="little").view(np.bool_)
