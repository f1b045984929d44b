"""The recorder's tests that take long: a cut at every byte, many threads, a second process."""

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


def test_a_second_process_can_read_but_not_write(path):
    program = """
import sys, piggyrules as pr
log = pr.read_log(sys.argv[1])
for write in pr.Recorder.resume, lambda path: pr.write_log(log, path):
    try:
        write(sys.argv[1])
    except OSError as error:
        print(len(log.actions), error.strerror)
"""
    with pr.Recorder.create(path, pr.new_game("whistle", 2)) as recorder:
        recorder.apply(Lay(0, 3))
        said = subprocess.check_output([sys.executable, "-c", program, path], text=True)
        recorder.apply(Guess(1, 1))
    assert said.splitlines() == ["1 Another writer has this log open"] * 2
    assert len(pr.read_log(path).actions) == 2
