"""Moves as a person types them: ``lay 3``, ``put back``, or any start of such a word."""

import re
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

import attrs

from piggyrules import pearls, whistle
from piggyrules.core.errors import PiggyError, listing, show
from piggyrules.core.game import GameView
from piggyrules.render.words import Words


class Quit(Exception):
    """The person wants to stop."""


class Verb(NamedTuple):
    make: Callable[..., Any]
    """From the seat, and the number if there is one, to the action."""
    takes_number: bool = False


def _quit(seat: int) -> None:
    raise Quit


_VERBS: Mapping[str, Mapping[str, Verb]] = {
    "whistle": {
        "lay": Verb(whistle.Lay, True),
        "guess": Verb(whistle.Guess, True),
        "whistle": Verb(whistle.Whistle),
        "stop": Verb(whistle.EndTurn),
        "end turn": Verb(whistle.EndTurn),
        "quit": Verb(_quit),
    },
    "pearls": {
        "dig": Verb(pearls.Dig, True),
        "stow": Verb(pearls.Stow),
        "put back": Verb(pearls.PutBack),
        "claim": Verb(pearls.Claim, True),
        "ready": Verb(pearls.Ready),
        "keep": Verb(pearls.Ready, True),
        "wait": Verb(lambda seat: None),
        "quit": Verb(_quit),
    },
}


def parse(line: str, view: GameView) -> Any:
    """The viewer's action, which the reducer may yet refuse; ``None`` is to wait."""
    typed = re.fullmatch(
        r"([a-z ]*?) *(\d{1,9})?", " ".join(line.lower().replace("_", " ").split())
    )
    word, number = typed.groups() if typed else ("", None)
    if number and not word and view.game == "whistle":
        word = view.phase  # A bare number is laid or guessed. In pearls it might claim by mistake.
    if word == "ready" and number:
        word = "keep"  # A log has it so.
    verbs = _VERBS[view.game]
    names = [
        name for name in verbs if word and name.replace(" ", "").startswith(word.replace(" ", ""))
    ]
    if not names:
        raise PiggyError(f"{show(line.strip())} is not a move")
    if names[0] == "claim" != word:
        raise PiggyError("claim must be typed in full, so that no slip costs you a card")
    make, takes_number = verbs[names[0]]
    if takes_number != bool(number):
        raise PiggyError(f"{names[0]} takes {'a' if takes_number else 'no'} number")
    return make(view.viewer, int(number)) if number else make(view.viewer)


def hint(view: GameView) -> str:
    """What the viewer can type: ``lay 1, 2 or 3 | quit``."""
    choices = []
    for name, moves in groupby(view.legal_actions, lambda action: _name(view.game, action)):
        numbers = [number for action in moves if (number := _number(action)) is not None]
        if name == "dig":
            choices.append("dig SPOT")
        elif name == "keep" and isinstance(view, pearls.View) and view.viewer is not None:
            trough, words = view.troughs[view.viewer], Words(view, None)
            choices += [f"keep {index} [{words.tile(trough[index])}]" for index in numbers]
        else:
            choices.append(f"{name} {listing(numbers)}" if numbers else name)
    if view.phase == "search":
        choices.append("wait")
    return " | ".join([*choices, "quit"])


def _name(game: str, action: Any) -> str:
    verb = Verb(type(action), _number(action) is not None)
    return next(name for name, known in _VERBS[game].items() if known == verb)


def _number(action: Any) -> int | None:
    _, *arguments = attrs.astuple(action)
    return arguments[0] if arguments else None
