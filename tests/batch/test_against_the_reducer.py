"""The tables and the computation both do what the reducer does, step by step."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules import batch
from piggyrules.adapters.encoding import Encoding
from tests import strategies
from tests.batch.following import WAYS, any_numbers, follow, start_in
from tests.playing import variant


@pytest.mark.parametrize("way", WAYS)
@settings(max_examples=8)
@given(state=strategies.states("whistle", builtins=False), seed=st.integers(0, 99))
def test_any_race_goes_as_the_reducer_says(way, state, seed):
    follow(start_in(way, state, 3), state, seed, steps=25, restart=bool(seed % 2))


@pytest.mark.parametrize(
    ("changes", "players"),
    [
        ({"cards": range(1, 21)}, 2),
        ({"cards": range(1, 21), "guess_revealed": False, "piglets": 5}, 5),
        ({"track": 1000, "cards": (1, 998, 999), "piglets": 8, "apples_per_box": 1000}, 8),
        (
            {
                "track": 1000,
                "feed_boxes": range(6, 1000),
                "cards": (1, 2, 60, 999),
                "apples_per_box": 1,
                "apples_to_win": 100,
                "piglets": 8,
            },
            3,
        ),
    ],
)
def test_the_largest_variants_go_as_the_reducer_says(changes, players):
    state = pr.new_game(variant("whistle", **changes), players)
    follow(batch.start(state, 2), state, 1, steps=30, restart=True)


@pytest.mark.parametrize("jump", ["same_length", "next_space"])
def test_w11_the_longest_chain_of_jumps_ends_where_it_began(jump):
    rules = variant(
        "whistle", track=8, feed_boxes=[0], cards=[1, 7], piglets=8, apples_per_box=99, jump=jump
    )
    state = pr.new_game(rules, 2, spares=range(1, 7))
    follow(start_in("computed", state, 4), state, 1, steps=40, restart=True)


def test_w8_a_whole_hand_of_twenty_cards_ends_the_turn():
    state = pr.new_game(variant("whistle", track=1000, cards=range(1, 21)), 2)
    races = batch.start(state, 1)
    for card in range(20):
        races = races.step([card]).step([20 + (card + 1) % 20])
        assert races.state(0).revealed == (tuple(range(1, card + 2)) if card < 19 else ())
        races = races.step([40]) if card < 19 else races
    assert (races.state(0).phase, races.actor.tolist()) == ("lay", [1])


@pytest.mark.parametrize(("apples", "in_a_table"), [(127, True), (128, False)])
def test_every_viewer_of_many_races_observes_what_the_view_shows(apples, in_a_table):
    rules = variant("whistle", track=8, feed_boxes=[0, 4], cards=[1, 3], apples_per_box=apples)
    races, rng = batch.start(pr.new_game(rules, 2), 5000), np.random.default_rng(1)
    for _ in range(40):
        races = races.step(any_numbers(races.mask, rng), restart=True)
    assert bool(races._games.course.observations) == in_a_table
    viewers, games = rng.integers(-1, 2, len(races)), range(0, len(races), 20)
    views = [pr.view(races.state(n), None if viewers[n] < 0 else viewers[n]) for n in games]
    assert {view.phase for view in views} == {"lay", "guess", "decide", "over"}
    expected = list(map(Encoding(rules, 2).observe, views))
    assert np.array_equal(races._games.observe(viewers)[games], expected)


def test_a_board_that_the_set_up_cannot_reach_is_played_too():
    swapped = pr.new_game("whistle-quick", 2, starts=(12, 0))
    state = pr.sample_state(pr.view(swapped, 0), 1)
    races = follow(batch.start(state, 3), state, 1, steps=80, restart=False)
    assert np.all(races.over)
