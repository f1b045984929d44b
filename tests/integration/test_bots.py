"""The bots and the solver at full size, on a cluster, and in the examples."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from matplotlib.image import imread

import piggyrules as pr
from piggyrules import bots
from tests.bots.oracle import one_step_value
from tests.playing import play_out

EXAMPLES = Path(__file__).parents[2] / "examples"


@cache
def solved(name):
    return bots.solve(pr.new_game(name, 2))


def share_of_smart(name, opponent, games):
    """Half of the games in each seat."""
    first = bots.simulate(name, ["smart", opponent], games=games // 2, seed=1)
    second = bots.simulate(name, [opponent, "smart"], games=games // 2, seed=2)
    return bots.Report("", games, 0, (first.wins[0] + second.wins[1],), {})


def run_example(*args, cwd):
    command = [sys.executable, "-W", "error", *map(str, args)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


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


def test_the_standard_game_has_as_many_positions_as_a_separate_solver_found():
    assert solved("whistle").positions == 215_066


@pytest.mark.parametrize(("opponent", "least"), [("random", 0.97), ("perfect", 0.40)])
def test_smart_is_strong_at_whistle(opponent, least):
    assert share_of_smart("whistle", opponent, 2000).win_rates[0] >= least


def test_smart_is_strong_at_pearls():
    # These games have 2,000 moves each. So play fewer, and ask it of the whole interval.
    assert share_of_smart("pearls", "random", 200).intervals[0][0] >= 0.97


def test_a_dask_cluster_gives_the_same_report():
    def run(executor):
        return [
            bots.simulate(name, ["smart", "smart"], games=20, seed=1, executor=executor)
            for name in ("whistle", pr.builtin_variant("pearls-jokers"))
        ]

    # Without its dashboard the scheduler still takes a port for HTTP, by default a fixed one.
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster) as client,
    ):
        assert run(client.get_executor()) == run(None)


def test_the_monte_carlo_example_beats_random(tmp_path):
    words = run_example(EXAMPLES / "monte_carlo_bot.py", cwd=tmp_path).split()
    assert int(words[2]) >= 15
    assert int(words[4]) == 20


def test_the_house_rules_example_draws_its_plot(tmp_path):
    out = run_example(EXAMPLES / "compare_house_rules.py", "--games", 40, cwd=tmp_path)
    assert out.count("the first player wins") == 3
    assert imread(tmp_path / "house_rules.png").std() > 0
