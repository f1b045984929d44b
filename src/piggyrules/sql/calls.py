"""One call to a database, and the thread that keeps it safe from Ctrl-C and from a silent server.

Python raises an interrupt in the main thread, between any two lines. Neither SQLAlchemy's pool nor
the drivers can bear that: they keep a lock, lose a connection or raise another error instead. And
no driver has a time limit for a server's answer. So such a call gets a thread of its own, where no
interrupt comes. The caller only waits, and if it stops waiting, the call rolls back by itself.
"""

import _thread
from collections.abc import Callable, Sequence
from contextvars import copy_context
from time import monotonic
from typing import Any, TypeVar

import sqlalchemy as sa

T = TypeVar("T")

FOREVER = 2_000_000.0
"""Three weeks in seconds, which is about the longest wait that every system takes."""

_TO_WIND_UP = 1.0
_SECONDS_PER_ROW = 0.001


class OutOfTime(Exception):
    """A wait has lasted too long."""


class Call:
    """It waits ``patience`` seconds in all for locks. Its caller waits for ``limit`` seconds."""

    connection: sa.Connection

    def __init__(self, patience: float, limit: float) -> None:
        self._locks_until, self._ends_at = monotonic() + patience, monotonic() + limit
        self._is_abandoned = False
        self.may_be_saved = False

    @property
    def patience(self) -> float:
        """How many more seconds it may wait for locks."""
        return 0 if self._is_abandoned else max(0, self._locks_until - monotonic())

    def select(self, statement: sa.Executable, **values: object) -> Sequence[Any]:
        rows = self.connection.execute(statement, values).all()
        self._ends_at += len(rows) * _SECONDS_PER_ROW  # A long game is no silent server.
        return rows

    def change(self, statement: sa.Executable, *rows: dict[str, Any]) -> None:
        self._ends_at += len(rows) * _SECONDS_PER_ROW
        self.connection.execute(statement, rows)

    def commit(self) -> None:
        # Each thread sets its flag before it reads the other's, so one of them always notices.
        self.may_be_saved = True
        if self._is_abandoned:
            raise OutOfTime
        self.connection.commit()

    def in_own_thread(self, work: Callable[[], T]) -> T:
        # These locks and this thread are single steps. threading's own can be interrupted halfway.
        done, results, errors = _thread.allocate_lock(), list[T](), list[BaseException]()
        done.acquire()
        only_once = iter([work])  # The RuntimeError below could also be a signal handler's.

        def run() -> None:
            for job in only_once:
                try:
                    results.append(job())
                except BaseException as error:
                    errors.append(error)
                done.release()

        try:
            try:
                _thread.start_new_thread(copy_context().run, (run,))
            except RuntimeError:  # Python is shutting down, or has no threads here.
                run()
            while not done.acquire(timeout=max(0, self._ends_at - monotonic())):
                if monotonic() >= self._ends_at:
                    raise OutOfTime("the server did not answer in time")
        except BaseException as error:
            self._is_abandoned = True
            if not (results or errors or isinstance(error, OutOfTime)):
                done.acquire(timeout=_TO_WIND_UP)
            raise
        if errors:
            raise errors.pop()
        return results[0]
