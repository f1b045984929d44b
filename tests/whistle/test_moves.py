"""W10 to W12: hops, apples, jumps and the win."""

import pytest

import piggyrules as pr
from piggyrules.whistle import AppleTaken, GameOver, Guessed, Moved, TurnStarted, Whistle
from tests.playing import after, seen
from tests.whistle.boards import board, round_of, run


def hop(start, end, seat=0):
    return Moved(seat, start, end, jump=False)


def jump(start, end, seat=0):
    return Moved(seat, start, end, jump=True)


@pytest.mark.parametrize(("start", "length"), [(11, 1), (8, 4), (8, 5), (11, 6)])
def test_w10_passing_or_landing_on_a_box_takes_one_apple(start, length):
    table, events = run(board(start, 20), length)
    assert events == (hop(start, start + length), AppleTaken(0, 12))
    assert (table.apples, table.boxes) == ((1, 0), (8, 7))


def test_w10_stopping_just_short_of_a_box_takes_none():
    table, events = run(board(8, 20), 3)
    assert (events, table.apples, table.boxes) == ((hop(8, 11),), (0, 0), (8, 8))


@pytest.mark.parametrize(("length", "end"), [(2, 0), (5, 3)])
def test_w10_the_box_on_space_0_counts_when_the_lap_ends(length, end):
    table, events = run(board(22, 20), length)
    assert (events, table.boxes) == ((hop(22, end), AppleTaken(0, 0)), (7, 8))


@pytest.mark.parametrize("box", [0, 12])
def test_w10_leaving_a_box_takes_none(box):
    assert run(board(box, 20), 3)[1] == (hop(box, box + 3),)


def test_w10_an_empty_box_gives_nothing():
    state = board(10, 20, apples=(1, 1), boxes=(2, 0), apples_per_box=2, apples_to_win=2)
    table, events = run(state, 3)
    assert (events, table.apples, table.boxes) == ((hop(10, 13),), (1, 1), (2, 0))


def test_w10_the_last_apple_of_a_box_is_taken():
    table, _ = run(board(10, 20, apples=(0, 3), boxes=(4, 1), apples_per_box=4), 3)
    assert (table.apples, table.boxes) == ((1, 3), (4, 0))


def test_w10_boxes_count_in_the_order_met():
    table, events = run(board(21, 9, feed_boxes=[1, 2, 4, 23]), 5)
    assert events == (hop(21, 2), AppleTaken(0, 23), AppleTaken(0, 1), AppleTaken(0, 2))
    assert (table.apples, table.boxes) == ((3, 0), (7, 7, 8, 7))


def test_w10_a_box_beyond_an_empty_one_still_gives():
    keys = {"feed_boxes": [2, 3, 4, 5], "apples_per_box": 2}
    _, events = run(board(1, 9, apples=(0, 2), boxes=(0, 2, 2, 2), **keys), 2)
    assert events == (hop(1, 3), AppleTaken(0, 3))


def test_w10_the_longest_hop_does_not_meet_the_box_that_it_left():
    assert run(board(0, 20, cards=[1, 23]), 23)[1] == (hop(0, 23), AppleTaken(0, 12))


def test_w10_the_guesser_takes_the_apple_after_a_right_guess():
    state, events = round_of(board(1, 10), 3, 3)
    assert events[1:] == (hop(10, 13, seat=1), AppleTaken(1, 12), TurnStarted(1))
    assert seen(state).apples == (0, 1)


def test_w11_piglet_jumps_again_from_an_occupied_space():
    table, events = run(board(1, 4), 3)
    assert (events, table.positions) == ((hop(1, 4), jump(4, 7)), (7, 4))


def test_w11_piglet_jumps_again_from_a_spare():
    assert run(board(1, 20, spares=[4]), 3)[1] == (hop(1, 4), jump(4, 7))


def test_w11_piglets_that_are_only_passed_do_not_matter():
    assert run(board(1, 2, spares=[3, 5]), 3)[1] == (hop(1, 4),)


def test_w11_a_jump_chain_goes_on_as_often_as_needed():
    table, events = run(board(1, 3, 7, spares=[5]), 2)
    assert events == (hop(1, 3), jump(3, 5), jump(5, 7), jump(7, 9))
    assert table.positions == (9, 3, 7)


def test_w11_a_feed_box_holds_any_number_of_piglets():
    table, events = run(board(9, 12, 12, 12), 3)
    assert (events, table.positions) == ((hop(9, 12), AppleTaken(0, 12)), (12, 12, 12, 12))


def test_w11_a_jump_that_passes_a_box_takes_an_apple():
    assert run(board(7, 11), 4)[1] == (hop(7, 11), jump(11, 15), AppleTaken(0, 12))


def test_w11_each_hop_takes_its_own_apples():
    _, events = run(board(11, 17, spares=[23]), 6)
    assert events == (hop(11, 17), AppleTaken(0, 12), jump(17, 23), jump(23, 5), AppleTaken(0, 0))


def test_w11_a_chain_ends_on_a_crowded_box():
    assert run(board(6, 9, 12), 3)[1] == (hop(6, 9), jump(9, 12), AppleTaken(0, 12))


@pytest.mark.parametrize("scale", [1, 40])
def test_w11_the_space_that_the_mover_left_is_free(scale):
    a, b, c, d = (space * scale for space in (19, 1, 7, 13))
    keys = {"track": 24 * scale, "feed_boxes": [0], "cards": [1, 6 * scale], "apples_per_box": 20}
    table, events = run(board(a, b, spares=[c, d], **keys), 6 * scale)
    assert events == (hop(a, b), AppleTaken(0, 0), jump(b, c), jump(c, d), jump(d, a))
    assert table.positions == (a, b)


def test_w11_a_chain_of_several_laps_takes_from_one_box_each_time():
    state = board(1, 4, spares=[2], track=5, feed_boxes=[0], cards=[1, 3], apples_per_box=10)
    _, events = run(state, 3)
    assert events == (hop(1, 4), jump(4, 2), AppleTaken(0, 0), jump(2, 0), AppleTaken(0, 0))


def test_w11_the_guesser_jumps_over_the_active_player():
    _, events = round_of(board(5, 3), 2, 2)
    assert events[1:] == (hop(3, 5, seat=1), jump(5, 7, seat=1), TurnStarted(1))


def test_w12_the_first_player_with_enough_apples_wins():
    state, events = round_of(board(10, 20, 21, apples=(3, 1, 3)), 1, 3)
    assert events[1:] == (hop(10, 13), AppleTaken(0, 12), GameOver((0,), (4, 1, 3)))
    assert pr.result(state) == seen(state).result == pr.Result(winners=(0,), scores=(4, 1, 3))


def test_w12_one_apple_short_the_game_goes_on():
    state, _ = round_of(board(10, 20, apples=(2, 3)), 1, 3)
    assert (state.phase, pr.result(state)) == ("decide", None)


def test_w12_a_win_in_mid_move_finishes_the_jumps_but_takes_no_further_apple():
    table, events = run(board(11, 17, spares=[23], apples=(3, 0)), 6)
    assert events[:-1] == (hop(11, 17), AppleTaken(0, 12), jump(17, 23), jump(23, 5))
    assert (table.positions, table.apples, table.boxes) == ((5, 17), (4, 0), (5, 7))


def test_w12_a_win_in_mid_hop_leaves_the_next_box_alone():
    _, events = run(board(22, 9, feed_boxes=[1, 23], apples=(3, 0)), 4)
    assert events == (hop(22, 2), AppleTaken(0, 23), GameOver((0,), (4, 0)))


def test_w12_when_the_guesser_wins_active_stays_and_no_turn_starts():
    state, events = round_of(board(1, 10, apples=(0, 3)), 2, 2)
    assert events == (
        Guessed(1, 2, 2, True),
        hop(10, 12, seat=1),
        AppleTaken(1, 12),
        GameOver((1,), (0, 4)),
    )
    assert seen(state).active == 0


def test_w12_no_turn_starts_after_a_win_with_the_last_card():
    table, events = run(board(10, 20, apples=(3, 0), max_cards_per_turn=1), 2)
    assert (events[-1], table.active) == (GameOver((0,), (4, 0)), 0)


def test_w12_the_cards_are_gathered_and_nobody_can_act():
    state, _ = round_of(board(9, 20, apples=(3, 0)), 5, 1)
    state, _ = round_of(after(state, Whistle(0)), 6, 2)
    table = pr.view(state, 0)
    assert (table.phase, table.revealed, table.laid, table.legal_actions) == ("over", (), None, ())
    assert pr.to_act(state) == pr.legal_actions(state) == ()
