"""On a batch, ``random`` and ``perfect`` choose as they do in a single game."""

import numpy as np
import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.whistle.simulation.lineup import Lineup
from tests.playing import play_out, variant

SMALL = {"track": 8, "feed_boxes": (0, 4), "cards": (1, 2, 3), "apples_to_win": 2}
DRAWS = np.append(np.arange(999) / 999, np.nextafter(1, 0))


def shares(lineup):
    """How often each legal number is chosen in the first state, over evenly spread draws."""
    races = lineup.course.start(len(DRAWS))
    counts = np.bincount(lineup.choose(races, DRAWS), minlength=races.mask.shape[1])
    assert not counts[~races.mask[0]].any()
    return counts[races.mask[0]] / len(DRAWS)


@pytest.mark.parametrize(
    "changes",
    [{}, {"guess_revealed": False, "jump": "next_space"}, {"max_cards_per_turn": 1}],
)
def test_perfect_follows_the_solution_in_its_own_seat_only(changes):
    start = pr.new_game(variant("whistle", **SMALL, **changes), 2)
    solution = bots.solve(start)
    for state in (state for seed in range(4) for state in play_out(start, seed).states[:-1]):
        (seat,) = pr.to_act(state)
        policy = np.array([*solution.policy(pr.view(state, seat)).values()])
        names = ["perfect", "random"][:: 1 - 2 * seat]
        chosen = shares(Lineup(state, names))
        assert chosen == pytest.approx(policy, abs=0.003)
        assert not chosen[policy == 0].any()
        assert shares(Lineup(state, names[::-1])) == pytest.approx(1 / len(policy), abs=0.003)


def test_random_is_even_where_the_turns_are_computed():
    start = pr.new_game(variant("whistle", cards=range(1, 21), guess_revealed=False), 3)
    for state in play_out(start, 1).states[:12]:
        even = 1 / len(pr.legal_actions(state))
        assert shares(Lineup(state, ["random"] * 3)) == pytest.approx(even, abs=0.003)


def test_whole_games_between_perfect_bots_end_as_the_solution_says():
    start = pr.new_game(variant("whistle", **SMALL), 2)
    lineup, rng = Lineup(start, ["perfect"] * 2), np.random.default_rng(1)
    races = lineup.course.start(20_000)
    while not races.over.all():
        races = races.step(lineup.choose(races, rng.random(len(races))))
    assert np.mean(races.winner == 0) == pytest.approx(bots.solve(start).value(start), abs=0.015)
    assert np.array_equal(races.apples().argmax(axis=1), races.winner)
