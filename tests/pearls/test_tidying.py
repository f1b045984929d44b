"""P11: between two rounds."""

from itertools import permutations

import pytest

import piggyrules as pr
from piggyrules.pearls import Claim, Readied, Ready, RoundStarted
from tests.pearls.tables import next_round, secrets, table, tiles
from tests.playing import after, play, refusal, seen


def won_by_seat_1(keep="one"):
    """Seat 0 has three tiles, the winner two, and seat 2 none."""
    return after(table("_ . _ _ gg", troughs=["g bb bg", "r b", ""], keep=keep), Claim(1, 0))


def test_p11_everybody_must_get_ready_the_winner_too():
    state = won_by_seat_1()
    assert (seen(state).waiting, seen(state).may_keep) == ((0, 1, 2), (0, 2))
    state, events = play(state, Ready(2), Ready(0))
    assert (events, state.phase, pr.to_act(state)) == ((Readied(0, ()),), "tidy", (1,))
    assert (pr.legal_actions(state), pr.legal_actions(state, 0)) == ((Ready(1),), ())


def test_p11_a_ready_seat_neither_waits_nor_may_keep():
    view = seen(won_by_seat_1(), Ready(0, 1))
    assert (view.waiting, view.may_keep, view.round) == ((1, 2), (2,), 1)


def test_p11_the_last_ready_player_starts_the_next_round():
    state, events = play(won_by_seat_1(), Ready(1), Ready(2), Ready(0, 2))
    assert events == (Readied(0, tiles("bg")), RoundStarted(round=2, tiles=6))
    view = seen(state)
    assert (view.phase, view.round, view.waiting, view.may_keep) == ("search", 2, (), ())
    assert (view.troughs, view.heap) == ((tiles("bg"), (), ()), (0, 1, 2, 3, 4, 5))


def test_p11_the_order_of_getting_ready_does_not_matter():
    orders = permutations([Ready(0, 1), Ready(1), Ready(2)])
    assert len({after(won_by_seat_1(), *order) for order in orders}) == 1


def test_p11_keep_one_offers_each_tile_of_the_trough_to_all_but_the_winner():
    choices = (Ready(0, None), Ready(0, 0), Ready(0, 1), Ready(0, 2))
    assert pr.legal_actions(won_by_seat_1()) == (*choices, Ready(1), Ready(2))


@pytest.mark.parametrize(
    ("keep", "kept", "heap"),
    [
        (None, "", "g . bb bg gg _ _"),
        (0, "g", "bb . bg _ gg _ _"),
        (1, "bb", "g . bg _ gg _ _"),
        (2, "bg", "g . bb _ gg _ _"),
    ],
)
def test_p11_the_other_tiles_go_in_trough_order_to_the_lowest_empty_spots(keep, kept, heap):
    state, events = play(won_by_seat_1(), Ready(0, keep))
    assert events == (Readied(0, tiles(kept)),)
    assert seen(state).troughs == (tiles(kept), tiles("r b"), ())
    assert secrets(state)["heap"] == tiles(heap)


def test_p11_of_two_equal_tiles_one_is_kept_and_one_goes_back():
    state = after(table("r", troughs=["b g b", ""]), Claim(1, 0), Ready(0, 2))
    assert (seen(state).troughs[0], secrets(state)["heap"]) == (tiles("b"), tiles("r b g _"))


def test_p11_keep_all_keeps_the_whole_trough_of_all_but_the_winner():
    state = won_by_seat_1("all")
    assert seen(state).may_keep == (0, 2)
    assert pr.legal_actions(state) == (Ready(0), Ready(1), Ready(2))
    assert play(state, Ready(0))[1] == (Readied(0, tiles("g bb bg")),)
    assert seen(state, Ready(0)).heap == seen(state).heap
    assert seen(next_round(state)).troughs == (tiles("g bb bg"), (), ())


def test_p11_keep_none_empties_every_trough():
    state = won_by_seat_1("none")
    assert (seen(state).may_keep, pr.legal_actions(state)) == ((), (Ready(0), Ready(1), Ready(2)))
    assert seen(state, Ready(0)).troughs == ((), tiles("r b"), ())
    assert seen(next_round(state)).troughs == ((), (), ())


def test_p11_who_claimed_wrongly_may_keep_a_tile():
    state = after(table("r", troughs=["b g", ""]), Claim(0, 0), Ready(0, 1), Ready(1))
    assert seen(state).troughs == (tiles("g"), ())


def test_p11_a_kept_tile_counts_in_the_next_round():
    state = after(table(".", troughs=["r", "b"], draw="b1"), Claim(0, 0), Ready(0), Ready(1, 0))
    assert play(state, Claim(1, 0))[1][0].correct


def test_p11_a_claim_that_arrives_late_is_refused_and_costs_no_card():
    state = after(table("b", troughs=["r", "r"], draw="b1", stacks=["", "r3"]), Claim(0, 0))
    # However quick the winner is, the next round waits for the sender of the late claim.
    state = after(state, Ready(0))
    assert refusal(state, Claim(1, 0))[0] == "wrong_phase"
    assert seen(state, Ready(1)).stack_sizes == (1, 1)
