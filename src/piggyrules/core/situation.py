"""The option ``situation`` (W16, P18), as far as it is the same in every game.

A situation is a secret, so no ``repr`` shows it, and no error quotes a card or a tile of it.
"""

from collections.abc import Callable, Iterable, Mapping, Set
from types import NoneType
from typing import Any, get_args, get_origin, get_type_hints

import attrs

from piggyrules.core.errors import InvariantViolation, SetupError, listing, show
from piggyrules.core.game import GameState
from piggyrules.core.speed import shared
from piggyrules.core.values import FrozenMap, is_null, several, text, whole

_MOST_VALUES = 10_000  # About twice what the largest variant can have.
_LARGEST_NUMBER = 2**53  # JSON holds it exactly in every language.

_types = shared(get_type_hints)


class Secret(FrozenMap[str, Any]):
    """A mapping that keeps its content out of a ``repr``."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "{...}"


class SituationReader:
    """One situation on its way from a user's data to frozen values.

    :param rule: The rule that errors cite.
    :param usual: For a type or a key, the function that gives a value its usual form.
    """

    def __init__(self, rule: str, usual: Mapping[Any, Callable[[Any], Any]]) -> None:
        self._rule, self._usual, self._values = rule, usual, 0

    def option(self, keys: type, given: object) -> dict[str, Secret]:
        """The option, or nothing if it is empty. ``keys`` is the game's ``TypedDict``."""
        types, found = _types(keys), {}
        if not isinstance(given, Mapping):
            raise self._wrong("situation", f"expected a mapping of {listing(types, 'and')}")
        for key in given:
            if key not in types:
                raise self._wrong("situation", f"{show(key)} is not {listing(types)}")
        for key, kind in types.items():
            if not is_null(given.get(key)):
                value = self._value(kind, given[key], f"situation, {key}")
                found[key] = self._usual[key](value) if key in self._usual else value
        return {"situation": Secret(found)} if found else {}

    def _value(self, kind: Any, given: Any, place: str) -> Any:
        self._values += 1
        if self._values > _MOST_VALUES:
            raise self._wrong(place, "there is far more here than any game has")
        if NoneType in get_args(kind):
            return None if is_null(given) else self._value(get_args(kind)[0], given, place)
        if get_origin(kind) is tuple:
            value = self._list(get_args(kind)[0], given, place)
        else:
            value = (self._record if attrs.has(kind) else self._scalar)(kind, given, place)
        return self._usual[kind](value) if kind in self._usual else value

    def _list(self, kind: Any, given: Any, place: str) -> Any:
        try:
            entries = enumerate(several(given, _MOST_VALUES), 1)
        except TypeError:  # Its message would quote the value.
            raise self._wrong(place, "expected a list") from None
        if isinstance(given, Set):
            raise self._wrong(place, "expected a list")
        return tuple(self._value(kind, item, f"{place}, entry {n}") for n, item in entries)

    def _record(self, cls: Any, given: Any, place: str) -> Any:
        types = _types(cls)
        data = attrs.asdict(given) if isinstance(given, cls) else given
        if not isinstance(data, Mapping) or data.keys() != types.keys():
            raise self._wrong(place, f"expected a {cls.__name__}, or its {listing(types, 'and')}")
        return cls(**{key: self._value(types[key], data[key], f"{place}, {key}") for key in types})

    def _scalar(self, kind: Any, given: Any, place: str) -> Any:
        try:
            value = whole(given) if kind is int else text(given)
        except TypeError:
            wanted = "a whole number" if kind is int else "text"
            raise self._wrong(place, f"expected {wanted}") from None
        if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
            raise self._wrong(place, "the number is far too large")
        return value

    def _wrong(self, place: str, cause: str) -> SetupError:
        return SetupError(f"{place}: {cause} ({self._rule})")


def check_start(
    state: GameState,
    check_invariants: Callable[[Any], None],
    about: Mapping[str, tuple[str, str]],
    rule: str,
) -> None:
    """Refuse a first state that is over, or that breaks an invariant.

    :param about: For each invariant, the keys that can break it and the rule behind it. The
        messages of the others name their key themselves.
    """
    if state.phase == "over":
        raise SetupError(f"situation, phase: a game cannot begin when it is over ({rule})")
    try:
        check_invariants(state)
    except InvariantViolation as broken:
        if broken.invariant not in about:
            raise SetupError(f"situation: {broken} ({rule})") from None
        keys, behind = about[broken.invariant]
        given = [key for key in keys.split() if key in state.setup.options["situation"]]
        raise SetupError(f"situation, {listing(given)}: {broken} ({behind}, {rule})") from None


def veiled(state: Any, hidden: Iterable[str]) -> str:
    """The ``repr`` of a state, without the values of some fields."""
    shown = {f.name: repr(getattr(state, f.name)) for f in attrs.fields(type(state)) if f.repr}
    shown |= dict.fromkeys(hidden, "(...)")
    return f"State({', '.join(f'{name}={value}' for name, value in shown.items())})"
