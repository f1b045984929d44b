"""The range of a variant's key, stated once, on its field.

The check, the JSON Schema and the manual all read it from there.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import attrs

from piggyrules.core.errors import between, invalid_variant, show
from piggyrules.core.speed import shared


class Key(NamedTuple):
    """A bound that follows another key: that key's value, minus ``less``."""

    name: str
    less: int = 0

    def __str__(self) -> str:
        return f"`{self.name}{f' - {self.less}' if self.less else ''}`"


class Span(NamedTuple):
    """The whole numbers from ``low`` to ``high``, both included."""

    low: int
    high: int | Key | None = None

    def __str__(self) -> str:
        if isinstance(self.high, int):
            return between(self.low, self.high)
        return f"at least {self.low}" if self.high is None else f"{self.low} to {self.high}"


class Limits(NamedTuple):
    """What a field may hold. ``None`` is always within them."""

    value: Span | None = None
    """The range of a number, or of each number in a list or a mapping."""
    length: Span | None = None
    """How many ``things`` a list has, as ``measure`` counts them."""
    things: str = ""
    measure: Callable[[Any], int] = len
    different: bool = False
    text: Span | None = None
    """The bytes in UTF-8 of a name, or of each name in a list. Names must be printable."""
    keys: Span | None = None
    """The range of a mapping's keys, which count ``things``."""
    or_null: bool = False
    """Whether an error should suggest null, for a number that can be unlimited."""

    def __str__(self) -> str:
        if self.keys:
            return f"{self.keys} {self.things}"
        each = f"printable and of {self.text} bytes in UTF-8" if self.text else self.value
        if self.length is None:
            return str(each)
        things = f"different {self.things}" if self.different else self.things
        return f"{self.length} {things}" + (f", each {each}" if each else "")


def limits(**fields: Any) -> Mapping[type, Limits]:
    """The metadata that gives an attrs field its :class:`Limits`."""
    return {Limits: Limits(**fields)}


def within(low: int, high: int) -> Mapping[type, Limits]:
    """The metadata of a field that holds one number."""
    return limits(value=Span(low, high))


@shared
def limits_of(cls: type) -> dict[str, Limits]:
    return {f.name: f.metadata[Limits] for f in attrs.fields(cls) if Limits in f.metadata}


def check_limits(owner: Any) -> None:
    """Refuse a variant, or an entry of one, that has a key out of range."""
    for key, allowed in limits_of(type(owner)).items():
        if (value := getattr(owner, key)) is None:
            continue
        is_one = isinstance(value, (int, str))
        items = [value] if is_one else value.values() if allowed.keys else value
        if allowed.length:
            wrong = f"must list {{0}} {allowed.things}, not {{1}}"
            _check(allowed.length, [allowed.measure(value)], owner, key, wrong)
        if allowed.value and is_one:
            wrong = "must be null or {0}, not {1}" if allowed.or_null else "must be {0}, not {1}"
            _check(allowed.value, items, owner, key, wrong)
        elif allowed.value:
            _check(allowed.value, items, owner, key, "has {1}, but may have only {0}")
        if allowed.keys:
            _check(
                allowed.keys, value, owner, key, f"must be for {{0}} {allowed.things}, not {{1}}"
            )
        if allowed.text:
            _check_names(allowed.text, items, key)
        if allowed.different and len(set(value)) < len(value):
            [(twice, _)] = Counter(value).most_common(1)
            raise invalid_variant(f"{key} has {show(twice)} twice", key)


def _check(span: Span, numbers: Iterable[int], owner: object, key: str, wrong: str) -> None:
    low, bound = span
    high = getattr(owner, bound.name) - bound.less if isinstance(bound, Key) else bound
    for number in numbers:
        if number < low or (high is not None and number > high):
            message = f"{key} {wrong.format(Span(low, high), show(number))}"
            if isinstance(bound, Key) and number >= low:
                since = f"since {bound.name} is {getattr(owner, bound.name):,}"
                raise invalid_variant(f"{message}, {since}", key, bound.name)
            raise invalid_variant(message, key)


def _check_names(size: Span, names: Iterable[str], key: str) -> None:
    assert isinstance(size.high, int)
    for name in names:
        if not (name.isprintable() and size.low <= len(name.encode()) <= size.high):
            message = f"{key} has {show(name)}, but a name must be {Limits(text=size)}"
            raise invalid_variant(message, key)
