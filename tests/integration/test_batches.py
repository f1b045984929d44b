"""The property test of ``tests/batch`` at length, and whole games of the built-in variants."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import piggyrules as pr
from benchmarks import batches
from piggyrules import batch
from piggyrules.batch.whistle.board_table import BoardTable
from tests import strategies
from tests.batch.following import follow, start_in


@settings(max_examples=50)
@given(state=strategies.first_states("whistle"), seed=st.integers(0, 99))
def test_the_computation_goes_as_the_reducer_says(state, seed):
    follow(start_in("computed", state, 4), state, seed, steps=60, restart=True)


@settings(max_examples=40)
@given(data=st.data(), rules=strategies.variants("whistle", builtins=False), seed=st.integers(0, 9))
def test_the_tables_go_as_the_reducer_says(data, rules, seed):
    state = pr.new_game(rules, data.draw(st.integers(2, min(3, rules.piglets))))
    races = start_in("tables", state, 4, most_boards=1500)
    assume(isinstance(races._games.course.boards, BoardTable))
    follow(races, state, seed, steps=60, restart=True)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", ["whistle", "whistle-quick", "whistle-strict"])
def test_the_built_in_variants_are_played_to_the_end(name, players):
    state = pr.new_game(name, players)
    assert follow(batch.start(state, 4), state, 1, steps=250, restart=False).over.all()


def test_the_benchmarks_contenders_replay_their_moves_and_count_no_restart_as_a_step():
    races = batches.races(pr.new_game("whistle-quick", 2), size=50, steps=60)
    replays = {
        "batch": races,
        "vector": batches.vector_loop("random", steps=20),
        "PettingZoo": batches.pettingzoo_loop(100),
        "pig": batches.pig(2000),
    }
    for replay in replays.values():
        replay.run()  # A move that no longer fitted its game would be refused.
    assert 50 * 55 < races.steps < 50 * 60
