import json
import pickle
import signal
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import permutations

import attrs
import pytest
from scipy.stats import binomtest

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.simulation import running, series
from tests.bots import habits
from tests.bots.oracle import TINY
from tests.playing import message, variant

# Two cards of one point each, so that there are many ties.
SHORT = variant(
    "pearls", display=1, cards_in_play={2: 2}, cards=[{"pearls": ["red"], "points": 1, "count": 2}]
)
RANDOM, SMART = ["random", "random"], ["smart", "smart"]
SEATED = [habits.First, "random"]  # With a bot that is not built in, a task can be one game.


class Lazy(Executor):
    """Runs a task when its result is asked for, and counts those that wait."""

    def __init__(self):
        self.waiting, self.most = set(), 0

    def submit(self, function, /, *args):
        future = Future()
        future.result = lambda: self.waiting.remove(future) or function(*args)
        self.waiting.add(future)
        self.most = max(self.most, len(self.waiting))
        return future


def test_the_report_agrees_with_the_logs(tmp_path):
    report = bots.simulate(SHORT, ["smart", "smart"], games=30, seed=1, max_moves=30, logs=tmp_path)
    logs = [pr.read_log(tmp_path / f"game-{number:06}.jsonl") for number in range(30)]
    assert [pr.result([*pr.replay(log)][-1].state) for log in logs] == [log.result for log in logs]
    assert (logs[7].names, logs[7].meta) == (("smart", "smart"), {"seed": "1", "game": 7})
    assert len({log.setup.seed for log in logs}) == 30
    finished = [log for log in logs if log.result]
    won = Counter(log.result.winners for log in finished)
    assert report.unfinished == 30 - len(finished) > 0
    assert won[0, 1] > 0
    assert report.wins == (won[0,] + won[0, 1] / 2, won[1,] + won[0, 1] / 2)
    assert report.lengths == Counter(len(log.actions) for log in finished)
    assert report.mean_length == sum(len(log.actions) for log in finished) / len(finished)


def test_rotation_moves_each_bot_to_the_left_and_counts_its_wins(tmp_path):
    names = ["smart", "random", "First"]
    seats = ["smart", "random", habits.First]
    report = bots.simulate(TINY, seats, games=31, seed=1, rotate=True, logs=tmp_path)
    logs = [pr.read_log(path) for path in sorted(tmp_path.iterdir())]
    assert [log.names.index("smart") for log in logs[:4]] == [0, 1, 2, 0]
    assert logs[1].names == ("First", "smart", "random")
    winners = [log.result.winners[0] for log in logs]
    won = Counter(log.names[seat] for log, seat in zip(logs, winners, strict=True))
    assert report.wins == tuple(map(winners.count, range(3)))
    assert report.bot_wins == tuple(won[name] for name in names) != report.wins
    as_seats = bots.Report("", 31, 0, report.bot_wins, {})
    assert (report.bot_win_rates, report.bot_intervals) == (as_seats.win_rates, as_seats.intervals)


@pytest.mark.parametrize("players", [3, 4])
def test_rotation_seats_the_bots_in_every_order(players, tmp_path):
    names = [f"bot {n}" for n in range(players)]
    seats = [type(name, (habits.First,), {}) for name in names]
    orders = sorted(permutations(names))
    bots.simulate("whistle", seats, games=len(orders), max_moves=1, rotate=True, logs=tmp_path)
    assert sorted(pr.read_log(path).names for path in tmp_path.iterdir()) == orders


def test_equal_bots_win_equally_often_wherever_they_are_named():
    seats = ["random", "smart", "smart"]
    _, one, other = bots.simulate("whistle-quick", seats, games=30, seed=1, rotate=True).bot_wins
    assert binomtest(int(one), int(one + other)).pvalue > 0.01


def test_a_run_too_short_for_every_order_still_mixes_the_neighbors():
    orders = series._every_order(8)[:1000]
    left_of_first = Counter(order[(order.index(0) + 1) % 8] for order in orders)
    assert len(left_of_first) == 7
    assert max(left_of_first.values()) < 250


@pytest.mark.parametrize("rules", [TINY, SHORT])
def test_rotation_warns_of_a_head_start_that_favors_a_seat(rules, recwarn):
    for head_start, rotate in ([1], False), ([1, 1], True), ([0, 0, 1], True):
        bots.simulate(attrs.evolve(rules, head_start=head_start), SMART, games=1, rotate=rotate)
    assert not recwarn
    with pytest.warns(UserWarning, match="head start stays with its seat"):
        bots.simulate(attrs.evolve(rules, head_start=[1]), SMART, games=1, rotate=True)


class Picker:
    def __init__(self, place=0):
        self.place = place

    def __call__(self):
        return self

    def act(self, view, events, rng):
        return view.legal_actions[self.place]


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        ([partial(Picker, 0), partial(Picker, place=-1)], ["Picker#0", "Picker#1"]),
        ([Picker(0), "random", Picker(-1)], ["Picker#0", "random", "Picker#2"]),
        ([Picker, Picker], ["Picker#0", "Picker#1"]),
        ([partial(Picker, -1), "smart", "smart"], ["Picker", "smart", "smart"]),
        ([type("random", (Picker,), {}), "random"], ["random#0", "random"]),
    ],
)
def test_rows_and_logs_tell_the_bots_apart(seats, names, tmp_path):
    rows = tmp_path / "rows.jsonl"
    bots.simulate(TINY, seats, games=2, rotate=True, rows=rows, logs=tmp_path)
    found = [json.loads(line)["seats"] for line in rows.read_text().splitlines()]
    assert found == [names, names[-1:] + names[:-1]]
    assert list(pr.read_log(tmp_path / "game-000001.jsonl").names) == found[1]


def test_an_option_given_as_a_generator_reaches_every_game(tmp_path):
    tiles = [[["blue"], ["red"]]]
    options = {"first_tiles": ((tile for tile in heap) for heap in tiles)}
    bots.simulate(SHORT, SMART, games=2, options=options, logs=tmp_path)
    heaps = [pr.read_log(path).setup.start().heap[:2] for path in tmp_path.iterdir()]
    assert heaps == [(("blue",), ("red",))] * 2


def test_rotating_bots_share_a_tie(tmp_path):
    report = bots.simulate(SHORT, ["smart", "smart"], games=9, seed=1, rotate=True, logs=tmp_path)
    won = Counter()
    for number, path in enumerate(sorted(tmp_path.iterdir())):
        winners = pr.read_log(path).result.winners
        won.update({(seat + number) % 2: 1 / len(winners) for seat in winners})
    assert report.bot_wins == (won[0], won[1])


def test_plain_data_counts_by_bot_only_after_rotation():
    fixed = bots.Report("7", 4, 1, (2.0, 1.0), {5: 1, 8: 2})
    data = pr.to_dict(fixed)
    assert json.loads(json.dumps(data)) == data
    assert data == {
        "seed": "7",
        "games": 4,
        "unfinished": 1,
        "wins": [2, 1],
        "win_rates": [0.5, 0.25],
        "intervals": list(map(list, fixed.intervals)),
        "mean_length": 7,
        "lengths": {"5": 1, "8": 2},
    }
    assert pr.to_dict(attrs.evolve(fixed, bot_wins=(1.0, 2.0))) == data | {
        "bot_wins": [1, 2],
        "bot_win_rates": [0.25, 0.5],
        "bot_intervals": data["intervals"][::-1],
    }
    assert bots.simulate(TINY, RANDOM, games=2).bot_wins == ()


def test_a_game_that_ends_at_the_limit_is_finished():
    [length] = bots.simulate(TINY, RANDOM, games=1, seed=1).lengths
    assert bots.simulate(TINY, RANDOM, games=1, seed=1, max_moves=length).unfinished == 0
    assert bots.simulate(TINY, RANDOM, games=1, seed=1, max_moves=length - 1).unfinished == 1


def test_bots_that_wait_for_ever_leave_the_game_unfinished():
    report = bots.simulate("pearls", [habits.Idle] * 2, games=2, max_moves=20)
    assert (report.unfinished, report.wins, report.mean_length) == (2, (0, 0), None)


def test_the_seed_decides_the_report():
    drawn = bots.simulate(SHORT, ["smart", "smart"], games=20)
    assert bots.simulate(SHORT, ["smart", "smart"], games=20, seed=drawn.seed) == drawn
    assert bots.simulate(SHORT, ["smart", "smart"], games=20).lengths != drawn.lengths
    assert pickle.loads(pickle.dumps(drawn)) in {drawn}


def test_an_executor_changes_nothing_and_is_left_running():
    with ThreadPoolExecutor(3) as pool:
        threaded = bots.simulate(TINY, RANDOM, games=515, seed=1, executor=pool)
        assert pool.submit(int).result() == 0
    assert threaded == bots.simulate(TINY, RANDOM, games=515, seed=1)


def test_only_so_many_tasks_wait_at_once(monkeypatch):
    monkeypatch.setattr(running, "_TASKS_IN_FLIGHT", 4)
    monkeypatch.setattr(running, "_GAMES_A_TASK", 3)
    report = bots.simulate(TINY, SEATED, games=100, executor=(lazy := Lazy()))
    assert (lazy.most, sum(report.wins)) == (4, 100)


def test_only_so_many_batches_wait_at_once(monkeypatch):
    monkeypatch.setattr(running, "_BATCHES_IN_FLIGHT", 2)
    monkeypatch.setattr(running, "_GAMES_A_BATCH", 150)
    report = bots.simulate(TINY, RANDOM, games=500, executor=(lazy := Lazy()))
    assert (lazy.most, sum(report.wins)) == (2, 500)


def test_a_bots_bug_names_the_game_and_cancels_the_rest():
    with pytest.raises(ZeroDivisionError) as caught:
        bots.simulate(TINY, [habits.Buggy] * 2, games=9, seed=1, executor=(lazy := Lazy()))
    assert caught.value.__notes__ == [
        "raised by the bot 'Buggy' in seat 0",
        "in game 0 of the seed '1'",
    ]
    assert [future.cancelled() for future in lazy.waiting] == [True] * 8


@pytest.mark.parametrize("bot", [habits.Quitter, habits.EarlyQuitter])
def test_a_bot_that_exits_is_an_error(bot):
    refusal = message(pr.PiggyError, bots.simulate, TINY, [bot, "random"])
    assert f"the bot '{bot.__name__}'" in refusal
    assert refusal.endswith("tried to exit, with the code 0")


def test_an_executor_that_remembers_tasks_plays_a_rerun_anew(tmp_path):
    class Remembering(Lazy):
        def submit(self, function, /, *args):
            tasks.append(pickle.dumps(args))
            return super().submit(function, *args)

    tasks = []
    for _ in range(2):
        bots.simulate(TINY, SEATED, games=2, seed=1, executor=Remembering())
    assert len(set(tasks)) == len(tasks) == 4


def test_ctrl_c_lets_a_log_be_written_to_its_end(tmp_path, monkeypatch):
    def interrupted(*args):
        signal.raise_signal(signal.SIGINT)
        pr.write_log(*args)

    monkeypatch.setattr(series, "write_log", interrupted)
    with pytest.raises(KeyboardInterrupt):
        bots.simulate(TINY, RANDOM, logs=tmp_path)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert [path.name for path in tmp_path.iterdir()] == ["game-000000.jsonl"]


def test_an_illegal_action_stops_the_run():
    refusal = message(pr.PiggyError, bots.simulate, TINY, [habits.Cheat] * 2, seed=1)
    assert refusal.startswith("game 0 of the seed '1': seat 0 cannot lay a card: 99 is not")


def test_options_reach_the_game():
    first = [habits.First] * 2
    rules = variant("whistle", cards=[1, 2], piglets=2)
    wins = [bots.simulate(rules, first, games=1, options={"first_player": s}).wins for s in (0, 1)]
    assert wins == [(0, 1), (1, 0)]


def test_a_given_deal_shows_neither_to_a_bot_nor_in_the_text_of_a_task():
    class Spy:
        def act(self, view, events, rng):
            known[-1].append((pickle.dumps((view, events)), rng.random()))

    class Logging(Lazy):
        def submit(self, function, /, *args):
            known[-1].append(repr(args))
            return super().submit(function, *args)

    known = []
    for tile in ["red"], ["blue"]:
        known.append([])
        deal = {"first_tiles": [[tile]]}
        bots.simulate(
            SHORT, [Spy, Spy], games=1, seed=1, max_moves=4, options=deal, executor=Logging()
        )
    assert known[0] == known[1]
    assert len(known[0]) == 5


@pytest.mark.parametrize(("wins", "games"), [(0, 10), (10, 10), (1, 1), (7, 20), (1103, 2000)])
def test_intervals_agree_with_scipy(wins, games):
    [interval] = bots.Report("", games, 0, (wins,), {}).intervals
    assert interval == pytest.approx(binomtest(wins, games).proportion_ci(method="wilson"))
    assert interval[0] <= wins / games <= interval[1]


def test_progress_goes_to_standard_error(capsys):
    bots.simulate(TINY, RANDOM, games=3)
    assert capsys.readouterr() == ("", "")
    bots.simulate(TINY, RANDOM, games=3, progress=True)
    out, err = capsys.readouterr()
    assert (out, "3/3" in err) == ("", True)


def test_the_logs_of_another_run_are_kept(tmp_path):
    bots.simulate(TINY, RANDOM, games=1, logs=tmp_path / "new" / "run")
    [path] = (tmp_path / "new" / "run").iterdir()
    before = path.read_bytes()
    assert "another run" in message(FileExistsError, bots.simulate, TINY, RANDOM, logs=path.parent)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("kind", "seats", "options", "cause"),
    [
        (pr.SetupError, ["smart"], {}, "2 to 4 players, not 1"),
        (pr.SetupError, ["smart", "smrt"], {}, "no bot 'smrt'"),
        (pr.SetupError, RANDOM, {"games": 0}, "games must be at least 1"),
        (pr.SetupError, RANDOM, {"max_moves": -1}, "max_moves must be at least 1"),
        (pr.SetupError, RANDOM, {"options": {"first": 1}}, "no option 'first'"),
        (TypeError, RANDOM, {"rotate": "no"}, "rotate: expected True or False"),
        (TypeError, RANDOM, {"rows": True}, "rows: "),
        (TypeError, {"smart", "random"}, {}, "bots: expected a list, not a set"),
        (TypeError, "smart,smart", {}, "bots: expected a list"),
        (TypeError, RANDOM, {"games": 1e3}, "games: expected a whole number"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(kind, seats, options, cause, tmp_path):
    logs, lazy = tmp_path / "logs", Lazy()
    assert cause in message(
        kind, bots.simulate, "whistle", seats, executor=lazy, logs=logs, **options
    )
    assert (lazy.most, logs.exists()) == (0, False)
