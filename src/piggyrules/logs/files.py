"""Write a whole file at once, so that a crash leaves either the old file or the new one."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

from piggyrules.logs import system

DRAFTS = ".piggyrules-*.tmp"
"""The files that are being written. A process that is killed outright leaves its own behind."""


def write_atomically(
    path: str | os.PathLike[str], chunks: Iterable[bytes], *, overwrite: bool
) -> None:
    """Make a file, or with ``overwrite`` replace one, unless a recorder has it open."""
    name = os.fsdecode(path)
    target = plain_file(name)
    exists = FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), name)
    if target.exists() and not overwrite:
        raise exists
    with _draft(target, chunks) as draft:
        if target.exists() or not _take_free_name(draft, target):
            if not overwrite:
                raise exists
            with _keeping_writers_out(name) as held:
                system.replace(draft, target, held)


def replace_held(name: str, held: FileIO, chunks: Iterable[bytes]) -> None:
    """Replace a file that the caller has locked."""
    target = plain_file(name)
    with _draft(target, chunks) as draft:
        system.replace(draft, target, held)


def plain_file(name: str) -> Path:
    """The real path of an ordinary file, or of the place for one."""
    target = Path(os.path.realpath(name))
    if os.path.exists(name) and not os.path.isfile(name):  # A pipe may have no real path.
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not a plain file", name)
    if not target.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, "No such folder", os.path.dirname(name))
    return target


def open_locked(name: str, mode: str = "r+") -> FileIO:
    """Open a file as its only writer. Whatever is written goes to its end."""
    file = FileIO(name, mode, opener=lambda path, flags: os.open(path, flags | os.O_APPEND))
    with ExitStack() as on_failure:
        on_failure.enter_context(file)
        system.lock(file, name)
        on_failure.callback(system.release, file)
        if not is_at(file, name):  # Another writer replaced it just before we got the lock.
            raise system.busy(name)
        _heed_a_lock_file(name)
        on_failure.pop_all()
    return file


def _heed_a_lock_file(name: str) -> None:
    """A recorder of the first release locks a hidden file beside the log, and may still run."""
    target = Path(os.path.realpath(name))
    hidden = target.with_name(f".{target.name}.lock")
    try:
        if hidden.is_file():
            with FileIO(hidden) as file:
                system.lock(file, name, byte=0)
                system.release(file)
    except BlockingIOError:
        raise
    except OSError:  # It is another user's leftover, or the name is too long for there to be one.
        pass


def is_at(file: FileIO, path: str | Path) -> bool:
    """Whether the path still leads to this open file."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), os.stat(path))
    except (FileNotFoundError, NotADirectoryError):
        return False


@contextmanager
def _draft(target: Path, chunks: Iterable[bytes]) -> Iterator[Path]:
    """A hidden file beside the target, which is on the disk and waits to be renamed."""
    # The name is short, since the target's may be as long as a name can be.
    draft = target.with_name(DRAFTS.replace("*", os.urandom(8).hex()))
    try:
        with open(draft, "xb") as file:
            # A log holds secrets, so one that was private stays so. On Windows the mode says only
            # whether a file is read-only, and such a draft could not be deleted.
            if os.name != "nt":
                with suppress(OSError):
                    shutil.copymode(target, draft)
            file.writelines(chunks)
            file.flush()
            system.sync(file.fileno())
        yield draft
    except OSError as error:
        if error.filename in (None, draft, str(draft)) and error.strerror:
            raise OSError(error.errno, error.strerror, str(target)) from error
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    system.sync_folder(target.parent)


def _take_free_name(draft: Path, target: Path) -> bool:
    """Give the draft the target's name if no file has it. Of two who try, only one succeeds."""
    try:
        try:
            os.link(draft, target)
        except (OSError, AttributeError):  # FAT and Android have no links.
            target.touch(exist_ok=False)
            os.replace(draft, target)
    except FileExistsError:
        return False
    return True


@contextmanager
def _keeping_writers_out(name: str) -> Iterator[FileIO | None]:
    try:
        # NFS locks only what is open for writing, but a read-only log can be replaced too.
        held = open_locked(name, "r+" if os.access(name, os.W_OK) else "r")
    except BlockingIOError:
        raise
    except OSError:
        # The file is not ours to read, or its file system has no locks. If a recorder has it
        # open all the same, that recorder will refuse its next move.
        held = None
    try:
        yield held
    finally:
        if held:
            system.release(held)
