"""The file of a game in progress. It knows lines and bytes, and nothing of the game.

A lock keeps out other recorders, but not an editor or ``rm``. So before and after each write, this
checks that the path still leads to the file, and that the file still holds what we put there.
"""

import errno
import os
import zlib
from array import array
from collections.abc import Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Self

from piggyrules.core.errors import LogError
from piggyrules.formats.decoding import is_packed
from piggyrules.logs import system
from piggyrules.logs.archive import Reading
from piggyrules.logs.files import is_at, open_locked, plain_file, replace_held, write_atomically
from piggyrules.logs.log import Log
from piggyrules.logs.reading import read_only_game
from piggyrules.logs.splitting import Splitter
from piggyrules.logs.writing import asks_for_packing

# A file's times move in ticks, and so miss an edit that follows a move within one tick. Reading a
# small file costs less than syncing it, so a small one is always compared.
_ALWAYS_COMPARED = 1 << 16
_PIECE = 1 << 20


class LogFile:
    """A locked log, which grows by whole, synced lines or not at all."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Open a log. Call :meth:`read` and then :meth:`tidy` before writing to it."""
        self._name = os.fsdecode(path)
        self._path = Path(self._name).absolute()  # The program may change its folder.
        plain_file(self._name)
        self._file: FileIO = open_locked(self._name)
        self._starts = array("Q")  # Where the line of each move begins. A stop counts as a move.
        self._debris = b""  # A write that failed, and may have left some of itself behind.
        self._size = self._checksum = 0
        self._stamp: tuple[int, ...] = ()

    @classmethod
    def create(cls, path: str | os.PathLike[str], header: bytes) -> Self:
        if asks_for_packing(path):
            raise _packed(os.fsdecode(path))
        write_atomically(path, [header], overwrite=False)
        try:
            self = cls(path)
        except OSError as error:
            if not isinstance(error, BlockingIOError):  # Else it is the other writer's by now.
                with suppress(OSError):
                    os.unlink(os.path.realpath(path))
            raise
        self._size, self._checksum = len(header), zlib.crc32(header)
        return self

    @property
    def moves(self) -> int:
        return len(self._starts)

    def read(self) -> Reading:
        """The game in the file."""
        if is_packed(self._bytes_at(0, 2)):
            raise _packed(self._name)
        self._size = self._status().st_size
        self._checksum = self._checksum_of(self._size)
        self._file.seek(0)
        return read_only_game(self._file, self._name)

    def tidy(self, log: Log) -> None:
        """Get ready to append to the game that was read, by rewriting the file if need be."""
        starts = self._line_starts()
        if starts is None or len(starts) != 1 + len(log._lines):
            self._rewrite()
            starts = self._line_starts()
        self._check()
        assert starts is not None
        self._starts = starts[1 : 1 + len(log.actions) + bool(log.stopped)]

    def _check(self) -> None:
        """Refuse to go on if somebody else has touched the log."""
        if self._debris:
            self._take_back()
        status = self._check_size(self._size)
        is_doubtful = self._size <= _ALWAYS_COMPARED or system.stamp(status) != self._stamp
        if is_doubtful and self._checksum_of(self._size) != self._checksum:
            raise self._changed()
        self._stamp = system.stamp(status)

    def append(self, data: bytes, *, is_move: bool = True) -> None:
        """Add whole lines, the first of which is a move's. If this raises, nothing was added."""
        self._check()
        moves, start, checksum = self.moves, self._size, zlib.crc32(data, self._checksum)
        try:
            self._debris = rest = data
            while rest:
                rest = rest[os.write(self._file.fileno(), rest) :]
            self._sync()
            stamp = system.stamp(self._check_size(size := start + len(data)))
            if is_move:
                self._starts.append(start)
            self._size, self._checksum, self._stamp, self._debris = size, checksum, stamp, b""
        except BaseException:
            del self._starts[moves:]
            with suppress(OSError):  # If this fails too, the next write or close tries again.
                self._take_back()
                self._sync()
            raise

    def keep(self, moves: int) -> None:
        """Cut off all that follows the first ``moves`` moves."""
        if moves == self.moves:
            return
        self._check()
        size = self._starts[moves]
        checksum = self._checksum_of(size)

        def forget_the_rest() -> None:
            self._size, self._checksum = size, checksum
            del self._starts[moves:]

        try:
            os.ftruncate(self._file.fileno(), size)
            forget_the_rest()
        except BaseException:
            if self._status().st_size == size:  # It was an interrupt, and came after the cut.
                forget_the_rest()
            raise
        self._sync()

    def _sync(self) -> None:
        system.sync(self._file.fileno())

    def close(self) -> None:
        try:
            if self._debris:
                self._take_back()
        finally:
            system.release(self._file)

    def disown(self) -> None:
        """Close a forked child's copy. The file and its lock remain the parent's."""
        self._debris = b""
        self._file.close()

    def _check_size(self, size: int) -> os.stat_result:
        if not is_at(self._file, self._path):
            what = "replaced by another file" if self._path.exists() else "moved or deleted"
            raise self._interfered_with(what)
        if (status := self._status()).st_size != size:
            raise self._changed()
        return status

    def _changed(self) -> OSError:
        return self._interfered_with("changed by another program")

    def _interfered_with(self, what: str) -> OSError:
        reason = f"The log was {what} while it was being recorded, so nothing was written"
        return OSError(errno.ESTALE, reason, self._name)

    def _take_back(self) -> None:
        """Remove what a failed write left at the end of the file, and nothing of anybody else's."""
        end, debris = self._status().st_size, self._debris
        if end != self._size:
            for start in end - len(debris), self._size:
                if 0 <= start < end and debris.startswith(self._bytes_at(start, len(debris) + 1)):
                    os.ftruncate(self._file.fileno(), start)
                    break
        self._debris = b""

    def _line_starts(self) -> "array[int] | None":
        """Where each line begins, if the file has only whole lines, in UTF-8 with LF."""
        starts, end = array("Q"), 0
        self._file.seek(0)
        with open(self._file.fileno(), "rb", closefd=False) as lines:
            for line in lines:
                if not line.endswith(b"\n") or b"\r" in line or b"\0" in line:
                    return None
                starts.append(end)
                end += len(line)
        return starts

    def _rewrite(self) -> None:
        """Keep the text of every whole line, in a form that our lines can follow."""
        size = checksum = 0

        def lines() -> Iterator[bytes]:
            nonlocal size, checksum
            self._file.seek(0)
            for _, text in Splitter(self._file).lines:
                line = f"{text}\n".encode(errors="replace")
                size, checksum = size + len(line), zlib.crc32(line, checksum)
                yield line
            self._check()

        replace_held(self._name, self._file, lines())
        system.release(self._file)
        self._file = open_locked(self._name)
        self._size, self._checksum = size, checksum

    def _status(self) -> os.stat_result:
        return os.fstat(self._file.fileno())

    def _bytes_at(self, start: int, size: int) -> bytes:
        self._file.seek(start)
        return self._file.read(size)

    def _checksum_of(self, size: int) -> int:
        checksum = 0
        for start in range(0, size, _PIECE):
            checksum = zlib.crc32(self._bytes_at(start, min(_PIECE, size - start)), checksum)
        return checksum


def _packed(name: str) -> LogError:
    message = "a recorder cannot add moves to a log that is packed with gzip; use an unpacked file"
    return LogError(message, source=name)
