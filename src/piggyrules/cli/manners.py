"""What ``play`` must know of a game, beyond its actions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from piggyrules.core.game import GameView
from piggyrules.registry import own_module
from piggyrules.render.words import Words


class Verb(NamedTuple):
    """A word that a person can type."""

    word: str
    """It is English, and can be typed in every language."""
    action: type[Any] | None
    """The kind of action that it makes, if it makes one."""
    numbers: range = range(1)
    """How many numbers may follow it."""


class Choice(NamedTuple):
    """A verb that the viewer can use now."""

    verb: Verb
    shown: str
    """Its word in the players' language."""
    arguments: Sequence[str]
    """What may follow it, if anything must."""


def offer(choice: Choice, view: GameView, words: Words) -> list[str]:
    """The word, with each of the arguments that it may take now."""
    if not choice.arguments:
        return [choice.shown]
    return [f"{choice.shown} {words.language.one_of(choice.arguments)}"]


class Manners(NamedTuple):
    """A game's module in this package has one of these as ``MANNERS``. The defaults do for most."""

    verbs: tuple[Verb, ...] = ()
    """Words to offer in place of the actions' own names, which can still be typed."""
    translations: Callable[[Words], Mapping[str, str]] = lambda words: {}
    """Each offered word in the players' language. Other spellings can follow, after commas."""
    in_full: Mapping[str, Callable[[str, Words], str]] = {}
    """The words that must not be shortened, each with the sentence that says why."""
    offer: Callable[[Choice, Any, Words], list[str]] = offer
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
