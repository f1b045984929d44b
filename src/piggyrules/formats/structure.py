"""Plain data to typed values: lenient about spelling, strict about meaning.

The expected type decides how a scalar is read. So ``no`` is a truth value where one is expected,
and text anywhere else.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from functools import partial
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

import attrs

from piggyrules.core.errors import FormatError, listing, show
from piggyrules.core.speed import shared
from piggyrules.core.values import ALWAYS_WRITTEN, is_null, whole

MAX_DEPTH = 16
TOO_DEEP = f"lists and mappings are nested more than {MAX_DEPTH} deep, which is the limit"

LONGEST_LIST = 1000  # feed_boxes. Stopping there keeps a refusal quick.

Path = tuple[str | int, ...]

# Room for the longest seed, and short of the 4,300 digits at which Python refuses to print one.
_WHOLE = re.compile(r"([+-]?[0-9]{1,2000})(\.0*)?")
HUGE_NUMBER = 10**2000
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,]000")
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Unquoted(str):
    """A YAML scalar without quotes: only such a one can spell null."""

    __slots__ = ()


class BadData(Exception):
    """A fault in plain data. On its way out it gathers the keys and indexes that lead to it.

    The message begins with that ``path``. ``at`` leads on from there to a key that the reason
    names by itself. ``discreet`` is the reason without a word of the data, for :func:`secret`.
    """

    def __init__(
        self, reason: str, *path: str | int, at: Path = (), discreet: str = "this is not valid"
    ) -> None:
        super().__init__(reason)
        self.path: Path = path
        self.at, self.discreet = at, discreet

    def __str__(self) -> str:
        words = [f"entry {step + 1}" if isinstance(step, int) else step for step in self.path]
        return (f"{', '.join(words)}: " if words else "") + super().__str__()


def unexpected(wanted: str, data: object, *path: str) -> BadData:
    found = "an empty value" if _is_blank(data) else show(data)
    return BadData(f"expected {wanted}, not {found}", *path, discreet=f"expected {wanted}")


def duplicate(key: object, at: Path = ()) -> BadData:
    return BadData(f"duplicate key {show(key)}", at=at, discreet="a key is given twice")


def under(step: str | int, convert: Callable[[Any], Any], value: object) -> Any:
    """Convert a value, whose faults lie under this key or index."""
    try:
        return convert(value)
    except BadData as fault:
        fault.path = (step, *fault.path)
        raise


def secret(read: Callable[[Any], Any], data: object) -> Any:
    """Read what a player must not see. A fault gives its place, but quotes no value and no key."""
    try:
        return read(data)
    except BadData as fault:
        # Our fields are plain names. A key that the data chose is a number or has quotes.
        ours = (step for step in fault.path if isinstance(step, int) or step.isidentifier())
        fault.args, fault.path = (fault.discreet,), tuple(ours)
        raise


@contextmanager
def reading(data: object, error: type[FormatError] = FormatError) -> Iterator[None]:
    """The frame of a public reader: check the nesting, and turn faults into ``error``."""
    try:
        check_depth(data)
        yield
    except BadData as fault:
        raise error(str(fault)) from None


def check_depth(data: object, limit: int = MAX_DEPTH) -> None:
    level = [data]
    for _ in range(limit + 1):
        # Keyed by identity, so that data which shares or contains itself cannot blow up.
        nests = {id(item): item for item in level if isinstance(item, dict | list | tuple)}
        if not nests:
            return
        level = [x for n in nests.values() for x in (n.values() if isinstance(n, dict) else n)]
    raise BadData(TOO_DEEP)


def fold(word: str) -> str:
    """Keys, tags and fixed words mean the same in any case and with spaces around."""
    return word.strip().lower()


def suggestion(word: str, choices: Collection[str]) -> str:
    nearest = get_close_matches(word[:100], choices, n=1)
    if nearest:
        return f"did you mean {nearest[0]}?"
    return f"expected {listing(choices)}" if choices else "none is expected here"


def one_of(data: object, choices: Collection[str]) -> str:
    """The fixed word that ``data`` spells."""
    if not isinstance(data, str):
        raise unexpected(listing(choices), data)
    if fold(data) not in choices:
        reason = f"{show(data)} is unknown; {suggestion(fold(data), choices)}"
        raise BadData(reason, discreet=f"expected {listing(choices)}")
    return next(choice for choice in choices if choice == fold(data))


def mapping(data: object) -> dict[str, Any]:
    """A mapping with its keys folded."""
    if isinstance(data, str) and data.lstrip().startswith("{"):  # It may be a whole saved game.
        raise BadData("expected a mapping of keys to values, not text that is yet to be parsed")
    if not isinstance(data, Mapping):
        raise unexpected("a mapping of keys to values", data)
    folded: dict[str, Any] = {}
    for key, value in data.items():
        if not isinstance(key, str):
            raise BadData(f"a key must be text, not {show(key)}", discreet="a key must be text")
        _refuse_run_together(key, value)
        if fold(key) in folded:
            raise duplicate(fold(key), at=(fold(key),))
        folded[fold(key)] = None if is_null(value) else value
    return folded


def _refuse_run_together(key: object, value: object) -> None:
    """YAML takes ``{2:6}`` for one key without a value."""
    if _is_blank(value) and isinstance(key, Unquoted) and ":" in key:
        lack = "needs a space after its colon"
        raise BadData(f"{show(key)} {lack}", at=(fold(key),), discreet=f"a key {lack}")


def take(data: dict[str, Any], key: str, read: Callable[[Any], Any]) -> Any:
    """Remove a required key from a folded mapping, and read its value."""
    if key not in data:
        missing = f"the key {key} is missing"
        raise BadData(missing + misspelling(key, data), discreet=missing)
    return under(key, read, data.pop(key))


def misspelling(key: str, data: Mapping[str, Any]) -> str:
    """A hint for the end of a message, if the data has a key that is nearly this one."""
    near = get_close_matches(key, [other[:100] for other in data], n=1, cutoff=0.8)
    return f"; is {show(near[0])} a misspelling?" if near else ""


def refuse_unknown(data: Mapping[str, Any], known: Collection[str]) -> None:
    for key in data:
        if key not in known:
            reason = f"unknown key {show(key)}; {suggestion(key, known)}"
            raise BadData(reason, at=(key,), discreet=f"unknown key; {suggestion('', known)}")


def fields(
    data: object, types: Mapping[str, Any], optional: Collection[str] = (), *, hide: bool = False
) -> dict[str, Any]:
    """Read a mapping that has these keys, of these types, and no others.

    With ``hide``, each value is a :func:`secret`.
    """
    folded = mapping(data)
    refuse_unknown(folded, types)
    wanted = [key for key in types if key in folded or key not in optional]
    reader_of = (lambda kind: partial(secret, reader(kind))) if hide else reader
    return {key: take(folded, key, reader_of(types[key])) for key in wanted}


@shared
def field_types(cls: type) -> dict[str, Any]:
    hints = get_type_hints(cls)
    return {field.name: hints[field.name] for field in attrs.fields(cls) if field.init}


@shared
def defaults(cls: type) -> dict[str, Any]:
    """The fields that plain data leaves out while they have these values.

    That is how a class gains a field: data that does not use it stays as earlier releases wrote
    it, and as they can read it.
    """
    return {
        field.name: field.default
        for field in attrs.fields(cls)
        if field.default is not attrs.NOTHING and field.metadata != ALWAYS_WRITTEN
    }


@shared
def reader(kind: Any) -> Callable[[Any], Any]:
    """The function that reads plain data as a value of the type ``kind``."""
    origin, args = get_origin(kind), get_args(kind)
    if NoneType in args:
        # In quotes, "null" is text wherever text will do.
        return partial(_optional, reader(args[0]), Unquoted if args[0] is str else str)
    if origin is tuple:
        return partial(list_of, reader(args[0]))
    if origin is Mapping:
        return partial(_table, *map(reader, args))
    if origin is Literal:
        return partial(one_of, choices=args)
    if is_typeddict(kind):
        return partial(fields, types=get_type_hints(kind), optional=kind.__optional_keys__)
    return partial(_record, kind) if attrs.has(kind) else _SCALARS[kind]


def _whole(data: Any) -> int:
    if isinstance(data, str):
        if _THOUSANDS.fullmatch(data.strip()):
            raise BadData(f"{show(data)} is ambiguous; write a whole number with digits only")
        if match := _WHOLE.fullmatch(data.strip()):
            return int(match[1])
    elif isinstance(data, float):
        if data.is_integer() and abs(data) < 2**53:  # Larger floats have lost digits.
            return int(data)
    else:
        try:
            if abs(number := whole(data)) < HUGE_NUMBER:
                return number
        except TypeError:
            pass
    raise unexpected("a whole number", data)


def _truth(data: Any) -> bool:
    if isinstance(data, bool):
        return data
    if isinstance(data, str) and fold(data) in _TRUTH:
        return _TRUTH[fold(data)]
    raise unexpected("true or false", data)


def _text(data: Any) -> str:
    if not isinstance(data, str) or _is_blank(data):
        raise unexpected("text", data)
    return str.__str__(data)


def _optional(read: Callable[[Any], Any], can_spell_null: type[str], data: Any) -> Any:
    spells_null = isinstance(data, can_spell_null) and fold(data) in ("null", "~")
    return None if is_null(data) or spells_null or _is_blank(data) else read(data)


def list_of(read: Callable[[Any], Any], data: Any) -> tuple[Any, ...]:
    if not isinstance(data, list | tuple):
        raise unexpected("a list in square brackets" if isinstance(data, str) else "a list", data)
    if len(data) > LONGEST_LIST:
        reason = f"{len(data):,} entries are more than any game has"
        raise BadData(reason, discreet=reason)
    return tuple([under(index, read, item) for index, item in enumerate(data)])


def _table(
    read_key: Callable[[Any], Any], read_value: Callable[[Any], Any], data: Any
) -> dict[Any, Any]:
    if not isinstance(data, Mapping):
        raise unexpected("a mapping", data)
    table = {}
    for written, value in data.items():
        _refuse_run_together(written, value)
        key = read_key(written)
        if key in table:
            raise duplicate(key, at=(fold(str(written)),))
        table[key] = under(show(key), read_value, value)
    return table


def _record(cls: Any, data: Any) -> Any:
    return cls(**fields(data, field_types(cls), defaults(cls)))


def _is_blank(data: object) -> bool:
    return isinstance(data, Unquoted) and not data


_SCALARS: dict[Any, Callable[[Any], Any]] = {int: _whole, bool: _truth, str: _text}
