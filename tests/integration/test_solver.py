"""The solver against an oracle that shares no code with it, on small races and at full size."""

from functools import cache
from itertools import combinations

import attrs
import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules import bots
from tests.bots.oracle import TINY, best_response, one_step_value, reachable
from tests.bots.whistle.races import HOUSE_RULES, RACES, START
from tests.playing import play_out
from tests.strategies import variants

MIXTURES = [dict(rules) for size in (1, 2, 3) for rules in combinations(HOUSE_RULES.items(), size)]


@cache
def solved(name):
    return bots.solve(pr.new_game(name, 2))


@pytest.mark.parametrize("start", RACES.values(), ids=RACES)
def test_every_value_follows_from_plain_apply_and_linprog(start):
    solution = bots.solve(start)
    for state in reachable(start):
        if state.phase in ("lay", "decide"):
            expected = one_step_value(state, solution.value)
            assert solution.value(state) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("start", RACES.values(), ids=RACES)
def test_no_best_response_over_plain_apply_beats_the_policy(start):
    solution = bots.solve(start)
    value = solution.value(start)
    assert best_response(start, 0, solution.policy) == pytest.approx(value, abs=1e-12)
    assert best_response(start, 1, solution.policy) == pytest.approx(1 - value, abs=1e-12)
    assert 0 <= solution.gap < 1e-12


@pytest.mark.parametrize("start", RACES.values(), ids=RACES)
def test_positions_counts_the_reachable_states_to_lay_in(start):
    assert bots.solve(start).positions == sum(state.phase == "lay" for state in reachable(start))


@pytest.mark.parametrize("spoilt", ["lays", "guesses", "choices"])
def test_gap_is_what_a_best_response_gains_from_a_spoilt_policy(spoilt):
    solution = bots.solve(START)
    strategy = solution._strategy
    if spoilt == "choices":
        strategy.play.choices[:] = 1 - strategy.play.choices
    else:
        for mix in (getattr(mixes, spoilt) for mixes in strategy.play.mixes):
            mix[:] = 1 / mix.shape[-1]
    stage = strategy.stages.find(pr.view(START, None))
    for seat in 0, 1:
        chance = abs(seat - strategy.best_responses(strategy.play)[seat][0, stage])
        assert chance == pytest.approx(best_response(START, seat, solution.policy))
        assert solution.gap >= chance - abs(seat - solution.value(START)) > 1e-3


@settings(max_examples=40)
@given(variants("whistle", builtins=False).filter(lambda v: v.track * v.apples_to_win < 30))
def test_any_small_variant_is_solved(rules):
    start = pr.new_game(rules, 2)
    solution = bots.solve(start)
    assert solution.gap < 1e-9
    for state in play_out(start, 0).states[:6]:
        if state.phase in ("lay", "decide"):
            expected = one_step_value(state, solution.value)
            assert solution.value(state) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("rules", MIXTURES, ids="+".join)
def test_the_solver_agrees_with_the_oracle_under_every_mixture_of_house_rules(rules):
    start = pr.new_game(attrs.evolve(TINY, piglets=4, apples_to_win=3, **rules), 2)
    solution = bots.solve(start)
    value = solution.value(start)
    assert best_response(start, 0, solution.policy) == pytest.approx(value, abs=1e-12)
    assert best_response(start, 1, solution.policy) == pytest.approx(1 - value, abs=1e-12)
    assert solution.positions == sum(state.phase == "lay" for state in reachable(start))


@pytest.mark.parametrize(
    ("name", "value"),
    [("whistle", 0.5517675143), ("whistle-strict", 0.5518101683), ("whistle-quick", 0.5742805004)],
)
def test_the_built_ins_have_the_values_that_a_separate_solver_found(name, value):
    solution, start = solved(name), pr.new_game(name, 2)
    assert solution.value(start) == pytest.approx(value, abs=5e-11)
    assert solution.gap < 1e-9
    for state in (state for seed in range(3) for state in play_out(start, seed).states):
        if state.phase in ("lay", "decide"):
            expected = one_step_value(state, solution.value)
            assert solution.value(state) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("name", ["whistle", "whistle-strict", "whistle-quick"])
def test_hints_lose_next_to_nothing(name):
    losses = []
    for seed in range(20):
        state = pr.new_game(name, 2)
        while due := pr.to_act(state):
            view = pr.view(state, *due)
            values, action = solved(name).action_values(view), bots.hint(view, seed=seed).action
            losses.append(max(values.values()) - values[action])
            state, _ = pr.apply(state, action)
    assert sum(losses) / len(losses) < 0.0005


def test_the_standard_game_has_as_many_positions_as_a_separate_solver_found():
    assert solved("whistle").positions == 215_066
