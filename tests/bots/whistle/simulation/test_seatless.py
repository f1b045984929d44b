"""Races between ``random`` and ``perfect``, which are played without seats."""

import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import attrs
import numpy as np
import pytest
from scipy.stats import binomtest, chisquare

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.players import catalog
from piggyrules.bots.simulation import running
from piggyrules.bots.whistle import PART
from piggyrules.bots.whistle.simulation import lineup, seatless
from piggyrules.bots.whistle.simulation.seatless import draw
from tests.bots import habits
from tests.bots.oracle import TINY
from tests.bots.whistle.races import HOUSE_RULES
from tests.playing import message, variant

RANDOM, MIXED = ["random", "random"], ["Perfect", "random"]


@pytest.fixture
def batches(monkeypatch):
    """The sizes of the batches played. Even a short run gets them, and small ones."""
    sizes, play = [], seatless._in_a_batch

    def counting(*args):
        outcomes = play(*args)
        sizes.append(len(outcomes))
        return outcomes

    monkeypatch.setattr(seatless, "_WORTH_A_BATCH", 1)
    monkeypatch.setattr(running, "_GAMES_A_BATCH", 25)
    monkeypatch.setattr(seatless, "_in_a_batch", counting)
    return sizes


def test_the_draws_are_those_of_splitmix64_for_numbers_and_arrays():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]  # for the seed 0
    assert [draw(0, move) for move in range(3)] == [(word >> 11) / 2**53 for word in published]
    keys = [0, 1, 2**63, 2**64 - 1]
    for move in 0, 1, 9999:
        assert draw(np.array(keys, np.uint64), move).tolist() == [draw(key, move) for key in keys]


@pytest.mark.parametrize(
    ("rules", "players", "settings"),
    [
        (TINY, 2, {}),
        (TINY, 3, {"rotate": True, "max_moves": 12}),
        (attrs.evolve(TINY, guess_revealed=False), 2, {"options": {"first_player": 1}}),
        (variant("whistle", **HOUSE_RULES), 4, {"options": {"starts": [12, 12, 0, 0]}}),
        (variant("whistle", cards=range(1, 21)), 4, {}),
    ],
)
def test_random_plays_the_same_games_without_numpy(
    rules, players, settings, batches, monkeypatch, tmp_path
):
    def run(name):
        rows, seats = tmp_path / name, ["random"] * players
        return bots.simulate(
            rules, seats, games=40, seed=1, rows=rows, **settings
        ), rows.read_text()

    together = run("together.csv")
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert run("alone.csv") == together
    assert sum(batches) == 40


@pytest.mark.parametrize("seats", [RANDOM, MIXED])
def test_a_seed_gives_one_report_however_the_run_is_split(seats, batches, tmp_path):
    def run(**more):
        return bots.simulate(TINY, seats, games=53, seed=1, rotate=True, **more)

    with ThreadPoolExecutor(2) as pool:
        assert run() == run(executor=pool) == run(logs=tmp_path) == run(rows=tmp_path / "r.csv")
    assert len(set(batches)) > 2


@pytest.mark.filterwarnings("ignore:the head start stays")
@pytest.mark.parametrize("seats", [RANDOM, MIXED])
def test_the_logs_replay_to_the_rows_and_the_report(seats, batches, tmp_path):
    rules, rows = attrs.evolve(TINY, head_start=[0, 1], jump="next_space"), tmp_path / "rows.jsonl"
    settings = {"options": {"first_player": 1}, "max_moves": 7, "rotate": True}
    report = bots.simulate(rules, seats, games=30, seed=1, logs=tmp_path, rows=rows, **settings)
    wins = Counter()
    for row in map(json.loads, rows.read_text().splitlines()):
        log = pr.read_log(tmp_path / f"game-{row['game']:06}.jsonl")
        last = [*pr.replay(log)][-1].state
        assert log.setup == pr.new_game(rules, 2, first_player=1).setup
        assert (row["seats"], row["moves"]) == (list(log.names), len(log.actions))
        assert (row["scores"], pr.result(last)) == (list(last.apples), log.result)
        assert row["winners"] == (list(log.result.winners) if log.result else [])
        assert log.result or row["moves"] == 7
        wins.update(row["winners"])
    assert report.wins == (wins[0], wins[1])
    assert 0 < report.unfinished == 30 - wins.total() < 30


def test_random_plays_on_the_reducer_where_a_batch_refuses_the_rules(batches, monkeypatch):
    together = bots.simulate(TINY, RANDOM, games=40, seed=1)

    def refuse(first):
        raise pr.SetupError("a batch cannot follow the rule")

    monkeypatch.setattr(lineup.Course, "of", refuse)
    assert bots.simulate(TINY, RANDOM, games=40, seed=1) == together
    assert sum(batches) == 40


def test_a_new_built_in_is_played_as_itself_or_refused(batches, monkeypatch):
    monkeypatch.setattr(catalog, "BUILT_IN", (*catalog.BUILT_IN, "first"))
    assert "cannot play whistle" in message(pr.SetupError, bots.simulate, TINY, ["first", "random"])
    monkeypatch.setitem(PART.players, "first", PART.players["smart"]._replace(make=habits.First))
    by_name = bots.simulate(TINY, ["first", "random"], games=30, seed=1)
    assert by_name == bots.simulate(TINY, [habits.First, "random"], games=30, seed=1)
    assert not batches


def test_a_race_that_ends_at_the_limit_of_a_batch_is_finished():
    [length] = bots.simulate(TINY, MIXED, games=1, seed=1).lengths
    assert bots.simulate(TINY, MIXED, games=1, seed=1, max_moves=length).unfinished == 0
    assert bots.simulate(TINY, MIXED, games=1, seed=1, max_moves=length - 1).unfinished == 1


def test_perfect_wins_as_often_as_the_solution_says():
    start = pr.new_game(TINY, 2)
    report = bots.simulate(TINY, ["perfect", "perfect"], games=20_000, seed=1)
    assert binomtest(int(report.wins[0]), 20_000, bots.solve(start).value(start)).pvalue > 0.001


def test_the_lengths_of_random_races_are_as_likely_as_they_should_be():
    chances, expected = {pr.new_game(TINY, 2): 1.0}, Counter()
    for move in range(1, 15):
        following = Counter()
        for state, chance in chances.items():
            for action in (legal := pr.legal_actions(state)):
                following[pr.apply(state, action)[0]] += chance / len(legal)
        chances = {state: chance for state, chance in following.items() if not pr.result(state)}
        expected[move] = sum(chance for state, chance in following.items() if pr.result(state))
    report = bots.simulate(TINY, RANDOM, games=20_000, seed=1, max_moves=14)
    found = [*report.lengths.values(), report.unfinished]
    shares = [*(+expected).values(), sum(chances.values())]
    assert chisquare(found, [20_000 * share for share in shares]).pvalue > 0.001


def test_a_race_that_is_too_large_for_perfect_is_refused():
    marathon = variant("whistle", track=200, feed_boxes=[0, 100])
    assert "too large to solve" in message(pr.PiggyError, bots.simulate, marathon, MIXED)
