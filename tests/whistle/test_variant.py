"""What makes a variant of whistle valid: each bound, just inside and just outside."""

import numpy as np
import pytest

import piggyrules as pr
from piggyrules import whistle
from tests.playing import message, play_out, variant

TINY = {"track": 3, "feed_boxes": [0], "cards": [1, 2], "piglets": 2, "apples_to_win": 1}

INSIDE = [
    TINY,
    {"track": 7, "feed_boxes": [0, 6]},
    {"track": 1000, "feed_boxes": [0, 999], "cards": [1, 999]},
    {"track": 1000, "feed_boxes": range(1000), "piglets": 2},
    {"feed_boxes": [23], "apples_per_box": 13},
    {"piglets": 2},
    {"piglets": 8, "apples_to_win": 2},
    {**TINY, "feed_boxes": [0, 1, 2]},
    {**TINY, "piglets": 4},
    {"cards": [1, 23]},
    {"cards": range(1, 21)},
    {"max_cards_per_turn": 1},
    {"max_cards_per_turn": 1000},
    {"apples_to_win": 1, "apples_per_box": 1},
    {"apples_to_win": 100, "apples_per_box": 199, "cards": [22, 23]},
    {"apples_per_box": 7},
    {"apples_per_box": 1000},
    {"name": ""},
    {"head_start": [3, 0, 3, 3]},
    {"head_start": [0, 0, 0, 0]},
    {"spare_piglets": False, "jump": "next_space"},
]

OFF_THE_TRACK = "{} has {}, but may have only {}"

OUTSIDE = [
    ({"track": 1}, "track must be 2 to 1,000, not 1"),
    ({"track": 1001}, "track must be 2 to 1,000, not 1001"),
    # A track of 2 is in range, but has room for one card only.
    ({**TINY, "track": 2}, OFF_THE_TRACK.format("cards", 2, "1, since track is 2")),
    ({"feed_boxes": []}, "feed_boxes must list 1 to 24 spaces, not 0"),
    ({"feed_boxes": [-1, 12]}, OFF_THE_TRACK.format("feed_boxes", -1, "0 to 23")),
    ({"feed_boxes": [0, 24]}, OFF_THE_TRACK.format("feed_boxes", 24, "0 to 23, since track is 24")),
    ({"feed_boxes": [0, 25]}, OFF_THE_TRACK.format("feed_boxes", 25, "0 to 23, since track is 24")),
    ({"feed_boxes": [12, 0, 12]}, "feed_boxes has 12 twice"),
    ({"track": 999, "feed_boxes": [int("300"), int("300")]}, "feed_boxes has 300 twice"),
    ({"piglets": 1}, "piglets must be 2 to 8, not 1"),
    ({"piglets": 9}, "piglets must be 2 to 8, not 9"),
    (
        {**TINY, "piglets": 5},
        "piglets is 5, which takes 3 racing spaces, but track and feed_boxes leave 2 (W3)",
    ),
    (
        {**TINY, "track": 8, "feed_boxes": range(7), "piglets": 8},
        "piglets is 8, which takes 6 racing spaces, but track and feed_boxes leave 1 (W3)",
    ),
    ({"cards": [1]}, "cards must list 2 to 20 numbers, not 1"),
    ({"cards": range(1, 22)}, "cards must list 2 to 20 numbers, not 21"),
    ({"cards": [0, 1]}, OFF_THE_TRACK.format("cards", 0, "1 to 23")),
    ({"cards": [1, 24]}, OFF_THE_TRACK.format("cards", 24, "1 to 23, since track is 24")),
    ({"cards": [1, 2, 1]}, "cards has 1 twice"),
    ({"cards": [1, 2, 3, 4, 4]}, "cards has 4 twice"),
    ({"max_cards_per_turn": 0}, "max_cards_per_turn must be null or at least 1, not 0"),
    ({"max_cards_per_turn": -1}, "max_cards_per_turn must be null or at least 1, not -1"),
    ({"apples_to_win": 0}, "apples_to_win must be 1 to 100, not 0"),
    ({"apples_to_win": 101, "apples_per_box": 1000}, "apples_to_win must be 1 to 100, not 101"),
    ({"apples_per_box": 0}, "apples_per_box must be 1 to 1,000, not 0"),
    ({"apples_per_box": 1001}, "apples_per_box must be 1 to 1,000, not 1001"),
    ({"head_start": [-1]}, "head_start has -1, but may have only 0 to 3"),
    (
        {"head_start": [0, 4]},
        "head_start has 4, but may have only 0 to 3, since apples_to_win is 4",
    ),
    ({"head_start": [0] * 5}, "head_start must list 0 to 4 numbers, not 5, since piglets is 4"),
    ({"jump": "far"}, "jump must be same_length or next_space, not 'far'"),
    ({"name": "half \ud83d"}, "name must be valid Unicode"),
]


@pytest.mark.parametrize("keys", INSIDE)
def test_a_variant_just_inside_the_bounds_plays_to_its_end(keys):
    rules = variant("whistle", **keys)
    last = play_out(pr.new_game(rules, 2), seed=0).states[-1]
    assert max(pr.result(last).scores) == rules.apples_to_win


@pytest.mark.parametrize(("keys", "cause"), OUTSIDE)
def test_a_variant_just_outside_the_bounds_is_refused(keys, cause):
    assert message(pr.VariantError, variant, "whistle", **keys) == cause


@pytest.mark.parametrize(
    ("piglets", "to_win", "per_box", "held"),
    [(4, 4, 6, 12), (4, 4, 5, 12), (3, 5, 1, 12), (3, 2, 1, 3)],
)
def test_the_boxes_hold_enough_that_somebody_must_win(piglets, to_win, per_box, held):
    keys = {"piglets": piglets, "apples_to_win": to_win, "apples_per_box": per_box}
    assert message(pr.VariantError, variant, "whistle", **keys) == (
        f"too few apples: apples_per_box and feed_boxes make {2 * per_box}, but {piglets} piglets "
        f"can hold {held} with nobody at apples_to_win, so the boxes need at least {held + 1} (W12)"
    )


def test_cards_and_feed_boxes_are_kept_ascending():
    rules = variant("whistle", cards=[6, 5, 4, 3, 2, 1], feed_boxes={12, 0})
    assert (rules.cards, rules.feed_boxes) == ((1, 2, 3, 4, 5, 6), (0, 12))
    assert {rules} == {pr.builtin_variant("whistle")}


def test_numpy_integers_become_plain_ones():
    keys = {"track": np.int16(24), "cards": np.arange(1, 7), "max_cards_per_turn": np.uint8(5)}
    assert repr(variant("whistle-strict", **keys)) == repr(pr.builtin_variant("whistle-strict"))


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("name", 7, "expected text, not 7"),
        ("track", "24", "expected a whole number, not '24'"),
        ("feed_boxes", 0, "expected a list, not 0"),
        ("piglets", 4.0, "expected a whole number, not 4.0"),
        ("apples_per_box", None, "expected a whole number, not null"),
        ("apples_to_win", True, "expected a whole number, not true"),
        ("cards", "123", "expected a list, not '123'"),
        ("guess_revealed", 1, "expected True or False, not 1"),
        ("max_cards_per_turn", False, "expected a whole number, not false"),
    ],
)
def test_a_key_of_the_wrong_type_is_named(key, value, cause):
    assert message(TypeError, variant, "whistle", **{key: value}) == f"Variant.{key}: {cause}"


def test_only_the_house_rules_have_defaults():
    assert "missing 8 required" in message(TypeError, whistle.Variant, name="mine")
