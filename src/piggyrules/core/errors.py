"""The errors, and the wording that their messages share."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

# Invisible, but part of a spelling: the joiners of Persian and of emoji, and a flag's region.
_SPELLING = "([\u200c\u200d]+|\U0001f3f4[\U000e0061-\U000e007a]{2,8}\U000e007f)"


class PiggyError(ValueError):
    """The base of all the errors of this library."""

    __module__ = "piggyrules"


class IllegalAction(PiggyError):
    """A well-formed action that the state refuses."""

    __module__ = "piggyrules"

    code: str
    """The reason for programs: one of the :ref:`refusal codes <refusals>`."""
    rule: str | None
    """The rule that forbids the action, such as ``"W5"``, if one does."""
    action: Any
    """The action that was refused."""

    # The defaults let pickle rebuild the error from its message, and then restore the rest.
    def __init__(
        self, message: str, code: str = "", rule: str | None = None, action: object = None
    ) -> None:
        super().__init__(message)
        self.code = code
        self.rule = rule
        self.action = action

    def __str__(self) -> str:
        return super().__str__() + (f" ({self.rule})" if self.rule else "")


class SetupError(PiggyError):
    """A bad variant name, player count, seat, seed or option."""

    __module__ = "piggyrules"


class FormatError(PiggyError):
    """Malformed data. It prints as ``source:line: cause``, as far as those are known."""

    __module__ = "piggyrules"

    source: str | None
    """The name of the file."""
    line: int | None
    """The line, from 1."""
    column: int | None
    """The column, from 1."""

    def __init__(
        self,
        message: str,
        *,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.source = source
        self.line = line
        self.column = column

    def __str__(self) -> str:
        cause = super().__str__()
        if self.line is None:
            return cause if self.source is None else f"{printable(self.source)}: {cause}"
        place = "line " if self.source is None else f"{printable(self.source)}:"
        return f"{place}{self.line}: {cause}"


class VariantError(FormatError):
    """A malformed or invalid variant."""

    __module__ = "piggyrules"

    # What is at fault, so that a reader can point to its line and name inherited values.
    _keys: tuple[str, ...] = ()
    _entry: int | None = None


class LogError(FormatError):
    """A malformed log, an illegal move (its ``__cause__``) or a false result."""

    __module__ = "piggyrules"

    move: int | None
    """The number of the move at fault, from 1."""

    def __init__(
        self,
        message: str,
        *,
        source: str | None = None,
        line: int | None = None,
        column: int | None = None,
        move: int | None = None,
    ) -> None:
        super().__init__(message, source=source, line=line, column=column)
        self.move = move

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle drops an exception's cause, which here is part of the interface.
        return type(self), self.args, {**vars(self), "__cause__": self.__cause__}


class InvariantViolation(PiggyError):
    """A state that breaks one of :ref:`the invariants <invariants>`."""

    __module__ = "piggyrules"

    invariant: str
    """The name of the property that fails, such as ``"apples_conserved"``."""

    def __init__(self, message: str, invariant: str = "") -> None:
        super().__init__(message)
        self.invariant = invariant


def invalid_variant(message: str, *keys: str, entry: int | None = None) -> VariantError:
    """An error about ``keys``, which ``message`` names; ``entry`` indexes the first of them."""
    error = VariantError(message)
    error._keys, error._entry = keys, entry
    return error


def require_word(key: str, value: str, words: Iterable[str]) -> None:
    """Refuse a variant unless ``key`` has one of its fixed words."""
    if value not in words:
        raise invalid_variant(f"{key} must be {listing(words)}, not {show(value)}", key)


def ensure(holds: bool, invariant: str, message: str) -> None:
    """Refuse a state unless the invariant holds."""
    if not holds:
        raise InvariantViolation(message, invariant)


def printable(text: str) -> str:
    """Text with an escape for each character that a terminal would obey or a reader would miss."""
    if text.isprintable():
        return text
    parts = re.split(_SPELLING, text)
    parts[::2] = ["".join(c if c.isprintable() else ascii(c)[1:-1] for c in p) for p in parts[::2]]
    return "".join(parts)


def _quoted(text: str) -> str:
    """A spelling is kept, but not in ASCII text, where a stray joiner may well be the fault."""
    quoted = repr(text)
    if any(c.isprintable() and not c.isascii() for c in text):
        for spelling in re.findall(_SPELLING, text):
            quoted = quoted.replace(repr(spelling)[1:-1], spelling)
    return quoted


def show(value: object) -> str:
    """A short, safe description of a value that came from outside, however large it is."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int():
            return str(value) if value.bit_length() <= 128 else "a huge number"
        case float():
            return repr(value)
        case str():
            return _quoted(value[:60]) + ("..." if len(value) > 60 else "")
        case list() | tuple():
            return "a list"
        case Mapping():
            return "a mapping"
    return f"a value of type {type(value).__name__}"


def listing(values: Iterable[object], last: str = "or") -> str:
    """``1, 2 or 3``."""
    *others, final = map(str, values)
    return f"{', '.join(others)} {last} {final}" if others else final


def between(low: int, high: int) -> str:
    """``2 to 1,000``, or just ``2`` if the range has no other number."""
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"
