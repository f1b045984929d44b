"""Awkward names and extreme variants, and ways to read a picture or a page."""

import json
import re
from random import Random
from xml.etree import ElementTree

import piggyrules as pr
from piggyrules import pearls
from tests.playing import any_move, variant

AWKWARD_NAMES = [
    "W" * 500,
    "مريم عبد الله",
    '</script><img src=x onerror="document.title=1">',
    "</title>]]>&amp;$film<!--",
    "Ann",
    "ann ",
    "\x1b[2J\x00\n\u202e\ud800\uffff",
    "",
]
AWKWARD_COLORS = [
    *("red", "Red", "red ", "r\u0435d", " ", "mud"),
    *("<b>&amp;", "W" * 24, "أحمر", '"', "1", "l"),
]


def _largest_search():
    rng = Random(1)
    tiles = [rng.choices([*AWKWARD_COLORS, "*"], k=1 + n % 4) for n in range(100)]
    cards = [rng.choices(AWKWARD_COLORS, k=1 + n % 12) for n in range(30)]
    return variant(
        "pearls",
        colors=AWKWARD_COLORS,
        joker="*",
        display=10,
        cards_in_play={8: 30},
        tiles=[pearls.TileEntry([], 100), *(pearls.TileEntry(tile, 4) for tile in tiles)],
        cards=[pearls.CardEntry(card, 1000) for card in cards],
    )


_LONG = {"piglets": 8, "apples_per_box": 1000, "apples_to_win": 100}
_WIDE = {**_LONG, "track": 1000, "cards": range(40, 1000, 48)}
EXTREMES = {
    "shortest ring": (variant("whistle", track=3, feed_boxes=[0], piglets=2, cards=[1, 2]), 2),
    "all on one box": (variant("whistle", feed_boxes=[0], **_LONG), 8),
    "small spaces": (variant("whistle", track=36, cards=range(1, 21), **_LONG), 6),
    "ring of boxes": (variant("whistle", track=20, feed_boxes=range(20), piglets=2), 2),
    "crowded dial": (variant("whistle", feed_boxes=range(6), **_WIDE), 5),
    "a thousand boxes": (variant("whistle", feed_boxes=range(994), **_WIDE), 8),
    "largest search": (_largest_search(), 8),
    "one tile": (
        variant(
            "pearls",
            display=1,
            cards_in_play={2: 1},
            tiles=[pearls.TileEntry(["red"])],
            cards=[pearls.CardEntry(["red"], 0)],
        ),
        2,
    ),
}


def random_log(rules, players, moves, **header):
    """So many random moves, or a whole game if that is shorter."""
    rng, actions = Random(1), []
    state = first = pr.new_game(rules, players, seed=1)
    while len(actions) < moves and pr.result(state) is None:
        actions.append(any_move(state, rng))
        state, _ = pr.apply(state, actions[-1])
    return pr.Log(first.setup, actions, **header)


def extreme_log(name):
    rules, players = EXTREMES[name]
    return random_log(rules, players, 41, names=AWKWARD_NAMES[:players])


def labels(svg):
    """The text that a picture shows."""
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def assert_inert(svg):
    """Well-formed, and with nothing that runs, loads or could clash with another picture."""
    shapes = {"svg", "title", "g", "path", "rect", "circle", "ellipse", "text"}
    assert svg.isascii()
    for element in ElementTree.fromstring(svg).iter():
        assert element.tag.partition("}")[2] in shapes
        assert not {"id", "class", "style", "href"} & set(element.attrib)
        assert not any(name.startswith("on") for name in element.attrib)


def film(page):
    return json.loads(re.search('<script id="film"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
