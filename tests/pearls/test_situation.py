import attrs
import pytest

import piggyrules as pr
from piggyrules.pearls import Card, CardEntry, TileEntry
from tests.playing import message

STANDARD = pr.builtin_variant("pearls")
CARD, OTHER = STANDARD.all_cards[0], STANDARD.all_cards[-1]
RED, BLUE = ("red",), ("blue",)
SCARCE = attrs.evolve(
    STANDARD,
    display=1,
    cards_in_play={2: 2},
    tiles=[TileEntry([]), TileEntry(RED), TileEntry(BLUE, 2)],
    cards=[CardEntry(RED + BLUE * 2, 1, 2)],
)


def search(variant=STANDARD, options=(), **situation):
    return pr.new_game(variant, 2, seed=7, situation=situation, **dict(options))


def cards_of(state):
    return [*sum(state.piles, ()), *state.draw_pile, *sum(state.stacks, ())]


def test_p18_what_is_left_out_is_as_in_a_new_game():
    usual = pr.new_game("pearls-turns", 2, seed=7)
    assert attrs.evolve(search("pearls-turns", round=1), setup=usual.setup) == usual


def test_p18_nulls_are_dealt_to_the_piles_then_the_draw_pile_then_the_stacks():
    state = search(piles=[[None, None], [None], [None]], stacks=[[None] * 4, [None] * 3])
    assert cards_of(state) == cards_of(search())
    assert [*map(len, (*state.piles, state.draw_pile, *state.stacks))] == [2, 1, 1, 1, 4, 3]


def test_p18_named_cards_are_taken_out_before_the_shuffle():
    state = search(options={"first_cards": [OTHER]}, stacks=[[CARD], []])
    assert cards_of(state) == [
        OTHER,
        *cards_of(search(options={"first_cards": [CARD, OTHER]}))[2:],
        CARD,
    ]


def test_p18_the_heap_and_the_active_seat_are_those_of_the_round():
    deal = {"first_tiles": [[], [RED]]}
    state = search("pearls-turns", deal, round=2, troughs=[[BLUE], []])
    assert (state.heap[0], state.heap[-1], state.active) == (RED, None, 1)


@pytest.mark.parametrize(("keep", "keepers"), [("one", (1,)), ("all", (1,)), ("none", ())])
def test_p18_between_rounds_those_who_wait_may_keep(keep, keepers):
    variant = attrs.evolve(STANDARD, keep=keep, take_turns=True)
    assert search(variant, phase="tidy").waiting == (0, 1)
    state = search(variant, phase="tidy", waiting=[1])
    assert (state.may_keep, state.active) == (keepers, None)


def test_p18_plain_data_in_any_order_is_the_same_situation():
    typed = {"points": CARD.points, "pearls": list(CARD.pearls[::-1])}
    assert search(
        stacks=[[typed], []], troughs=[[["red", "blue"]], []], phase="tidy", waiting=[1, 0]
    ) == search(waiting=(0, 1), phase="tidy", troughs=((BLUE + RED,), ()), stacks=((CARD,), ()))


@pytest.mark.parametrize(
    ("situation", "cause"),
    [
        ({"round": 0}, "situation, round: rounds count from 1"),
        ({"phase": "over"}, "situation, phase: a game cannot begin when it is over"),
        ({"troughs": [[["teal"]], []]}, "entry 1 of seat 0's trough in situation, troughs is a"),
        ({"troughs": [[[]], []]}, "situation, troughs: a trough holds bare mud (P5,"),
        ({"troughs": [[]]}, "situation: held, troughs and stacks must have one entry a seat"),
        ({"heap": [RED] * len(STANDARD.all_tiles)}, "situation, heap: the tiles in the heap and"),
        ({"held": [3, 3]}, "situation, held: each hand must hold the tile of a different spot"),
        ({"piles": [[None], [None], []]}, "situation, piles: a slot is empty before the end (P10"),
        (
            {"stacks": [[None] * 10, []]},
            "situation: piles, draw_pile and stacks have 13 cards, but",
        ),
        ({"draw_pile": []}, "situation: piles, draw_pile and stacks have 3 cards, but 12 play"),
        ({"draw_pile": [CARD] * 9}, "entry 2 of situation, draw_pile is a card that the variant"),
        ({"stacks": [[], [Card(["teal"], 1)]]}, "entry 1 of seat 1's stack in situation, stacks"),
        ({"draw_pile": [{"teal": 1}]}, "situation, draw_pile, entry 1: expected a Card, or its"),
        ({"draw_pile": [{"pearls": "teal", "points": 1}]}, "situation, draw_pile, entry 1, pearls"),
        ({"waiting": [0]}, "situation, waiting: somebody must be waiting between rounds, and"),
        ({"active": 0}, "situation, active: a seat is active, but no turns are being taken (P16"),
        ({"troughs": [[["red"] * 999] * 999] * 999}, "situation, troughs, entry 1, entry 10, en"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_p18_a_wrong_situation_is_refused_by_key_and_rule(situation, cause):
    said = message(pr.SetupError, search, **situation)
    assert said.startswith(cause)
    assert said.endswith("P18)")
    assert [
        color for color in (*STANDARD.colors, "teal") if f" {color}" in said.replace("'", " ")
    ] == []


def test_p18_each_of_first_cards_must_be_left_and_have_a_null():
    said = message(pr.SetupError, search, options={"first_cards": [CARD]}, stacks=[[CARD], []])
    assert said.startswith("entry 1 of first_cards, beside the situation, is a card that")
    deal = {"first_cards": STANDARD.all_cards[1:13]}
    said = message(pr.SetupError, search, options=deal, stacks=[[CARD], []])
    assert "a null for each of first_cards" in said


@pytest.mark.parametrize(
    ("keep", "more", "is_valid"),
    [
        ("one", {}, False),
        ("one", {"troughs": [[RED, BLUE, BLUE], []]}, True),
        ("one", {"troughs": [[RED, BLUE], []]}, True),
        ("one", {"phase": "tidy"}, True),
        ("all", {"phase": "tidy"}, False),
        ("all", {"phase": "tidy", "may_keep": [0]}, True),
        ("one", {"phase": "tidy", "troughs": [[RED], [BLUE]]}, True),
    ],
)
def test_p18_no_search_may_begin_stalled(keep, more, is_valid):
    variant, situation = attrs.evolve(SCARCE, keep=keep), {"troughs": [[RED, BLUE], [BLUE]]} | more
    if is_valid:
        assert search(variant, **situation).troughs == tuple(map(tuple, situation["troughs"]))
    else:
        stall = "the next search would begin stalled" if more else "the search would have stalled"
        assert stall in message(pr.SetupError, search, variant, **situation)


def test_p18_no_repr_shows_a_named_card():
    twice = attrs.evolve(STANDARD, cards=[attrs.evolve(c, count=2) for c in STANDARD.cards])
    one, other = (
        search(twice, piles=[[None, card], [None], [None]], stacks=[[None, card], []])
        for card in (CARD, OTHER)
    )
    assert repr(one) == repr(other)
    assert repr(one.setup.options) == "{'situation': {...}}"
