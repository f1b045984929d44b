"""The bots at full size, on a cluster, and in the examples."""

import json
import subprocess
import sys
from itertools import pairwise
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
LEVELS = "beginner", "easy", "medium", "smart"


def run_example(*args, cwd):
    command = [sys.executable, "-W", "error", *map(str, args)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=True).stdout


def rates(name, *seats, games):
    report = bots.simulate(name, seats, games=games, seed=1, rotate=True)
    assert report.unfinished == 0
    return report.bot_win_rates


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
@pytest.mark.parametrize(
    ("name", "games", "least", "most"),
    [("whistle", 100, 0.6, 0.9), ("pearls", 30, 0.5, 0.95), ("pearls-turns", 30, 0.5, 0.95)],
)
def test_a_level_beats_the_one_below_but_not_always(name, games, least, most, weaker, stronger):
    assert least < rates(name, weaker, stronger, games=games)[1] < most


def test_beginner_is_no_stronger_than_random_at_whistle():
    assert 0.3 < rates("whistle", "beginner", "random", games=100)[0] < 0.65


def test_the_order_holds_at_a_table_of_four_in_whistle():
    shares = rates("whistle", *LEVELS, games=144)
    assert all(weaker < stronger for weaker, stronger in pairwise(shares))


@pytest.mark.parametrize("pair", list(pairwise(LEVELS)), ids="<".join)
def test_the_order_holds_at_a_table_of_four_in_pearls(pair):
    shares = rates(variant("pearls", cards_in_play={4: 9}), *pair, *pair, games=24)
    assert sum(shares[1::2]) > 0.5


@pytest.mark.parametrize("rules", [{}, {"jump": "next_space"}, HOUSE_RULES], ids="+".join)
def test_smart_is_strong_at_whistle(rules):
    assert rates(variant("whistle", **rules), "smart", "random", games=200)[0] >= 0.95
    assert rates(variant("whistle-quick", **rules), "smart", "perfect", games=300)[0] >= 0.4


def test_smart_is_strong_at_pearls():
    assert rates("pearls", "smart", "random", games=20)[0] == 1


@settings(max_examples=60)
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


def test_smart_is_strong_under_the_house_rules_of_pearls():
    rules = variant("pearls-turns", head_start=[2], tie_break="most_cards")
    with pytest.warns(UserWarning, match="head start"):
        assert rates(rules, "smart", "random", games=20)[0] >= 0.9


@pytest.mark.parametrize("keep", ["one", "all", "none"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_smart_always_finishes_a_game_in_turns(players, keep):
    rules = variant("pearls-turns", keep=keep)
    assert bots.simulate(rules, ["smart"] * players, games=4, seed=1).unfinished == 0


def test_a_dask_cluster_gives_the_same_report_and_no_old_error(tmp_path):
    def run(executor):
        return [
            bots.simulate(name, ["smart", "smart"], games=6, seed=1, executor=executor)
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
    out = run_example(EXAMPLES / "compare_house_rules.py", "--games", 10, cwd=tmp_path)
    assert out.count("the first player wins") == 3
    assert imread(tmp_path / "house_rules.png").std() > 0


def test_the_head_start_example_brings_each_pair_of_levels_nearer_to_even(tmp_path):
    out = run_example(EXAMPLES / "even_the_game.py", "--games", 10, cwd=tmp_path)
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
        command = "-m piggyrules simulate whistle-quick --bots perfect,random --games 9000 --seed 1"
        more = "--rotate", "--jobs", jobs, "--rows", f"{jobs}.csv"
        out = run_example(*command.split(), *more, cwd=tmp_path)
        return out, (tmp_path / f"{jobs}.csv").read_bytes()

    assert run(1) == run(2)
