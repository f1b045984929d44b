"""``Solution.action_values`` and ``Solution.worst_case``."""

from collections import Counter
from fractions import Fraction
from random import Random
from types import MappingProxyType

import numpy as np
import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.whistle import Guess, Lay
from tests.bots.oracle import best_response, reachable
from tests.bots.whistle.races import RACES, START, uniform, whimsical
from tests.playing import after, message, play_out

SMALL = ["strict", "one card a turn", "boxes run empty", "every move wins", "options"]


@pytest.fixture(scope="module")
def solution():
    return bots.solve(START)


def own_view(state):
    return pr.view(state, *pr.to_act(state))


def chance(solution, state, seat):
    return solution.value(state) if seat == 0 else 1 - solution.value(state)


@pytest.mark.parametrize("race", [*SMALL, "all house rules"])
def test_an_action_is_worth_what_follows_it_on_average_over_the_hidden_card(race):
    solution, rng = bots.solve(RACES[race]), Random(1)
    states = [s for s in reachable(RACES[race]) if s.phase in ("lay", "decide")]
    for state in rng.sample(states, min(30, len(states))):
        seat, view = state.active, own_view(state)
        follows = {action: after(state, action) for action in view.legal_actions}
        expected = {action: chance(solution, next_, seat) for action, next_ in follows.items()}
        assert solution.action_values(view) == pytest.approx(expected)
        if state.phase == "decide":
            continue
        for laid in follows.values():
            values = solution.action_values(own_view(laid))
            assert tuple(values) == pr.legal_actions(laid)
            for guess, value in values.items():
                outcomes = [
                    share * chance(solution, after(follows[lay], guess), 1 - seat)
                    for lay, share in solution.policy(view).items()
                ]
                assert value == pytest.approx(sum(outcomes))


def test_the_policy_takes_only_the_best_actions(solution):
    for state in play_out(START, 3).states[:-1]:
        view = own_view(state)
        values = solution.action_values(view)
        for action, share in solution.policy(view).items():
            assert share == 0 or values[action] == pytest.approx(max(values.values()))


def test_a_viewer_who_cannot_act_has_no_action_values(solution):
    over = play_out(START, 1).states[-1]
    for view in pr.view(START, 1), pr.view(START, None), pr.view(over, 0):
        assert solution.action_values(view) == {}


def test_action_values_refuses_a_state_and_a_view_of_another_race(solution):
    assert "expected a view" in message(TypeError, solution.action_values, START)
    for other in RACES["strict"], pr.new_game("pearls", 2):
        assert "solve it anew" in message(pr.SetupError, solution.action_values, pr.view(other, 0))


def test_the_worst_case_of_perfect_play_is_the_value(solution):
    value = solution.value(START)
    assert solution.worst_case(solution.policy) == pytest.approx((value, 1 - value))


@pytest.mark.parametrize("race", [*SMALL, "from a decision"])
def test_the_worst_case_is_that_of_a_plain_search(race):
    start = RACES[race]
    expected = [1 - best_response(start, 1 - seat, whimsical) for seat in (0, 1)]
    assert bots.solve(start).worst_case(whimsical) == pytest.approx(expected)


def test_a_policy_is_asked_once_about_each_view_that_can_occur():
    start, asked = RACES["options"], Counter()
    bots.solve(start).worst_case(lambda view: asked.update([view]) or uniform(view))
    assert asked == Counter({own_view(state) for state in reachable(start) if pr.to_act(state)})


def test_a_card_that_lies_face_down_is_taken_back(solution):
    laid = bots.solve(after(START, Lay(0, 2)))
    assert laid.worst_case(whimsical) == solution.worst_case(whimsical)


def test_predictable_play_shows_though_each_move_is_among_the_best(solution):
    def favorite(view):
        policy = solution.policy(view)
        return {max(policy, key=policy.get): 1}

    assert solution.worst_case(favorite)[0] < solution.value(START) / 2


@pytest.mark.parametrize(
    "reshape",
    [
        lambda mix: dict(reversed(mix.items())),
        MappingProxyType,
        lambda mix: {Lay(0, 99): 0, **mix},
        lambda mix: {action: np.float32(share) for action, share in mix.items()},
        lambda mix: {action: Fraction(1, len(mix)) for action in mix},
    ],
    ids=["backwards", "no dict", "an illegal action never taken", "32 bits", "fractions"],
)
def test_a_policy_may_answer_with_any_mapping(solution, reshape):
    found = solution.worst_case(lambda view: reshape(uniform(view)))
    assert found == pytest.approx(solution.worst_case(uniform))


@pytest.mark.parametrize(
    ("answer", "kind", "says"),
    [
        (None, TypeError, "expected a mapping from actions to probabilities, not null"),
        ([0.5, 0.5, 0], TypeError, "not a list"),
        (Guess(1, 1), TypeError, "not a value of type Guess"),
        ({Guess(1, 1): "1"}, TypeError, "expected numbers, not '1', 0 and 0"),
        ({Guess(1, 3): 1}, pr.SetupError, "Guess(player=1, number=3) is not a legal action"),
        ({Guess(0, 1): 1}, pr.SetupError, "Guess(player=0, number=1) is not a legal action"),
        ({0: 1}, pr.SetupError, "0 is not a legal action"),
        ({}, pr.SetupError, "add up to 1, but are 0, 0 and 0"),
        ({Guess(1, 1): 1, Guess(1, 4): 1}, pr.SetupError, "but are 1, 0 and 1"),
        ({Guess(1, 1): 2, Guess(1, 2): -1}, pr.SetupError, "but are 2, -1 and 0"),
        ({Guess(1, 1): float("nan")}, pr.SetupError, "but are nan, 0 and 0"),
        ({Guess(1, 1): float("inf")}, pr.SetupError, "but are inf, 0 and 0"),
    ],
)
def test_a_bad_answer_is_refused_with_the_view_that_got_it(solution, answer, kind, says):
    odd = own_view(after(START, Lay(0, 2), Guess(1, 1), pr.whistle.Whistle(0), Lay(0, 1)))
    error = message(kind, solution.worst_case, lambda v: answer if v == odd else uniform(v))
    assert says in error
    assert f"viewer=1, phase='guess', positions={odd.positions}" in error


def test_a_policy_must_be_a_function(solution):
    assert "policy: expected a function" in message(TypeError, solution.worst_case, "smart")


def test_a_policys_own_error_keeps_its_type_and_names_the_view(solution):
    with pytest.raises(KeyError) as caught:
        solution.worst_case({}.__getitem__)
    assert "The policy was asked about the view with viewer=" in caught.value.__notes__[0]
