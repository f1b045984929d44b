"""The way to the folder in which the adapters keep what they know of a game."""

from functools import lru_cache
from typing import Any

from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.game import GameVariant
from piggyrules.encoding.layout import Layout
from piggyrules.registry import GAMES, own_module


def adapted_games() -> dict[str, Any]:
    """The folder of each game that has one."""
    return {game: module for game in GAMES if (module := own_module(__package__, game))}


@lru_cache(maxsize=8)  # An environment and its Encoding share one.
def layout_of(variant: GameVariant, players: int) -> Layout:
    games = adapted_games()
    if variant.game not in games:
        raise SetupError(
            f"the game {show(variant.game)} has no action numbers and observations: "
            f"the adapters can play {listing(games, 'and')}"
        )
    layout: Layout = games[variant.game].Layout(variant, players)
    return layout
