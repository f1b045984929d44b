"""What the tables and the computation have in common.

Each keeps the turns or boards of a batch as *codes* of its own: an array whose last axis is the
game. A move is ``mover * len(cards) + index``, with the index of the guessed number among the
cards. The next number after these means that no piglet runs, and the one after that, that the game
was already over.
"""

from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from piggyrules.encoding.whistle import Boards as Boards
from piggyrules.encoding.whistle import Codes as Codes
from piggyrules.encoding.whistle import Flags as Flags
from piggyrules.encoding.whistle import Indices as Indices
from piggyrules.encoding.whistle import Turns as Turns
from piggyrules.whistle import State, Variant

Draws = NDArray[np.float64]

ILLEGAL = -1
"""In place of the turn after an action that the rules refuse."""


def no_move(variant: Variant, players: int) -> int:
    return players * len(variant.cards)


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
