"""No move that ``apply`` returned from is lost. Killed processes are in ``integration/``."""

import errno
import os
from operator import methodcaller

import pytest

import piggyrules as pr
from piggyrules.whistle import Guess, Lay


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def recorder(path):
    with pr.Recorder.create(path, pr.new_game("whistle", 2)) as recorder:
        recorder.apply(Lay(0, 3))
        yield recorder


@pytest.fixture(params=[("apply", Guess(1, 1)), ("stop", "resigned", 1)], ids=["move", "stop"])
def write(request):
    """A stop is as durable as a move."""
    return methodcaller(*request.param)


def failing(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize("room", [0, 1, 20])
def test_a_full_disk_fails_the_move_and_the_game_goes_on(room, recorder, write, path, monkeypatch):
    before, match, usual = path.read_bytes(), recorder.match, os.write

    def write_what_fits(descriptor, data):
        free = len(before) + room - path.stat().st_size
        if free == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        return usual(descriptor, data[:free])

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "write", write_what_fits)
        write(recorder)
    assert (path.read_bytes(), recorder.match) == (before, match)
    recorder.apply(Guess(1, 2))
    assert pr.read_log(path).actions == (Lay(0, 3), Guess(1, 2))


@pytest.mark.parametrize("error", [OSError(errno.EIO, "I/O error"), KeyboardInterrupt()])
def test_a_failing_fsync_takes_the_move_back(error, recorder, write, path, monkeypatch):
    before, match = path.read_bytes(), recorder.match
    with monkeypatch.context() as patch, pytest.raises(type(error)):
        patch.setattr(os, "fsync", failing(error))
        write(recorder)
    assert (path.read_bytes(), recorder.match) == (before, match)


@pytest.mark.parametrize("then", [[], [Guess(1, 2)]])
def test_a_move_that_could_not_be_taken_back_goes_later(then, recorder, write, path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(OSError, match="I/O"):
        patch.setattr(os, "fsync", failing(OSError("I/O error")))
        patch.setattr(os, "ftruncate", failing(OSError("also")))
        write(recorder)
    for action in then:
        recorder.apply(action)
    recorder.close()
    assert pr.read_log(path) == pr.Log(recorder.state.setup, [Lay(0, 3), *then])


def test_a_move_is_synced_before_apply_returns(recorder, write, path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(path.read_bytes()))
    write(recorder)
    assert synced == [path.read_bytes()]


def test_a_failed_create_leaves_no_file(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(OSError("I/O error")))
    with pytest.raises(OSError, match="I/O"):
        pr.Recorder.create(path, pr.new_game("whistle", 2))
    assert os.listdir(path.parent) == []
