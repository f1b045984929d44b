"""Which games there are."""

from typing import Literal

from piggyrules import pearls, whistle
from piggyrules.core.game import Game

GAMES: dict[str, Game] = {
    "pearls": pearls._GAME,
    "whistle": whistle._GAME,
}

# For type checkers, which infer the game from a built-in variant's name.
PearlsName = Literal["pearls", "pearls-gentle", "pearls-jokers"]
WhistleName = Literal["whistle", "whistle-quick", "whistle-strict"]
