"""P6 to P10 and P13: claims, what they win or cost, and the end."""

import pytest

import piggyrules as pr
from piggyrules.pearls import (
    CardDealt,
    CardForfeited,
    CardsWon,
    Claim,
    Claimed,
    Dig,
    GameOver,
    PutBack,
    Ready,
    Stow,
    TilePutBack,
)
from tests.pearls.tables import card, cards, next_round, secrets, table
from tests.playing import after, play, refusal, seen


def test_p6_anybody_may_claim_any_slot_with_an_empty_trough():
    state = table("r b", piles=["r1", "b1"])
    for seat in 0, 1:
        for slot in 0, 1:
            assert play(state, Claim(seat, slot))[1] == (Claimed(seat, slot, False),)


@pytest.mark.parametrize("trough", ["r", "b"])
def test_p6_a_claim_right_or_wrong_stops_the_search_for_all(trough):
    state = after(table("r b .", troughs=[trough, ""]), Dig(1, 0), Claim(0, 0))
    assert (state.phase, pr.to_act(state)) == ("tidy", (0, 1))
    for action in Dig(1, 1), Stow(1), PutBack(1), Claim(1, 0):
        assert refusal(state, action)[0] == "wrong_phase"


def test_p6_held_tiles_are_put_back_in_seat_order_before_the_card_is_won():
    first = table("b . g", troughs=["", "r", "", ""], draw="b2")
    state, events = play(first, Dig(3, 0), Dig(1, 1), Dig(0, 2), Claim(1, 0))
    assert events == (
        Claimed(1, 0, True),
        *(TilePutBack(0, 2), TilePutBack(1, 1), TilePutBack(3, 0)),
        CardsWon(1, 0, cards("r1")),
        CardDealt(0, card("b2")),
    )
    assert (secrets(state)["heap"], seen(state).hands) == (secrets(first)["heap"], (None,) * 4)


def test_p6_a_held_tile_does_not_count():
    _, events = play(table("r b", stacks=["b2", ""]), Dig(0, 0), Claim(0, 0))
    assert events == (Claimed(0, 0, False), TilePutBack(0, 0), CardForfeited(0, 0, card("b2")))


@pytest.mark.parametrize(
    ("trough", "wanted", "right"),
    [
        ("r b", "rb", True),
        ("br", "rb", True),
        ("r", "rb", False),
        ("g g", "rb", False),
        ("r b", "rrb", False),
        ("r bb", "rrb", False),
        ("rr b", "rrb", True),
        ("br r", "rrb", True),
        ("g bg rr r b", "rb", True),
        ("w b", "rb", True),
        ("w", "rb", False),
        ("bw", "rb", True),
        ("ww", "rb", True),
        ("w w b", "rrb", True),
        ("w b b", "rrb", False),
        ("w r b", "rrb", True),
        ("ww w r b", "rb", True),
    ],
)
def test_p7_a_claim_needs_every_pearl_on_the_card_or_a_joker_for_it(trough, wanted, right):
    state = table("rr b", troughs=["", trough], piles=["b1", wanted + "1"], joker="w")
    assert play(state, Claim(1, 1))[1][0] == Claimed(1, 1, right)


def test_p7_a_joker_is_known_by_its_name():
    rules = pr.builtin_variant("pearls-jokers")
    state = pr.new_game(rules, 2, seed=3)
    spots = [spot for spot, each in enumerate(secrets(state)["heap"]) if each == ("white",)]
    slot = [len(each.pearls) for each in seen(state).display].index(3)
    for spot in spots:
        assert not play(state, Claim(0, slot))[1][0].correct
        state = after(state, Dig(0, spot), Stow(0))
    assert play(state, Claim(0, slot))[1][0].correct


def test_p7_only_the_own_trough_and_the_top_card_count():
    state = table(".", troughs=["b", "r"], piles=["r1 b1"])
    assert [play(state, Claim(seat, 0))[1][0].correct for seat in (0, 1)] == [False, True]


def test_p8_the_whole_pile_goes_on_top_of_the_stack_in_its_order():
    state = table("b g", troughs=["", "r"], piles=["b9", "r1 b2 g3"], stacks=["g6", "b4 g5"])
    state, events = play(state, Claim(1, 1))
    assert events[1] == CardsWon(1, 1, cards("r1 b2 g3"))
    assert [pr.view(state, seat).own_stack for seat in (0, 1)] == [
        cards("g6"),
        cards("r1 b2 g3 b4 g5"),
    ]


@pytest.mark.parametrize("viewer", [0, None])
def test_p8_others_see_only_the_top_card_and_the_size_of_a_stack(viewer):
    view = pr.view(table("r b g", stacks=["", "b4 g555"]), viewer)
    assert (view.top_cards, view.stack_sizes, view.own_stack) == ((None, card("b4")), (0, 2), ())
    assert "555" not in str(pr.to_dict(view))


def test_p9_a_wrong_claim_puts_the_top_card_at_the_very_bottom_of_the_pile():
    state = table("r b g", piles=["b9", "r1 b2"], stacks=["r6", "g3 b4 g5"])
    state, events = play(state, Claim(1, 1))
    assert events == (Claimed(1, 1, False), CardForfeited(1, 1, card("g3")))
    assert secrets(state)["piles"] == (cards("b9"), cards("r1 b2 g3"))
    assert secrets(state)["stacks"] == (cards("r6"), cards("b4 g5"))
    assert (seen(state).beneath, seen(state).draw_pile) == ((0, 2), 1)


@pytest.mark.parametrize("keys", [{"stacks": ["", "r2"]}, {"stacks": ["r2", ""], "penalty": False}])
def test_p9_with_an_empty_stack_or_no_penalty_a_wrong_claim_only_ends_the_round(keys):
    first = table("r", **keys)
    state, events = play(first, Claim(0, 0))
    assert (events, state.phase) == ((Claimed(0, 0, False),), "tidy")
    assert secrets(state) == secrets(first)


def test_p9_the_round_has_no_winner():
    assert seen(table("r", troughs=["b", "g", ""]), Claim(1, 0)).may_keep == (0, 1, 2)


def test_p9_a_pile_of_forfeited_cards_goes_to_whoever_wins_the_slot():
    state = table("b g", troughs=["", "", "r"], stacks=["b2 b3", "g4", ""], keep="all")
    for seat in 0, 1, 0:
        state = next_round(after(state, Claim(seat, 0)))
    state, events = play(state, Claim(2, 0))
    assert events[1] == CardsWon(2, 0, cards("r1 b2 g4 b3"))
    assert (seen(state).stack_sizes, seen(state).beneath) == ((0, 0, 4), (0,))


def test_p10_the_slot_is_refilled_with_the_next_card_of_the_draw_pile():
    state = table("b g", troughs=["r", ""], piles=["b1", "r1", "g1"], draw="g2 b3 r4")
    state, events = play(state, Claim(0, 1))
    assert events[-1] == CardDealt(1, card("g2"))
    assert (seen(state).display, secrets(state)["draw_pile"]) == (cards("b1 g2 g1"), cards("b3 r4"))


def test_p10_dealing_the_last_card_does_not_end_the_game():
    view = seen(table(".", troughs=["r", ""], draw="r2"), Claim(0, 0))
    assert (view.phase, view.draw_pile, view.result) == ("tidy", 0, None)


def test_p10_a_right_claim_with_no_card_to_draw_ends_the_game():
    state = table("b", troughs=["", "r"], piles=["b5", "r2"], draw="")
    state, events = play(state, Dig(0, 0), Claim(1, 1))
    assert events[1:] == (TilePutBack(0, 0), CardsWon(1, 1, cards("r2")), GameOver((1,), (0, 2)))
    view = seen(state)
    assert (view.phase, view.display, view.beneath) == ("over", (card("b5"), None), (0, 0))
    assert view.waiting == view.may_keep == pr.to_act(state) == pr.legal_actions(state) == ()
    assert pr.legal_actions(state, 0) == ()
    assert refusal(state, Ready(0))[0] == "game_over"


def test_p10_a_wrong_claim_never_ends_the_game():
    assert pr.result(after(table("r", draw="", stacks=["r1", ""]), Claim(0, 0))) is None


@pytest.mark.parametrize(
    ("stacks", "winners", "scores"),
    [
        (["r2", "r1 r1", ""], (0,), (3, 2, 0)),
        (["r1 r1 r1", "r2", "r5"], (2,), (4, 2, 5)),
        (["r2", "r1", "r3"], (0, 2), (3, 1, 3)),
        (["r0", "r1", "r1"], (0, 1, 2), (1, 1, 1)),
        (["r999", "r1000", "r1000"], (0, 1, 2), (1000, 1000, 1000)),
    ],
)
def test_p13_the_most_points_win_and_a_tie_is_shared(stacks, winners, scores):
    state, events = play(table(".", troughs=["r", "", ""], draw="", stacks=stacks), Claim(0, 0))
    assert events[-1] == GameOver(winners, scores)
    assert pr.result(state) == seen(state).result == pr.Result(winners, scores)


def test_p13_cards_left_on_the_table_count_for_nobody():
    state = table(
        "b", troughs=["r", ""], piles=["r0", "b7"], draw="", stacks=["", "b9"], keep="all"
    )
    state = after(next_round(after(state, Claim(1, 1))), Claim(0, 0))
    assert pr.result(state) == pr.Result(winners=(0, 1), scores=(0, 0))
