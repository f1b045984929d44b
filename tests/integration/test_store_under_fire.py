"""Kills, forks and signals lose no move, and double none."""

import json
import multiprocessing
import signal
import subprocess
import sys
import threading
from random import Random

import pytest
import sqlalchemy as sa

import piggyrules as pr
from piggyrules.sql import Store
from tests.integration import forkers, postgresql, racers
from tests.playing import variant
from tests.sql.test_store import RACE, engine_for, opening, outcome, run

GAMES = {
    "pearls": pr.new_game(variant("pearls", cards_in_play={8: 20}), racers.SEATS, seed=1),
    "whistle": pr.new_game(
        variant("whistle", track=1000, apples_to_win=100, apples_per_box=999), 2
    ),
}


@pytest.fixture(scope="module")
def server():
    with postgresql.running() as server:
        yield server


@pytest.fixture(params=["delete", "wal", "postgresql"])
def url(request, tmp_path):
    if request.param == "postgresql":
        return request.getfixturevalue("server").new_database()
    Store(url := f"sqlite:///{tmp_path / 'games.db'}").close()
    run(url, f"PRAGMA journal_mode = {request.param}")
    return url


@pytest.mark.parametrize("name", GAMES)
def test_every_acknowledged_move_is_there_once(name, url):
    with Store(url) as store:
        game = store.create(GAMES[name])
        patient = sa.make_url(url).update_query_dict({"timeout": "100"})  # For a busy machine.
        output = subprocess.check_output([sys.executable, racers.__file__, str(patient), game])
        match = store.load(game)  # This replays the moves.
    reports = [json.loads(line) for line in output.splitlines()]
    assert [report for report in reports if "error" in report] == []
    reports.remove({"stopped": pr.to_dict(match.stopped)})
    acknowledged = {report["number"]: report["action"] for report in reports}
    assert len(acknowledged) == len(reports) >= racers.KILLS
    stored = dict(enumerate(map(pr.to_dict, match.log.actions), 1))
    assert acknowledged.items() <= stored.items()
    # A process can die between its commit and its report, but only once.
    assert len(stored) - len(acknowledged) <= racers.KILLS + racers.SEATS
    assert match.version == match.moves + 1
    if name == "whistle":
        assert all(report["number"] == report["seen"] + 1 for report in reports)


def race_for(url, games, together, outcomes, method, *arguments):
    with Store(url) as store:
        for game in games:
            together.wait(60)
            made = outcome(getattr(store, method), game, *arguments, seen=0)
            outcomes.put((game, method, made if isinstance(made, str) else "made"))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")  # Other tests have left threads.
@pytest.mark.parametrize("name", GAMES)
def test_of_a_stop_and_a_move_that_race_in_two_processes_one_order_is_stored(name, url):
    start, context = pr.Match.start(GAMES[name]), multiprocessing.get_context("fork")
    move, together, told = pr.legal_actions(start.state)[0], context.Barrier(2), context.Queue()
    moved = start.play(move)[0]
    orders = {("game_over", "made"): start.stop("resigned", 1)}
    if name == "whistle":
        orders["made", "stale"] = moved
    else:  # Where all act at once, another's move does not make a stop late.
        orders["made", "made"] = moved.stop("resigned", 1)
    with Store(url) as store:
        games = [store.add(start.log) for _ in range(30)]
        workers = [
            context.Process(target=race_for, args=(url, games, together, told, *call))
            for call in [("play", move), ("stop", "resigned", 1)]
        ]
        for worker in workers:
            worker.start()
        got = {(game, call): made for game, call, made in (told.get(timeout=90) for _ in games * 2)}
        for worker in workers:
            worker.join()
        for game in games:
            assert store.load(game) == orders[got[game, "play"], got[game, "stop"]]


@pytest.mark.parametrize("whose", ["store", "engine"])
def test_a_worker_that_is_forked_under_load_loses_no_move(whose, url):
    games = subprocess.check_output([sys.executable, forkers.__file__, url, whose], text=True)
    with Store(url) as store:
        assert [store.load(game).moves for game in games.split()] == [4] * forkers.FORKS


def test_a_move_that_ctrl_c_has_stopped_is_not_saved_later(url):
    def press_ctrl_c(*_):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        noticed.wait(60)

    noticed = threading.Event()
    with engine_for(url) as engine, Store(engine) as store:
        game = store.add(opening(RACE, 0))
        sa.event.listen(engine, "after_cursor_execute", press_ctrl_c, once=True)
        with pytest.raises(KeyboardInterrupt) as caught:
            store.play(game, RACE.actions[0])
        noticed.set()
        assert not hasattr(caught.value, "__notes__")
        assert store.play(game, RACE.actions[0], seen=0).number == 1


def test_real_signals_at_random_times_do_no_harm(url):
    rng, usual = Random(0), signal.signal(signal.SIGALRM, signal.default_int_handler)
    with Store(url) as store, Store(url) as other:
        game = store.create(GAMES["pearls"])
        try:
            for _ in range(100):
                moves = store.update(game, 0).version
                try:
                    signal.setitimer(signal.ITIMER_REAL, rng.uniform(0.00001, 0.004))
                    while True:
                        moves = store.play(game, forkers.MOVES[moves % 2]).number
                except KeyboardInterrupt:
                    assert outcome(store.rewind, game, 0, seen=-1) == "stale"  # It waits its turn.
                assert other.update(game, 0).version in (moves, moves + 1)
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, usual)
        assert other.load(game).update(0) == store.update(game, 0)
