"""Digests of plain data, as ``Driver/Plain.lean`` computes them, and a quick way to add them up."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from operator import getitem
from typing import Any

from .findings import Plain

MASK = 2**64 - 1


def digest(data: Any) -> int:
    if data is None:
        return _mix(1, 0)
    if isinstance(data, int):
        return _mix(2 if isinstance(data, bool) else 3, data)
    if isinstance(data, str):
        return _text_digest(data)
    if isinstance(data, list):
        return reduce(_mix, map(digest, data), 5)
    return _mix(6, sum(_field_digest(0, key, value) for key, value in data.items()))


def _field_digest(salt: int, key: str, value: Any) -> int:
    return _mix(salt + _text_digest(key), digest(value))


def _mix(digest: int, number: int) -> int:
    z = digest * 0x9E3779B97F4A7C15 + number & MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


@cache
def _text_digest(text: str) -> int:
    return _mix(4, reduce(lambda total, char: total * 0x100000001B3 + ord(char), text, 1))


class Facts:
    """Adds up a digest for each field of a value, such as a view.

    Making plain data takes ten times as long as making the view. But a field has few different
    values in a million states, so the digest of each is worked out once, and then looked up.
    """

    def __init__(self, owner: Any, keys: Sequence[str], to_plain: Callable[[Any], Plain]) -> None:
        self._salt, self._keys, self._to_plain = digest(owner), keys, to_plain
        self._known: list[dict[Any, int]] = [{} for _ in keys]
        self._last: tuple[tuple, int] = (), 0

    def total(self, whole: Any, values: tuple) -> int:
        """``values`` are the fields of ``whole``, in the order of the keys."""
        if values == self._last[0]:  # Neighbors in a walk often differ only in a secret.
            return self._last[1]
        try:
            self._last = values, sum(map(getitem, self._known, values))
            return self._last[1]
        except KeyError:
            data = self._to_plain(whole)
        for key, known, value in zip(self._keys, self._known, values, strict=True):
            if value not in known:
                known[value] = _field_digest(self._salt, key, data[key]) if key in data else 0
        return self.total(whole, values)
