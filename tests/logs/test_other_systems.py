"""Windows itself, and macOS and odd file systems as stand-ins for their system calls."""

import errno
import os
import stat

import pytest

import piggyrules as pr
from piggyrules.logs import system
from piggyrules.whistle import Lay

START = pr.new_game("whistle", 2)
LOG = pr.Log(START.setup, [Lay(0, 3)])

on_windows = pytest.mark.skipif(os.name != "nt", reason="only Windows keeps an open file in place")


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

    fcntl, made = pytest.importorskip("fcntl"), []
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


def test_one_writer_is_admitted_and_rewrites_a_log(path):
    path.write_text(pr.dump_log(pr.Log(START.setup, [])), "utf-16")
    with pr.Recorder.resume(path) as recorder:
        for write in pr.Recorder.resume, lambda path: pr.write_log(LOG, path):
            with pytest.raises(BlockingIOError):
                write(path)
        recorder.apply(Lay(0, 3))
        assert pr.read_log(path) == LOG


def test_a_failed_write_over_a_read_only_file_leaves_no_draft(path, monkeypatch):
    path.write_text("old")
    path.chmod(stat.S_IREAD)
    monkeypatch.setattr(system, "sync", failing(errno.ENOSPC))
    with pytest.raises(OSError, match="No space"):
        pr.write_log(LOG, path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


@on_windows
def test_windows_waits_for_a_reader_but_not_for_ever(path, monkeypatch):
    path.write_text("old")
    with path.open() as reader:
        with pytest.raises(PermissionError, match="another program keeps it open"):
            pr.write_log(LOG, path)
        assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])
        monkeypatch.setattr(system, "_PATIENCE_SECONDS", 600)
        monkeypatch.setattr(system.time, "sleep", lambda _: reader.close())
        pr.write_log(LOG, path)
    assert pr.read_log(path) == LOG


@on_windows
def test_windows_does_not_overwrite_what_was_written_while_it_waited(path, monkeypatch):
    path.write_text(pr.dump_log(pr.Log(START.setup, [])), "utf-16")
    monkeypatch.setattr(system, "_PATIENCE_SECONDS", 600)
    monkeypatch.setattr(system.time, "sleep", lambda _: path.write_text(pr.dump_log(LOG)))
    with path.open(), pytest.raises(BlockingIOError):
        pr.Recorder.resume(path)
    assert pr.read_log(path) == LOG


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP])
def test_without_locks_a_log_can_be_written_but_not_recorded(code, path, monkeypatch):
    calls, name = ("msvcrt", "locking") if os.name == "nt" else ("fcntl", "flock")
    monkeypatch.setattr(f"{calls}.{name}", failing(code))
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
