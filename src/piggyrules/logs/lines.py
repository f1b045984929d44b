"""A file to numbered lines, and a line to a JSON object or to what is there instead."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import IO, Any, NoReturn

from piggyrules.core.errors import LogError, show
from piggyrules.formats.decoding import Undecodable, read_text
from piggyrules.formats.near_misses import stray_character
from piggyrules.formats.structure import MAX_DEPTH, TOO_DEEP

MAX_LINE_BYTES = 1024 * 1024
LINE_TOO_LONG = "the line is longer than 1 MiB, which is the limit"

_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?')
_NOT_BRACKETS = re.compile(r"[^][{}]+")
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


class CutOff(LogError):
    """The file ends in the middle of a line."""


def numbered_lines(file: IO[Any]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. A cut-off one raises :class:`CutOff`."""
    count, rest, split_character = 0, "", False
    try:
        for piece in read_text(file):
            # Not splitlines(): JSON text may hold U+2028 and other things that it splits at.
            lines = (rest + piece).split("\n")
            if len(lines[0].encode(errors="replace")) > MAX_LINE_BYTES:
                raise LogError(LINE_TOO_LONG, line=count + 1)
            rest = lines.pop()
            yield from [(n, line) for n, line in enumerate(lines, count + 1) if line.strip()]
            count += len(lines)
    except Undecodable as error:
        if not error.at_end:
            raise LogError(str(error), line=count + 1, column=len(rest) + 1) from None
        split_character = True
    # After a power cut, a file can end in zeros where its last line was to be.
    written = rest.rstrip("\0")
    unclosed = written.lstrip().startswith("{") and min(_depths(written)) > 0
    if written.strip() and not unclosed:
        yield count + 1, written
    if unclosed or split_character or written != rest:
        raise CutOff("the last line is cut off", line=count + 1 + (bool(written) and not unclosed))


def parse_line(line: str) -> dict[str, Any]:
    if line.count("[") + line.count("{") > MAX_DEPTH and max(_depths(line), default=0) > MAX_DEPTH:
        raise LogError(TOO_DEEP)
    try:
        data = _DECODER.decode(line)
    except json.JSONDecodeError as error:
        raise LogError(_what_is_there(line, error), column=error.colno) from None
    except LogError:
        raise
    except ValueError:  # int() refuses thousands of digits.
        raise LogError("a number has too many digits") from None
    if not isinstance(data, dict):
        raise LogError(
            _ARRAY if isinstance(data, list) else f"expected an object, not {show(data)}"
        )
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
                raise LogError(f"duplicate key {show(key)}")
            seen.add(key)
    return data


def _finite(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise LogError(f"the number {show(digits)} is too large")
    return number


def _constant(word: str) -> NoReturn:
    raise LogError(f"{word} is not a number that JSON allows")


_DECODER = json.JSONDecoder(object_pairs_hook=unique, parse_float=_finite, parse_constant=_constant)

_ARRAY = "this is a JSON array, but a log has one object a line, with no brackets or commas"

# Tried in order, on the line with its strings emptied.
_NEAR_MISSES = {
    r"^(```|~~~)": "a Markdown fence; keep only the lines inside it",
    r"#|//|/\*": "a comment, which JSON does not have; put notes in the header's meta",
    r",\s*([]}]|$)": "a trailing comma, which JSON does not allow",
    r"^\{.*'": "single quotes, where JSON needs double ones",
    r"\}\s*,?\s*\{\s*\"\"[^][]*$": "two objects on one line; a log has one a line",
    r":\s*(True|False|None)\b": "Python's True, False or None; JSON has true, false and null",
    r"[:,[]\s*-?0[0-9]": 'a number with a leading zero; JSON needs 4 or "04"',
    r"[{,]\s*\w+\s*:": "a key without quotes, which JSON needs",
}


def _what_is_there(line: str, error: json.JSONDecodeError) -> str:
    bare = _STRING.sub('""', line).strip(" \t")
    if bare == "{":
        return "an object that is spread over several lines; a log has one object a line"
    if bare.startswith("["):
        return _ARRAY
    if stray := stray_character(bare):
        return f"not valid JSON: this line has {stray}"
    for pattern, cause in _NEAR_MISSES.items():
        if len(bare) < 10_000 and re.search(pattern, bare):  # Patterns are slow on huge lines.
            return f"not valid JSON: this line has {cause}"
    if not bare.startswith("{"):
        return f"expected a JSON object, not the text {show(line.strip())}"
    if error.pos >= len(line.rstrip()) or error.msg.startswith("Unterminated"):
        return "the line ends before its object is closed; a log has one whole object a line"
    reason = error.msg.removesuffix(" at").replace("Expecting", "expected")
    found = show(line[error.pos : error.pos + 20])
    return f"not valid JSON at column {error.colno}, which reads {found}: {reason.lower()}"
