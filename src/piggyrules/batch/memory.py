"""Refuse a size that cannot fit, before the system swaps or ends the process."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from piggyrules.core.errors import SetupError, show


@contextmanager
def room_for(what: str, games: int, bytes_each: int) -> Iterator[None]:
    """Guard the making of arrays. Catching the error is not enough, as Linux grants too much."""
    if games * bytes_each > _memory():
        raise _too_large(what, games, bytes_each, f"at most {_memory() // bytes_each:,} games fit")
    try:
        yield
    except MemoryError:
        raise _too_large(what, games, bytes_each, "the system has no more to give") from None


def _too_large(what: str, games: int, bytes_each: int, limit: str) -> SetupError:
    return SetupError(
        f"a size of {show(games)} is too large for this machine's memory: "
        f"{what} about {bytes_each:,} bytes for each game, and {limit}"
    )


@cache
def _memory() -> int:
    """The bytes of the machine, or of its container, as far as the system tells."""
    limits = [sys.maxsize]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    with suppress(ValueError, OSError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_bytes()))
    return min(limit for limit in limits if limit > 0)
