"""No move that ``apply`` returned from is lost. Killed processes are in ``integration/``."""

import errno
import os
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

import piggyrules as pr
from piggyrules.pearls import Dig, PutBack
from piggyrules.whistle import Guess, Lay
from tests.samples import random_moves


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def recorder(path):
    with pr.Recorder.create(path, pr.new_game("whistle", 2)) as recorder:
        recorder.apply(Lay(0, 3))
        yield recorder


def failing(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_log_cut_at_every_byte_keeps_every_whole_move(encoding, path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)  # Only for speed.
    start = pr.new_game(pr.parse_variant("game: whistle\napples_to_win: 1\ncards: [12, 13]"), 2)
    actions, states = zip(*random_moves(start, 9), strict=True)
    pr.write_log(pr.Log(start.setup, actions, ["é", "🐷"], result=pr.result(states[-1])), path)
    text = path.read_text(encoding="utf-8").replace('"player"', '"chat": "é}🐷", "player"')
    data, lines = text.encode(encoding), text.splitlines()
    ends = [len("\n".join(lines[: n + 1]).encode(encoding)) for n in range(len(lines))]
    assert "result" in lines[-1]

    for size in range(len(data) + 1):
        path.write_bytes(data[:size])
        if size < ends[0]:
            with pytest.raises(pr.LogError, match=r"cut off|empty|encoding|JSON"):
                pr.Recorder.resume(path)
            assert path.read_bytes() == data[:size]
            continue
        whole = min(sum(end <= size for end in ends[1:]), len(actions))
        with warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always")
            with pr.Recorder.resume(path) as recorder:
                assert recorder.moves == whole
                for action in actions[whole:]:
                    recorder.apply(action)
        line_end = len("\n".encode(encoding)) - len("".encode(encoding))
        assert bool(said) == (size not in ends and size - line_end not in ends)
        log = pr.read_log(path)
        assert (log.actions, log.result) == (actions, pr.result(states[-1]))


@pytest.mark.parametrize("room", [0, 1, 20])
def test_a_full_disk_fails_the_move_and_the_game_goes_on(room, recorder, path, monkeypatch):
    before, state, write = path.read_bytes(), recorder.state, os.write

    def write_what_fits(descriptor, data):
        free = len(before) + room - path.stat().st_size
        if free == 0:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(descriptor, data[:free])

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "write", write_what_fits)
        recorder.apply(Guess(1, 1))
    assert (path.read_bytes(), recorder.state, recorder.moves) == (before, state, 1)
    recorder.apply(Guess(1, 2))
    assert pr.read_log(path).actions == (Lay(0, 3), Guess(1, 2))


@pytest.mark.parametrize("error", [OSError(errno.EIO, "I/O error"), KeyboardInterrupt()])
def test_a_failing_fsync_takes_the_move_back(error, recorder, path, monkeypatch):
    before, state = path.read_bytes(), recorder.state
    with monkeypatch.context() as patch, pytest.raises(type(error)):
        patch.setattr(os, "fsync", failing(error))
        recorder.apply(Guess(1, 1))
    assert (path.read_bytes(), recorder.state, recorder.moves) == (before, state, 1)


@pytest.mark.parametrize("then", [[], [Guess(1, 2)]])
def test_a_move_that_could_not_be_taken_back_goes_later(then, recorder, path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(OSError, match="I/O"):
        patch.setattr(os, "fsync", failing(OSError("I/O error")))
        patch.setattr(os, "ftruncate", failing(OSError("also")))
        recorder.apply(Guess(1, 1))
    for action in then:
        recorder.apply(action)
    recorder.close()
    assert pr.read_log(path).actions == (Lay(0, 3), *then)


def test_a_move_is_synced_before_apply_returns(recorder, path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(path.read_bytes()))
    recorder.apply(Guess(1, 1))
    assert synced == [path.read_bytes()]


def test_a_failed_create_leaves_no_file(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(OSError("I/O error")))
    with pytest.raises(OSError, match="I/O"):
        pr.Recorder.create(path, pr.new_game("whistle", 2))
    assert os.listdir(path.parent) == []


def test_eight_threads_on_one_recorder(path):
    variant = pr.parse_variant("game: pearls\ncards_in_play: {8: 20}")

    def rummage(seat):
        return [recorder.apply(move) for move in [Dig(seat, seat), PutBack(seat)] * 25]

    def race(seat):
        try:
            return recorder.apply(Dig(seat, seat), after=400)
        except pr.IllegalAction as refusal:
            assert refusal.code == "stale"

    with (
        pr.Recorder.create(path, pr.new_game(variant, 8, seed=1)) as recorder,
        ThreadPoolExecutor(8) as pool,
    ):
        steps = [step for mine in pool.map(rummage, range(8)) for step in mine]
        steps += filter(None, pool.map(race, range(8)))
    assert len(steps) == 401
    assert sorted(steps, key=lambda step: step.number) == list(pr.replay(pr.read_log(path)))


def test_a_second_process_can_read_but_not_write(recorder, path):
    program = """
import sys, piggyrules as pr
log = pr.read_log(sys.argv[1])
for write in pr.Recorder.resume, lambda path: pr.write_log(log, path):
    try:
        write(sys.argv[1])
    except OSError as error:
        print(len(log.actions), error.strerror)
"""
    said = subprocess.check_output([sys.executable, "-c", program, path], text=True)
    assert said.splitlines() == ["1 Another writer has this log open"] * 2
    recorder.apply(Guess(1, 1))
    assert len(pr.read_log(path).actions) == 2
