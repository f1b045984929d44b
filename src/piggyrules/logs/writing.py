"""A log to text and files, in the one clean form."""

import codecs
import io
import os
from collections.abc import Iterator
from itertools import count
from typing import IO, Any

from piggyrules.core.errors import LogError, show
from piggyrules.core.game import Result
from piggyrules.core.speed import shared
from piggyrules.formats.to_plain import json_line
from piggyrules.logs.entries import entry_data
from piggyrules.logs.files import write_atomically
from piggyrules.logs.log import Log, own_meta
from piggyrules.logs.splitting import LINE_TOO_LONG, MAX_LINE_BYTES, MAX_UNPACKED, UNPACKS_TOO_LARGE
from piggyrules.logs.stop import Stop

_READABLE = ("utf-8", "utf-16", "utf-32")


def write_log(log: Log, path: str | os.PathLike[str] | IO[Any]) -> None:
    """Write a log to a path, or to a file that is open for bytes or text.

    A path is written atomically: afterwards the file is either whole or as it was. If the path ends
    in ``.gz``, the log is packed with gzip. An open file gets the log at its current position, and
    stays open. Equal logs give equal bytes.

    :raises LogError: If the log could not be read back. Nothing is written then.
    :raises OSError: If writing fails, or a :class:`Recorder` has the file open.

    >>> import piggyrules as pr
    >>> log = pr.Log(pr.new_game("whistle", 2).setup, [pr.whistle.Lay(0, 3)])
    >>> pr.write_log(log, "game.jsonl")
    >>> pr.read_log("game.jsonl") == log
    True
    """
    if isinstance(path, str | bytes | os.PathLike):
        chunks = [_packed(log)] if asks_for_packing(path) else _lines(log)
        write_atomically(path, chunks, overwrite=True)
    elif not hasattr(path, "write"):
        raise TypeError(f"expected a path or an open file, not {show(path)}")
    elif _takes_text(path):
        encoding = codecs.lookup(getattr(path, "encoding", None) or "utf-8").name
        # We could not read any other encoding back, but ASCII is the same in them.
        path.write(dump_log(log) if encoding.startswith(_READABLE) else dump_ascii(log))
    else:
        rest = b"".join(_lines(log))
        while rest:  # An unbuffered file may take a part at a time.
            written = path.write(rest)
            rest = rest[written:] if isinstance(path, io.RawIOBase) else b""


def dump_log(log: Log) -> str:
    """The text that :func:`write_log` would write, which :func:`parse_log` reads back.

    :raises LogError: If the log could not be read back.

    >>> import piggyrules as pr
    >>> print(pr.dump_log(pr.Log(pr.new_game("whistle", 2).setup, [pr.whistle.Lay(0, 3)])))
    {"format": "piggyrules-log", "version": 1, "variant": {"game": "whistle", ...}
    {"action": "lay", "player": 0, "card": 3}
    """
    return b"".join(_lines(log)).decode()


def dump_ascii(log: Log) -> str:
    """The same log, with JSON's escapes for all that is not ASCII."""
    return b"".join(_lines(log, ascii_only=True)).decode()


def asks_for_packing(path: str | os.PathLike[str]) -> bool:
    return os.fsdecode(path).lower().endswith(".gz")


def header_line(log: Log, *, ascii_only: bool = False) -> bytes:
    return _line(log._header(), ascii_only=ascii_only)


def move_line(action: Any, meta: dict[str, Any] | None) -> bytes:
    if meta is None:
        return _bare_move_line(action)
    return _line(entry_data(action) | {"meta": own_meta(meta)})


@shared  # Moves repeat. Without this cache, writing a log takes 20 times as long.
def _bare_move_line(action: Any) -> bytes:
    return _line(entry_data(action))


def last_line(end: Result | Stop | None) -> bytes:
    return b"" if end is None else _line(entry_data(end))


def _lines(log: Log, *, ascii_only: bool = False) -> Iterator[bytes]:
    if not isinstance(log, Log):
        raise TypeError(f"expected a Log, not {show(log)}")
    yield header_line(log, ascii_only=ascii_only)
    yield from map(move_line, log.actions, map(log.move_meta.get, count(1)))
    yield last_line(log.result or log.stopped)


def _line(data: dict[str, Any], *, ascii_only: bool = True) -> bytes:
    line = json_line(data, ascii_only=ascii_only).encode()
    if len(line) > MAX_LINE_BYTES:
        what = "the header with these names and meta" if "format" in data else "the result"
        what = "the move with this meta" if "action" in data else what
        raise LogError(f"cannot write {what}: {LINE_TOO_LONG}")
    return line + b"\n"


def _packed(log: Log) -> bytes:
    import gzip  # Few logs are packed, and the others should not wait for this import.

    data = b"".join(_lines(log))
    if len(data) > MAX_UNPACKED:
        raise LogError(f"cannot pack the log: {UNPACKS_TOO_LARGE}")
    # Unlike gzip.compress, this marks no system in the file. With no time, equal logs stay equal.
    with gzip.GzipFile(fileobj=(file := io.BytesIO()), mode="wb", compresslevel=6, mtime=0) as pack:
        pack.write(data)
    return file.getvalue()


def _takes_text(file: IO[Any]) -> bool:
    """Many files, such as a temporary one, are wrappers whose class does not tell."""
    try:
        file.write(b"")
    except TypeError:
        return True
    return False
