"""Files to text, a piece at a time: packed or not, in any common encoding, with any line ends."""

import codecs
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any, Protocol

from piggyrules.core.errors import FormatError

MAX_YAML_BYTES = 256 * 1024

DAMAGE = "\0\udcff"
"""Stands for bytes that are not UTF-8, where asked for. No valid JSON or YAML can hold it."""

_PIECE = 1 << 16
_GZIP = b"\x1f\x8b"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Without a mark, the zero bytes of the first characters, which are ASCII, give the encoding away.
_ZEROS = {
    (False, True, False, True): "utf-16-le",
    (True, False, True, False): "utf-16-be",
    (False, True, True, True): "utf-32-le",
    (True, True, True, False): "utf-32-be",
}
# The packed files that we do not read, each with the place and the bytes that give it away.
_OTHER_PACKINGS = {
    "gzip twice over": (0, _GZIP),
    "zip": (0, b"PK\x03\x04"),
    "bzip2": (4, b"1AY&SY"),
    "xz": (0, b"\xfd7zXZ\0"),
    "zstd": (0, b"\x28\xb5\x2f\xfd"),
    "7-Zip": (0, b"7z\xbc\xaf"),
    "tar": (256, b"\0ustar"),
}


class Readable(Protocol):
    """A file that is open for bytes or for text."""

    def read(self, size: int, /) -> Any: ...


class Undecodable(Exception):
    """What follows the text that was read so far cannot be made into text."""

    def __init__(self, reason: str, *, at_end: bool = False) -> None:
        super().__init__(reason)
        self.at_end = at_end  # Nothing is wrong with the file, except that it stops too soon.


def not_text(encoding: str) -> str:
    name = encoding.upper().removesuffix("-LE").removesuffix("-BE")
    return f"unknown encoding: this is not {name} text; save the file as UTF-8"


def too_large(what: str) -> str:
    return f"the {what} is larger than {MAX_YAML_BYTES // 1024} KiB, which is the limit"


def read_whole(file: Readable, what: str, error: type[FormatError]) -> str:
    """All the text of a YAML file. ``what`` names its kind, such as ``"variant"``."""
    text, size = "", 0
    try:
        for piece in Text(file):
            text, size = text + piece, size + len(piece.encode(errors="replace"))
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

    Bytes that are not text raise :class:`Undecodable`. With ``mark_damage``, those in a UTF-8 file
    become ``DAMAGE`` instead, so that a reader can refuse one line and go on to the next.
    """

    def __init__(self, file: Readable, *, mark_damage: bool = False) -> None:
        self._file, self._mark_damage = file, mark_damage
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
        file = self._file
        try:
            first = file.read(_PIECE)
            if isinstance(first, str):
                yield from chain([first], iter(partial(file.read, _PIECE), ""))
                return
        except UnicodeDecodeError as error:  # The caller opened the file as text.
            if is_packed(error.object):
                raise Undecodable('the file is packed with gzip, so open it as "rb"') from None
            raise Undecodable(not_text(error.encoding)) from None
        first = first_bytes(file, len(_GZIP), first)
        self.packed, file = is_packed(first), Rewound(first, file)
        yield from self._decoded(_Unpacked(file) if self.packed else file)

    def _decoded(self, file: Readable) -> Iterator[str]:
        first = first_bytes(file, 4, file.read(_PIECE))
        encoding = _encoding(first)
        decoder = codecs.getincrementaldecoder(encoding)()
        for piece in chain([first], iter(partial(file.read, _PIECE), b"")):
            try:
                yield decoder.decode(piece)
            except UnicodeDecodeError as error:
                if not (self._mark_damage and encoding == "utf-8"):
                    yield error.object[: error.start].decode(encoding)
                    raise Undecodable(not_text(encoding)) from None
                decoder.errors = "surrogateescape"
                yield re.sub("[\udc80-\udcff]+", DAMAGE, decoder.decode(piece))
                decoder.errors = "strict"
        if decoder.getstate()[0]:
            raise Undecodable(not_text(encoding), at_end=True)


class _Unpacked:
    """What a gzip file holds. It unpacks no more than is asked for, so limits apply in time."""

    def __init__(self, file: Any) -> None:
        import gzip  # Few files are packed, and a first game should not wait for this import.
        import zlib

        self._file = gzip.GzipFile(fileobj=file, mode="rb")
        self._damage = gzip.BadGzipFile, zlib.error

    def read(self, size: int, /) -> bytes:
        try:
            return self._file.read1(size)  # read() would lose the good bytes before a fault.
        except EOFError:
            raise Undecodable("the packed file is cut off", at_end=True) from None
        except self._damage:
            raise Undecodable("the packed file is damaged, and cannot be unpacked") from None


def _encoding(start: bytes) -> str:
    for packing, (place, sign) in _OTHER_PACKINGS.items():
        if start.startswith(sign, place):
            raise Undecodable(f"the file is packed with {packing}; unpack it first")
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    zeros: tuple[Any, ...] = tuple(byte == 0 for byte in start[:4])
    return _ZEROS.get(zeros, "utf-8")
