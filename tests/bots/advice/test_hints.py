import json
import subprocess
import sys

import pytest

import piggyrules as pr
from piggyrules import bots
from tests.playing import GAMES, message


def first_view(game):
    return pr.view(pr.new_game(game, 2, seed=1), 0)


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_repeats_a_hint_and_without_one_it_is_drawn_afresh(game):
    view = first_view(game)
    assert len({bots.hint(view, seed="secret") for _ in range(5)}) == 1
    assert len({bots.hint(view).action for _ in range(50)}) > 1
    assert len({bots.hint(view, seed=seed).action for seed in range(50)}) > 1


def test_one_seed_draws_anew_when_the_table_looks_as_it_did_before():
    state = pr.new_game("pearls", 2, seed=1)
    held, dug = pr.apply(state, pr.pearls.Dig(1, state.heap.index(())))
    again, put_back = pr.apply(held, pr.pearls.PutBack(1))
    hints = {bots.hint(pr.view(again, 0), (dug + put_back) * n, seed=1) for n in range(1, 9)}
    assert len(hints) > 4


@pytest.mark.parametrize("game", GAMES)
def test_following_the_hints_ends_a_game_and_then_there_are_none(game):
    state, events = pr.new_game(game, 2, seed=1), []
    assert bots.hint(pr.view(state, None)) is None
    while able := pr.to_act(state):
        hints = (bots.hint(pr.view(state, seat), events, seed=1) for seat in able)
        state, new = pr.apply(state, next(filter(None, hints)).action)
        events += new
    assert bots.hint(pr.view(state, 0), events) is None


def test_a_hint_is_plain_data():
    hint = bots.hint(first_view("pearls"), seed=1)
    data = json.loads(json.dumps(pr.to_dict(hint)))
    assert bots.Hint(pr.action_from_dict(data.pop("action"), "pearls"), **data) == hint


def test_bad_arguments_are_named():
    state, view = pr.new_game("pearls", 2), first_view("pearls")
    assert message(TypeError, bots.hint, state).startswith("expected a view")
    assert message(TypeError, bots.hint, view, None) == "events: expected a list, not null"
    assert message(TypeError, bots.hint, view, [1]) == "expected an event, not 1"
    assert message(pr.SetupError, lambda: bots.hint(view, names=["Ann"])).startswith("names: ")
    assert message(pr.SetupError, lambda: bots.hint(view, language="xx")).startswith("language ")


@pytest.mark.usefixtures("third_game")
def test_a_game_without_hints_says_so():
    refusal = message(pr.SetupError, bots.hint, first_view("windfall"))
    assert refusal == "there are no hints for windfall"


def test_hints_and_levels_do_not_import_numpy():
    program = f"""
import sys, piggyrules as pr
from piggyrules import bots
for game in {GAMES}:
    assert bots.hint(pr.view(pr.new_game(game, 2), 0))
    bots.simulate(game, ["beginner", "easy", "medium"], games=1)
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
