"""Locking, syncing and replacing a file: the three things that each system does its own way.

The lock is on the file itself. So it holds under every name that the file has or gets, it ends
with its process, and there is no lock file to be deleted or left behind.
"""

import errno
import os
import time
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from io import FileIO
from pathlib import Path
from typing import Any

_fcntl: Any = import_module("fcntl") if find_spec("fcntl") else None
_msvcrt: Any = import_module("msvcrt") if find_spec("msvcrt") else None

# On Windows a lock keeps readers out of the bytes that it covers, so it covers one that lies
# beyond the end of the largest log.
_FAR_BYTE = 1 << 40
_PATIENCE_SECONDS = 2.0
_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)


def busy(name: str) -> BlockingIOError:
    return BlockingIOError(errno.EAGAIN, "Another writer has this log open", name)


def lock(file: FileIO, name: str, byte: int = _FAR_BYTE) -> None:
    """Become the only writer of an open file. Readers are not held up.

    :raises BlockingIOError: If there is another writer.
    :raises OSError: If the file system has no locks.
    """
    try:
        if _msvcrt:
            file.seek(byte)
            _msvcrt.locking(file.fileno(), _msvcrt.LK_NBLCK, 1)
        elif _fcntl:
            _fcntl.flock(file.fileno(), _fcntl.LOCK_EX | _fcntl.LOCK_NB)
        else:
            raise OSError(errno.ENOSYS, os.strerror(errno.ENOSYS))
    except (BlockingIOError, PermissionError):
        raise busy(name) from None
    except OSError as error:
        reason = "This file system cannot lock the log against a second writer"
        raise OSError(error.errno, reason, name) from error


def release(file: FileIO) -> None:
    """Unlock a file and close it. Closing is not enough, as a forked child may have a copy."""
    if file.closed:
        return
    with file, suppress(OSError):
        if _msvcrt:
            file.seek(_FAR_BYTE)
            _msvcrt.locking(file.fileno(), _msvcrt.LK_UNLCK, 1)
        elif _fcntl:
            _fcntl.flock(file.fileno(), _fcntl.LOCK_UN)


def sync(descriptor: int) -> None:
    """Wait until a file is on the disk. On macOS, fsync only gets it as far as the disk's cache."""
    if hasattr(_fcntl, "F_FULLFSYNC"):
        try:
            _fcntl.fcntl(descriptor, _fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a new name last. Windows and some file systems cannot, and the file is whole anyway."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def replace(draft: Path, target: Path, held: FileIO | None) -> None:
    """Give the draft the target's name. ``held`` is the target, if the caller has locked it."""
    if not _msvcrt:
        os.replace(draft, target)
        return
    # Windows replaces no file that anybody has open. So we must let go of ours, and wait for
    # readers. A recorder is kept safe by the same rule, unless it has come and gone meanwhile.
    before = stamp(target.stat())
    if held:
        release(held)
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while stamp(target.stat()) == before:
        try:
            os.replace(draft, target)
            return
        except PermissionError as error:
            if time.monotonic() > deadline:
                reason = "The file is read-only, or another program keeps it open"
                raise PermissionError(errno.EACCES, reason, str(target)) from error
            time.sleep(0.02)
    raise busy(str(target))


def stamp(status: os.stat_result) -> tuple[int, ...]:
    """What changes when a file is written to."""
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
