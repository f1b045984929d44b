"""What the tables and the computation have in common.

Each keeps the turns or boards of a batch as *codes* of its own: an array whose last axis is the
game. A move is ``mover * len(cards) + index``, with the index of the guessed number among the
cards. The next number after these means that no piglet runs, and the one after that, that the game
was already over.
"""

from typing import Any, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from piggyrules.whistle import State, Variant

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Draws = NDArray[np.float64]
Codes = NDArray[Any]

ILLEGAL = -1
"""In place of the turn after an action that the rules refuse."""


def no_move(variant: Variant, players: int) -> int:
    return players * len(variant.cards)


class Turns(NamedTuple):
    """Turns spelled out, by game."""

    phase: Indices
    """The index among the game's phases."""
    active: Indices
    revealed: Flags
    """By game and card."""
    laid: Indices
    """The index among the cards, or -1."""


class Boards(NamedTuple):
    """Boards spelled out, by seat or feed box, and then by game."""

    positions: Codes
    apples: Codes
    boxes: Codes

    @classmethod
    def of(cls, rows: Codes, players: int) -> "Boards":
        """The parts of an array that has the three one below the other, as views into it."""
        return cls(rows[:players], rows[players : 2 * players], rows[2 * players :])


class TurnWay(Protocol):
    """A way to keep turns. The code of a finished game is its active seat; others are higher."""

    def code(self, state: State) -> int | None:
        """``None`` if this way does not know the turn."""

    def step(self, turns: Indices, numbers: Indices) -> tuple[Indices, Indices]:
        """The next turns if nobody wins, and the moves. A finished game stays as it is."""

    def restarting(self, first: int) -> Self:
        """The same way, except that a step takes a finished game to this turn."""

    def mask(self, turns: Indices) -> Flags: ...

    def actor(self, turns: Indices) -> Indices: ...

    def any_action(self, turns: Indices, draws: Draws) -> Indices:
        """The legal numbers share the draws from 0 up to 1 evenly, in ascending order."""

    def active(self, turns: Indices) -> Indices: ...

    def spell(self, turns: Indices) -> Turns: ...


class BoardWay(Protocol):
    """A way to keep boards."""

    def code(self, state: State) -> Codes | None:
        """The codes of a batch with this one game, or ``None`` if this way does not know it."""

    def step(self, boards: Codes, moves: Indices) -> tuple[Codes, Indices]:
        """New boards, and the games that are won. Those won earlier may be among them.

        It may overwrite ``moves``.
        """

    def restarting(self, first: Codes) -> Self:
        """The same way, except that a step takes a finished game to this board."""

    def winner(self, boards: Codes) -> Indices: ...

    def spell(self, boards: Codes) -> Boards: ...
