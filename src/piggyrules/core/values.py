"""Tools for immutable values: their base class, and converters for what users pass in."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from types import GeneratorType
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeVar

from piggyrules.core.errors import SetupError, show

if TYPE_CHECKING:
    from typing_extensions import TypeIs

T = TypeVar("T")
K = TypeVar("K")

ALWAYS_WRITTEN = {"always_written": True}
"""The metadata of a field that plain data must have even at its default."""

NO_SELECTORS = dict.fromkeys(range(0xFE00, 0xFE10))
"""For ``str.translate``. It drops the invisible selector that some keyboards add to an emoji."""


class Value:
    """Deeply immutable, so it is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class FrozenMap(Value, Mapping[K, T]):
    """A hashable mapping, equal to a dict with the same items."""

    __slots__ = ("_items",)

    def __init__(self, items: Mapping[K, T]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> T:
        return self._items[key]

    def get(self, key: K, default: Any = None) -> Any:
        return self._items.get(key, default)  # Mapping's own goes through a KeyError, slowly.

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._items,)


def whole(value: SupportsIndex) -> int:
    """Anything with ``__index__``, such as a NumPy integer, but not a truth value."""
    if type(value) is int:
        return value
    # Older NumPy gives its truth values an __index__.
    if type(value).__name__ in ("bool", "bool_") or not hasattr(value, "__index__"):
        raise TypeError(f"expected a whole number, not {show(value)}")
    return int(operator.index(value))


def is_null(value: object) -> "TypeIs[None]":
    """Whether it is ``None``, or JavaScript's ``null``, which in Pyodide has a type of its own."""
    return value is None or type(value).__name__ == "JsNull"


def whole_or_none(value: SupportsIndex | None) -> int | None:
    return None if is_null(value) else whole(value)


def several(values: Iterable[T], most: int | None = None) -> tuple[T, ...]:
    """A list's items. Text and mappings can be iterated too, but are never what was meant.

    Of what may be endless, it takes no more than ``most``.
    """
    if type(values) is tuple:  # The checks below are slow.
        return values
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"expected a list, not {show(values)}")
    if isinstance(values, GeneratorType) and values.gi_frame is None:
        raise TypeError("expected a list, not a generator that is used up")
    return tuple(values if most is None else islice(values, most))


def sequence(values: Iterable[T]) -> tuple[T, ...]:
    """A list's items, where their order matters. A set would lose the order that was typed."""
    if isinstance(values, set | frozenset) and len(values) > 1:
        raise TypeError("expected a list, not a set, which has no order")
    return several(values)


def numbers(values: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return tuple(map(whole, sequence(values)))


def ascending(values: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return tuple(sorted(map(whole, several(values))))


def trimmed(values: tuple[int, ...]) -> tuple[int, ...]:
    """Without the zeros at the end."""
    return trimmed(values[:-1]) if values[-1:] == (0,) else values


def padded(values: tuple[int, ...], length: int) -> tuple[int, ...]:
    """Cut to that length, or filled up with zeros."""
    return (values + (0,) * length)[:length]


def truth(value: bool) -> bool:
    if not isinstance(value, bool):
        raise TypeError(f"expected True or False, not {show(value)}")
    return value


def text(value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"expected text, not {show(value)}")
    return str.__str__(value)  # A plain str, whatever subclass came in.


def is_unicode(value: str) -> bool:
    """Whether UTF-8 can hold the text, as it cannot hold half a surrogate pair."""
    return value.isascii() or not any("\ud800" <= c <= "\udfff" for c in value)


def record(cls: type[T], value: object) -> T:
    """A value of that class, which users may also give as a mapping of its fields."""
    if isinstance(value, Mapping):
        return cls(**value)
    if not isinstance(value, cls):
        raise TypeError(f"expected a {cls.__name__} or a mapping, not {show(value)}")
    return value


def named(name: str, convert: Callable[[Any], T]) -> Callable[[Any], T]:
    """The converter ``convert``, with ``name`` in front of its type errors."""

    def convert_named(value: Any) -> T:
        try:
            return convert(value)
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None

    return convert_named


def at_least_one(name: str, given: SupportsIndex) -> int:
    """The argument of that name, which counts something."""
    number = named(name, whole)(given)
    if number < 1:
        raise SetupError(f"{name} must be at least 1, not {show(number)}")
    return number


def name_type_errors(cls: type, fields: list[Any]) -> list[Any]:
    """A field transformer for attrs: a converter's type error names its field."""
    return [
        field.evolve(converter=named(f"{cls.__name__}.{field.name}", field.converter))
        if field.converter and not field.inherited
        else field
        for field in fields
    ]


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """A copy of ``values`` with ``value`` at ``index``."""
    items = [*values]
    items[index] = value
    return tuple(items)
