"""What can happen. Everybody sees all of it."""

from attrs import frozen

from piggyrules.core.game import GameEvent, GameOver
from piggyrules.pearls.pieces import Card


@frozen
class TileDug(GameEvent):
    """``player`` took ``tile`` from ``spot`` (P4)."""

    player: int
    spot: int
    tile: tuple[str, ...]


@frozen
class TileStowed(GameEvent):
    """The held tile went to the end of the trough (P5)."""

    player: int
    tile: tuple[str, ...]


@frozen
class TilePutBack(GameEvent):
    """The held tile lies face down on ``spot`` again (P5, P6, P12)."""

    player: int
    spot: int


@frozen
class Stalled(GameEvent):
    """No pearl is left and nobody can claim rightly, so the round is over (P12)."""


@frozen
class Claimed(GameEvent):
    """``player`` claimed ``slot``, which ends the search (P6, P7)."""

    player: int
    slot: int
    correct: bool


@frozen
class CardsWon(GameEvent):
    """The slot's pile, top card first, went on top of the player's stack (P8)."""

    player: int
    slot: int
    cards: tuple[Card, ...]


@frozen
class CardForfeited(GameEvent):
    """The top card of the player's stack went to the bottom of the slot's pile (P9)."""

    player: int
    slot: int
    card: Card


@frozen
class CardDealt(GameEvent):
    """``slot`` was refilled from the draw pile (P10)."""

    slot: int
    card: Card


@frozen
class Readied(GameEvent):
    """``player`` is ready, with the tiles ``kept`` in the trough (P11)."""

    player: int
    kept: tuple[tuple[str, ...], ...]


@frozen
class RoundStarted(GameEvent):
    """A new search began, with a heap of ``tiles`` tiles on the spots from 0 on (P3)."""

    round: int
    tiles: int


Event = (
    TileDug
    | TileStowed
    | TilePutBack
    | Stalled
    | Claimed
    | CardsWon
    | CardForfeited
    | CardDealt
    | Readied
    | RoundStarted
    | GameOver
)
