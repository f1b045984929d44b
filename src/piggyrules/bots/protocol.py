"""What a bot is, and what a game's own folder offers to the rest of this layer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from piggyrules.core.game import PLAYERS
from piggyrules.core.known_keys import KnownKeys
from piggyrules.registry import part_of

if TYPE_CHECKING:
    from piggyrules.bots.advice.hints import Hint
    from piggyrules.bots.advice.reviews import Reviewer
    from piggyrules.bots.simulation.series import Seatless
    from piggyrules.render.words import Words


class Bot(Protocol):
    """A player for one seat of one game. Any class with this method is one."""

    def act(self, view: Any, events: tuple[Any, ...], rng: Random, /) -> Any:
        """One of ``view.legal_actions``. If another seat can act too, ``None`` means to wait.

        :param view: What the seat may know now.
        :param events: What has happened since the last call, redacted for the seat.
        :param rng: The bot's own seeded generator. Use no other, so that games can be repeated.
        """


BotClass = Callable[[], Bot]
BotSource = str | BotClass


class BuiltIn(NamedTuple):
    """A bot that is made for one game, and so relies on its rules."""

    make: BotClass
    known_keys: KnownKeys
    most_players: int = PLAYERS[1]


class BotsPart(NamedTuple):
    players: Mapping[str, BuiltIn]
    reviewer: Reviewer | None = None
    seatless: Seatless | None = None
    advise: Callable[[Any, tuple[Any, ...], Random, Words], Hint | None] | None = None
    """The hint for a viewer who can act, from all events so far, redacted. ``None`` is to wait."""


def part_for(game: str) -> BotsPart:
    return part_of(__package__, game, BotsPart) or BotsPart({})
