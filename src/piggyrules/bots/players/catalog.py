"""From a bot's name to the bot."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib import import_module
from random import Random
from typing import Any

from piggyrules.bots.protocol import BotClass, BotSource, part_for
from piggyrules.core.errors import SetupError, listing, printable, show
from piggyrules.core.game import GameView, Setup
from piggyrules.formats.structure import fold


class Uniform:
    """Takes any legal action, each with the same chance."""

    def act(self, view: GameView, events: object, rng: Random) -> Any:
        return rng.choice(view.legal_actions)


BUILT_IN = ("random", "beginner", "easy", "medium", "smart", "perfect")


def is_built_in(source: BotSource) -> bool:
    return isinstance(source, str) and fold(source) in BUILT_IN


def bots_for(setup: Setup) -> list[str]:
    """The built-in bots that can play at this table. ``random`` knows no rule, and plays any."""
    own = part_for(setup.variant.game).players
    return ["random", *(name for name, bot in own.items() if setup.players <= bot.most_players)]


def default_bot(setup: Setup) -> str:
    return "smart" if "smart" in bots_for(setup) else "random"


def name_of(source: BotSource) -> str:
    if isinstance(source, str):
        return source
    unnamed = name_of(source.func) if isinstance(source, partial) else type(source).__name__
    return getattr(source, "__name__", unnamed)


def names_of(sources: Sequence[BotSource]) -> tuple[str, ...]:
    """Where names clash, a bot that was not given by name gets its index: ``Mine#0``."""
    names = [name_of(source) for source in sources]
    return tuple(
        name if isinstance(source, str) or names.count(name) == 1 else f"{name}#{index}"
        for index, (source, name) in enumerate(zip(sources, names, strict=True))
    )


def not_a_bot(source: BotSource, reason: str) -> SetupError:
    return SetupError(
        f"{show(name_of(source))} is not a bot: {reason}; "
        "a bot is a class that takes no arguments and has a method act(view, events, rng)"
    )


def find_bot(name: str, setup: Setup) -> BotClass:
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
    if fold(name) == "random":
        return Uniform
    bot = part_for(setup.variant.game).players[fold(name)]
    bot.known_keys.check(setup.variant)
    return bot.make


@contextmanager
def importing_from_here(bots: Iterable[BotSource]) -> Iterator[None]:
    """Let a ``module:name`` be found in the current directory, and what it imports as it plays."""
    with ExitStack() as stack:
        if any(isinstance(bot, str) and ":" in bot for bot in bots) and os.getcwd() not in sys.path:
            sys.path.insert(0, os.getcwd())
            stack.callback(sys.path.remove, os.getcwd())
        yield


def _import(name: str) -> BotClass:
    module, _, attribute = map(str.strip, name.partition(":"))
    try:
        with importing_from_here([name]):
            make: BotClass = getattr(import_module(module), attribute)
    except (Exception, SystemExit) as error:  # The user's module may fail in any way.
        reason = printable(f"{type(error).__name__}: {error}")
        hint = "; name the module without .py" if module.endswith(".py") else ""
        raise SetupError(f"cannot load the bot {show(name)}: {reason}{hint}") from error
    if not callable(make):
        raise not_a_bot(name, "it is not a class")
    return make
