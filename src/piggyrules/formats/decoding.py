"""Files to text, a piece at a time: packed or not, in any common encoding, with any line ends."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Any, Protocol

from piggyrules.core.errors import FormatError

MAX_YAML_BYTES = 256 * 1024

DAMAGE = "\0\udcff"
"""Stands for bytes that are not text. No valid JSON or YAML can hold it."""
NOT_TEXT = "unknown encoding: this is not Unicode text; save the file as UTF-8"

_PIECE = 1 << 16
_GZIP = b"\x1f\x8b"
_SURROGATES = re.compile("[\ud800-\udfff][\ud800-\udfff]*")  # With +, a search is slower.
# Control codes within the first line. Zeros at the end are what a power cut leaves.
_BINARY = re.compile(rb"[^\0-\10\n\r]*+(?:[\1-\10]|\0++[^\0])")


class Readable(Protocol):
    """A file that is open for bytes or for text."""

    def read(self, size: int, /) -> Any: ...


class Undecodable(Exception):
    """What follows the text that was read so far cannot be made into text."""

    def __init__(self, reason: str, *, at_end: bool = False) -> None:
        super().__init__(reason)
        self.at_end = at_end  # Nothing is wrong with the file, except that it stops too soon.


def too_large(what: str) -> str:
    return f"the {what} is larger than {MAX_YAML_BYTES // 1024} KiB, which is the limit"


def read_whole(file: Readable, what: str, error: type[FormatError]) -> str:
    """All the text of a YAML file. ``what`` names its kind, such as ``"variant"``."""
    text, size = "", 0
    try:
        for piece in Text(file):
            good, damage, _ = piece.partition(DAMAGE)
            text, size = text + good, size + len(good.encode(errors="replace"))
            if damage:
                raise Undecodable(NOT_TEXT)
            if size > MAX_YAML_BYTES:
                raise error(too_large(what))
    except Undecodable as fault:
        raise error(str(fault), line=text.count("\n") + 1) from None
    return text


def is_packed(start: bytes) -> bool:
    return start.startswith(_GZIP)


def first_bytes(file: Readable, size: int, start: bytes = b"") -> bytes:
    """Read on from ``start`` to ``size`` bytes or to the end. A pipe may give them one by one."""
    data = bytearray(start)
    while len(data) < size and (more := file.read(size - len(data))):
        data += more
    return bytes(data)


class Rewound:
    """A binary file from its beginning again, after ``start`` was read. A pipe cannot seek."""

    def __init__(self, start: bytes, file: Readable) -> None:
        self._start, self._file = io.BytesIO(start), file

    def read(self, size: int, /) -> bytes:
        data: bytes = self._start.read(size) or self._file.read(size)
        return data


class Text:
    """Iterates over the text of a file, with LF line ends and without a byte-order mark.

    Bytes that are not text become ``DAMAGE``, so that a reader can refuse one line and go on to the
    next. A fault that leaves no next line raises :class:`Undecodable`.
    """

    def __init__(self, file: Readable) -> None:
        self._file = file
        self.packed = False
        """Whether the file is packed with gzip. It is known once the first piece has come."""

    def __iter__(self) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        started = False
        try:
            for piece in self._pieces():
                yield newlines.decode(piece if started else piece.lstrip("\ufeff"))
                started = started or bool(piece)
        except Undecodable:
            yield newlines.decode("", final=True)
            raise
        yield newlines.decode("", final=True)

    def _pieces(self) -> Iterator[str]:
        try:
            first = self._file.read(_PIECE)
            if isinstance(first, str):
                yield from chain([first], iter(partial(self._file.read, _PIECE), ""))
                return
            first = first_bytes(self._file, len(_GZIP), first)
            self.packed, file = is_packed(first), Rewound(first, self._file)
            yield from _unpacked(file) if self.packed else _decoded(file.read)
        except UnicodeDecodeError as error:  # As a rule, the caller opened the file as text.
            advice = 'the file is packed with gzip, so open it as "rb"'
            raise Undecodable(advice if is_packed(error.object) else NOT_TEXT) from None


def _unpacked(file: Any) -> Iterator[str]:
    """It unpacks no more than is asked for, so limits apply in time."""
    try:
        # read() would lose the good bytes before a fault.
        yield from _decoded(gzip.GzipFile(fileobj=file, mode="rb").read1)
    except EOFError:
        raise Undecodable("the packed file is cut off", at_end=True) from None
    except (gzip.BadGzipFile, zlib.error):
        raise Undecodable("the packed file is damaged, and cannot be unpacked") from None


def _decoded(read: Callable[[int], bytes]) -> Iterator[str]:
    pieces, first = iter(partial(read, _PIECE), b""), b""
    while len(first) < 4 and (more := next(pieces, b"")):
        first += more
    encoding = json.detect_encoding(first)
    is_utf_8 = encoding.startswith("utf-8")
    if is_utf_8 and _BINARY.match(first):
        raise Undecodable("this is not a text file; if it is packed, as with zip, unpack it first")
    errors = "surrogateescape" if is_utf_8 else "surrogatepass"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    for text in map(decoder.decode, chain([first], pieces)):
        yield text if text.isascii() else _SURROGATES.sub(DAMAGE, text)
    if decoder.getstate()[0]:
        raise Undecodable(NOT_TEXT, at_end=True)
