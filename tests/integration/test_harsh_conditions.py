"""Faults and limits that take real processes and POSIX: kills, caps on memory and file size."""

import os
import random
import resource
import signal
import stat
import subprocess
import sys
import time
import warnings
from contextlib import suppress

import pytest

import piggyrules as pr
from benchmarks.oversized import FAR_OUTSIDE, write_far_outside
from tests.samples import random_moves

MB = 1_000_000
START = pr.new_game("pearls", 4, seed="kill")


def fork(work):
    """Run ``work`` in a child, without the cost of a new interpreter."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)  # Other tests have left threads.
        child = os.fork()
    if child == 0:
        try:
            work()
            os._exit(0)
        finally:
            os._exit(1)
    return child


@pytest.mark.filterwarnings("ignore:.*cut off")
def test_a_recording_process_is_killed_200_times(tmp_path):
    moves, states = zip(*random_moves(START, 20_000), strict=True)
    rng, kept, confirmed_in_all = random.Random(1), 0, 0

    def record():
        with pr.Recorder.resume(path) if path.exists() else pr.Recorder.create(path, START) as game:
            for action in moves[game.moves :]:
                game.apply(action)
                os.write(pipe_in, b".")
        time.sleep(60)

    for kill in range(200):
        if kill % 5 == 0:  # A new game now and then, so that kills hit `create` too.
            path, kept = tmp_path / f"{kill}.jsonl", 0
        pipe_out, pipe_in = os.pipe()
        child = fork(record)
        os.close(pipe_in)
        with open(pipe_out, "rb", buffering=0) as pipe:
            first = pipe.read(1) if kill % 2 else b""  # Half of the kills are surely in mid-play.
            time.sleep(rng.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL)
            assert os.WTERMSIG(os.waitpid(child, 0)[1]) == signal.SIGKILL
            confirmed = len(first + pipe.readall())
        confirmed_in_all += confirmed
        if path.exists() or confirmed:
            with pr.Recorder.resume(path) as game:
                assert game.moves - kept in (confirmed, confirmed + 1)
                assert game.state == (START, *states)[kept := game.moves]
    assert confirmed_in_all >= 100


def test_a_stop_outlives_a_kill(tmp_path):
    def record():
        pr.Recorder.create(tmp_path / "game.jsonl", START).stop("resigned", 1)
        os.kill(os.getpid(), signal.SIGKILL)

    assert os.WTERMSIG(os.waitpid(fork(record), 0)[1]) == signal.SIGKILL
    with pr.Recorder.resume(tmp_path / "game.jsonl") as game:
        assert game.match == pr.Match.start(START).stop("resigned", 1)


def test_a_file_that_really_cannot_grow(tmp_path):
    path = tmp_path / "game.jsonl"
    moves = [action for action, _ in random_moves(START, 100)]

    def record():
        with pr.Recorder.create(path, START) as game:
            _, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 1000, hard))
            with pytest.raises(OSError, match="too large"):
                for action in moves:
                    game.apply(action)
            assert len(pr.read_log(path).actions) == game.moves
            resource.setrlimit(resource.RLIMIT_FSIZE, (hard, hard))
            for action in moves[game.moves :]:
                game.apply(action)

    assert os.waitpid(fork(record), 0)[1] == 0
    assert list(pr.read_log(path).actions) == moves


def test_writers_that_race_for_the_lock_never_share_it(tmp_path):
    path = tmp_path / "game.jsonl"
    moves = tuple(action for action, _ in random_moves(START, 120))
    pr.Recorder.create(path, START).close()

    def add_30_moves():
        added, give_up = 0, time.monotonic() + 120
        while added < 30:
            assert time.monotonic() < give_up
            try:
                with pr.Recorder.resume(path) as game:
                    game.apply(moves[game.moves])
                added += 1
            except BlockingIOError:
                time.sleep(0.001)

    assert [os.waitpid(child, 0)[1] for child in [fork(add_30_moves) for _ in range(4)]] == [0] * 4
    assert pr.read_log(path).actions == moves


def test_a_forked_child_can_neither_write_nor_give_up_its_parent_s_lock(tmp_path):
    path, (move, _) = tmp_path / "game.jsonl", next(random_moves(START, 1))

    def meddle():
        with game:
            for write in lambda: game.apply(move), lambda: game.rewind(0):
                with pytest.raises(pr.PiggyError, match="fork"):
                    write()
            assert game.state == START
        with pytest.raises(BlockingIOError):
            pr.Recorder.resume(path)

    with pr.Recorder.create(path, START) as game:
        assert os.waitpid(fork(meddle), 0)[1] == 0
        with pytest.raises(BlockingIOError):
            pr.Recorder.resume(path)
        game.apply(move)
    assert pr.read_log(path).actions == (move,)


def test_a_child_that_outlives_the_recording_process_keeps_no_lock(tmp_path):
    path = tmp_path / "game.jsonl"
    (started, tell_started), (done, tell_done) = os.pipe(), os.pipe()

    def linger():
        os.close(tell_done)
        os.write(tell_started, b".")
        os.read(done, 1)

    def record_and_die():
        game = pr.Recorder.create(path, START)
        fork(linger)
        os._exit(game.moves)

    with open(started, "rb", 0) as pipe, open(done), open(tell_done, "w"):
        with open(tell_started, "w"):
            assert os.waitpid(fork(record_and_die), 0)[1] == 0
        assert pipe.read(1) == b"."
        with pr.Recorder.resume(path) as game:
            assert game.state == START


def test_of_those_who_race_to_create_a_log_only_one_does(tmp_path):
    def create_all():
        for number in range(40):
            with suppress(FileExistsError):
                meta = {"by": os.getpid()}
                pr.Recorder.create(tmp_path / f"{number}.jsonl", START, meta=meta).close()
                (tmp_path / f"{number}-{os.getpid()}.won").touch()
                assert pr.read_log(tmp_path / f"{number}.jsonl").meta == meta

    assert [os.waitpid(child, 0)[1] for child in [fork(create_all) for _ in range(4)]] == [0] * 4
    assert len(list(tmp_path.glob("*.won"))) == 40


def test_a_link_is_the_same_log_and_a_private_log_stays_private(tmp_path):
    path, link = tmp_path / "game.jsonl", tmp_path / "link.jsonl"
    link.symlink_to(path)
    with pr.Recorder.create(path, START), pytest.raises(OSError, match="Another writer"):
        pr.Recorder.resume(link)
    path.chmod(0o600)
    pr.write_log(pr.Log(START.setup, []), link)
    assert link.is_symlink()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_named_pipe_is_not_replaced_by_a_log(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(OSError, match="Not a plain file"):
        pr.write_log(pr.Log(START.setup, []), pipe)
    assert pipe.is_fifo()


def test_an_unnamed_pipe_is_no_log_either():
    reading, writing = os.pipe()
    with open(reading), open(writing, "w"), pytest.raises(OSError, match="Not a plain file"):
        pr.write_log(pr.Log(START.setup, []), f"/dev/fd/{writing}")


def check_under_cap(path, megabytes):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * MB, megabytes * MB))

    command = [sys.executable, "-m", "piggyrules", "check", path]
    return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("name", FAR_OUTSIDE)
def test_input_far_outside_a_limit_is_refused_by_name_under_a_512_mb_cap(name, tmp_path):
    path = write_far_outside(name, tmp_path)
    done = check_under_cap(path, 512)
    path.unlink()
    assert done.returncode == 1
    assert FAR_OUTSIDE[name].says in done.stderr
    assert done.stderr.count("\n") == 1
