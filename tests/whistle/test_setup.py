"""W1 to W4: the board, the piglets and the options."""

import numpy as np
import pytest

import piggyrules as pr
from piggyrules.whistle import EndTurn, TurnStarted
from tests.playing import message, play, seen, variant
from tests.whistle.boards import round_of, run


def refused(players, rules="whistle", **options):
    return message(pr.SetupError, pr.new_game, rules, players, **options)


def test_w1_every_feed_box_starts_full_and_every_player_with_nothing():
    table = seen(pr.new_game(variant("whistle", feed_boxes=[3, 9, 20], apples_per_box=5), 2))
    assert (table.boxes, table.apples) == ((5, 5, 5), (0, 0))


def test_w1_the_track_is_a_ring():
    state = pr.new_game(variant("whistle", track=9, feed_boxes=[7], piglets=2), 2)
    assert [run(state, length)[0].positions[0] for length in (1, 2, 3)] == [8, 0, 1]


@pytest.mark.parametrize(
    ("boxes", "players", "positions"),
    [
        ([0, 12], 2, (0, 12)),
        ([0, 12], 3, (0, 12, 0)),
        ([0, 12], 4, (0, 12, 0, 12)),
        ([5], 3, (5, 5, 5)),
        ([20, 3, 9], 2, (3, 9)),
        ([20, 3, 9], 4, (3, 9, 20, 3)),
    ],
)
def test_w2_seats_start_on_the_boxes_in_turn(boxes, players, positions):
    rules = variant("whistle", feed_boxes=boxes, apples_per_box=20)
    assert seen(pr.new_game(rules, players)).positions == positions


@pytest.mark.parametrize("players", [-1, 0, 1, 5])
def test_w2_there_are_two_players_or_more_and_a_piglet_for_each(players):
    assert refused(players) == f"'whistle' is for 2 to 4 players, not {players} (W2)"


@pytest.mark.parametrize("starts", [(12, 0), (12, 12, 0), (0, 0, 12, 12)])
def test_w2_starts_names_a_box_for_each_seat(starts):
    assert seen(pr.new_game("whistle", len(starts), starts=list(starts))).positions == starts


@pytest.mark.parametrize("starts", [[], [0], [0, 12, 0]])
def test_w2_starts_has_one_space_a_seat(starts):
    expected = f"starts must name 2 spaces, one a seat, not {len(starts)} (W2)"
    assert refused(2, starts=starts) == expected


@pytest.mark.parametrize("space", [1, -12, 24])
def test_w2_nobody_starts_beside_the_boxes(space):
    expected = f"starts has {space}, but a piglet starts on a feed box: 0 or 12 (W2)"
    assert refused(2, starts=[0, space]) == expected


@pytest.mark.parametrize(("most", "fewest"), [(2, 0), (3, 0), (3, 1)])
def test_w2_the_crowds_on_two_boxes_differ_by_one_at_most(most, fewest):
    assert refused(most + fewest, starts=[12] * most + [0] * fewest) == (
        f"starts must spread the piglets evenly, but puts {most} on one feed box "
        f"and {fewest} on another (W2)"
    )


def test_w2_a_box_without_a_piglet_counts_too():
    rules = variant("whistle", feed_boxes=[0, 8, 16])
    assert "2 on one feed box and 0 on another" in refused(3, rules, starts=[0, 0, 8])


@pytest.mark.parametrize(
    ("keys", "players", "spares"),
    [
        ({}, 2, (6, 18)),  # R = 22: indices 5 and 16
        ({}, 3, (13,)),  # index 11, the first racing space after the box on 12
        ({}, 4, ()),
        ({"piglets": 5}, 2, (4, 13, 20)),  # indices 3, 11 and 18
        ({"piglets": 6, "feed_boxes": [23]}, 2, (2, 8, 14, 20)),  # R = 23
        ({"piglets": 8, "track": 8, "feed_boxes": [1, 4]}, 2, (0, 2, 3, 5, 6, 7)),
    ],
)
def test_w3_spares_are_spread_over_the_racing_spaces(keys, players, spares):
    rules = variant("whistle", apples_per_box=30, **keys)
    assert seen(pr.new_game(rules, players)).spares == spares


def test_w3_spares_names_the_spaces_and_is_kept_ascending():
    state = pr.new_game("whistle", 2, spares=[23, 1])
    assert seen(state).spares == state.setup.options["spares"] == (1, 23)
    assert state == pr.new_game("whistle", 2, spares=[1, 23])


def test_w3_a_spare_never_moves_even_when_it_is_jumped_on():
    table, _ = run(pr.new_game("whistle", 2, spares=[2, 9]), 2)
    assert (table.positions, table.spares) == ((4, 12), (2, 9))


@pytest.mark.parametrize(("players", "spares"), [(2, []), (2, [1]), (2, [1, 2, 3]), (4, [1])])
def test_w3_spares_has_a_space_for_each_piglet_without_a_player(players, spares):
    assert refused(players, spares=spares) == (
        "spares must name a space for each piglet without a player: "
        f"{4 - players}, not {len(spares)} (W3)"
    )


@pytest.mark.parametrize("space", [-1, 0, 12, 24])
def test_w3_a_spare_lies_on_a_racing_space(space):
    assert refused(2, spares=[5, space]) == f"spares has {space}, which is not a racing space (W3)"


def test_w3_a_spare_has_a_space_of_its_own():
    assert refused(2, spares=[5, 5]) == "spares has 5 twice, but a space holds one piglet (W3)"


def test_w4_seat_0_begins_unless_another_whistled_louder():
    assert pr.to_act(pr.new_game("whistle", 3)) == (0,)
    for seat in range(3):
        assert pr.to_act(pr.new_game("whistle", 3, first_player=seat)) == (seat,)


@pytest.mark.parametrize("seat", [-1, 3, 4])
def test_w4_the_first_player_has_a_seat(seat):
    assert refused(3, first_player=seat) == f"first_player must be a seat, 0 to 2, not {seat} (W4)"
    assert refused(2, first_player=seat) == f"first_player must be a seat, 0 to 1, not {seat} (W4)"


def test_w4_turns_go_to_the_left_and_round_the_table():
    state = pr.new_game("whistle", 4, first_player=1)
    for seat, left in (1, 2), (2, 3), (3, 0), (0, 1):
        state, events = play(round_of(state, 2, 1)[0], EndTurn(seat))
        assert (events, seen(state).active) == ((TurnStarted(left),), left)


def test_the_setup_has_the_defaults_filled_in():
    state = pr.new_game("whistle", 3)
    setup = state.setup
    assert (setup.variant, setup.players) == (pr.builtin_variant("whistle"), 3)
    assert setup.options == {"first_player": 0, "starts": (0, 12, 0), "spares": (13,)}
    assert pr.new_game("whistle", 3, **setup.options) == state == setup.start()


def test_a_seed_is_accepted_and_ignored():
    state = pr.new_game("whistle", 2, seed="anything")
    assert state.setup.seed is None
    assert state == pr.new_game("whistle", 2)


def test_options_take_numpy_integers_and_arrays():
    options = {"first_player": np.int8(1), "starts": np.array([12, 0]), "spares": np.arange(1, 3)}
    state = pr.new_game("whistle", np.int64(2), **options)
    plain = pr.new_game("whistle", 2, first_player=1, starts=[12, 0], spares=[1, 2])
    assert repr(state) == repr(plain)


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("first_player", "1", "expected a whole number, not '1'"),
        ("first_player", False, "expected a whole number, not false"),
        ("starts", 0, "expected a list, not 0"),
        ("starts", [0, 12.0], "expected a whole number, not 12.0"),
        ("spares", "12", "expected a list, not '12'"),
        ("spares", [1, None], "expected a whole number, not null"),
    ],
)
def test_an_option_of_the_wrong_type_is_named(option, value, cause):
    assert message(TypeError, pr.new_game, "whistle", 2, **{option: value}) == f"{option}: {cause}"
