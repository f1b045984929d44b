"""A file to the lines of one game after another, with the limits on size applied.

Hardly a line is parsed here, so skipping a game is many times as fast as reading it.
"""

import re
from collections.abc import Iterator
from itertools import chain, compress, count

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
_MAX_UNPACKED_LINES = 3 * MAX_MOVES
UNPACKS_TOO_LARGE = (
    f"the game unpacks to more than 128 MiB or {_MAX_UNPACKED_LINES:,} lines, "
    "which are the limits for a packed file"
)

_MARK = "\ufeff"  # Where files were joined, a byte-order mark can begin any of them.
_FORMAT_KEY = re.compile(r'format *"[ \t]*:[ \t]*"')
_VARIANT_KEY = re.compile(r"""variant *["'\u201d][ \t]*:[ \t]*["'\u201c{]""")
_ENTRY_KEY = re.compile(r'(action|result) *"[ \t]*:[ \t]*[^ \tn]')


class Splitter:
    """A file of one or more games, and a position in one of them. Each header begins a game.

    A fault in a game does not keep :meth:`advance` from finding the next. But once a limit is
    passed, or the file is damaged as a whole, there is no next game.
    """

    def __init__(self, file: Readable, source: str | None = None) -> None:
        self.source = source
        self.number = 1
        """The number of the current game, from 1."""
        self.first_line: int | None = None
        """Where the current game begins, unless it is the first."""
        self.is_broken = False
        """Whether a fault has made the rest of the file unreadable."""
        self.cut_off: LogError | None = None
        """Once the last line is reached, whether the file stops too soon."""
        self._unread = chain.from_iterable(self._runs(Text(file)))
        self.lines: Iterator[tuple[int, str]] = self._unread
        """The lines to come that are not blank, with their numbers."""
        self._start = ""  # The first piece of the text.
        self._has_begun = False  # A title or a comment above the first header is no game.
        self._bytes = self._line_ends = 0  # Of the current game, since the piece that it began in.

    def advance(self) -> bool:
        """Skip what is left of the current game, and tell whether another follows."""
        beyond = None
        for skipped, (number, line) in enumerate(() if self.is_broken else self.lines):
            if not self._has_begun:
                self._has_begun = begins_a_game(line)
            elif is_header(line):
                self._put_back(number, line.lstrip(_MARK))
                self.number, self.first_line, self._has_begun = self.number + 1, number, False
                self._bytes = self._line_ends = 0
                return True
            if beyond:
                raise self._broken(TOO_MANY_MOVES, beyond)
            if skipped > MAX_MOVES:  # This line might still be the result.
                beyond = number
        return False

    def _put_back(self, number: int, line: str) -> None:
        self.lines = chain([(number, line)], self._unread)

    def _broken(self, reason: str, line: int | None, column: int | None = None) -> LogError:
        self.is_broken = True
        return LogError(reason, source=self.source, line=line, column=column)

    def _runs(self, text: Text) -> Iterator[Iterator[tuple[int, str]]]:
        """The whole lines of each piece of the text."""
        number, rest, stops_early = 1, "", False
        try:
            for piece in text:
                # Not splitlines(): JSON text may hold U+2028 and other things that it splits at.
                lines = piece.split("\n")
                lines[0] = rest + lines[0]
                if _bytes_in(lines[0]) > MAX_LINE_BYTES:
                    raise self._broken(LINE_TOO_LONG, number)
                rest = lines.pop()
                if _MARK in lines:
                    lines = ["" if line == _MARK else line for line in lines]
                self._count(piece, len(lines))
                yield compress(zip(count(number), lines), map(str.strip, lines))
                # Only after the lines are taken is it known that the piece was all one game's.
                if text.packed and (
                    self._bytes > MAX_UNPACKED or self._line_ends > _MAX_UNPACKED_LINES
                ):
                    raise self._broken(UNPACKS_TOO_LARGE, number)
                number += len(lines)
        except Undecodable as error:
            if not error.at_end:
                raise self._broken(str(error), number, len(rest) + 1) from None
            stops_early = True
        # After a power cut, a file can end in zeros where its last line was to be.
        written = rest.rstrip("\0")
        is_whole = bool(written.strip()) and not is_unclosed(written.lstrip(_MARK))
        if is_whole:
            yield iter([(number, written)])
            number += 1
        if stops_early or written != rest or (written.strip() and not is_whole):
            what = "the packed file" if stops_early and text.packed else "the last line"
            self.cut_off = LogError(f"{what} is cut off", source=self.source, line=number)
            if not is_whole and is_header(written):  # Even a part of one ends the game before it.
                yield iter([(number, written)])

    def _count(self, piece: str, line_ends: int) -> None:
        self._start = self._start or piece
        self._bytes += _bytes_in(piece)
        self._line_ends += line_ends


def _bytes_in(text: str) -> int:
    return len(text if text.isascii() else text.encode(errors="replace"))


def begins_a_game(line: str) -> bool:
    return line.lstrip().startswith("{") or is_header(line)


def is_header(line: str) -> bool:
    """A header counts even if it is malformed, so that its fault is laid to the right game."""
    lower = line.lower()
    if "format" not in lower and "variant" not in lower:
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
    return all(data[key] is None for key in data if fold(key) in ("action", "result", "stopped"))
