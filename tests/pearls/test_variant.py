"""What makes a variant of pearls valid: each bound, just inside and just outside."""

import attrs
import numpy as np
import pytest

import piggyrules as pr
from piggyrules.pearls import CardEntry, TileEntry, Variant
from tests.playing import message, play_out

RED, BLUE, MUD = TileEntry(["red"]), TileEntry(["blue"]), TileEntry([])
CARD = CardEntry(["red"], 1, count=3)


def small(**changes):
    keys = {
        "name": "small",
        "display": 2,
        "keep": "one",
        "penalty": True,
        "joker": None,
        "cards_in_play": {2: 3},
        "colors": ["red", "blue"],
        "tiles": [RED, BLUE, MUD],
        "cards": [CARD],
    }
    return Variant(**keys | changes)


def colors(*names):
    return {"colors": ["red", "blue", *names]}


def card(pearls, points=1, count=1):
    return {"cards": [CARD, CardEntry(pearls, points, count)]}


def tile(pearls, count=1):
    return {"tiles": [RED, TileEntry(pearls, count)]}


INSIDE = [
    {"colors": ["red"], "tiles": [RED]},
    colors(*"abcdefghij"),
    colors("x", "x" * 24, "🐷" * 6, "light blue", "Red"),
    {"joker": "w"},
    {"joker": "ü" * 12},
    tile([], count=499),
    tile(["red"] * 4),
    card(["red"], count=197),
    card(["red"], points=0),
    card(["red"], points=1000),
    card(["red", "blue"]),
    card(["blue"] * 12) | tile(["blue"] * 4, count=3),
    card(["blue"] * 12) | tile(["white"] * 4, count=3) | {"joker": "white"},
    {"cards": [CardEntry(["red"], 1)], "display": 1, "cards_in_play": {2: 1}},
    card(["red"], count=7) | {"display": 10, "cards_in_play": {2: 10}},
    {"cards_in_play": {2: 2, 8: 3}},
    {"keep": "all"},
    {"keep": "none"},
]

NAME = "{} has {}, but a color's name must be printable and of 1 to 24 bytes in UTF-8"
PEARL = "entry 2 of {} has a pearl {}, but the colors are 'red' and 'blue'"
NEVER = "entry 2 of cards can never be won: all the tiles together lack {} (P7)"
IN_PLAY = (
    "cards_in_play is {} for 4 players, but must be at least display, 2, "
    "and at most the number of cards, 3"
)

OUTSIDE = [
    ({"colors": []}, "colors must list 1 to 12 names, not 0"),
    (colors(*"abcdefghijk"), "colors must list 1 to 12 names, not 13"),
    (colors("blue"), "colors has 'blue' twice"),
    (colors("blue", "blue"), "colors has 'blue' twice"),
    *(
        (keys, NAME.format(key, repr(name)))
        for name in ("", "x" * 25, "🐷" * 6 + "x", "a\nb", "\x1b[0m", "\u200b", "\ud83d")
        for key, keys in (("colors", colors(name)), ("joker", {"joker": name}))
    ),
    ({"joker": "blue"}, "joker must not be one of the colors, as 'blue' is"),
    ({"tiles": []}, "tiles must number 1 to 500 in all, not 0"),
    (tile([], count=500), "tiles must number 1 to 500 in all, not 501"),
    (tile([], count=10**50), "tiles must number 1 to 500 in all, not a huge number"),
    (tile([], count=0), "entry 2 of tiles must have a count of 1 or more, not 0"),
    (tile([], count=-1), "entry 2 of tiles must have a count of 1 or more, not -1"),
    (tile(["red"] * 5), "entry 2 of tiles must have 0 to 4 pearls, not 5"),
    (tile(["red", "white"]), PEARL.format("tiles", "'white'")),
    ({"cards": []}, "cards must number 1 to 200 in all, not 0"),
    (card(["red"], count=198), "cards must number 1 to 200 in all, not 201"),
    (card(["red"], count=0), "entry 2 of cards must have a count of 1 or more, not 0"),
    (card([]), "entry 2 of cards must have 1 to 12 pearls, not 0"),
    (card(["red"] * 13), "entry 2 of cards must have 1 to 12 pearls, not 13"),
    (card(["red"], points=-1), "entry 2 of cards must have 0 to 1,000 points, not -1"),
    (card(["red"], points=1001), "entry 2 of cards must have 0 to 1,000 points, not 1001"),
    (card(["white"]) | {"joker": "white"}, PEARL.format("cards", "'white'")),
    (card(["red", "red"]), NEVER.format("'red' and 'red'")),
    (card(["blue"] * 2) | tile(["white"]) | {"joker": "white"}, NEVER.format("'blue' and 'blue'")),
    ({"display": 0}, "display must be 1 to 10, not 0"),
    ({"display": 11}, "display must be 1 to 10, not 11"),
    ({"cards_in_play": {}}, "cards_in_play must name at least one number of players"),
    ({"cards_in_play": {1: 3, 2: 3}}, "cards_in_play must be for 2 to 8 players, not 1"),
    ({"cards_in_play": {2: 3, 9: 3}}, "cards_in_play must be for 2 to 8 players, not 9"),
    ({"cards_in_play": {2: 3, 4: 1}}, IN_PLAY.format(1)),
    ({"cards_in_play": {2: 3, 4: 4}}, IN_PLAY.format(4)),
    ({"keep": "two"}, "keep must be one, all or none, not 'two'"),
    ({"name": "half \ud83d"}, "name must be valid Unicode"),
]


@pytest.mark.parametrize("keys", INSIDE)
def test_a_variant_just_inside_the_bounds_plays_to_its_end(keys):
    last = play_out(pr.new_game(small(**keys), 2, seed=0), seed=0).states[-1]
    pr.check_invariants(last)
    assert last.phase == "over"


@pytest.mark.parametrize(("keys", "cause"), OUTSIDE)
def test_a_variant_just_outside_the_bounds_is_refused(keys, cause):
    assert message(pr.VariantError, small, **keys) == cause


def test_evolving_a_variant_checks_it_again():
    assert "display" in message(pr.VariantError, attrs.evolve, small(), display=4)


def test_entries_may_be_mappings_and_count_once_by_default():
    rules = small(
        tiles=[{"pearls": ["red"]}, {"pearls": ["blue"], "count": 1}, MUD],
        cards=[{"pearls": ["red"], "points": 1, "count": 3}],
    )
    assert {rules} == {small()}
    assert CardEntry(["red"], 1).count == 1


def test_a_variant_does_not_change_with_the_lists_that_it_was_made_from():
    keys = {"cards_in_play": {2: 3}, "colors": ["red", "blue"], "tiles": [RED, BLUE, MUD]}
    rules = small(**keys)
    for value in keys.values():
        value.clear()
    assert rules == small()


def test_numpy_integers_become_plain_ones():
    two, three = np.int64(2), np.uint8(3)
    cards = [CardEntry(["red"], np.int8(1), three)]
    assert repr(small(display=two, cards_in_play={two: three}, cards=cards)) == repr(small())


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("name", None, "expected text, not null"),
        ("display", 2.0, "expected a whole number, not 2.0"),
        ("penalty", "no", "expected True or False, not 'no'"),
        ("joker", False, "expected text, not false"),
        ("cards_in_play", [3], "expected a mapping, not a list"),
        ("cards_in_play", {"2": 3}, "expected a whole number, not '2'"),
        ("cards_in_play", {2: True}, "expected a whole number, not true"),
        ("colors", "red", "expected a list, not 'red'"),
        ("colors", ["red", 1], "expected text, not 1"),
        ("tiles", [["red"]], "expected a TileEntry or a mapping, not a list"),
        ("tiles", [{"pearls": "red"}], "TileEntry.pearls: expected a list, not 'red'"),
        ("cards", [RED], "expected a CardEntry or a mapping, not a value of type TileEntry"),
    ],
)
def test_a_key_of_the_wrong_type_is_named(key, value, cause):
    assert message(TypeError, small, **{key: value}) == f"Variant.{key}: {cause}"


def test_a_variant_has_no_defaults():
    assert "missing 8 required" in message(TypeError, Variant, name="mine")


@pytest.mark.parametrize("fault", [CardEntry(["red"], 1, count=0), CardEntry(["red"], -1)])
@pytest.mark.parametrize("place", [1, 3, 4])
def test_an_error_counts_entries_from_1(fault, place):
    cause = message(pr.VariantError, small, cards=[CARD] * (place - 1) + [fault])
    assert cause.startswith(f"entry {place} of cards must")
