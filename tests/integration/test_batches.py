"""The property test of ``tests/batch`` at length, and whole games of the built-in variants."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules import batch
from piggyrules.batch.whistle.board_table import BoardTable
from tests import strategies
from tests.batch.following import follow, start_in


@settings(max_examples=100)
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
