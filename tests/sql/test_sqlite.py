"""Opening a store, and what only SQLite does."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

import piggyrules as pr
from piggyrules.sql import Store, StoreError
from tests.playing import message
from tests.sql.test_store import RACE, check_that_threads_can_share, engine_for, opening, run


@pytest.mark.parametrize(
    "path", ["", "/:memory:", "/file::memory:?uri=true", "/file:games?mode=memory&uri=true"]
)
def test_threads_share_one_database_in_memory(path):
    with Store(f"sqlite://{path}") as store:
        check_that_threads_can_share(store)


def test_threads_and_stores_take_turns_with_the_one_connection_of_a_static_pool():
    settings = {"poolclass": sa.StaticPool, "connect_args": {"check_same_thread": False}}
    with engine_for("sqlite://", **settings) as engine, ThreadPoolExecutor(3) as pool:
        list(pool.map(check_that_threads_can_share, [Store(engine) for _ in range(3)]))


def test_sqlite_from_before_returning_will_do(url):
    with engine_for(url) as engine:
        engine.dialect.update_returning = False
        check_that_threads_can_share(Store(engine))


def test_an_engine_may_begin_its_own_transactions(url):
    with engine_for(url, connect_args={"isolation_level": None}) as engine:
        sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        check_that_threads_can_share(Store(engine))


def test_a_connection_that_would_never_commit_is_refused(url):
    class Autocommitting(sqlite3.Connection):
        autocommit = True  # Python 3.11 has no such argument yet.

    with engine_for(url, connect_args={"factory": Autocommitting}) as engine:
        assert "autocommit must not be True" in message(pr.SetupError, Store, engine)


@pytest.mark.parametrize(("before", "mode"), [("SELECT 1", "wal"), ("CREATE TABLE t(x)", "delete")])
def test_only_a_new_file_gets_a_write_ahead_log(before, mode, url):
    run(url, before)
    Store(url).close()
    assert run(url, "PRAGMA journal_mode") == [(mode,)]


def test_a_commit_that_a_reader_holds_up_changes_nothing(url, tmp_path):
    with engine_for(url + "?timeout=0.02") as engine, Store(engine) as store:
        game = store.add(opening(RACE, 0))
        with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
            reader.executescript("BEGIN; SELECT * FROM piggyrules_games")
            assert "locked" in message(StoreError, store.play, game, RACE.actions[0])
        assert store.play(game, RACE.actions[0], seen=0).number == 1


def test_a_file_that_cannot_be_used_is_named_and_left_alone(url, tmp_path):
    missing = message(StoreError, Store, f"sqlite:///{tmp_path}/no/games.db")
    assert "no/games.db failed, and nothing was changed: unable to open" in missing
    (tmp_path / "games.db").write_text("my diary\n" * 100)
    assert "file is not a database" in message(StoreError, Store, url)
    assert (tmp_path / "games.db").read_text() == "my diary\n" * 100


def test_a_file_that_is_open_for_reading_only_can_be_read(url, tmp_path):
    with Store(url) as store:
        game = store.add(RACE)
    with Store(f"sqlite:///file:{tmp_path}/games.db?mode=ro&uri=true") as store:
        assert store.load(game).log == RACE
        assert "readonly" in message(StoreError, store.delete, game)


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ("games.db", pr.SetupError, "such as sqlite:///games.db"),
        (Path("games.db"), TypeError, "such as sqlite:///games.db"),
        ("mysql://", pr.SetupError, "must be sqlite or postgresql, not 'mysql'"),
        ("sqlite://games.db", pr.SetupError, "three slashes"),
        ("sqlite:///games\0.db", pr.SetupError, "NUL"),
        ("sqlite:///games.db?timeout=soon", pr.SetupError, "an option after the ?"),
        ("sqlite:///games.db?timeout=1&timeout=2", pr.SetupError, "an option after the ?"),
        ("sqlite+oink://", pr.SetupError, "no driver called 'sqlite+oink'"),
        ("sqlite+aiosqlite://", pr.SetupError, "a driver for asyncio"),
    ],
)
def test_what_is_no_usable_url_is_refused(given, error, words):
    assert words in message(error, Store, given)


def test_a_missing_driver_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    refusal = message(ModuleNotFoundError, Store, f"postgresql+psycopg:///games?host={tmp_path}")
    assert 'pip install "psycopg[binary]"' in refusal


def test_a_missing_extra_is_named():
    code = "import sys; sys.modules['sqlalchemy'] = None; import piggyrules.sql"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "a store needs sqlalchemy, from the extra 'sql'" in done.stderr
