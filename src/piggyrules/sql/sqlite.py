"""What is special about SQLite."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from threading import get_ident
from typing import Any, Self, TypeVar

import sqlalchemy as sa

from piggyrules.core.errors import SetupError
from piggyrules.sql import queues
from piggyrules.sql.calls import FOREVER, Call
from piggyrules.sql.database import PATIENCE, Database

T = TypeVar("T")

_BUSY, _IO_ERROR = 5, 10
_PRIVATE = (None, "", ":memory:")  # With these names, each connection has a database of its own.

# SQLite has no queue, and soon tries a lock only ten times a second, so busy neighbors could keep a
# process out for all of its time. It therefore waits only this long, and the call begins again.
_MILLISECONDS_PER_TRY = 25


class SQLite(Database):
    _only_thread: int | None = None

    @classmethod
    def at(cls, url: sa.URL, timeout: float | None) -> Self:
        settings: dict[str, Any] = {}
        arguments = {"timeout": _MILLISECONDS_PER_TRY / 1000, "check_same_thread": False}
        if url.database in (*_PRIVATE, "file::memory:") or url.query.get("mode") == "memory":
            # Such a database lives in its one connection, so threads must take turns with that.
            settings = {"poolclass": sa.QueuePool, "pool_size": 1, "max_overflow": 0}
        engine = sa.create_engine(url, connect_args=arguments, **settings)

        @sa.event.listens_for(engine, "connect")
        def make_commits_last(raw: Any, _: object) -> None:
            # EXTRA also syncs a journal's deletion. On macOS, only fullfsync reaches the disk.
            raw.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")

        self = cls(engine, is_ours=True)
        self._patience = PATIENCE if timeout is None else timeout
        return self

    def examine(self) -> None:
        def examine(call: Call) -> None:
            raw: Any = call.connection.connection.driver_connection
            file = raw.execute("PRAGMA database_list").fetchall()[0][2]
            if file and isinstance(pool, sa.QueuePool):
                queues.closed_before_forks.add(self._engine)
            if isinstance(pool, sa.SingletonThreadPool):
                if not file and self._engine.url.database in _PRIVATE:
                    self._only_thread = get_ident()
            elif self._stays_in_thread:
                self._stays_in_thread = self._refuses_other_threads(raw)

        pool, self._stays_in_thread = self._engine.pool, not self._is_ours
        self.read(examine)

    def set_up(self, work: Callable[[Call], T]) -> T:
        def let_readers_pass_the_writer(call: Call) -> None:
            if not sa.inspect(call.connection).get_table_names():
                call.select(sa.text("PRAGMA journal_mode = WAL"))

        if self._is_ours and _has_a_safe_write_ahead_log(self._driver.sqlite_version_info):
            self.read(let_readers_pass_the_writer)
        return self.write(work)

    def _queue_for(self, game: str | None) -> Hashable:
        return "the file"

    @contextmanager
    def _session(self, call: Call, raw: Any, *, writes: bool) -> Iterator[None]:
        if writes and getattr(raw, "autocommit", None) is True:
            raise SetupError("a store needs transactions, so sqlite3's autocommit must not be True")
        [(usual,)] = raw.execute("PRAGMA busy_timeout")
        if not self._is_ours:
            self._patience = usual / 1000
        try:
            raw.execute(f"PRAGMA busy_timeout = {_MILLISECONDS_PER_TRY}")
            if writes:
                call.connection.begin()
                # If the engine has begun a transaction without the lock, another writer can get
                # in first. SQLite then says that it is busy, and the call begins again.
                if not raw.in_transaction:
                    raw.execute("BEGIN IMMEDIATE")
            yield
        finally:
            if not call.connection.invalidated:
                raw.execute(f"PRAGMA busy_timeout = {usual}")

    def _call(self, work: Callable[[Call], T], queue: Hashable, *, writes: bool) -> T:
        if self._only_thread not in (None, get_ident()):
            raise SetupError(
                "this engine gives each thread a database of its own; to share one in memory, "
                'pass the store the URL "sqlite://" instead'
            )
        return super()._call(work, queue, writes=writes)

    def _is_busy(self, error: Any) -> bool:
        return _code(error) == _BUSY

    def _is_doubtful(self, error: Any) -> bool:
        return _code(error) == _IO_ERROR

    def _refuses_other_threads(self, raw: Any) -> bool:
        try:
            Call(0, FOREVER).in_own_thread(lambda: raw.cursor().close())
        except self._driver.ProgrammingError:
            return True
        return False


def _code(error: Any) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _has_a_safe_write_ahead_log(version: tuple[int, ...]) -> bool:
    """The others have SQLite's "WAL-reset bug", which can lose a commit that races a checkpoint."""
    mended_in = {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}
    return version >= mended_in.get((version[0], version[1]), (3, 51, 3))
