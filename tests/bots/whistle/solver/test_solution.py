import pickle

import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.whistle.solver import positions as numbering
from piggyrules.whistle import Guess, Lay
from tests.bots.oracle import TINY, best_response, following, reachable
from tests.bots.whistle.races import RACES, START, tiny
from tests.playing import after, message, play_out, variant


@pytest.fixture(scope="module")
def solution():
    return bots.solve(START)


def chance_of(state):
    return bots.solve(state).value(state)


def test_the_policy_holds_a_best_response_to_the_value(solution):
    assert best_response(START, 0, solution.policy) == pytest.approx(solution.value(START))


def test_solving_from_mid_game_gives_the_same_policy(solution):
    for state in play_out(START, 1).states[:-1]:
        view = pr.view(state, *pr.to_act(state))
        assert bots.solve(state).policy(view) == solution.policy(view)


def test_a_guess_is_valued_with_the_card_that_lies_face_down(solution):
    lays = solution.policy(pr.view(START, 0))
    values = list(map(solution.value, following(START)))
    mean = sum(chance * value for chance, value in zip(lays.values(), values, strict=True))
    assert mean == pytest.approx(solution.value(START))
    assert max(values) == pytest.approx(mean)


def test_a_finished_game_is_worth_one_or_nothing(solution):
    ends = [state for state in reachable(START) if state.phase == "over"]
    assert {(pr.result(end).winners, solution.value(end)) for end in ends} == {((0,), 1), ((1,), 0)}
    assert "the game is over" in message(pr.SetupError, bots.solve, ends[0])


def test_a_policy_covers_just_the_legal_actions(solution):
    assert tuple(solution.policy(pr.view(START, 0))) == pr.legal_actions(START)
    assert solution.policy(pr.view(START, 1)) == solution.policy(pr.view(START, None)) == {}


def test_a_solution_can_be_pickled(solution):
    assert pickle.loads(pickle.dumps(solution)).value(START) == solution.value(START)


@pytest.mark.parametrize(
    "other",
    [
        START,
        tiny({"spares": [1]}),
        after(tiny(max_cards_per_turn=2), Lay(0, 2), Guess(1, 1)),
        after(tiny(jump="next_space"), Lay(0, 2), Guess(1, 1)),
        pr.new_game(TINY, 3),
        pr.new_game("whistle", 2),
        pr.new_game("pearls", 2),
    ],
)
def test_an_earlier_position_or_another_game_is_refused(other):
    solution = bots.solve(RACES["from a decision"])
    assert "cannot follow" in message(pr.SetupError, solution.value, other)
    assert "cannot follow" in message(pr.SetupError, solution.policy, pr.view(other, 0))


def test_states_and_views_are_not_mixed_up(solution):
    assert "expected a view" in message(TypeError, solution.policy, START)
    assert "expected a state" in message(TypeError, solution.value, pr.view(START, 0))


def test_only_two_player_whistle_is_solved():
    assert message(pr.SetupError, bots.solve, pr.new_game("pearls", 2)).endswith("not pearls")
    assert message(pr.SetupError, bots.solve, pr.new_game("whistle", 3)).endswith("not for 3")


def test_a_head_start_of_all_but_one_apple_is_solved():
    start = tiny(apples_to_win=100, apples_per_box=200, head_start=[99, 99])
    assert bots.solve(start).value(start) == pytest.approx(chance_of(tiny(apples_to_win=1)))


def test_a_head_start_helps_its_seat():
    assert chance_of(tiny(head_start=[1])) > chance_of(START) > chance_of(tiny(head_start=[0, 1]))


def test_a_head_start_has_boards_that_the_plain_race_lacks(solution):
    assert "cannot follow" in message(pr.SetupError, solution.value, RACES["head start"])


def test_a_solution_serves_the_same_rules_under_another_name(solution):
    assert solution.value(tiny(name="another")) == solution.value(START)


@pytest.mark.parametrize(
    ("changes", "positions"),
    [
        ({"apples_to_win": 100, "apples_per_box": 1000}, "181,440,000"),
        ({"cards": range(1, 21)}, "4,831,833,600"),
        ({"cards": range(1, 17), "apples_to_win": 1, "feed_boxes": range(0, 24, 2)}, "524,280"),
    ],
)
def test_a_huge_variant_is_refused_with_its_size_before_any_move(changes, positions, monkeypatch):
    monkeypatch.delattr(pr.whistle, "apply")
    refusal = message(pr.SetupError, bots.solve, pr.new_game(variant("whistle", **changes), 2))
    assert f"too large to solve: it has about {positions} positions" in refusal


def test_a_long_track_with_long_hops_is_small():
    start = pr.new_game(variant("whistle", track=1000, cards=[400, 601], feed_boxes=[0, 500]), 2)
    assert bots.solve(start).positions == sum(state.phase == "lay" for state in reachable(start))


def test_a_race_that_outgrows_its_estimate_is_refused(monkeypatch):
    monkeypatch.setattr(numbering, "_BUDGET", 5000)
    assert "it has more than" in message(pr.SetupError, bots.solve, RACES["boxes run empty"])
