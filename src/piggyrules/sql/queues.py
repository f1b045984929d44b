"""How the calls of one process take turns, with each other and with ``fork``.

A child must inherit no open connection. With SQLite it would believe that it holds its parent's
locks, and would write to files that have been deleted. So a fork waits for the calls that are under
way, holds back new ones, and closes the idle connections.
"""

import os
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from threading import Lock, RLock, get_ident
from time import monotonic, sleep
from weakref import WeakSet, WeakValueDictionary

import sqlalchemy as sa

from piggyrules.sql.calls import OutOfTime

closed_before_forks: WeakSet[sa.Engine] = WeakSet()

_door = Lock()
_busy_until: dict[int, float] = {}  # For each thread in a call: until when a fork waits for it.
_queues: WeakValueDictionary[Hashable, RLock] = WeakValueDictionary()


@contextmanager
def holding_up_forks(seconds: float) -> Iterator[None]:
    try:
        with _door:
            _busy_until[get_ident()] = monotonic() + seconds
        yield
    finally:
        _busy_until.pop(get_ident(), None)


@contextmanager
def queueing(queue: Hashable, seconds: float) -> Iterator[None]:
    """Wait for the other calls in a queue. A call that waits here takes no connection away."""
    with _door:
        lock = _queues.setdefault(queue, RLock())
    if not lock.acquire(timeout=seconds):
        with _door:  # The first call may be stuck on a dead connection, so later ones queue anew.
            _queues.pop(queue, None)
        raise OutOfTime("it stayed locked for too long")
    try:
        yield
    finally:
        lock.release()


def _before_fork() -> None:
    _door.acquire()
    _busy_until.pop(get_ident(), None)
    while max(_busy_until.copy().values(), default=0) > monotonic():
        sleep(0.001)
    for engine in list(closed_before_forks):
        engine.dispose()


def _in_the_child() -> None:
    _busy_until.clear()
    _queues.clear()
    _door.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_door.release, after_in_child=_in_the_child
    )
