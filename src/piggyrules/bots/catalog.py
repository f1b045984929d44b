"""From a bot's name to the bot."""

import os
import sys
from importlib import import_module
from random import Random
from typing import Any

from piggyrules.bots.blame import blame
from piggyrules.bots.protocol import Bot, BotClass, BotSource
from piggyrules.core.errors import SetupError, listing, printable, show
from piggyrules.core.game import GameView, Setup
from piggyrules.formats.structure import fold
from piggyrules.registry import own_module


class Uniform:
    """Takes any legal action, each with the same chance."""

    def act(self, view: GameView, events: object, rng: Random) -> Any:
        return rng.choice(view.legal_actions)


BUILT_IN = ("random", "smart", "perfect")


def is_built_in(source: BotSource) -> bool:
    return isinstance(source, str) and fold(source) in BUILT_IN


def bots_for(setup: Setup) -> dict[str, BotClass]:
    """The built-in bots that can play a game: ``random``, and those in the game's own module."""
    own = own_module(__package__, setup.variant.game)
    return {"random": Uniform, **(own.bots_for(setup.players) if own else {})}


def default_bot(setup: Setup) -> str:
    return "smart" if "smart" in bots_for(setup) else "random"


def make_bot(source: BotSource, setup: Setup) -> Bot:
    make = _find(source, setup) if isinstance(source, str) else source
    if not callable(make):
        raise TypeError(f"expected a bot's name or class, not {show(source)}")
    try:
        bot = make()
    except TypeError as error:
        raise _not_a_bot(source, printable(str(error))) from error
    except BaseException as error:
        if not is_built_in(source):  # Ours can only lack an extra, and then they say so.
            blame(error, f"the bot {show(name_of(source))}")
        raise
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


def _find(name: str, setup: Setup) -> BotClass:
    if ":" in name:
        return _import(name)
    if not is_built_in(name):
        raise SetupError(
            f"there is no bot {show(name)}: name {listing(BUILT_IN)}, or your own as module:name"
        )
    able = bots_for(setup)
    if fold(name) not in able:
        raise SetupError(
            f"the bot {show(name)} cannot play {setup.variant.game} with {setup.players} players; "
            f"choose {listing(able)}"
        )
    return able[fold(name)]


def _import(name: str) -> BotClass:
    module, _, attribute = map(str.strip, name.partition(":"))
    # An installed command, unlike ``python -m``, does not look in the current directory.
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        make: BotClass = getattr(import_module(module), attribute)
    except (Exception, SystemExit) as error:  # The user's module may fail in any way.
        reason = printable(f"{type(error).__name__}: {error}")
        hint = "; name the module without .py" if module.endswith(".py") else ""
        raise SetupError(f"cannot load the bot {show(name)}: {reason}{hint}") from error
    if not callable(make):
        raise _not_a_bot(name, "it is not a class")
    return make
