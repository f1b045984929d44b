"""Requests to begin games of generated variants and set-ups, valid and not."""

from collections.abc import Iterator
from typing import Any

from .. import tables
from ..findings import Plain
from . import pearls, whistle
from .dice import Dice

_GENERATORS = {"whistle": whistle, "pearls": pearls}


def valid(game: str, number: int) -> Plain:
    dice = Dice(number)
    variant, players, options = _GENERATORS[game].generate(dice)
    # Seeds of up to 300 bytes make SHAKE-256 take in one, two or three blocks.
    seed = dice.choice(["", "-5", "Trüffel 🐷", "x" * dice.randrange(300)])
    return tables.new_game({"game": game, "name": str(number), **variant}, players, seed, options)


def near_limits(request: Plain) -> Iterator[Plain]:
    """A valid request, changed to lie just within or just beyond each limit of the rules."""
    variant = request["variant"]
    generator = _GENERATORS[variant["game"]]
    for changes in generator.variants_near_limits(variant):
        yield request | {"variant": variant | changes, "options": {}}
    for players in range(-1, 10):
        yield request | {"players": players, "options": {}}
    for options in generator.options_near_limits(variant, request["players"]):
        yield request | {"options": options}


def in_situation(request: Plain, number: int) -> Plain:
    """A valid request, with a situation that keeps the invariants. It may be stalled."""
    generator = _GENERATORS[request["variant"]["game"]]
    options = generator.situation(Dice(number), request["variant"], request["players"])
    return request | {"options": request["options"] | options}


def near_situation(request: Plain) -> Iterator[Plain]:
    """The request with a change to its situation, which is given with the other keys and alone."""
    variant, options = request["variant"], request["options"]
    whole, dice = options["situation"], Dice(request["players"])
    changes = list(_GENERATORS[variant["game"]].changes(whole, variant, request["players"]))
    for key, value in whole.items():
        near = list(_neighbours(value))
        changes += ({key: other} for other in [value, None, *dice.sample(near, min(3, len(near)))])
    situations = [*changes, *(whole | change for change in changes)]
    for situation in {repr(situation): situation for situation in situations}.values():
        given = {key: value for key, value in situation.items() if value is not None}
        yield request | {"options": options | {"situation": given}}


def _neighbours(value: Any) -> Iterator[Any]:
    """Somewhere in the value, a number is one more or less, or a list has an item more or less."""
    if isinstance(value, int):
        yield from (value - 1, value + 1)
    elif isinstance(value, dict):
        yield from (value | {key: other} for key in value for other in _neighbours(value[key]))
    elif isinstance(value, list) and value:
        yield from (value[1:], [*value, value[-1]])
        for at, item in enumerate(value):
            yield from ([*value[:at], other, *value[at + 1 :]] for other in _neighbours(item))
