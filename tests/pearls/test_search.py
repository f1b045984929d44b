"""P4, P5 and P12: digging, stowing, and a search that runs dry."""

import pytest

import piggyrules as pr
from piggyrules.pearls import (
    Claim,
    Dig,
    PutBack,
    Readied,
    Ready,
    Stalled,
    Stow,
    TileDug,
    TilePutBack,
    TileStowed,
)
from tests.pearls.tables import gather, hand, next_round, table, tile, tiles
from tests.playing import after, play, refusal, seen


@pytest.mark.parametrize(("spot", "face"), [(0, "r"), (1, "."), (2, "bg")])
def test_p4_digging_takes_the_tile_from_its_spot_for_all_to_see(spot, face):
    state, events = play(table("r . bg"), Dig(1, spot))
    for viewer in 0, 1, None:
        view = pr.view(state, viewer)
        assert pr.redact(events, viewer) == (TileDug(1, spot, tile(face)),)
        assert (view.hands, {spot, *view.heap}) == ((None, hand(spot, face)), {0, 1, 2})
        assert spot not in view.heap


def test_p4_everybody_digs_at_once_in_any_order():
    state = table("r . bg", troughs=["", "", ""])
    assert pr.to_act(state) == (0, 1, 2)
    assert after(state, Dig(2, 0), Dig(0, 1)) == after(state, Dig(0, 1), Dig(2, 0))


def test_p4_of_two_who_reach_for_one_tile_the_first_gets_it():
    assert refusal(after(table("r ."), Dig(1, 0)), Dig(0, 0))[0] == "no_tile"


@pytest.mark.parametrize("spot", [0, 1])
def test_p4_a_player_holds_one_tile_at_most_be_it_mud(spot):
    assert refusal(after(table("r . b"), Dig(0, spot)), Dig(0, 2))[0] == "hand_full"


def test_p4_legal_actions_go_by_seat_then_kind_then_argument():
    state = table("r . _ b g", troughs=["", "", "r"], piles=["r1", "b1"])
    assert pr.legal_actions(after(state, Dig(0, 3), Dig(2, 1))) == (
        *(Stow(0), PutBack(0), Claim(0, 0), Claim(0, 1)),
        *(Dig(1, 0), Dig(1, 4), Claim(1, 0), Claim(1, 1)),
        *(PutBack(2), Claim(2, 0), Claim(2, 1)),
    )


def test_p5_a_tile_is_stowed_at_the_end_of_the_trough():
    state, events = play(table("r b bg r"), *gather(1, 0, 2, 1))
    assert events == (TileStowed(1, tile("b")),)
    view = pr.view(state, 0)
    assert (view.troughs, view.hands, view.heap) == (((), tiles("r bg b")), (None, None), (3,))


def test_p5_mud_cannot_be_stowed():
    assert refusal(after(table("r ."), Dig(0, 1)), Stow(0))[0] == "no_pearls"


@pytest.mark.parametrize("spot", [1, 2])
def test_p5_any_tile_may_go_back_on_its_own_spot(spot):
    state = table("_ r .", troughs=["b", ""])
    assert play(state, Dig(1, spot), PutBack(1)) == (state, (TilePutBack(1, spot),))


def test_p5_a_tile_that_was_put_back_is_there_for_the_next_player():
    _, events = play(table("r b"), Dig(0, 1), PutBack(0), Dig(1, 1))
    assert events == (TileDug(1, 1, tile("b")),)


def test_p5_a_stowed_tile_stays():
    assert refusal(after(table("r b"), *gather(0, 0)), PutBack(0))[0] == "hand_empty"


def test_p5_what_one_player_does_leaves_the_hand_of_another_alone():
    state = after(table("r b g"), Dig(0, 0), Dig(1, 1))
    assert seen(state, Stow(1)).hands == seen(state, PutBack(1)).hands == (hand(0, "r"), None)


def test_p12_the_round_stalls_when_the_last_pearl_helps_nobody():
    state, events = play(table("r .", troughs=["", "b"], piles=["rb1"]), *gather(0, 0))
    assert events == (TileStowed(0, tile("r")), Stalled())
    view = seen(state)
    assert (view.phase, view.waiting, view.troughs) == ("tidy", (0, 1), (tiles("r"), tiles("b")))


def test_p12_held_mud_is_put_back_in_seat_order():
    state = table(". r .", troughs=["", "", "b"], piles=["rb1"])
    state, events = play(state, Dig(2, 0), Dig(0, 2), *gather(1, 1))
    assert events[1:] == (Stalled(), TilePutBack(0, 2), TilePutBack(2, 0))
    assert (seen(state).hands, seen(state).heap) == ((None, None, None), (0, 2))


def test_p12_nobody_wins_or_pays():
    state = table("r", troughs=["", "b"], piles=["rb1"], stacks=["r2", "b3"])
    before, view = seen(state), seen(state, *gather(0, 0))
    assert (view.phase, view.stack_sizes, view.beneath) == ("tidy", (1, 1), (0,))
    assert (view.display, view.draw_pile) == (before.display, before.draw_pile)


@pytest.mark.parametrize("keep", ["one", "all", "none"])
def test_p12_nobody_keeps_a_tile(keep):
    state = after(table("r", troughs=["", "b"], piles=["rb1"], keep=keep), *gather(0, 0))
    assert (seen(state).may_keep, pr.legal_actions(state)) == ((), (Ready(0), Ready(1)))
    assert play(state, Ready(1))[1] == (Readied(1, ()),)
    assert seen(next_round(state)).troughs == ((), ())


@pytest.mark.parametrize(("heap", "spot"), [("g r", 1), ("r g", 0), (". r . g .", 1)])
def test_p12_no_stall_while_a_pearl_lies_in_the_heap(heap, spot):
    assert after(table(heap, troughs=["", "b"], piles=["rb1"]), *gather(0, spot)).phase == "search"


@pytest.mark.parametrize(("holder", "stower"), [(0, 1), (1, 0)])
def test_p12_no_stall_while_a_pearl_is_in_a_hand(holder, stower):
    state = after(table("r b", piles=["rb1"]), Dig(holder, 1), *gather(stower, 0))
    assert state.phase == "search"
    assert Stalled() in play(state, Stow(holder))[1]


@pytest.mark.parametrize("piles", [["rb1", "r1"], ["r1", "rb1"], ["rb1", "b1"]])
def test_p12_no_stall_while_any_trough_pays_for_any_slot(piles):
    assert after(table("r", troughs=["", "b"], piles=piles), *gather(0, 0)).phase == "search"


def test_p12_a_joker_can_avert_a_stall():
    state = table("w", troughs=["r", "b"], piles=["rb1"], joker="w")
    assert after(state, *gather(0, 0)).phase == "search"


def test_p12_cards_beneath_the_top_one_do_not_avert_a_stall():
    assert after(table("r", troughs=["", "b"], piles=["rb1 r1"]), *gather(0, 0)).phase == "tidy"
