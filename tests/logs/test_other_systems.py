"""macOS, Windows and odd file systems, played by stand-ins for their system calls."""

import errno
import fcntl
import os
from types import SimpleNamespace

import pytest

import piggyrules as pr
from piggyrules.logs import system
from piggyrules.whistle import Lay

START = pr.new_game("whistle", 2)
LOG = pr.Log(START.setup, [Lay(0, 3)])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


def failing(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize(
    ("answer", "calls"),
    [(None, ["full"]), (errno.ENOTSUP, ["full", "plain"]), (errno.EIO, ["full", "full"])],
)
def test_macos_is_asked_for_a_full_sync(answer, calls, path, monkeypatch):
    def control(descriptor, command):
        made.append("full" if command == 51 else command)
        if answer:
            failing(answer)()

    made = []
    with pr.Recorder.create(path, START) as recorder:
        monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        monkeypatch.setattr(fcntl, "fcntl", control)
        monkeypatch.setattr(os, "fsync", lambda _: made.append("plain"))
        if answer == errno.EIO:
            with pytest.raises(OSError):
                recorder.apply(Lay(0, 3))
        else:
            recorder.apply(Lay(0, 3))
    assert made == calls
    assert len(pr.read_log(path).actions) == recorder.moves == (answer != errno.EIO)


@pytest.fixture
def windows(monkeypatch):
    """Locks cover bytes, and a file cannot be replaced while it is locked or a reader has it."""
    state = SimpleNamespace(locks=set(), busy_for=0, meanwhile=lambda: None, now=0)
    replace = os.replace

    def locking(descriptor, mode, size):
        status, start = os.fstat(descriptor), os.lseek(descriptor, 0, os.SEEK_CUR)
        assert start > 1000 * status.st_size  # No reader will come here.
        region = status.st_ino, start, size
        if (region in state.locks) == (mode == "lock"):
            failing(errno.EACCES)()
        state.locks ^= {region}

    def replace_if_free(draft, target):
        if state.now < state.busy_for or os.stat(target).st_ino in {r[0] for r in state.locks}:
            failing(errno.EACCES)()
        replace(draft, target)

    def sleep(seconds):
        state.now += seconds
        state.meanwhile()

    stand_in = SimpleNamespace(locking=locking, LK_NBLCK="lock", LK_UNLCK="unlock")
    monkeypatch.setattr(system, "_msvcrt", stand_in)
    monkeypatch.setattr(system, "_fcntl", None)
    monkeypatch.setattr(system, "time", SimpleNamespace(monotonic=lambda: state.now, sleep=sleep))
    monkeypatch.setattr(os, "replace", replace_if_free)
    return state


def test_windows_admits_one_writer_and_rewrites_a_log(windows, path):
    path.write_text(pr.dump_log(pr.Log(START.setup, [])), "utf-16")
    with pr.Recorder.resume(path) as recorder:
        for write in pr.Recorder.resume, lambda path: pr.write_log(LOG, path):
            with pytest.raises(BlockingIOError):
                write(path)
        recorder.apply(Lay(0, 3))
    assert (pr.read_log(path), windows.locks) == (LOG, set())


def test_windows_waits_for_a_reader_but_not_for_ever(windows, path):
    path.write_text("old")
    windows.busy_for = 3
    with pytest.raises(PermissionError, match="another program keeps it open"):
        pr.write_log(LOG, path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])
    pr.write_log(LOG, path)
    assert pr.read_log(path) == LOG


def test_windows_does_not_overwrite_what_was_written_while_it_waited(windows, path):
    path.write_text(pr.dump_log(pr.Log(START.setup, [])), "utf-16")
    windows.busy_for, windows.meanwhile = 1, lambda: path.write_text(pr.dump_log(LOG))
    with pytest.raises(BlockingIOError):
        pr.Recorder.resume(path)
    assert pr.read_log(path) == LOG


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_without_locks_a_log_can_be_written_but_not_recorded(code, path, monkeypatch):
    monkeypatch.setattr(fcntl, "flock", failing(code))
    with pytest.raises(OSError, match="cannot lock"):
        pr.Recorder.create(path, START)
    assert not path.exists()
    for _ in range(2):
        pr.write_log(LOG, path)
    with pytest.raises(OSError, match="cannot lock"):
        pr.Recorder.resume(path)
    assert pr.read_log(path) == LOG


@pytest.mark.parametrize("has_links", [True, False])
def test_create_overwrites_no_file_that_appears_at_the_last_moment(has_links, path, monkeypatch):
    def too_late(draft, target):
        path.write_text("mine")
        link(draft, target)

    link = os.link if has_links else failing(errno.EPERM)
    monkeypatch.setattr(os, "link", link)
    pr.Recorder.create(path.with_name("free"), START).close()
    assert pr.read_log(path.with_name("free")).setup == START.setup
    monkeypatch.setattr(os, "link", too_late)
    with pytest.raises(FileExistsError):
        pr.Recorder.create(path, START)
    assert path.read_text() == "mine"
