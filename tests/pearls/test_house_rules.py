"""P14 to P17, by example."""

import json

import pytest

import piggyrules as pr
from piggyrules.core.shuffle import shuffle
from piggyrules.pearls import Card, Claim, Dig, PutBack, Ready, Stalled, Stow
from piggyrules.registry import GAMES
from tests.pearls.tables import card, gather, next_round, secrets, table, tiles
from tests.playing import after, message, play, refusal, seen, variant


def last_claim(stacks, **keys):
    """The last state of a game in which seat 0 adds a card of one point to these stacks."""
    troughs = ["r", *[""] * (len(stacks) - 1)]
    return after(table(".", troughs=troughs, stacks=stacks, draw="", **keys), Claim(0, 0))


def test_p14_a_head_start_is_added_to_the_score():
    assert pr.result(last_claim(["", "r1"], head_start=[0, 2])) == pr.Result((1,), (1, 3))
    assert pr.result(last_claim(["", ""], head_start=[1, 0, 9])) == pr.Result((0,), (2, 0))


def test_p14_a_head_start_is_kept_without_the_zeros_at_its_end():
    assert variant("pearls", head_start=[0, 1, 0]).head_start == (0, 1)


@pytest.mark.parametrize(
    ("stacks", "winners"),
    [
        (["r1", "r2"], (0,)),
        (["r1", "r1 r1", "r2"], (0, 1)),
        (["r2", "r0 r1 r1"], (0,)),
        (["r1", "r0 r1 r1"], (1,)),
        (["r3", "r4", "r1 r1 r1"], (0,)),
        (["r3", "r3 r1", "r1 r1 r1"], (0, 1)),
    ],
)
def test_p15_of_the_highest_scores_the_most_cards_win(stacks, winners):
    last = last_claim(stacks, tie_break="most_cards")
    assert pr.result(last).winners == winners
    assert pr.view_from_dict(pr.to_dict(pr.view(last, 0)), last.setup.variant) == pr.view(last, 0)


def test_p15_a_view_with_the_winners_of_another_tie_break_is_refused():
    shared = pr.to_dict(pr.view(last_claim(["r1", "r2"]), 0))
    assert shared["result"]["winners"] == [0, 1]
    rules = last_claim(["r1", "r2"], tie_break="most_cards").setup.variant
    assert message(pr.FormatError, pr.view_from_dict, shared, rules).startswith("result: ")


def in_turns(heap="r . b r", players=3, **keys):
    return table(heap, troughs=[""] * players, take_turns=True, **keys)


def test_p16_only_the_active_seat_acts():
    state = in_turns()
    assert (pr.view(state, None).active, pr.to_act(state)) == (0, (0,))
    assert pr.legal_actions(state, 1) == ()
    for action in Dig(1, 99), Stow(1), PutBack(1), Claim(1, 99):
        assert refusal(state, action)[:2] == ("not_your_turn", "P16")
    assert refusal(state, Dig(2, 0))[2] == "seat 2 cannot dig: it is seat 0's turn (P16)"
    assert refusal(state, Ready(1))[0] == "wrong_phase"


def test_p16_a_seat_that_has_had_its_turn_must_wait():
    state = after(in_turns(), Dig(0, 1), PutBack(0))
    assert pr.legal_actions(state, 0) == ()
    assert refusal(state, Dig(0, 0))[:2] == ("not_your_turn", "P16")


@pytest.mark.parametrize(("turns", "phases"), [(True, {"tidy"}), (False, {"search", "tidy"})])
def test_p16_in_turns_all_act_at_once_only_between_rounds(turns, phases):
    assert {*GAMES["pearls"].at_once(variant("pearls", take_turns=turns))} == phases


def test_p16_putting_back_passes_the_turn_to_the_left_and_stowing_does_not():
    state = after(in_turns(), *gather(0, 0))
    assert pr.to_act(state) == (0,)
    for seat, left in (0, 1), (1, 2), (2, 0):
        state = after(state, Dig(seat, 2), PutBack(seat))
        assert pr.to_act(state) == (left,)


def test_p16_between_rounds_all_act_and_each_round_begins_one_seat_on():
    state = in_turns()
    for first in 1, 2, 0, 1:
        state = after(state, Claim(pr.to_act(state)[0], 0))
        assert (pr.view(state, None).active, pr.to_act(state)) == (None, (0, 1, 2))
        state = next_round(state)
        assert pr.to_act(state) == (first,)


def test_p16_a_stall_ends_the_turn():
    state = in_turns("r b .", 2, piles=["rb1"])
    state, events = play(state, *gather(0, 0), Dig(0, 2), PutBack(0), *gather(1, 1))
    assert Stalled() in events
    assert pr.view(state, None).active is None


def test_p16_without_the_rule_no_seat_is_active():
    assert seen(table("r ."), Dig(1, 1), PutBack(1)).active is None


RULES = table("r r b . . rb", piles=["r1"], draw="b2 r1", unused="rb3 rr2").setup.variant


def dealt(**options):
    return pr.new_game(RULES, 2, seed="mud", **options)


def test_p17_given_cards_go_in_front_of_the_shuffled_rest():
    state = dealt(first_cards=[card("rb3"), {"pearls": ["r"], "points": 1}])
    rest = shuffle([card("b2"), card("r1"), card("rr2")], "cards", "mud")
    assert secrets(state)["piles"] == ((card("rb3"),),)
    assert secrets(state)["draw_pile"] == (card("r1"), rest[0])


def test_p17_every_card_in_play_can_be_given():
    state = dealt(first_cards=[card("rr2"), card("b2"), card("rb3")])
    assert secrets(state)["draw_pile"] == (card("b2"), card("rb3"))


def test_p17_given_tiles_go_in_front_in_their_round_only():
    state = dealt(first_tiles=[[["r", "b"], []], [], [["b"]]])
    plain = dealt()
    assert secrets(state)["heap"] == tiles("rb .") + shuffle(tiles(". b r r"), "heap/1", "mud")
    state, plain = (next_round(after(each, Claim(0, 0))) for each in (state, plain))
    assert secrets(state)["heap"] == secrets(plain)["heap"]
    assert secrets(next_round(after(state, Claim(0, 0))))["heap"][0] == ("b",)


def test_p17_a_given_tile_that_was_kept_is_passed_over():
    state = dealt(first_cards=[card("rr2")], first_tiles=[[["b"]], [["b"], ["r"]]])
    state = after(state, *gather(0, 0), Claim(0, 0), Ready(0, 0), Ready(1))
    assert secrets(state)["heap"] == (("r",), *shuffle(tiles(". . rb r"), "heap/2", "mud"), None)


def test_p17_an_empty_option_is_left_out():
    assert dealt(first_cards=[], first_tiles=None).setup.options == {}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"first_cards": [card("r1")] * 4}, "first_cards lists 4 cards, but only 3 play"),
        (
            {"first_cards": [card("b2"), card("b2")]},
            "entry 2 of first_cards is a card that the variant does not have so often",
        ),
        (
            {"first_cards": [card("b1")]},
            "entry 1 of first_cards is a card that the variant does not have",
        ),
        (
            {"first_tiles": [tiles("b"), tiles("r b b")]},
            "entry 3 of round 2 in first_tiles is a tile that the variant does not have so often",
        ),
    ],
)
def test_p17_a_deal_that_the_variant_cannot_give_is_refused_without_showing_it(options, cause):
    assert message(pr.SetupError, dealt, **options) == f"{cause} (P17)"


@pytest.mark.parametrize(
    "options",
    [
        {"first_cards": "r"},
        {"first_cards": [["r"]]},
        {"first_cards": [{"pearls": ["r"]}]},
        {"first_cards": [{"pearls": "r", "points": 1}]},
        {"first_tiles": [["r"]]},
        {"first_tiles": 3},
    ],
)
def test_p17_a_deal_of_the_wrong_shape_is_named_but_not_quoted(options):
    raised = message(TypeError, dealt, **options)
    assert raised.startswith(f"{next(iter(options))}: expected a list of ")
    read = message(pr.FormatError, pr.state_from_dict, pr.to_dict(dealt()) | {"options": options})
    assert read.startswith(f"options, {next(iter(options))}")
    assert "'r'" not in raised + read


def test_p17_no_view_or_repr_shows_the_deal():
    first = {"first_cards": [card("r1")], "first_tiles": [tiles("r r b . . rb")]}
    one = dealt(first_cards=[card("r1"), card("b2")], first_tiles=[tiles("b"), tiles("r")])
    other = dealt(**first)
    assert pr.view(one, 0) == pr.view(other, 0)
    assert repr(one) == repr(other)
    assert f"heap={secrets(dealt())['heap']}, held=(None, None)" in repr(dealt())
    assert repr(pr.Log(one.setup, [])) == repr(pr.Log(other.setup, []))


def test_p17_a_deal_in_plain_data():
    state = dealt(first_cards=[Card(["r", "b"], 3)], first_tiles=[tiles("rb ."), []])
    data = json.loads(json.dumps(pr.to_dict(state)))
    assert data["options"] == {
        "first_cards": [{"pearls": ["b", "r"], "points": 3}],
        "first_tiles": [[["b", "r"], []], []],
    }
    assert pr.state_from_dict(data) == dealt(**data["options"]) == state
