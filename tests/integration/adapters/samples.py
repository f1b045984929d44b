"""Variants for the adapters' tests, and short ways into OpenSpiel."""

from itertools import cycle

import pyspiel

import piggyrules as pr
import piggyrules.adapters.openspiel
from tests.playing import variant

# Each game has three built-ins or more, and so is played by two, three and four.
TABLES = list(zip(pr.builtin_variants(), cycle([2, 3, 4]), strict=False))

TINY_WHISTLE = variant(
    "whistle", track=5, feed_boxes=[0, 2], piglets=3, cards=[1, 2, 3], apples_to_win=1
)
TINY_PEARLS = variant(
    "pearls",
    display=1,
    cards_in_play={2: 2, 3: 2},
    colors=["blue", "red"],
    tiles=[{"pearls": []}, {"pearls": ["blue"]}, {"pearls": ["red"], "count": 2}],
    cards=[{"pearls": ["red"], "points": 1, "count": 2}, {"pearls": ["blue"], "points": 2}],
)

_COLORS = [f"color {number}" for number in range(12)]
LARGEST = [
    variant(
        "whistle",
        track=1000,
        feed_boxes=range(0, 1000, 2),
        piglets=8,
        cards=range(980, 1000),
        apples_per_box=1000,
        apples_to_win=100,
    ),
    variant(
        "pearls",
        display=10,
        joker="joker",
        cards_in_play={8: 200},
        colors=_COLORS,
        tiles=[{"pearls": [color] * 4, "count": 25} for color in _COLORS]
        + [{"pearls": ["joker"], "count": 200}],
        cards=[{"pearls": _COLORS, "points": 1000 - number} for number in range(200)],
    ),
]


def load(variant, players=2, **parameters):
    """An OpenSpiel game, for a built-in's name or a variant."""
    text = variant if isinstance(variant, str) else pr.dump_variant(variant)
    game = pr.new_game(variant, players).game
    return pyspiel.load_game(
        f"piggyrules_{game}", {"variant": text, "players": players, **parameters}
    )


def play(state, *moves):
    """An OpenSpiel state after the actions and outcomes of these names."""
    for move in moves:
        state = state.child(state.string_to_action(move))
    return state
