"""Transactions and failures on any database. This knows nothing of the games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from threading import get_ident, main_thread
from time import sleep
from typing import Any, TypeVar

import sqlalchemy as sa

from piggyrules.core.errors import PiggyError, printable
from piggyrules.sql import queues
from piggyrules.sql.calls import FOREVER, Call, OutOfTime

T = TypeVar("T")

PATIENCE = 10.0
"""Seconds to wait for a lock or a server, unless the user has chosen otherwise."""

_DOUBT = "the change may or may not have been saved"


class StoreError(PiggyError, OSError):
    """The database is down, locked or full, or has failed in another way.

    The message says that nothing was changed, or else that this is unknown. The error is also an
    :exc:`OSError`, and its ``__cause__`` is the driver's error, if there was one.
    """

    __module__ = "piggyrules.sql"


class Database(ABC):
    """An engine, which is closed with this if it was made here."""

    _patience = PATIENCE
    """How long a call waits for locks."""
    _limit = FOREVER
    """How long a caller waits for a call."""
    _fork_patience = FOREVER
    """How long a fork waits for a call."""
    _stays_in_thread = False
    """Whether a connection works only in the thread that made it."""

    def __init__(self, engine: sa.Engine, *, is_ours: bool) -> None:
        self._engine, self._is_ours, self._is_closed = engine, is_ours, False
        self._driver = engine.dialect.loaded_dbapi
        self.name = engine.url.set(query={}).render_as_string()  # A query can hold a password.

    @abstractmethod
    def examine(self) -> None:
        """Find out how the database is set up. This comes before all other calls."""

    @abstractmethod
    def set_up(self, work: Callable[[Call], T]) -> T:
        """Run a transaction that makes tables. Only one process at a time gets to."""

    def read(self, work: Callable[[Call], T]) -> T:
        """Another process may commit between any two of the statements in ``work``."""
        return self._call(work, None, writes=False)

    def write(self, work: Callable[[Call], T], game: str | None = None) -> T:
        """Commit all that ``work`` does, or none of it. It may be tried more than once."""
        return self._call(work, self._queue_for(game), writes=True)

    def close(self) -> None:
        self._is_closed = True
        Call(0, FOREVER).in_own_thread(self._tidy_up)

    def _tidy_up(self) -> None:
        """A call may end after ``close``, and must then close its connection too."""
        if self._is_closed and self._is_ours:
            with queues.holding_up_forks(self._fork_patience):
                self._engine.pool.dispose()

    @abstractmethod
    def _queue_for(self, game: str | None) -> Hashable:
        """Writers that would wait for the same lock have the same queue, if any."""

    @abstractmethod
    def _session(self, call: Call, raw: Any, *, writes: bool) -> AbstractContextManager[None]:
        """Get the driver's connection ready for a call, and leave it as it was afterwards."""

    def _is_busy(self, error: Any) -> bool:
        """Whether the driver's error means "not yet"."""
        return False

    def _is_doubtful(self, error: Any) -> bool:
        """Whether a commit may have worked in spite of the driver's error."""
        return False

    def _call(self, work: Callable[[Call], T], queue: Hashable, *, writes: bool) -> T:
        if self._is_closed:
            raise PiggyError("the store is closed")
        call = Call(self._patience, self._limit)
        run = partial(self._insist, call, work, queue, writes)
        needs_thread = get_ident() == main_thread().ident or self._limit < FOREVER
        try:
            return call.in_own_thread(run) if needs_thread and not self._stays_in_thread else run()
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, self._driver.Error, OutOfTime) as error:
            # SQLAlchemy's message, and the driver's later lines, quote the data with its secrets.
            cause = getattr(error, "orig", error)
            outcome = _DOUBT if call.may_be_saved else "nothing was changed"
            reason = str(cause).partition("\n")[0]
            message = f"the database {self.name} failed, and {outcome}: {reason}"
            raise StoreError(printable(message)) from cause
        except BaseException as interrupt:
            if call.may_be_saved:
                interrupt.add_note(f"The store was committing, so {_DOUBT}.")
            raise

    def _insist(self, call: Call, work: Callable[[Call], T], queue: Hashable, writes: bool) -> T:
        pool = self._engine.pool
        waiting: AbstractContextManager[None] = nullcontext()
        if isinstance(pool, sa.StaticPool):  # It hands one connection to all threads.
            waiting = queues.queueing(pool, FOREVER)
        elif queue:
            waiting = queues.queueing((pool, queue), call.patience)
        with waiting:
            while True:
                try:
                    with queues.holding_up_forks(self._fork_patience):
                        return self._attempt(call, work, writes)
                except (sa.exc.DBAPIError, self._driver.Error) as error:
                    is_busy = self._is_busy(getattr(error, "orig", error))
                    if call.may_be_saved or not (is_busy and call.patience):
                        raise
                finally:
                    self._tidy_up()
                sleep(0.002)

    def _attempt(self, call: Call, work: Callable[[Call], T], writes: bool) -> T:
        with self._engine.connect() as call.connection:
            raw: Any = call.connection.connection.driver_connection
            with self._session(call, raw, writes=writes):
                try:
                    result = work(call)
                    if writes:
                        self._commit(call)
                    return result
                except BaseException:
                    if writes and not call.connection.invalidated:
                        raw.rollback()  # SQLAlchemy may skip it, and does after a failed commit.
                    raise

    def _commit(self, call: Call) -> None:
        try:
            call.commit()
        except sa.exc.DBAPIError as error:
            call.may_be_saved = error.connection_invalidated or self._is_doubtful(error.orig)
            raise
