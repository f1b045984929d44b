"""Which games there are."""

from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Literal

from piggyrules import pearls, whistle
from piggyrules.core.game import Game

GAMES: dict[str, Game] = {}
GAME_OF_STATE: dict[type, Game] = {}


def register(game: Game) -> None:
    GAMES[game.name] = GAME_OF_STATE[game.state] = game


register(pearls._GAME)
register(whistle._GAME)

# For type checkers, which infer the game from a built-in variant's name.
PearlsName = Literal["pearls", "pearls-gentle", "pearls-jokers", "pearls-turns"]
WhistleName = Literal["whistle", "whistle-quick", "whistle-strict"]


@lru_cache(maxsize=64)
def own_module(layer: str, game: str) -> Any:
    """The module in which a layer keeps what it knows of a game, or ``None`` if it has none.

    It is named after the game, as ``piggyrules.render.whistle`` is.
    """
    name = f"{layer}.{game}"
    return import_module(name) if find_spec(name) else None
