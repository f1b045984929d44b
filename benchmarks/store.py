"""A stored move beside a bare one-row insert and commit through the same engine.

These are times by the clock, since the disk and the server do much of the work.
"""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count, cycle
from secrets import token_hex

import sqlalchemy as sa

from benchmarks.match import MOVES, long_log
from benchmarks.timing import interleave, ratios, spread
from piggyrules.sql import Store
from tests.integration import postgresql

BATCH = 32  # Each batch then has one move that is stored with its state.

BARE = sa.Table(
    "bare", sa.MetaData(), sa.Column("id", sa.Integer, primary_key=True), sa.Column("line", sa.Text)
)

# Copies of the first game, which go in far faster than by Store.add. Their headers are left blank.
COPY_GAMES = """
INSERT INTO piggyrules_games (id, finished, moves, version, rewound_at, round_at)
SELECT :id, finished, moves, version, rewound_at, round_at FROM piggyrules_games WHERE serial = 1"""
COPY_LINES = """
INSERT INTO piggyrules_lines
SELECT serial, number, CASE WHEN number = 0 THEN '' ELSE line END, state
FROM piggyrules_games, piggyrules_lines WHERE game = 1 AND serial > :last ORDER BY serial, number"""


def grow(engine: sa.Engine, games: int) -> None:
    ids = [{"id": token_hex(16)} for _ in range(len(Store(engine).ids()), games)]
    with engine.begin() as connection:
        last = connection.scalar(sa.text("SELECT max(serial) FROM piggyrules_games"))
        connection.execute(sa.text(COPY_GAMES), ids)
        connection.execute(sa.text(COPY_LINES), {"last": last})


def batch(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    for _ in range(BATCH):
        work()
    return (time.perf_counter() - start) / BATCH


def compare(engine: sa.Engine, moves: int, rounds: int) -> str:
    """The cells of one row of the table."""
    first, second = Store(engine), Store(engine)
    game, insert, versions = first.add(long_log(moves)), BARE.insert(), count(moves + 1)

    def bare() -> None:
        with engine.begin() as connection:
            connection.execute(insert, {"line": '{"action": "dig", "player": 0, "spot": 0}'})

    def play(stores: list[Store]) -> float:
        first.rewind(game, moves)  # So each batch begins at the same length.
        seen = next(versions)
        for store in {first, second}.intersection(stores):
            store.update(game, 0, since=seen)
        turns = zip(cycle(stores), cycle(MOVES), versions)

        def move() -> None:
            store, action, _ = next(turns)
            store.play(game, action, seat=0, seen=seen)

        return batch(move)

    measures = {
        "bare": lambda: batch(bare),
        "one": lambda: play([first]),
        "two": lambda: play([first, second]),
        "new": lambda: play([Store(engine) for _ in range(BATCH)]),
    }
    times = interleave(measures, rounds)
    first.delete(game)
    cells = [spread(ratios(times[name], times["bare"])) for name in ("one", "two", "new")]
    return " | ".join([f"{statistics.median(times['bare']) * 1000:.2f} ms", *cells])


def sqlite(file: str, journal: str) -> sa.Engine:
    """An engine that syncs as a store's own does."""
    engine = sa.create_engine(f"sqlite:///{file}")
    pragmas = f"PRAGMA journal_mode = {journal}; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"
    sa.event.listen(engine, "connect", lambda raw, _: raw.executescript(pragmas))
    return engine


def rows(name: str, engine: sa.Engine, rounds: int) -> Iterator[str]:
    BARE.create(engine)
    Store(engine).add(long_log(2))
    for games in 100, 100_000:
        grow(engine, games - 1)
        for moves in 10, 10_000:
            yield f"| {name} | {games:,} | {moves:,} | {compare(engine, moves, rounds)} |"
    engine.dispose()


def report(rounds: int) -> Iterator[str]:
    yield (
        "| Database | Games | Moves | Bare insert | A move | With two workers in turn "
        "| In a worker that is new to the game |"
    )
    yield "|---|---|---|---|---|---|---|"
    with tempfile.TemporaryDirectory() as folder:
        for name, journal in ("SQLite", "DELETE"), ("SQLite with a write-ahead log", "WAL"):
            yield from rows(name, sqlite(f"{folder}/{journal}.db", journal), rounds)
    with postgresql.running(durable=True) as server:
        yield from rows("PostgreSQL", sa.create_engine(server.new_database()), rounds)
