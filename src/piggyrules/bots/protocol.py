"""What a bot is."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol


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
