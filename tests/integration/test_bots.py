"""The bots at full size, on a cluster, and in the examples."""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from distributed import Client, LocalCluster
from hypothesis import given, settings
from matplotlib.image import imread

import piggyrules as pr
from piggyrules import bots
from piggyrules.pearls import Claim
from tests.bots.whistle.races import HOUSE_RULES
from tests.playing import variant
from tests.strategies import first_states

EXAMPLES = Path(__file__).parents[2] / "examples"


def share_of_smart(name, opponent, games):
    return bots.simulate(name, ["smart", opponent], games=games, seed=1, rotate=True)


def run_example(*args, cwd):
    command = [sys.executable, "-W", "error", *map(str, args)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(("opponent", "least"), [("random", 0.97), ("perfect", 0.40)])
def test_smart_is_strong_at_whistle(opponent, least):
    assert share_of_smart("whistle", opponent, 2000).bot_win_rates[0] >= least


def test_smart_is_strong_at_pearls():
    # These games have 2,000 moves each. So play fewer, and ask it of the whole interval.
    assert share_of_smart("pearls", "random", 200).bot_intervals[0][0] >= 0.97


@settings(max_examples=150)
@given(first_states(builtins=False))
def test_smart_plays_any_variant_legally_and_claims_wrongly_only_if_it_must(state):
    names = ["smart", "random", *["smart"] * 6][: state.setup.players]
    seats = [bots.Seat(name, state.setup, seat, seed=0) for seat, name in enumerate(names)]
    rng = Random(0)
    for _ in range(150):
        if pr.result(state) is None and (action := seats[rng.choice(pr.to_act(state))].act(state)):
            free = {type(other) for other in pr.legal_actions(state)} != {Claim}
            state, events = pr.apply(state, action)
            if action.player != 1 and isinstance(action, Claim) and free:
                assert events[0].correct
            for seat in seats:
                seat.observe(events)


@pytest.mark.parametrize(("opponent", "least"), [("random", 0.93), ("perfect", 0.38)])
@pytest.mark.parametrize("rules", [{"jump": "next_space"}, HOUSE_RULES], ids="+".join)
def test_smart_is_strong_under_the_house_rules_of_whistle(rules, opponent, least):
    assert share_of_smart(variant("whistle", **rules), opponent, 400).bot_win_rates[0] >= least


def test_smart_is_strong_under_the_house_rules_of_pearls():
    rules = variant("pearls-turns", head_start=[2], tie_break="most_cards")
    with pytest.warns(UserWarning, match="head start"):
        assert share_of_smart(rules, "random", 40).bot_win_rates[0] >= 0.9


@pytest.mark.parametrize("keep", ["one", "all", "none"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_smart_always_finishes_a_game_in_turns(players, keep):
    rules = variant("pearls-turns", keep=keep)
    assert bots.simulate(rules, ["smart"] * players, games=10, seed=1).unfinished == 0


def test_a_dask_cluster_gives_the_same_report_and_no_old_error(tmp_path):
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
        assert run(client.get_executor(pure=False)) == run(None)

        class Mendable:
            def act(self, view, events, rng):
                return view.legal_actions[int((tmp_path / "choice").read_text())]

        def rerun():
            seats, executor = [Mendable, "random"], client.get_executor()
            return bots.simulate("whistle", seats, games=1, seed=1, executor=executor)

        with pytest.raises(FileNotFoundError):
            rerun()
        (tmp_path / "choice").write_text("0")
        assert rerun().unfinished == 0


def test_the_monte_carlo_example_beats_random(tmp_path):
    words = run_example(EXAMPLES / "monte_carlo_bot.py", cwd=tmp_path).split()
    assert int(words[2]) >= 15
    assert int(words[4]) == 20


def test_the_house_rules_example_draws_its_plot(tmp_path):
    out = run_example(EXAMPLES / "compare_house_rules.py", "--games", 40, cwd=tmp_path)
    assert out.count("the first player wins") == 3
    assert imread(tmp_path / "house_rules.png").std() > 0


def test_the_head_start_example_brings_each_pair_of_levels_nearer_to_even(tmp_path):
    out = run_example(EXAMPLES / "even_the_game.py", "--games", 20, cwd=tmp_path)
    rows = [row.split(" | ")[2:] for row in out.splitlines() if row.startswith("| `")]
    assert len(rows) == 12
    for without, head_start, with_it in rows:
        before, after = (int(cell.partition("%")[0]) for cell in (without, with_it))
        assert abs(after - 50) < abs(before - 50) or head_start == "0"
    assert int(rows[2][1]) >= 2 < int(rows[8][1])  # beginner against smart


def test_the_boards_example_finds_the_habits_of_the_manual(tmp_path):
    out = run_example(EXAMPLES / "other_boards.py", "--tracks", 20, "--games", 20, cwd=tmp_path)
    row = out.splitlines()[-1]
    assert 70 < float(row.split()[3].rstrip("%")) < 80
    assert row.endswith("| 55.6% | 42.2% |")


WITHOUT_THE_EXTRA = """
import sys
sys.modules["numpy"] = sys.modules["tqdm"] = None
from piggyrules.bots import *
from piggyrules.cli import main
for game in "whistle", "pearls":
    assert main(["play", game, "--seats", "smart,random,human"]) == 0
    assert simulate(game, ["smart", "random"], games=1, max_moves=50).games == 1
assert main("simulate whistle --bots random,random --games 3000 --seed 1 --json".split()) == 0
"""


def test_random_and_smart_need_neither_numpy_nor_tqdm(tmp_path):
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA]
    done = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    with_numpy = bots.simulate("whistle", ["random", "random"], games=3000, seed=1)
    assert json.loads(done.stdout.splitlines()[-1]).items() >= pr.to_dict(with_numpy).items()


def test_batches_give_the_same_report_and_rows_in_several_processes(tmp_path):
    def run(jobs):
        command = (
            "-m piggyrules simulate whistle-quick --bots perfect,random --games 20000 --seed 1"
        )
        more = "--rotate", "--jobs", jobs, "--rows", f"{jobs}.csv"
        out = run_example(*command.split(), *more, cwd=tmp_path)
        return out, (tmp_path / f"{jobs}.csv").read_bytes()

    assert run(1) == run(2)
