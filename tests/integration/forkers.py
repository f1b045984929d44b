"""Workers are forked while threads use the store. Run it as a program.

It prints the id of each game for which a worker had four moves acknowledged.
"""

import multiprocessing
import sys
import threading

import sqlalchemy as sa

import piggyrules as pr
from piggyrules import pearls
from piggyrules.sql import Store

FORKS = 10
MOVES = pearls.Dig(0, 0), pearls.PutBack(0)


def read(store, game, stop):
    while not stop.is_set():
        store.update(game, 0)


def write(store, game, stop):
    while not stop.is_set():
        for move in MOVES:
            store.play(game, move)


def work(store, game, parent):
    for _ in range(2):
        for move in MOVES:
            store.play(game, move)
        parent.send("played")
        parent.recv()


def fork_under_load(given, load):
    context, stop, store = multiprocessing.get_context("fork"), threading.Event(), Store(given)
    game, busy_game = (store.create(pr.new_game("pearls", 2)) for _ in range(2))
    loops = [threading.Thread(target=each, args=(store, busy_game, stop)) for each in (read, load)]
    for loop in loops:
        loop.start()
    ours, theirs = context.Pipe()
    worker = context.Process(target=work, args=(store, game, theirs), daemon=True)
    worker.start()
    theirs.close()
    stop.set()
    for loop in loops:
        loop.join()
    ours.recv()
    store.close()  # SQLite's last connection deletes the write-ahead log, if it sees no other.
    if isinstance(given, sa.Engine):
        given.dispose()
    with Store(given):
        ours.send("go on")
        ours.recv()
        ours.send("end")
        worker.join()
    return game


if __name__ == "__main__":
    url, whose = sys.argv[1:]
    for number in range(FORKS):
        given = sa.create_engine(url) if whose == "engine" else url
        print(fork_under_load(given, [read, write][number % 2]))
        if isinstance(given, sa.Engine):
            given.dispose()
