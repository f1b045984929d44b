"""Each refusal's code, rule and message, and which of several comes first."""

import pytest

from piggyrules import whistle
from piggyrules.pearls import Claim, Dig, PutBack, Ready, Stow
from tests.pearls.tables import gather, table
from tests.playing import after, refusal

KINDS = {
    Dig: ("dig", "P4"),
    Stow: ("stow a tile", "P5"),
    PutBack: ("put a tile back", "P5"),
    Claim: ("claim a card", "P6"),
    Ready: ("get ready", "P11"),
}


def state_in(phase, **keys):
    """Three play. Seat 0 has two tiles and seat 1 one, with which it ends the round or the game."""
    draw = "" if phase == "over" else "r1"
    state = table("r . _ b", troughs=["g g", "r", ""], piles=["r1", "b1"], draw=draw, **keys)
    return state if phase == "search" else after(state, Claim(1, 0))


def every_kind(seat):
    """With arguments that are wrong too, so that it shows which refusal comes first."""
    return [Dig(seat, 99), Stow(seat), PutBack(seat), Claim(seat, 99), Ready(seat, 99)]


def assert_refused(state, action, code, reason, rule=...):
    verb, own_rule = KINDS[type(action)]
    rule = own_rule if rule is ... else rule
    text = f"seat {action.player} cannot {verb}: {reason}" + (f" ({rule})" if rule else "")
    assert refusal(state, action) == (code, rule, text)


@pytest.mark.parametrize("phase", ["search", "tidy", "over"])
def test_wrong_game_comes_before_all_else(phase):
    expected = ("wrong_game", None, "Lay is not an action of pearls")
    assert refusal(state_in(phase), whistle.Lay(7, 0)) == expected


@pytest.mark.parametrize("seat", [0, 7])
def test_game_over_comes_before_no_such_player(seat):
    for action in every_kind(seat):
        assert_refused(state_in("over"), action, "game_over", "the game is over", "P10")


@pytest.mark.parametrize("phase", ["search", "tidy"])
@pytest.mark.parametrize("seat", [-1, 3, 4])
def test_no_such_player_comes_before_wrong_phase(phase, seat):
    for action in every_kind(seat):
        assert_refused(state_in(phase), action, "no_such_player", "the seats are 0 to 2", None)


def test_wrong_phase_comes_before_the_refusals_of_each_action():
    *searching, ready = every_kind(0)
    assert_refused(state_in("search"), ready, "wrong_phase", "the search is on")
    for action in searching:
        assert_refused(state_in("tidy"), action, "wrong_phase", "the round is over")


@pytest.mark.parametrize("spot", [0, 1, 99])
def test_hand_full_comes_before_no_tile(spot):
    state = after(state_in("search"), Dig(2, 0))
    assert_refused(state, Dig(2, spot), "hand_full", "stow or put back the held tile first")


@pytest.mark.parametrize("spot", [-6, -3, -1, 2, 5, 6, 7])
def test_no_tile_on_an_empty_spot_or_beside_the_heap(spot):
    assert_refused(state_in("search"), Dig(0, spot), "no_tile", f"no tile lies on spot {spot}")


def test_no_tile_at_a_negative_index_into_a_full_heap():
    assert_refused(table("r b"), Dig(0, -1), "no_tile", "no tile lies on spot -1")


@pytest.mark.parametrize("action", [Stow(0), PutBack(0)])
def test_hand_empty_whatever_others_hold(action):
    state = after(state_in("search"), Dig(1, 0))
    assert_refused(state, action, "hand_empty", "the hand is empty; dig first")


def test_no_pearls_on_mud():
    state = after(state_in("search"), Dig(0, 1))
    assert_refused(state, Stow(0), "no_pearls", "the tile is bare mud; put it back")


@pytest.mark.parametrize("slot", [-1, 2, 3])
def test_no_such_slot_lists_the_slots(slot):
    reason = f"the slot must be 0 or 1, not {slot}"
    assert_refused(state_in("search"), Claim(0, slot), "no_such_slot", reason)


@pytest.mark.parametrize("keep", [None, 0, 99])
def test_already_ready_comes_before_cannot_keep(keep):
    state = after(state_in("tidy"), Ready(0, 0))
    assert_refused(state, Ready(0, keep), "already_ready", "that seat is ready already")


@pytest.mark.parametrize("keep", [-1, 2, 3])
def test_cannot_keep_a_tile_that_is_not_in_the_trough(keep):
    reason = f"the tile to keep must be 0 to 1, not {keep}"
    assert_refused(state_in("tidy"), Ready(0, keep), "cannot_keep", reason)


def test_cannot_keep_names_the_only_tile_of_a_trough():
    state = after(state_in("search"), Claim(0, 0))
    assert_refused(state, Ready(1, 1), "cannot_keep", "the tile to keep must be 0, not 1")


def test_cannot_keep_names_the_last_tile_of_a_long_trough():
    state = after(table(".", troughs=["r r b b", ""], piles=["r1"], draw="r2"), Claim(1, 0))
    assert_refused(state, Ready(0, 4), "cannot_keep", "the tile to keep must be 0 to 3, not 4")


def test_cannot_keep_from_an_empty_trough():
    reason = "the trough is empty, so there is no tile to keep"
    assert_refused(state_in("tidy"), Ready(2, 0), "cannot_keep", reason)


def test_cannot_keep_as_the_winner_or_after_a_stall():
    reason = "no tile is kept by the winner of a round, or after a stall"
    stalled = after(table("r", troughs=["", "b"], piles=["rb1"]), *gather(0, 0))
    for state in state_in("tidy"), stalled:
        assert_refused(state, Ready(1, 0), "cannot_keep", reason)


@pytest.mark.parametrize("keep", ["all", "none"])
def test_cannot_keep_a_named_tile_unless_the_variant_keeps_one(keep):
    reason = f"with keep: {keep}, nobody names a tile to keep"
    assert_refused(state_in("tidy", keep=keep), Ready(0, 0), "cannot_keep", reason)


def test_a_number_too_long_to_print_is_refused_like_any_other():
    huge = 10**5000
    for action in Dig(0, huge), Claim(0, huge), Stow(huge), Ready(0, huge):
        state = state_in("tidy" if isinstance(action, Ready) else "search")
        assert "a huge number" in refusal(state, action)[2]
