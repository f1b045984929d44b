"""Eight processes play one stored game, and are killed at random, until another stops the game.

Run this as a program. They are forks that inherit an open store, as the workers of a web server
often are. Each prints a line of JSON for every move or stop that was acknowledged, and every error.
"""

import json
import os
import random
import signal
import sys
import time

import piggyrules as pr
from piggyrules import pearls
from piggyrules.sql import Store

SEATS = 8
KILLS = 40


def report(**data):
    os.write(1, json.dumps(data).encode() + b"\n")


def play(store, game, action, seen):
    step = store.play(game, action, seat=action.player, seen=seen)
    report(number=step.number, action=pr.to_dict(action), seen=seen)


def search(store, game, seat):
    """Each seat has a spot of its own, so no move may fail, whatever comes before it."""
    try:
        play(store, game, pearls.PutBack(seat), 0)
    except pr.IllegalAction as refusal:  # A killed process may or may not have left a tile.
        assert refusal.code in ("hand_empty", "game_over")
    try:
        while True:
            play(store, game, pearls.Dig(seat, seat), 0)
            play(store, game, pearls.PutBack(seat), 0)
    except pr.IllegalAction as refusal:
        assert refusal.code == "game_over"


def race(store, game, seat):
    """Four processes share each seat, and only the first move for a version may count."""
    version = 0
    while not (update := store.update(game, seat % 2, since=version)).stopped:
        version = update.version
        try:
            if actions := update.view.legal_actions:
                play(store, game, random.choice(actions), version)
        except pr.IllegalAction as refusal:
            assert refusal.code in ("stale", "game_over")
        time.sleep(0.005)


def stop_and_die(store, game):
    """The others are still playing, and each ends when it hears of this."""
    report(stopped=pr.to_dict(store.stop(game, "abandoned")))
    os.kill(os.getpid(), signal.SIGKILL)


def start(work, *args):
    if pid := os.fork():
        return pid
    try:
        signal.alarm(120)  # Never outlive the test.
        work(*args)
    except Exception as error:
        report(error=repr(error))
    finally:
        os._exit(1)


def kill(pid):
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)


def main(url, game):
    rng, store = random.Random(0), Store(url)
    work = search if store.load(game).state.game == "pearls" else race
    pids = [start(work, store, game, seat) for seat in range(SEATS)]
    version, deadline = 0, time.monotonic() + 100
    for _ in range(KILLS):
        goal = version + rng.randrange(3, 7)
        while version < goal and time.monotonic() < deadline:
            time.sleep(rng.random() / 100)
            version = store.update(game, None, since=version).version
        seat = rng.randrange(SEATS)
        kill(pids[seat])
        pids[seat] = start(work, store, game, seat)
    os.waitpid(start(stop_and_die, store, game), 0)
    for pid in pids:
        os.waitpid(pid, 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
