"""How actions are numbered and views become arrays, as far as that is the same in every game.

Trained models rely on the numbers and on the pieces of an observation, so never reorder them. If
a house rule needs another piece, it comes last, and only in the variants that use the rule.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from piggyrules.core.errors import IllegalAction, SetupError, listing, show
from piggyrules.core.game import GameState, GameVariant, GameView, seat_of
from piggyrules.core.values import Value, whole
from piggyrules.engine import apply, legal_actions
from piggyrules.registry import GAMES, part_of

T = TypeVar("T")
Array = NDArray[np.float32]
Arrays = Mapping[str, Array]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Codes = NDArray[Any]
Draws = NDArray[np.float64]
Memory = Mapping[Any, Any]
"""What everybody has seen, but no view shows any more. It begins empty."""


class Piece(NamedTuple):
    """The shape of a part of an observation, and its largest value, for all or by column."""

    shape: tuple[int, ...]
    high: int | Sequence[int] = 1


class Layout(Value, ABC):
    """The action numbers and observations for one variant and number of players.

    A game's subclass gives the first few methods, and the rest follows from them.
    """

    def __init__(self, variant: GameVariant, players: int) -> None:
        self.variant: Any = variant
        self.players = players
        self.phases = GAMES[variant.game].phases
        self._actions = [(*self.actions(seat), None) for seat in range(players)]
        self.numbers = {
            action: number for actions in self._actions for number, action in enumerate(actions)
        }
        self.wait = self.numbers[None]
        self._pieces = {
            "seat": Piece((players,)),
            "phase": Piece((len(self.phases),)),
            **self.pieces(),
        }
        self.high: Array = np.concatenate(
            [np.full(shape, high, np.float32).ravel() for shape, high in self._pieces.values()]
        )
        self.high.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.variant, self.players)

    @abstractmethod
    def actions(self, seat: int) -> Sequence[Any]:
        """Every action that the seat could ever take, in the order of their numbers."""

    @abstractmethod
    def pieces(self) -> Mapping[str, Piece]:
        """The parts of an observation that follow ``seat`` and ``phase``."""

    @abstractmethod
    def fill(self, out: Arrays, view: Any, memory: Memory) -> None:
        """Write the view into those parts, which hold zeros."""

    def remember(self, memory: Memory, events: Iterable[object]) -> Memory:
        """The memory after these events."""
        return memory

    def is_free_to_wait(self, phase: str) -> bool:
        """Whether a seat may wait in this phase although it could act."""
        return False

    def action(self, player: SupportsIndex, number: SupportsIndex) -> Any:
        """That seat's action of that number, or ``None`` for waiting."""
        actions, number = self._actions[seat_of(player, self.players)], whole(number)
        if not 0 <= number <= self.wait:
            message = f"there is no action {show(number)}: the numbers are 0 to {self.wait}"
            raise IllegalAction(message, "no_such_action", None, number)
        return actions[number]

    def choices(self, phase: str, legal: Sequence[Any]) -> list[int]:
        """The numbers of a seat's legal actions, and of waiting if it may wait, ascending."""
        numbers = [self.numbers[action] for action in legal]
        return [*numbers, self.wait] if self._may_wait(phase, legal) else numbers

    def play(self, state: GameState, seat: int, number: SupportsIndex) -> tuple[Any, Any]:
        """What :func:`piggyrules.apply` does, for an action's number."""
        action = self.action(seat, number)
        if action is not None:
            return apply(state, action)
        if not self._may_wait(state.phase, legal_actions(state, seat)):
            message = f"seat {seat} cannot wait: it must act in the phase {state.phase}"
            raise IllegalAction(message, "cannot_wait", None, None)
        return state, ()

    def mask(self, view: GameView) -> NDArray[np.int8]:
        mask = np.zeros(self.wait + 1, np.int8)
        mask[self.choices(view.phase, view.legal_actions)] = 1
        return mask

    def observe(self, view: GameView, memory: Memory) -> Array:
        observation = np.zeros_like(self.high)
        out = self.split(observation)
        if view.viewer is not None:
            out["seat"][view.viewer] = 1
        out["phase"][self.phases.index(view.phase)] = 1
        self.fill(out, view, memory)
        return observation

    def split(self, observation: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The pieces of an observation, or of a batch of them, by name and as views into it."""
        pieces, end = {}, 0
        for name, piece in self._pieces.items():
            start, end = end, end + prod(piece.shape)
            pieces[name] = observation[..., start:end].reshape(observation.shape[:-1] + piece.shape)
        return pieces

    def _may_wait(self, phase: str, legal: Sequence[Any]) -> bool:
        return not legal or self.is_free_to_wait(phase)


class Encoder(NamedTuple):
    """The ``PART`` of a game's module in this package."""

    layout: type[Layout]


@lru_cache(maxsize=8)
def layout_of(variant: GameVariant, players: int) -> Layout:
    parts = {game: part for game in GAMES if (part := part_of(__package__, game, Encoder))}
    if variant.game not in parts:
        raise SetupError(
            f"the game {show(variant.game)} has no action numbers and observations: "
            f"the adapters can play {listing(parts, 'and')}"
        )
    return parts[variant.game].layout(variant, players)


def from_viewer(by_seat: Sequence[T], view: GameView) -> list[T]:
    """The viewer's entry first, so that one model can play any seat."""
    first = view.viewer or 0
    return [*by_seat[first:], *by_seat[:first]]


def rows_of(seats: Iterable[int], view: GameView) -> list[int]:
    """Where these seats are on an axis that begins with the viewer."""
    return [(seat - (view.viewer or 0)) % view.players for seat in seats]
