"""One writer at a time, and writes that survive a crash."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Be the only writer of a file, whose real path this gives.

    The lock is the system's, so it dies with its process. It is on a hidden file beside the log,
    since a lock on the log itself would keep readers out on Windows.
    """
    from filelock import FileLock, Timeout  # Slow to import, and readers do not need it.

    name = os.fsdecode(path)
    target = Path(os.path.realpath(name))
    if not target.parent.is_dir():  # filelock would make the folder.
        raise FileNotFoundError(errno.ENOENT, "No such folder", os.path.dirname(name))
    if os.path.exists(name) and not os.path.isfile(name):  # A pipe may have no real path.
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not a plain file", name)
    lock = FileLock(_beside(target, "lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise BlockingIOError(errno.EAGAIN, "Another writer has this log open", name) from None
    try:
        yield target
    finally:
        # Safe while held: filelock checks that what it has locked is not deleted. Windows refuses.
        with suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()


def write_atomically(target: Path, chunks: Iterable[bytes], *, overwrite: bool) -> None:
    """Write a hidden file and then give it the target's name. The caller holds the lock."""
    if not overwrite and target.exists():
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
    draft = _beside(target, "tmp")
    draft.unlink(missing_ok=True)  # A writer that was killed may have left one.
    try:
        with open(draft, "xb") as file:
            with suppress(OSError):  # A log holds secrets, so one that was private stays so.
                shutil.copymode(target, draft)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
    _sync_folder(target.parent)


def _beside(target: Path, suffix: str) -> Path:
    return target.with_name(f".{target.name}.{suffix}")


def _sync_folder(folder: Path) -> None:
    """Make a new name last. Windows and some file systems cannot, and the file is whole anyway."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class Tail:
    """The end of an open file, which grows by whole, synced writes or not at all."""

    def __init__(self, target: Path) -> None:
        self._file = open(target, "r+b", buffering=0)  # noqa: SIM115 (close() closes it)
        self.size = self._file.seek(0, os.SEEK_END)
        self._has_debris = False

    def append(self, data: bytes) -> None:
        if self._has_debris:
            self.cut(self.size)
        try:
            self._has_debris = True
            self._file.seek(self.size)
            rest = data
            while rest:
                rest = rest[os.write(self._file.fileno(), rest) :]
            self.sync()
        except BaseException:
            with suppress(OSError):  # If this fails too, the next append or close tries again.
                self.cut(self.size)
                self.sync()
            raise
        self.size, self._has_debris = self.size + len(data), False

    def cut(self, size: int) -> None:
        os.ftruncate(self._file.fileno(), size)
        self.size, self._has_debris = size, False

    def sync(self) -> None:
        os.fsync(self._file.fileno())

    def close(self) -> None:
        with self._file:
            if self._has_debris:
                self.cut(self.size)
