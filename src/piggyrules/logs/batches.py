"""A file to batches of lines, each batch within one game, with the limits on size applied.

Hardly a line is parsed here, so this runs many times as fast as reading the games does.
"""

import re
from collections.abc import Iterator
from itertools import compress, count, pairwise
from typing import NamedTuple

from piggyrules.core.errors import LogError
from piggyrules.formats.decoding import Readable, Text, Undecodable
from piggyrules.formats.structure import fold
from piggyrules.logs.lines import is_unclosed, parse_line
from piggyrules.logs.log import MAX_MOVES, TOO_MANY_MOVES

MAX_LINE_BYTES = 1024 * 1024
LINE_TOO_LONG = "the line is longer than 1 MiB, which is the limit"

# Long lines and blank ones break no other limit, and a small packed file can hold gigabytes of
# them. These two leave room for the most moves that a log can have.
MAX_UNPACKED = 128 * 1024 * 1024
UNPACKS_TOO_LARGE = "the game unpacks to more than 128 MiB, which is the limit for a packed file"
_MAX_UNPACKED_LINES = 3 * MAX_MOVES
_TOO_MANY_LINES = (
    f"the game unpacks to more than {_MAX_UNPACKED_LINES:,} lines, "
    "which is the limit for a packed file"
)

_MARK = "\ufeff"  # Where files were joined, a byte-order mark can begin any of them.
_FORMAT_KEY = re.compile(r'format *"[ \t]*:[ \t]*"')
_VARIANT_KEY = re.compile(r"""variant *["'\u201d][ \t]*:[ \t]*["'\u201c{]""")
_ENTRY_KEY = re.compile(r'(action|result) *"[ \t]*:[ \t]*[^ \tn]')


class CutOff(LogError):
    """The file stops in the middle of a line, or of its packing."""


class _HeaderCutOff(CutOff):
    """The line that is cut off would have begun the next game."""


class OverLimit(LogError):
    """A line or a game is too large."""


class Batch(NamedTuple):
    game: int
    """The number of the game in its file, from 1."""
    first: int
    """The number of the first line in its file, from 1."""
    lines: list[str]

    def numbered(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, with their numbers."""
        return compress(zip(count(self.first), self.lines), map(str.strip, self.lines))


def batches(file: Readable) -> Iterator[Batch]:
    """A game begins at each header. After a ``LogError`` the rest of the file cannot be read."""
    text = Text(file, mark_damage=True)
    game, size = 1, _Size()
    has_begun = False  # A title or a comment above the first header is no game of its own.
    try:
        for first, lines in _whole_lines(text):
            for part, (start, end) in enumerate(pairwise([0, *_headers(lines), len(lines)])):
                if part and has_begun:  # Each part but the first begins with a header.
                    game, size = game + 1, _Size()
                    lines[start] = lines[start].lstrip(_MARK)
                if start < end:
                    yield (batch := Batch(game, first + start, lines[start:end]))
                    size.add(batch, packed=text.packed)
                    has_begun = has_begun or any(line.lstrip()[:1] == "{" for line in batch.lines)
    except _HeaderCutOff as error:
        if has_begun and error.line:  # The game before it is whole.
            yield Batch(game + 1, error.line, [])
        raise


class _Size:
    """How much of one game has come so far."""

    def __init__(self) -> None:
        self._entries = self._lines = self._bytes = self._line_beyond = 0

    def add(self, batch: Batch, *, packed: bool) -> None:
        before = self._entries
        self._entries += sum(map(bool, map(str.strip, batch.lines)))
        most = 1 + MAX_MOVES  # The header, and the moves.
        if before <= most < self._entries:
            self._line_beyond = [*batch.numbered()][most - before][0]
        if self._entries > most + 1:  # One more line might be the result.
            raise OverLimit(TOO_MANY_MOVES, line=self._line_beyond)
        if not packed:
            return
        self._lines += len(batch.lines)
        self._bytes += _bytes_in("".join(batch.lines)) + len(batch.lines)
        if self._lines > _MAX_UNPACKED_LINES:
            raise OverLimit(_TOO_MANY_LINES, line=batch.first)
        if self._bytes > MAX_UNPACKED:
            raise OverLimit(UNPACKS_TOO_LARGE, line=batch.first)


def _whole_lines(text: Text) -> Iterator[tuple[int, list[str]]]:
    """Runs of lines, each with the number of its first."""
    number, rest, stop = 1, "", None
    try:
        for piece in text:
            # Not splitlines(): JSON text may hold U+2028 and other things that it splits at.
            lines = piece.split("\n")
            lines[0] = rest + lines[0]
            if _bytes_in(lines[0]) > MAX_LINE_BYTES:
                raise OverLimit(LINE_TOO_LONG, line=number)
            rest = lines.pop()
            if _MARK in lines:
                lines = ["" if line == _MARK else line for line in lines]
            if lines:
                yield number, lines
                number += len(lines)
    except Undecodable as error:
        if not error.at_end:
            raise LogError(str(error), line=number, column=len(rest) + 1) from None
        stop = error
    # After a power cut, a file can end in zeros where its last line was to be.
    written = rest.rstrip("\0")
    unclosed = is_unclosed(written.lstrip(_MARK))
    if written.strip() and not unclosed:
        yield number, [written]
        number += 1
    if stop or unclosed or written != rest:
        what = "the packed file" if stop and text.packed else "the last line"
        kind = _HeaderCutOff if unclosed and _is_header(written) else CutOff
        raise kind(f"{what} is cut off", line=number)


def _bytes_in(text: str) -> int:
    return len(text if text.isascii() else text.encode(errors="replace"))


def _headers(lines: list[str]) -> list[int]:
    if not _may_have_a_header("".join(lines).lower()):
        return []
    return [n for n, line in enumerate(lines) if _is_header(line)]


def _may_have_a_header(lower: str) -> bool:
    return "format" in lower or "variant" in lower


def _is_header(line: str) -> bool:
    """A header counts even if it is malformed, so that its fault is laid to the right game."""
    lower = line.lower()
    if not _may_have_a_header(lower):
        return False
    has_setup = "players" in lower and bool(_VARIANT_KEY.search(lower))
    if not (has_setup or ("{" in line and _FORMAT_KEY.search(lower))):
        return False
    if not (("action" in lower or "result" in lower) and _ENTRY_KEY.search(lower)):
        return True
    if not has_setup:  # It is a move with a key of somebody's own.
        return False
    try:  # It is such a move, or a header with a move's key in its meta.
        data = parse_line(line.lstrip(_MARK))
    except LogError:
        return True
    return all(data[key] is None for key in data if fold(key) in ("action", "result"))
