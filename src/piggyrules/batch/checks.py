"""Checks of what users give to a batch or a vector environment."""

import os
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from piggyrules.core.errors import PiggyError, SetupError, show
from piggyrules.core.values import named, whole


def game_index(i: SupportsIndex, games: int) -> int:
    game = named("i", whole)(i)
    if not -games <= game < games:
        raise IndexError(f"there is no game {show(game)} in a batch of {games:,}")
    return game % games


def one_each(name: str, given: ArrayLike, games: int) -> NDArray[np.integer[Any]]:
    """A whole number for each game, as an array."""
    try:
        numbers = np.asarray(given)
    except ValueError:  # Its entries differ in length.
        numbers = np.asarray(given, object)
    if numbers.shape != (games,):
        shapes = f"the shape ({games},), not {numbers.shape}"
        raise PiggyError(f"{name} must have one entry for each game: {shapes}")
    if numbers.dtype.kind not in "iu":
        raise TypeError(f"{name}: expected whole numbers, not values of type {numbers.dtype}")
    return numbers


class room_for:
    """Refuse arrays that cannot fit. Catching the error is not enough: Linux grants too much."""

    def __init__(self, what: str, games: int, bytes_each: int) -> None:
        self._what, self._games, self._bytes_each = what, games, bytes_each

    def __enter__(self) -> None:
        if self._games * self._bytes_each > _memory():
            raise self._too_large(f"at most {_memory() // self._bytes_each:,} games fit")

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, MemoryError):
            raise self._too_large("the system has no more to give") from None

    def _too_large(self, limit: str) -> SetupError:
        return SetupError(
            f"a size of {show(self._games)} is too large for this machine's memory: "
            f"{self._what} about {self._bytes_each:,} bytes for each game, and {limit}"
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
