"""What steps one half of the races, be it a table or a computation.

Each keeps the turns or boards of a batch as *codes* of its own: an array whose last axis is the
game. A move is ``mover * len(cards) + index``, with the index of the guessed number among the
cards. The next number after these means that no piglet runs, and the one after that, that the game
was already over.
"""

from typing import Protocol, Self

from piggyrules.core.known_keys import KnownKeys
from piggyrules.encoding.layout import Codes, Draws, Flags, Indices
from piggyrules.encoding.whistle import BoardArrays, TurnArrays
from piggyrules.whistle import State, Variant

# Even the tables restate rules: that a race has these halves, and a piglet runs by the guess.
KNOWN_KEYS = KnownKeys(
    "a batch",
    Variant,
    "name track feed_boxes piglets apples_per_box apples_to_win cards guess_revealed "
    "max_cards_per_turn head_start spare_piglets jump",
)

ILLEGAL = -1
"""In place of the turn after an action that the rules refuse."""


def no_move(variant: Variant, players: int) -> int:
    return players * len(variant.cards)


class TurnStepper(Protocol):
    """It keeps turns. The code of a finished game is its active seat; others are higher."""

    def code(self, state: State) -> int | None:
        """``None`` if this stepper does not know the turn."""

    def step(self, turns: Indices, numbers: Indices) -> tuple[Indices, Indices]:
        """The next turns if nobody wins, and the moves. A finished game stays as it is."""

    def restarting(self, first: int) -> Self:
        """The same stepper, except that a step takes a finished game to this turn."""

    def mask(self, turns: Indices) -> Flags: ...

    def actor(self, turns: Indices) -> Indices: ...

    def any_action(self, turns: Indices, draws: Draws) -> Indices:
        """The legal numbers share the draws from 0 up to 1 evenly, in ascending order."""

    def active(self, turns: Indices) -> Indices: ...

    def spell(self, turns: Indices) -> TurnArrays: ...


class BoardStepper(Protocol):
    """It keeps boards."""

    def code(self, state: State) -> Codes | None:
        """The codes of a batch with this one game, or ``None`` if this stepper does not know it."""

    def step(self, boards: Codes, moves: Indices) -> tuple[Codes, Indices]:
        """New boards, and the games that are won. Those won earlier may be among them.

        It may overwrite ``moves``.
        """

    def restarting(self, first: Codes) -> Self:
        """The same stepper, except that a step takes a finished game to this board."""

    def winner(self, boards: Codes) -> Indices: ...

    def spell(self, boards: Codes) -> BoardArrays: ...
