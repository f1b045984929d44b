"""Which games there are."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from typing import Any, Literal, TypeVar

from piggyrules import pearls, whistle
from piggyrules.core.game import Game

T = TypeVar("T")

GAMES: dict[str, Game] = {}
GAME_OF_STATE: dict[type, Game] = {}
# A search spends its time in these two functions, so the engine finds them with one look-up.
APPLY: dict[type, Callable[[Any, Any], tuple[Any, tuple[Any, ...]]]] = {}
LEGAL_ACTIONS: dict[type, Callable[[Any, Any], tuple[Any, ...]]] = {}


def register(game: Game) -> None:
    GAMES[game.name] = GAME_OF_STATE[game.state] = game
    APPLY[game.state], LEGAL_ACTIONS[game.state] = game.apply, game.legal_actions


register(pearls._GAME)
register(whistle._GAME)

# For type checkers, which infer the game from a built-in variant's name.
PearlsName = Literal["pearls", "pearls-gentle", "pearls-jokers", "pearls-turns"]
WhistleName = Literal["whistle", "whistle-quick", "whistle-strict"]


def part_of(layer: str, game: str, kind: type[T]) -> T | None:
    """What a layer knows of a game, or ``None`` if it knows nothing.

    That is the ``PART`` of the layer's module that is named after the game, as
    ``piggyrules.render.whistle`` is. Each layer has a class for its parts, which mypy checks.
    """
    part = _part_in(f"{layer}.{game}")
    assert part is None or isinstance(part, kind)
    return part


@lru_cache(maxsize=64)
def _part_in(module: str) -> object:
    from importlib.util import find_spec  # Slow to import, and the reducer does not need it.

    return import_module(module).PART if find_spec(module) else None
