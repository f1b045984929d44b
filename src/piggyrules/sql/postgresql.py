"""What is special about PostgreSQL.

A pooler such as PgBouncer may give each transaction another connection to the server. So nothing
here outlasts its transaction: no setting, no lock and no prepared statement.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any, Self, TypeVar

import sqlalchemy as sa

from piggyrules.core.errors import SetupError
from piggyrules.sql import queues
from piggyrules.sql.calls import FOREVER, Call
from piggyrules.sql.database import PATIENCE, Database

T = TypeVar("T")

_GET_LOCK_TIMEOUT = sa.text("SELECT setting FROM pg_settings WHERE name = 'lock_timeout'")
_SET_LOCK_TIMEOUT = sa.text("SELECT set_config('lock_timeout', :milliseconds, true)")
_LOCK_FOR_SETTING_UP = sa.text("SELECT pg_advisory_xact_lock(hashtext('piggyrules'))")

_TO_HEAR_WHY = 1  # Seconds more for the server or the driver to report a time-out of its own.


class PostgreSQL(Database):
    _fork_patience = 1.0  # The server may never answer, and a child does not touch that connection.
    _timeout: float | None = None

    @classmethod
    def at(cls, url: sa.URL, timeout: float | None) -> Self:
        patience = PATIENCE if timeout is None else timeout
        if url.get_driver_name().startswith("psycopg"):
            # Without an encoding, psycopg gives bytes for the text of an SQL_ASCII database.
            defaults = {"connect_timeout": str(max(2, ceil(patience))), "client_encoding": "utf8"}
            url = url.set(query={**defaults, **url.query})
        arguments = {"prepare_threshold": None} if url.get_driver_name() == "psycopg" else {}
        try:
            engine = sa.create_engine(url, pool_pre_ping=True, connect_args=arguments)
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(
                f'PostgreSQL needs a driver, and {error.name} is missing: run pip install "psycopg'
                '[binary]", and begin the URL with postgresql+psycopg://',
                name=error.name,
            ) from None
        self = cls(engine, is_ours=True)
        self._timeout = timeout
        self._limit = max(patience, float(str(url.query.get("connect_timeout", 0)))) + _TO_HEAR_WHY
        return self

    def examine(self) -> None:
        def examine(call: Call) -> float:
            if isinstance(self._engine.pool, sa.QueuePool):
                queues.closed_before_forks.add(self._engine)
            return int(call.select(_GET_LOCK_TIMEOUT)[0][0]) / 1000

        try:
            usual = self.read(examine) or (PATIENCE if self._is_ours else FOREVER)
        except TypeError as error:
            raise SetupError(
                f"the driver cannot read what the database {self.name} says; if its encoding is "
                "SQL_ASCII, add client_encoding=utf8 after the ? in the engine's URL"
            ) from error
        self._patience = usual if self._timeout is None else self._timeout
        self._limit = max(self._limit, self._patience + _TO_HEAR_WHY)

    def set_up(self, work: Callable[[Call], T]) -> T:
        def alone(call: Call) -> T:
            call.select(_LOCK_FOR_SETTING_UP)
            return work(call)

        return self.write(alone)

    def _queue_for(self, game: str | None) -> Hashable:
        return game

    @contextmanager
    def _session(self, call: Call, raw: Any, *, writes: bool) -> Iterator[None]:
        # Writers queue for a game's row. Autocommit would not hold that lock, and a stricter level
        # would fail all but the first of them. Set on an engine, this would lose to its parent's.
        call.connection.execution_options(isolation_level="READ COMMITTED")
        threshold = getattr(raw, "prepare_threshold", None)  # psycopg prepares what it sees often.
        try:
            if threshold is not None:
                raw.prepare_threshold = None
            if writes and self._patience < FOREVER:
                call.select(_SET_LOCK_TIMEOUT, milliseconds=str(ceil(call.patience * 1000) or 1))
            yield
        finally:
            if threshold is not None:
                raw.prepare_threshold = threshold
