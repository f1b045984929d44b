"""Requests to begin games of generated variants and set-ups, valid and not."""

from collections.abc import Iterator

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
