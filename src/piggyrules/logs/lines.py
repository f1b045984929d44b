"""A line to a JSON object, or to an error that says what is there instead."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from piggyrules.core.errors import LogError
from piggyrules.formats.decoding import DAMAGE, NOT_TEXT
from piggyrules.formats.from_plain import A_SHEET
from piggyrules.formats.near_misses import stray_character
from piggyrules.formats.structure import MAX_DEPTH, TOO_DEEP, BadData, duplicate

_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?')
_NOT_BRACKETS = re.compile(r"[^][{}]+")
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}

LOG_KEY, SHEET_KEY, _VARIANT_KEY = (
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        r"""piggyrules-(log|state)|"(action|players)": ?["0-9]""",
        r"""(^|[{,])[ \t"']*+(players|variant)[ \t"']*+:""",
        r"""(^|[{,])[ \t"']*+(game|extends)[ \t"']*+:""",
    )
)


def is_unclosed(line: str) -> bool:
    """Whether a line begins an object and stops before the end of it."""
    return line.lstrip().startswith("{") and min(_depths(line)) > 0


def other_kind_of_file(start: str) -> str | None:
    """What to say of a file that begins like a score sheet or a variant, and not like a log."""
    if LOG_KEY.search(start):
        return None
    if SHEET_KEY.search(start):
        return A_SHEET
    return "this is a variant, and not a log" if _VARIANT_KEY.search(start) else None


def parse_line(line: str) -> dict[str, Any]:
    if line.count("[") + line.count("{") > MAX_DEPTH and max(_depths(line), default=0) > MAX_DEPTH:
        raise LogError(TOO_DEEP)
    try:
        data = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        if DAMAGE in line:
            raise LogError(NOT_TEXT, column=line.index(DAMAGE) + 1) from None
        raise LogError(_what_is_there(line, error), column=error.colno) from None
    except BadData as fault:
        raise LogError(fault.discreet if _SECRET_KEY.search(line) else str(fault)) from None
    except OverflowError:
        raise LogError("a number is NaN or too large, which JSON does not allow") from None
    except ValueError:  # int() refuses thousands of digits.
        raise LogError("a number has too many digits") from None
    if not isinstance(data, dict):
        raise LogError(_ARRAY if isinstance(data, list) else _NO_OBJECT)
    return data


def _depths(line: str) -> Iterator[int]:
    """How deep the nesting is after each bracket."""
    return accumulate(map(_STEP.__getitem__, _NOT_BRACKETS.sub("", _STRING.sub("", line))))


def unique(pairs: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise duplicate(key)
            seen.add(key)
    return data


def _finite(digits: str) -> float:
    if not math.isfinite(number := float(digits)):
        raise OverflowError
    return number


_DECODER = json.JSONDecoder(object_pairs_hook=unique, parse_float=_finite, parse_constant=_finite)

_ARRAY = "this is a JSON array, but a log has one object on each line, with no commas between them"
_NO_OBJECT = "expected a JSON object, which begins with {"

# Files that were joined, of which one had no line break at its end.
_JOINED_HEADER = re.compile(r'(?<=\S)\{"format": ?"piggyrules-log"')

_SECRET_KEY = re.compile("seed|options", re.IGNORECASE)

# Tried in order, on the line with its strings emptied.
_NEAR_MISSES = {
    r"^(```|~~~)": "a Markdown fence; keep only the lines inside it",
    r"#|//|/\*": "a comment, which JSON does not have; put notes in the header's meta",
    r",\s*([]}]|$)": "a trailing comma, which JSON does not allow",
    r"^\{.*'": "single quotes, where JSON needs double ones",
    r"\}\s*,?\s*\{\s*\"\"[^][]*$": "two objects, but a log needs each on a line of its own",
    r":\s*(True|False|None)\b": "Python's True, False or None; JSON has true, false and null",
    r"[:,[]\s*-?0[0-9]": 'a number with a leading zero; JSON needs 4 or "04"',
    r"[{,]\s*\w+\s*:": "a key without quotes, which JSON needs",
}


def _what_is_there(line: str, error: json.JSONDecodeError) -> str:
    """It quotes nothing of the line, since nobody can tell which part of it is a secret."""
    bare = _STRING.sub('""', line).strip(" \t")
    if bare == "{":
        return "this object is spread over several lines, but a log needs each on one line"
    if bare.startswith("["):
        return _ARRAY
    if _JOINED_HEADER.search(line):
        return "another game begins in the middle of this line; put a line break before its header"
    if stray := stray_character(bare):
        return f"not valid JSON: this line has {stray}"
    for pattern, cause in _NEAR_MISSES.items():
        if len(bare) < 10_000 and re.search(pattern, bare):  # Patterns are slow on huge lines.
            return f"not valid JSON: this line has {cause}"
    if not bare.startswith("{"):
        return _NO_OBJECT
    if is_unclosed(line) and (error.pos >= len(line.rstrip()) or not line.rstrip().endswith("}")):
        return "the line ends before its object is closed; a log needs each object on one line"
    return f"not valid JSON: {error.msg.lower()}: column {error.colno}"
