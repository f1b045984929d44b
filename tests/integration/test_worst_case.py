"""``Solution.worst_case`` beside OpenSpiel's best response, and the example that plots it."""

import re

import attrs
import pytest
from matplotlib.image import imread
from open_spiel.python import policy
from open_spiel.python.algorithms.best_response import BestResponsePolicy

import piggyrules as pr
from piggyrules import bots
from tests.bots.whistle.races import uniform, whimsical
from tests.integration.adapters.samples import TINY_WHISTLE, load
from tests.integration.test_bots import EXAMPLES, run_example


@pytest.mark.parametrize("ours", [uniform, whimsical])
@pytest.mark.parametrize(
    "changes", [{}, {"track": 4, "cards": [1, 2], "apples_to_win": 2, "head_start": [1]}], ids=str
)
def test_openspiels_best_response_wins_what_the_worst_case_leaves(ours, changes):
    race = attrs.evolve(TINY_WHISTLE, **changes)
    game = load(race)
    table = policy.TabularPolicy(game)
    for state, row in zip(table.states, table.action_probability_array, strict=True):
        for action, chance in ours(state.view(state.current_player())).items():
            row[game.encoding.number(action)] = chance
    replies = [BestResponsePolicy(game, 1 - seat, table) for seat in (0, 1)]
    expected = [(1 - reply.value(game.new_initial_state())) / 2 for reply in replies]
    assert min(expected) > 0
    assert bots.solve(pr.new_game(race, 2)).worst_case(ours) == pytest.approx(expected, abs=1e-12)


def test_the_examples_agent_learns_and_its_plot_is_drawn(tmp_path):
    out = run_example(EXAMPLES / "train_an_agent.py", "--games", 1000, cwd=tmp_path)
    first, *_, last = re.findall(r"([\d.]+)% going first, +([\d.]+)% going second", out)
    assert all(float(now) > float(then) + 5 for then, now in zip(first, last, strict=True))
    assert imread(tmp_path / "worst_case.png").std() > 0
