"""The turns and the boards of a batch, stepped together."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from piggyrules import whistle
from piggyrules.batch.checks import room_for
from piggyrules.batch.whistle.board_table import BoardTable, TooManyBoards, estimate_boards
from piggyrules.batch.whistle.computed_boards import ComputedBoards
from piggyrules.batch.whistle.computed_turns import ComputedTurns
from piggyrules.batch.whistle.observation_table import ObservationTable, observation_table
from piggyrules.batch.whistle.steppers import ILLEGAL, KNOWN_KEYS, BoardStepper, TurnStepper
from piggyrules.batch.whistle.turn_table import TurnTable, count_hands
from piggyrules.core.errors import IllegalAction
from piggyrules.core.values import Value
from piggyrules.encoding.layout import Array, Codes, Flags, Indices
from piggyrules.encoding.whistle import WhistleLayout
from piggyrules.whistle.state import Setup

ArrayT = TypeVar("ArrayT", bound=NDArray[Any])

_UNSIGNED = np.dtype(np.uintp)
_MOST_CALLS = 100_000  # of the reducer, for one table. They take about a second.
# The peak of a step for each game, beyond the boards before and after: measured, and rounded up.
_BYTES_IN_TABLES, _BYTES_COMPUTED = 60, 160


class Course(Value):
    """What the races of a batch share: their first state, and what steps each half.

    A half is computed if no table is given for it, or if the table lacks the first state.
    """

    def __init__(
        self, first: whistle.State, turns: TurnTable | None, boards: BoardTable | None
    ) -> None:
        variant, players = first.setup.variant, first.setup.players
        KNOWN_KEYS.check(variant)
        self.first, self.layout = first, WhistleLayout(variant, players)
        self.turns: TurnStepper = (
            turns if turns and turns.code(first) is not None else ComputedTurns(variant, players)
        )
        self.boards: BoardStepper = (
            boards if boards and boards.code(first) is not None else ComputedBoards(first)
        )
        self.first_turn: Any = self.turns.code(first)
        self.first_board: Any = self.boards.code(first)

    @classmethod
    def of(cls, first: whistle.State) -> Course:
        """With the tables that are quick to build. All the states of a game share them."""
        setup = first.setup
        return cls(first, _turn_table(setup.variant, setup.players), _board_table(setup))

    @cached_property
    def restarting(self) -> tuple[TurnStepper, BoardStepper]:
        """The steppers with which a finished game begins again."""
        return self.turns.restarting(self.first_turn), self.boards.restarting(self.first_board)

    @cached_property
    def observations(self) -> ObservationTable | None:
        if isinstance(self.turns, TurnTable) and isinstance(self.boards, BoardTable):
            return observation_table(self.first.setup, self.turns, self.boards)
        return None

    def start(self, size: int) -> Races:
        in_tables = isinstance(self.turns, TurnTable) and isinstance(self.boards, BoardTable)
        each = (_BYTES_IN_TABLES if in_tables else _BYTES_COMPUTED) + 2 * self.first_board.nbytes
        with room_for("a batch needs", size, each):
            turns = np.full(size, self.first_turn, np.intp)
            return Races(self, turns, self.first_board.repeat(size, axis=-1))


class _derived(Generic[ArrayT]):
    """A ``cached_property`` that is read-only, and spares each step the lock of Python 3.11's."""

    def __init__(self, derive: Callable[[Any], ArrayT]) -> None:
        self._derive = derive

    def __get__(self, races: Races | None, owner: object) -> ArrayT:
        if races is None:
            return self  # type: ignore[return-value]
        array = self._derive(races)
        array.setflags(write=False)
        setattr(races, self._derive.__name__, array)
        return array


class Races(Value):
    """The ``Games`` of whistle. An argument ``games`` is always an array of indexes."""

    def __init__(self, course: Course, turns: Indices, boards: Codes) -> None:
        self.course, self.layout, self.turns, self.boards = course, course.layout, turns, boards

    def __reduce__(self) -> tuple[Any, ...]:
        return Races, (self.course, self.turns, self.boards)  # Pickle drops "read-only".

    def __len__(self) -> int:
        return len(self.turns)

    @_derived
    def mask(self) -> Flags:
        return self.course.turns.mask(self.turns)

    @_derived
    def actor(self) -> Indices:
        return self.course.turns.actor(self.turns)

    @_derived
    def over(self) -> Flags:
        return self.turns < self.layout.players

    @_derived
    def winner(self) -> Indices:
        return self.course.boards.winner(self.boards)

    def apples(self) -> Codes:
        """The scores, by game and seat."""
        return self.course.boards.spell(self.boards).apples.T

    def step(self, numbers: Codes, *, restart: bool = False) -> Races:
        if not len(numbers):
            return self
        course, wait = self.course, self.layout.wait
        known = np.asarray(numbers, np.intp)
        # Without a sign, a negative number is huge. And argmax takes half the time of max.
        if not 0 <= known.item(known.view(_UNSIGNED).argmax()) <= wait:
            # Waiting is refused, or ignored, in just the same games as a number out of range.
            known = np.where((numbers < 0) | (numbers > wait), wait, known)
        of_turns, of_boards = course.restarting if restart else (course.turns, course.boards)
        turns, moves = of_turns.step(self.turns, known)
        if turns.item(game := turns.argmin()) == ILLEGAL:
            raise self.refusal(int(game), int(numbers[game]))
        boards, won = of_boards.step(self.boards, moves)
        turns[won] = of_turns.active(self.turns.take(won))  # W12
        return Races(course, turns, boards)

    def refusal(self, game: int, number: int) -> IllegalAction:
        """What the reducer says to an illegal number, with the game in front."""
        try:
            self.layout.play(self.state(game), int(self.actor[game]), number)
        except IllegalAction as error:
            message = f"game {game}: {error.args[0]}"
            return IllegalAction(message, error.code, error.rule, error.action)
        raise AssertionError(f"the reducer accepts the number {number} in game {game}")

    def refusal_codes(self, numbers: Codes) -> Codes:
        """The code for an illegal number in each game. It follows from the number and the phase."""
        kinds = self.course.turns.spell(self.turns).phase * (self.layout.wait + 1)
        kinds += numbers.astype(np.intp)
        _, samples, alike = np.unique(kinds, return_index=True, return_inverse=True)
        codes = [self.refusal(game, int(numbers[game])).code for game in samples]
        return np.array(codes, object)[alike]

    def take(self, games: Indices) -> Races:
        """A batch of just these games."""
        return Races(self.course, self.turns.take(games), self.boards.take(games, axis=-1))

    def put(self, games: Indices, others: Races) -> Races:
        """This batch with ``others`` in the place of these games."""
        turns, boards = self.turns.copy(), self.boards.copy()
        turns[games], boards[..., games] = others.turns, others.boards
        return Races(self.course, turns, boards)

    def observe(self, viewers: Indices) -> Array:
        course, layout = self.course, self.layout
        with room_for("an observation needs", len(self), _BYTES_COMPUTED + layout.high.nbytes):
            if course.observations:
                return course.observations.observe(viewers, self.turns, self.boards)
            turns, boards = course.turns.spell(self.turns), course.boards.spell(self.boards)
            return layout.observe_all(viewers, turns, boards, course.first.setup.spares)

    def state(self, game: int) -> whistle.State:
        one, cards = self.take(np.array([game])), self.layout.variant.cards
        phase, active, revealed, laid = (p[0] for p in self.course.turns.spell(one.turns))
        positions, apples, boxes = (p[:, 0].tolist() for p in self.course.boards.spell(one.boards))
        return evolve(
            self.course.first,
            phase=self.layout.phases[phase],
            active=active,
            revealed=[card for card, is_up in zip(cards, revealed, strict=True) if is_up],
            laid=cards[laid] if laid >= 0 else None,
            positions=positions,
            apples=apples,
            boxes=boxes,
        )


@lru_cache(maxsize=8)
def _turn_table(variant: whistle.Variant, players: int) -> TurnTable | None:
    calls = players * count_hands(variant) * len(variant.cards) ** 2  # at the most
    return TurnTable(variant, players) if calls <= _MOST_CALLS else None


@lru_cache(maxsize=8)
def _board_table(setup: Setup) -> BoardTable | None:
    start, variant = setup.start(), setup.variant
    # With hundreds of feed boxes, a call's cost is in copying and keeping them.
    calls_a_board = setup.players * len(variant.cards) * (1 + len(variant.feed_boxes) // 20)
    most = _MOST_CALLS // calls_a_board
    if estimate_boards(whistle.view(start, None)) <= most:
        with suppress(TooManyBoards):
            return BoardTable(start, most)
    return None
