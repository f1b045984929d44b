"""Tools for immutable values: converters for what users pass in, and quick copies."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, Self, SupportsIndex, TypeVar, cast

import attrs

from piggyrules.core.errors import show

T = TypeVar("T")
K = TypeVar("K")
F = TypeVar("F", bound=Callable[..., Any])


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

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (self._items,)


def whole(value: SupportsIndex) -> int:
    """Anything with ``__index__``, such as a NumPy integer, but not a truth value."""
    if type(value) is int:
        return value
    # Older NumPy gives its truth values an __index__.
    if type(value).__name__ in ("bool", "bool_") or not hasattr(value, "__index__"):
        raise TypeError(f"expected a whole number, not {show(value)}")
    return int(operator.index(value))


def whole_or_none(value: SupportsIndex | None) -> int | None:
    return None if value is None else whole(value)


def several(values: Iterable[T]) -> tuple[T, ...]:
    """A list's items. Text and mappings can be iterated too, but are never what was meant."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"expected a list, not {show(values)}")
    return tuple(values)


def ascending(values: Iterable[SupportsIndex]) -> tuple[int, ...]:
    return tuple(sorted(map(whole, several(values))))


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


def named(name: str, convert: Callable[[Any], T]) -> Callable[[Any], T]:
    """The converter ``convert``, with ``name`` in front of its type errors."""

    def convert_named(value: Any) -> T:
        try:
            return convert(value)
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None

    return convert_named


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


def shared(build: F) -> F:
    """Let equal calls share one result. The arguments must be small values, never a state."""
    return cast(F, lru_cache(maxsize=4096)(build))


def unfrozen(cls: type) -> Any:
    """A twin of a frozen class, to fill field by field and then freeze: ``new.__class__ = cls``.

    A frozen class stores each field through a call of ``object.__setattr__``, which would be most
    of the cost of a move. No converter runs, so this is for the library's own values only.
    """
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(cls.__name__, (cls,), {"__slots__": (), **plain})


def quick_evolve(cls: Any) -> Any:
    """A function that does what ``attrs.evolve`` does for ``cls``, in a tenth of the time."""
    names = [field.name for field in attrs.fields(cls)]
    lines = [
        f"def evolve(old, {', '.join(f'{name}=...' for name in names)}):",
        "new = Unfrozen()",
        *(f"new.{name} = old.{name} if {name} is ... else {name}" for name in names),
        "new.__class__ = Frozen",
        "return new",
    ]
    scope = {"Unfrozen": unfrozen(cls), "Frozen": cls}
    exec("\n    ".join(lines), scope)
    return scope["evolve"]
