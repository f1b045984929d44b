import json
from collections import defaultdict
from random import Random

import attrs
import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.advice.reviews import reviewer, where_it_was_lost
from piggyrules.render.words import Words
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.bots.whistle.races import RACES, START, tiny
from tests.playing import after, message, play_out, variant

SETUPS = {name: start for name, start in RACES.items() if start == start.setup.start()}


def review(start, *actions):
    return bots.review(pr.Log(start.setup, actions))


def perfect_game(start, solution, rng):
    state = start
    while due := pr.to_act(state):
        policy = solution.policy(pr.view(state, *due))
        [action] = rng.choices(list(policy), list(policy.values()))
        state = after(state, action)
        yield action


def test_perfect_loses_nothing_in_its_own_games(tmp_path):
    bots.simulate(START.setup.variant, ["perfect"] * 2, games=30, seed=1, logs=tmp_path)
    reviews = [bots.review(pr.read_log(path)) for path in tmp_path.iterdir()]
    assert len(reviews) == 30
    for found in reviews:
        assert {(move.loss, move.better) for move in found.moves} == {(0, None)}
        assert (found.skill, found.costliest) == (0, ())
        assert found.luck == pytest.approx(found.end - found.start)


@pytest.mark.parametrize("start", SETUPS.values(), ids=SETUPS)
def test_skill_and_luck_add_up_to_the_result_and_to_any_earlier_chance(start):
    solution, played = bots.solve(start), play_out(start, 1)
    for count, state in enumerate(played.states):
        found = review(start, *played.actions[:count])
        assert (found.start, found.end) == (solution.value(start), solution.value(state))
        assert found.start + found.skill + found.luck == pytest.approx(found.end, abs=1e-9)
        assert found.result == pr.result(state)
    assert found.end == (found.result.winners == (0,))
    assert [move.chance for move in found.moves] == list(map(solution.value, played.states[1:]))
    assert review(start, *perfect_game(start, solution, Random(1))).skill == 0


def test_a_guess_loses_the_same_whichever_card_lay_there():
    losses, chances = defaultdict(set), defaultdict(set)
    for card in 1, 2, 4:
        for number in 1, 2, 4:
            guess = review(START, Lay(0, card), Guess(1, number)).moves[1]
            losses[number].add(guess.loss)
            chances[number].add(guess.chance)
    assert [len(each) for each in losses.values()] == [1, 1, 1]
    assert all(len(each) > 1 for each in chances.values())


@pytest.mark.parametrize("perfect", [0, 1])
def test_luck_evens_out_against_a_perfect_player_whatever_the_other_does(perfect):
    solution, laid = bots.solve(START), after(START, Lay(0, 1))
    lays, guesses = solution.policy(pr.view(START, 0)), solution.policy(pr.view(laid, 1))
    luck = {(lay, guess): review(START, lay, guess).luck for lay in lays for guess in guesses}
    assert max(map(abs, luck.values())) > 0.05
    if perfect == 0:
        means = [sum(p * luck[lay, guess] for lay, p in lays.items()) for guess in guesses]
    else:
        means = [sum(p * luck[lay, guess] for guess, p in guesses.items()) for lay in lays]
    assert means == pytest.approx([0, 0, 0], abs=1e-9)


def test_a_loss_is_the_best_value_less_the_chosen_one():
    solution, played = bots.solve(START), play_out(START, 2)
    found = review(START, *played.actions)
    for state, action, move in zip(played.states, played.actions, found.moves, strict=False):
        values = solution.action_values(pr.view(state, action.player))
        assert (move.player, move.action, move.value) == (action.player, action, values[action])
        assert move.loss == pytest.approx(max(values.values()) - values[action], abs=1e-9)
        assert values[move.better or action] == pytest.approx(max(values.values()))
    lost = [sum(move.loss for move in found.moves if move.player == seat) for seat in (0, 1)]
    assert found.skill == pytest.approx(lost[1] - lost[0])
    assert found.skill != 0


def test_whistling_with_one_card_left_is_a_loss_and_no_bad_luck():
    start = tiny(cards=[1, 2], track=12, feed_boxes=[0, 6])
    opening = Lay(0, 2), Guess(1, 1)
    found = review(start, *opening, Whistle(0), Lay(0, 1), Guess(1, 1))
    assert [(move.move, move.better) for move in found.costliest] == [(3, EndTurn(0))]
    assert found.luck == pytest.approx(review(start, *opening).luck)


def test_the_costliest_moves_are_the_five_greatest_losses():
    def costliest(*losses):
        moves = [bots.JudgedMove(n, 0, None, 0, loss, None, 0) for n, loss in enumerate(losses, 1)]
        return [move.move for move in bots.Review("whistle", None, moves=moves).costliest]

    assert costliest(0.02, 0.3, 0, 0.1, 0.1, 0.05, 0.4) == [7, 2, 4, 5, 6]
    assert costliest(0.009, 0.01, 0) == [2]


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (pr.new_game("whistle", 3), "2 players only"),
        (pr.new_game(variant("whistle", track=200, feed_boxes=[0, 100]), 2), "too large"),
    ],
)
def test_a_race_that_cannot_be_solved_says_so(start, reason):
    found = review(start, Lay(0, 1))
    assert reason in found.unsolved
    assert found == bots.Review("whistle", None, unsolved=found.unsolved)
    assert "move 2 is illegal" in message(pr.LogError, review, start, Lay(0, 1), Lay(0, 2))


@pytest.mark.parametrize("loser", [0, 1])
def test_a_stopped_race_was_lost_by_whoever_gave_up(loser):
    start = tiny(cards=[1, 2, 3, 4], track=12, feed_boxes=[0, 6])
    match = pr.Match.start(start)
    for action in Lay(0, 2), Guess(1, 1), EndTurn(0), Lay(1, 2), Guess(0, 1), EndTurn(1):
        match, _ = match.play(action, seat=action.player)
    log = match.stop("resigned", loser).log
    found = bots.review(log)
    assert {move.player for move in found.costliest} == {0, 1}
    assert where_it_was_lost(found, log).player == loser
    told = reviewer(log).coach(found, log, Words(pr.view(start, None), None))
    assert "When the race was stopped" in repr(told)


def test_a_false_result_is_refused():
    log = attrs.evolve(pr.Log(START.setup, [Lay(0, 1)]), result=pr.Result([0], [2, 0]))
    assert "false result" in message(pr.LogError, bots.review, log)


def test_only_a_log_is_reviewed():
    assert "expected a Log" in message(TypeError, bots.review, "game.jsonl")


def test_a_review_is_plain_data():
    found = review(START, *play_out(START, 2).actions)
    data = pr.to_dict(found)
    assert json.loads(json.dumps(data)) == data
    assert (data["start"], data["result"]) == (found.start, pr.to_dict(found.result))
    worst = found.costliest[0]
    assert data["costliest"][0] == worst.move
    assert data["moves"][worst.move - 1] == {
        **attrs.asdict(worst),
        "action": pr.to_dict(worst.action),
        "better": pr.to_dict(worst.better),
    }
