"""From a bot's name to the bot."""

import os
import sys
from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import Any

from piggyrules.bots.perfect import Perfect
from piggyrules.bots.protocol import Bot, BotSource
from piggyrules.bots.smart_pearls import SmartPearls
from piggyrules.bots.smart_whistle import SmartWhistle
from piggyrules.core.errors import SetupError, listing, printable, show
from piggyrules.core.game import GameView, Setup
from piggyrules.formats.structure import fold


class Uniform:
    """Takes any legal action, each with the same chance."""

    def act(self, view: GameView, events: object, rng: Random) -> Any:
        return rng.choice(view.legal_actions)


BUILT_IN: dict[str, dict[str, Callable[[], Bot]]] = {
    "random": {"pearls": Uniform, "whistle": Uniform},
    "smart": {"pearls": SmartPearls, "whistle": SmartWhistle},
    "perfect": {"whistle": Perfect},
}


def make_bot(source: BotSource, setup: Setup) -> Bot:
    make = _find(source, setup) if isinstance(source, str) else source
    if not callable(make):
        raise TypeError(f"expected a bot's name or class, not {show(source)}")
    try:
        bot = make()
    except TypeError as error:
        raise _not_a_bot(source, printable(str(error))) from error
    if not callable(getattr(bot, "act", None)):
        raise _not_a_bot(source, "it has no method act")
    return bot


def name_of(source: BotSource) -> str:
    return source if isinstance(source, str) else getattr(source, "__name__", "bot")


def _not_a_bot(source: BotSource, reason: str) -> SetupError:
    return SetupError(
        f"{show(name_of(source))} is not a bot: {reason}; "
        "a bot is a class that takes no arguments and has a method act(view, events, rng)"
    )


def _find(name: str, setup: Setup) -> Callable[[], Bot]:
    if ":" in name:
        return _import(name)
    games, game = BUILT_IN.get(fold(name)), setup.variant.game
    if games is None:
        raise SetupError(
            f"there is no bot {show(name)}: name {listing(BUILT_IN)}, or your own as module:name"
        )
    if game not in games or (games[game] is Perfect and setup.players != 2):
        raise SetupError(f"the bot {show(name)} cannot play {game} with {setup.players} players")
    return games[game]


def _import(name: str) -> Callable[[], Bot]:
    module, _, attribute = map(str.strip, name.partition(":"))
    # An installed command, unlike ``python -m``, does not look in the current directory.
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        make: Callable[[], Bot] = getattr(import_module(module), attribute)
    except Exception as error:  # The module is the user's, and may fail in any way.
        reason = printable(f"{type(error).__name__}: {error}")
        hint = "; name the module without .py" if module.endswith(".py") else ""
        raise SetupError(f"cannot load the bot {show(name)}: {reason}{hint}") from error
    if not callable(make):
        raise _not_a_bot(name, "it is not a class")
    return make
