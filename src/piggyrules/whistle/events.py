"""What can happen."""

from typing import Self

from attrs import frozen

from piggyrules.core.game import GameEvent, GameOver


@frozen
class CardLaid(GameEvent):
    """A card went face down (W5). Redacted, ``card`` is ``None`` for all but ``player``."""

    player: int
    card: int | None

    def _seen_by(self, player: int | None) -> Self:
        return self if player == self.player else type(self)(self.player, None)


@frozen
class Guessed(GameEvent):
    """``player`` guessed ``number``, and ``card`` was shown (W6)."""

    player: int
    number: int
    card: int
    correct: bool


@frozen
class Moved(GameEvent):
    """A piglet made one hop. ``jump`` is false only for the first hop of a move (W11)."""

    player: int
    start: int
    end: int
    jump: bool


@frozen
class AppleTaken(GameEvent):
    """A piglet took an apple from the feed box on ``space`` (W10)."""

    player: int
    space: int


@frozen
class Whistled(GameEvent):
    """The active player goes on (W8)."""

    player: int


@frozen
class TurnStarted(GameEvent):
    """``player`` is active now, and holds all the cards (W4, W5)."""

    player: int


Event = CardLaid | Guessed | Moved | AppleTaken | Whistled | TurnStarted | GameOver
