"""Connections, transactions and failures. It knows the two databases, and nothing of the games."""

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import RLock
from typing import Any
from weakref import WeakKeyDictionary, WeakSet

import sqlalchemy as sa

from piggyrules.core.errors import PiggyError, SetupError, printable, show

_PATIENCE = 10  # Seconds to wait for a lock or a server, unless the user has chosen otherwise.
_SQLITE_BUSY = 5
_EXAMPLES = "sqlite:///games.db or postgresql+psycopg://user@host/games"
_BAD_OPTION = "an option after the ? in the database's URL is repeated, or has the wrong form"


class StoreError(PiggyError, OSError):
    """The database is down, locked or full, or has failed in another way.

    It is also an :exc:`OSError`, and its ``__cause__`` is the error of the database's driver.
    """

    __module__ = "piggyrules.sql"


class Database:
    """An engine, which is closed with this if it was made here."""

    def __init__(self, url_or_engine: str | sa.URL | sa.Engine) -> None:
        self._is_ours = not isinstance(url_or_engine, sa.Engine)
        self._is_closed = False
        if isinstance(url_or_engine, sa.Engine):
            self._is_sqlite, engine = _is_sqlite(url_or_engine.url), url_or_engine
        else:
            url = _url(url_or_engine)
            self._is_sqlite = _is_sqlite(url)
            try:
                engine = _sqlite_engine(url) if self._is_sqlite else _postgresql_engine(url)
            except (sa.exc.ArgumentError, ValueError, TypeError):
                raise SetupError(_BAD_OPTION) from None  # The cause may quote a password.
        # Writers queue for a game's row. Autocommit would not hold that lock, and a stricter level
        # would fail all but the first of them.
        level = {} if self._is_sqlite else {"isolation_level": "READ COMMITTED"}
        self._engine = engine.execution_options(**level) if level else engine
        self._turn = _turn_at(engine.pool)
        self.name = engine.url.set(query={}).render_as_string()  # A query can hold a password.

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """A connection. Another process may commit between any two of its statements."""
        if self._is_closed:
            raise PiggyError("the store is closed")
        try:
            with self._turn, self._engine.connect() as connection:
                yield connection
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, self._driver.Error) as error:
            raise self._failure(error, "nothing was changed") from getattr(error, "orig", error)

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction, which is committed unless the block raises an error."""
        with self.reading() as connection:
            connection.begin()
            if self._is_sqlite:
                self._lock_sqlite(connection.connection.driver_connection)
            yield connection
            try:
                connection.commit()
            except sa.exc.DBAPIError as error:
                if error.connection_invalidated:
                    doubt = "the change may or may not have been saved"
                    raise self._failure(error, doubt) from error.orig
                connection.connection.rollback()  # SQLite keeps its lock after a failed commit.
                raise

    @contextmanager
    def setting_up(self) -> Iterator[sa.Connection]:
        """A transaction in which to make tables. Only one process at a time gets it."""
        if self._is_sqlite and self._is_ours:
            with self.reading() as connection:
                if not sa.inspect(connection).get_table_names():
                    # With a write-ahead log, readers and the writer do not wait for each other.
                    self._insist(connection.connection.driver_connection, "PRAGMA journal_mode=WAL")
        with self.writing() as connection:
            if not self._is_sqlite:
                connection.execute(sa.text("SELECT pg_advisory_xact_lock(hashtext('piggyrules'))"))
            yield connection

    def close(self) -> None:
        self._is_closed = True
        if self._is_ours:
            self._engine.dispose()

    @property
    def _driver(self) -> Any:
        return self._engine.dialect.loaded_dbapi

    def _lock_sqlite(self, raw: Any) -> None:
        if getattr(raw, "autocommit", None) is True:
            raise SetupError("a store needs transactions, so sqlite3's autocommit must not be True")
        if not raw.in_transaction:
            self._insist(raw, "BEGIN IMMEDIATE")

    def _insist(self, raw: Any, statement: str) -> None:
        """Run a statement that needs SQLite's lock, and wait for as long as SQLite would.

        SQLite has no queue, and by itself soon tries only ten times a second. Busy neighbors could
        then keep a process out for all of its time, so this tries far more often.
        """
        [patience] = raw.execute("PRAGMA busy_timeout").fetchone()
        deadline = time.monotonic() + patience / 1000
        raw.execute("PRAGMA busy_timeout = 0")
        try:
            while True:
                try:
                    raw.execute(statement).fetchall()
                    return
                except self._driver.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF != _SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                time.sleep(0.002)
        finally:
            raw.execute(f"PRAGMA busy_timeout = {patience}")

    def _failure(self, error: Exception, outcome: str) -> StoreError:
        # SQLAlchemy's message, and the driver's later lines, quote the data with its secrets.
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        return StoreError(printable(f"the database {self.name} failed, and {outcome}: {cause}"))


def _turn_at(pool: sa.Pool) -> AbstractContextManager[object]:
    """A ``StaticPool`` hands one connection to all threads, whose transactions would mix."""
    return _turns.setdefault(pool, RLock()) if isinstance(pool, sa.StaticPool) else nullcontext()


def _url(given: object) -> sa.URL:
    if not isinstance(given, str | sa.URL):
        raise TypeError(f"expected an Engine, or a URL such as {_EXAMPLES}, not {show(given)}")
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):  # The text may hold a password, so it is not shown.
        raise SetupError(f"expected a database's URL, such as {_EXAMPLES}") from None
    if url.get_backend_name() == "sqlite" and any([url.host, url.port, url.username, url.password]):
        raise SetupError("an SQLite URL has three slashes and then the file: sqlite:///games.db")
    if "\0" in (url.database or ""):
        raise SetupError("a database's name cannot have the character NUL")
    return url


def _is_sqlite(url: sa.URL) -> bool:
    if (kind := url.get_backend_name()) not in ("sqlite", "postgresql"):
        raise SetupError(f"the database must be sqlite or postgresql, not {show(kind)}")
    try:
        is_async = url.get_dialect().is_async
    except sa.exc.NoSuchModuleError:
        raise SetupError(f"SQLAlchemy has no driver called {show(url.drivername)}") from None
    if is_async:
        raise SetupError(f"a store cannot use {url.drivername}, which is a driver for asyncio")
    return kind == "sqlite"


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    if url.database in (None, "", ":memory:", "file::memory:") or url.query.get("mode") == "memory":
        # Such a database lives in its one connection, so threads must take turns with that.
        only_one = {"poolclass": sa.QueuePool, "pool_size": 1, "max_overflow": 0}
        return sa.create_engine(url, connect_args={"check_same_thread": False}, **only_one)
    return _safe_to_fork(sa.create_engine(_with_default(url, "timeout")))


def _postgresql_engine(url: sa.URL) -> sa.Engine:
    if url.get_driver_name().startswith("psycopg"):
        url = _with_default(url, "connect_timeout")
    try:
        engine = sa.create_engine(url, pool_pre_ping=True)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'PostgreSQL needs a driver, and {error.name} is missing: run pip install "psycopg'
            '[binary]", and begin the URL with postgresql+psycopg://',
            name=error.name,
        ) from None

    @sa.event.listens_for(engine, "connect")
    def limit_the_wait_for_locks(raw: Any, _: object) -> None:
        raw.cursor().execute(
            f"SELECT set_config('lock_timeout', '{_PATIENCE}s', false) "
            "WHERE current_setting('lock_timeout') = '0'"
        )
        raw.commit()

    return _safe_to_fork(engine)


def _with_default(url: sa.URL, timeout: str) -> sa.URL:
    return url if timeout in url.query else url.update_query_dict({timeout: str(_PATIENCE)})


def _safe_to_fork(engine: sa.Engine) -> sa.Engine:
    _engines.add(engine)
    return engine


def _drop_connections(*, close: bool) -> None:
    """A forked worker must not share a connection with its parent."""
    for engine in _engines:
        engine.dispose(close=close)


_turns: WeakKeyDictionary[sa.Pool, RLock] = WeakKeyDictionary()
_engines: WeakSet[sa.Engine] = WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _drop_connections(close=True),
        after_in_child=lambda: _drop_connections(close=False),
    )
