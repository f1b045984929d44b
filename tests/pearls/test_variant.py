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
    {"head_start": [1000, 0, 0, 0, 0, 0, 0, 1], "tie_break": "most_cards", "take_turns": True},
]

NAME = "{} has {}, but a name must be printable and of 1 to 24 bytes in UTF-8"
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
    ({"tiles": []}, "tiles must list 1 to 500 tiles in all, not 0"),
    (tile([], count=500), "tiles must list 1 to 500 tiles in all, not 501"),
    (tile([], count=10**50), "in entry 2 of tiles, count must be 1 to 500, not a huge number"),
    (tile([], count=0), "in entry 2 of tiles, count must be 1 to 500, not 0"),
    (tile([], count=-1), "in entry 2 of tiles, count must be 1 to 500, not -1"),
    (tile(["red"] * 5), "in entry 2 of tiles, pearls must list 0 to 4 colors, not 5"),
    (tile(["red", "white"]), PEARL.format("tiles", "'white'")),
    ({"cards": []}, "cards must list 1 to 200 cards in all, not 0"),
    (card(["red"], count=198), "cards must list 1 to 200 cards in all, not 201"),
    (card(["red"], count=0), "in entry 2 of cards, count must be 1 to 200, not 0"),
    (card([]), "in entry 2 of cards, pearls must list 1 to 12 colors, not 0"),
    (card(["red"] * 13), "in entry 2 of cards, pearls must list 1 to 12 colors, not 13"),
    (card(["red"], points=-1), "in entry 2 of cards, points must be 0 to 1,000, not -1"),
    (card(["red"], points=1001), "in entry 2 of cards, points must be 0 to 1,000, not 1001"),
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
    ({"head_start": [-1]}, "head_start has -1, but may have only 0 to 1,000"),
    ({"head_start": [0, 1001]}, "head_start has 1001, but may have only 0 to 1,000"),
    ({"head_start": [0] * 9}, "head_start must list 0 to 8 numbers, not 9"),
    ({"tie_break": "age"}, "tie_break must be shared or most_cards, not 'age'"),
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


def test_only_the_house_rules_have_defaults():
    assert "missing 8 required" in message(TypeError, Variant, name="mine")


@pytest.mark.parametrize("fault", [CardEntry(["red"], 1, count=0), CardEntry(["red"], -1)])
@pytest.mark.parametrize("place", [1, 3, 4])
def test_an_error_counts_entries_from_1(fault, place):
    cause = message(pr.VariantError, small, cards=[CARD] * (place - 1) + [fault])
    assert cause.startswith(f"in entry {place} of cards, ")


COMPOSED, DECOMPOSED = "gr\u00fcn", "gru\u0308n"


@pytest.mark.parametrize(
    ("color", "pearl"),
    [
        (COMPOSED, DECOMPOSED),
        (DECOMPOSED, COMPOSED),
        ("\u2764\ufe0f", "\u2764"),
        ("\u2764", "\u2764\ufe0f"),
    ],
)
def test_a_pearl_takes_the_unicode_form_of_its_color(color, pearl):
    def green(pearl):
        return small(**colors(color), **tile([pearl, "red"]), **card([pearl]))

    assert green(pearl) == green(color)
    assert green(pearl).colors[-1] == color
    assert small(joker=color, **tile([pearl])).tiles[1].pearls == (color,)
    deal = {"first_cards": [{"pearls": [pearl], "points": 1}], "first_tiles": [[["red", pearl]]]}
    options = pr.new_game(green(color), 2, **deal).setup.options
    assert options["first_cards"][0].pearls == (color,)
    assert options["first_tiles"] == ((tuple(sorted([color, "red"])),),)


def test_colors_that_look_alike_stay_apart_with_a_warning():
    rules = small(**colors(COMPOSED, DECOMPOSED), **tile([COMPOSED, DECOMPOSED]))
    assert set(rules.tiles[1].pearls) == {COMPOSED, DECOMPOSED}
    [warning] = rules._warnings()
    assert "'gr\\xfcn' and 'gru\\u0308n' look alike" in warning


def test_a_pearl_that_looks_like_two_colors_is_refused_with_escapes():
    cause = message(pr.VariantError, small, **colors("\u00c5", "A\u030a"), **tile(["\u212b"]))
    assert "'\\u212b', but the colors are 'red', 'blue', '\\xc5' and 'A\\u030a'" in cause


def test_a_joker_that_no_tile_shows_gets_a_warning():
    assert [*small(joker="white")._warnings()] == [
        "the joker is 'white', but no tile shows a pearl of that color"
    ]
    assert [w for name in pr.builtin_variants() for w in pr.builtin_variant(name)._warnings()] == []


def test_a_very_long_pearl_is_refused_in_short():
    cause = message(pr.VariantError, small, **tile(["a" + "\u0301\u0316" * 60_000]))
    assert len(cause) < 200
