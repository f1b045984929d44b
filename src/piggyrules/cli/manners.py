"""What ``play`` must know of a game, beyond its actions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from piggyrules.core.errors import listing
from piggyrules.core.game import GameView
from piggyrules.registry import own_module


class Verb(NamedTuple):
    """A word that a person can type."""

    word: str
    action: type[Any] | None
    """The kind of action that it makes, if it makes one."""
    numbers: range = range(1)
    """How many numbers may follow it."""


def offer(view: GameView, word: str, arguments: Sequence[str]) -> list[str]:
    """The word, with each of the arguments that it may take now."""
    return [f"{word} {listing(arguments)}" if arguments else word]


class Manners(NamedTuple):
    """A game's module in this package has one of these as ``MANNERS``. The defaults do for most."""

    verbs: tuple[Verb, ...] = ()
    """Words to offer in place of the actions' own names, which can still be typed."""
    in_full: Mapping[str, str] = {}
    """The words that must not be shortened, each with the reason."""
    offer: Callable[[Any, str, Sequence[str]], list[str]] = offer
    """How the prompt lists the legal actions of one word."""
    hidden_phases: tuple[str, ...] = ()
    """Where a shared screen must not show what is typed, although no move there is a secret."""
    brief_phases: tuple[str, ...] = ()
    """Where all seats act at once, but waiting gains nothing and so is not offered."""
    needs_table: Callable[[Any], bool] = lambda view: True
    """Whether to show the table before asking this viewer."""


def manners(view: GameView) -> Manners:
    own = own_module("piggyrules.cli", view.game)
    return own.MANNERS if own else Manners()
