"""Opening a store, and what only SQLite does."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import sqlalchemy as sa

import piggyrules as pr
from piggyrules.sql import Store, StoreError
from tests.playing import message
from tests.sql.test_store import (
    RACE,
    check_that_threads_can_share,
    engine_for,
    opening,
    outcome,
    run,
)


@pytest.fixture
def new_url(tmp_path):
    return f"sqlite:///{tmp_path / 'games.db'}"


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


def test_an_engine_with_a_database_for_each_thread_serves_one_and_tells_the_others_why():
    with engine_for("sqlite://") as engine, Store(engine) as store, ThreadPoolExecutor(1) as pool:
        game = store.add(RACE)
        assert 'the URL "sqlite://"' in pool.submit(message, pr.SetupError, store.ids).result()
        with engine.connect() as connection:
            assert connection.scalar(sa.text("SELECT id FROM piggyrules_games")) == game


@pytest.mark.parametrize("pool", [sa.StaticPool, sa.QueuePool, sa.NullPool])
def test_an_engine_whose_connections_belong_to_their_thread_works_in_that_thread(pool, new_url):
    with engine_for(new_url, poolclass=pool, connect_args={"check_same_thread": True}) as engine:
        store = Store(engine)
        assert store.load(store.add(RACE)).log == RACE


# SQLAlchemy's manual gives these two ways to have real transactions.
OWN_TRANSACTIONS = [{"isolation_level": None}]
if sys.version_info >= (3, 12):
    OWN_TRANSACTIONS += [{"autocommit": False}]


@pytest.mark.parametrize("setting", OWN_TRANSACTIONS, ids=str)
def test_engines_may_begin_their_own_transactions(setting, url):
    def store_for(engine):
        if "isolation_level" in setting:
            sa.event.listen(engine, "begin", lambda opened: opened.exec_driver_sql("BEGIN"))
        return Store(engine)

    with ExitStack() as stack, ThreadPoolExecutor(3) as pool:
        made = (engine_for(url, connect_args=setting | {"timeout": 60}) for _ in range(3))
        check_that_threads_can_share(*pool.map(store_for, map(stack.enter_context, made)))


def test_an_engine_that_never_rolls_back_keeps_no_lock_and_no_half_of_a_move(url):
    with engine_for(url, isolation_level="AUTOCOMMIT") as engine, Store(engine) as store:
        engine.dialect.do_rollback = lambda _: None  # As with skip_autocommit_rollback=True.
        game = store.add(opening(RACE, 0))
        assert outcome(store.play, game, RACE.actions[1]) == "wrong_phase"
        run(url + "?timeout=0", "BEGIN IMMEDIATE")
        store.play(game, RACE.actions[0])
        assert store.load(game) == pr.Match.from_log(opening(RACE, 1))


def test_an_engine_gets_its_connection_back_as_it_was(new_url):
    with engine_for(new_url + "?timeout=7") as engine, Store(engine) as store:
        store.add(RACE)
        with engine.connect() as connection:
            assert connection.exec_driver_sql("PRAGMA busy_timeout").scalar() == 7000


def test_commits_are_synced_all_the_way(new_url):
    def pragmas(call):
        return [call.select(sa.text(f"PRAGMA {name}")) for name in ("synchronous", "fullfsync")]

    with Store(new_url) as store:
        assert store._database.read(pragmas) == [[(3,)], [(1,)]]


def test_a_connection_that_would_never_commit_is_refused(url):
    class Autocommitting(sqlite3.Connection):
        autocommit = True  # Python 3.11 has no such argument yet.

    with engine_for(url, connect_args={"factory": Autocommitting}) as engine:
        assert "autocommit must not be True" in message(pr.SetupError, Store, engine)


@pytest.mark.parametrize(
    ("mode", "versions"),
    [
        ("wal", ["3.44.6", "3.50.7", "3.51.3", "3.52.0"]),
        ("delete", ["3.40.1", "3.44.5", "3.45.7", "3.50.6", "3.51.2"]),
    ],
)
def test_a_new_file_gets_a_write_ahead_log_only_where_that_is_safe(
    mode, versions, tmp_path, monkeypatch
):
    for version in versions:
        numbers = tuple(map(int, version.split(".")))
        monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", numbers)
        Store(url := f"sqlite:///{tmp_path / version}").close()
        assert run(url, "PRAGMA journal_mode") == [(mode,)]


def test_a_file_that_is_in_use_keeps_its_journal(url, monkeypatch):
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 51, 3))
    before = run(url, "PRAGMA journal_mode")
    Store(url).close()
    assert run(url, "PRAGMA journal_mode") == before


def test_a_commit_that_a_reader_holds_up_changes_nothing(new_url, tmp_path):
    with engine_for(new_url + "?timeout=0.02") as engine, Store(engine) as store:
        game = store.add(opening(RACE, 0))
        with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
            reader.executescript("BEGIN; SELECT * FROM piggyrules_games")
            assert "locked" in message(StoreError, store.play, game, RACE.actions[0])
        assert store.play(game, RACE.actions[0], seen=0).number == 1


def test_a_file_that_cannot_be_used_is_named_and_left_alone(new_url, tmp_path):
    missing = message(StoreError, Store, f"sqlite:///{tmp_path}/no/games.db")
    assert "no/games.db failed, and nothing was changed: unable to open" in missing
    (tmp_path / "games.db").write_text("my diary\n" * 100)
    assert "file is not a database" in message(StoreError, Store, new_url)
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
        ("sqlite:///games.db?timeout=nan", pr.SetupError, "an option after the ?"),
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
