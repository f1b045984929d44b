"""The range of a variant's key, stated once, on its field.

The check, the JSON Schema and the manual all read it from there.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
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

    def under(self, owner: object) -> "Span":
        """The span, with the other key's value filled in."""
        if isinstance(self.high, Key):
            return Span(self.low, getattr(owner, self.high.name) - self.high.less)
        return self

    def holds(self, number: int) -> bool:
        assert not isinstance(self.high, Key)
        return self.low <= number and (self.high is None or number <= self.high)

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


class Breach(NamedTuple):
    """A value outside its limits. The first of the ``keys`` holds it; a second sets the limit."""

    message: str
    keys: tuple[str, ...]


def check_limits(variant: object) -> None:
    """Refuse a variant with a key that is out of range."""
    for breach in breaches(variant):
        raise invalid_variant(breach.message, *breach.keys)


def breaches(owner: Any) -> Iterator[Breach]:
    for key, allowed in limits_of(type(owner)).items():
        if (value := getattr(owner, key)) is None:
            continue
        is_one = not isinstance(value, tuple | Mapping)
        items = [value] if is_one else value.values() if allowed.keys else value
        if span := allowed.length:
            wrong = f"must list {{0}} {allowed.things}, not {{1}}"
            yield from _outside(span, [allowed.measure(value)], owner, key, wrong)
        if span := allowed.value:
            wrong = f"must be {'null or ' if allowed.or_null else ''}{{0}}, not {{1}}"
            wrong = wrong if is_one else "has {1}, but may have only {0}"
            yield from _outside(span, items, owner, key, wrong)
        if span := allowed.keys:
            wrong = f"must be for {{0}} {allowed.things}, not {{1}}"
            yield from _outside(span, value, owner, key, wrong)
        if allowed.text:
            for name in items:
                if not (name.isprintable() and allowed.text.holds(len(name.encode()))):
                    must = f"must be {Limits(text=allowed.text)}"
                    yield Breach(f"{key} has {show(name)}, but a name {must}", (key,))
        if allowed.different and len(set(value)) < len(value):
            [(twice, _)] = Counter(value).most_common(1)
            yield Breach(f"{key} has {show(twice)} twice", (key,))


def _outside(
    span: Span, numbers: Iterable[int], owner: object, key: str, wrong: str
) -> Iterator[Breach]:
    bounds, other = span.under(owner), span.high
    for number in numbers:
        if not bounds.holds(number):
            message = f"{key} {wrong.format(bounds, show(number))}"
            if isinstance(other, Key) and number >= span.low:
                since = f"since {other.name} is {getattr(owner, other.name):,}"
                yield Breach(f"{message}, {since}", (key, other.name))
            else:
                yield Breach(message, (key,))
