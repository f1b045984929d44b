"""Files to text, a piece at a time, in the encodings and line ends that people save them with."""

import codecs
import io
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

_PIECE = 1 << 16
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


class Undecodable(Exception):
    """The bytes that follow the text read so far are not text."""

    def __init__(self, encoding: str, *, at_end: bool = False) -> None:
        name = encoding.upper().removesuffix("-LE").removesuffix("-BE")
        super().__init__(f"unknown encoding: this is not {name} text; save the file as UTF-8")
        self.at_end = at_end  # The file stops in the middle of a character.


def read_text(file: IO[Any]) -> Iterator[str]:
    """The text of a binary or text file, without its byte-order mark and with LF line ends."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    started = False
    try:
        for piece in _pieces(file):
            yield newlines.decode(piece if started else piece.lstrip("\ufeff"))
            started = started or bool(piece)
    except Undecodable:
        yield newlines.decode("", final=True)
        raise
    yield newlines.decode("", final=True)


def _pieces(file: IO[Any]) -> Iterator[str]:
    try:
        first = file.read(_PIECE)
        if isinstance(first, str):
            yield from chain([first], iter(lambda: file.read(_PIECE), ""))
            return
    except UnicodeDecodeError as error:  # The caller opened the file as text.
        raise Undecodable(error.encoding) from None
    while 0 < len(first) < 4 and (more := file.read(_PIECE)):
        first += more
    encoding = _encoding(first)
    decoder = codecs.getincrementaldecoder(encoding)()
    for piece in chain([first], iter(lambda: file.read(_PIECE), b"")):
        try:
            yield decoder.decode(piece)
        except UnicodeDecodeError as error:
            yield error.object[: error.start].decode(encoding)
            raise Undecodable(encoding) from None
    if decoder.getstate()[0]:
        raise Undecodable(encoding, at_end=True)


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    zeros: tuple[Any, ...] = tuple(byte == 0 for byte in start[:4])
    return _ZEROS.get(zeros, "utf-8")
