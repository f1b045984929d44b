"""Whatever happens to the file, ``apply`` puts the move into the log at that path, or raises."""

import os
import shutil

import pytest

import piggyrules as pr
from piggyrules.whistle import Guess, Lay
from tests.windows import MAKES_A_SYMLINK, MOVES_AN_OPEN_FILE, ON_WINDOWS

START = pr.new_game("whistle", 2)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "logs" / "game.jsonl"


@pytest.fixture(params=[0, 100_000], ids=["small", "large"])
def recorder(request, path):
    path.parent.mkdir()
    meta = {"notes": "x" * request.param}
    with pr.Recorder.create(path, START, names=["Ann", "Ben"], meta=meta) as recorder:
        recorder.apply(Lay(0, 3))
        yield recorder


def as_sed_does(path):
    path.with_name("sed").write_bytes(path.read_bytes().replace(b"Ann", b"Amy"))
    path.with_name("sed").replace(path)


def in_place(old, new):
    def edit(path):
        path.write_bytes(path.read_bytes().replace(old, new))
        os.utime(path, (1, 1))  # The test may be quicker than the file system's clock.

    return edit


MEDDLING = {
    "sed -i": (as_sed_does, "replaced by another file"),
    "rm": (os.unlink, "moved or deleted"),
    "mv": (lambda path: path.rename(path.with_name("other")), "moved or deleted"),
    "rm -r": (lambda path: shutil.rmtree(path.parent), "moved or deleted"),
    "shorter": (in_place(b"Ann", b"A"), "changed by another program"),
    "longer": (in_place(b"Ann", b"Annabel"), "changed by another program"),
    "as long": (in_place(b'"card": 3', b'"card": 4'), "changed by another program"),
    "one more line": (in_place(b'"card": 3}\n', b'"card": 3}\n\n'), "changed by another program"),
    "emptied": (lambda path: path.write_bytes(b""), "changed by another program"),
}


def ways(*names):
    moving = "sed -i", "rm", "mv", "rm -r"
    return [pytest.param(way, marks=MOVES_AN_OPEN_FILE if way in moving else ()) for way in names]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("way", ways(*MEDDLING))
def test_after_meddling_nothing_is_written(way, recorder, path, tmp_path):
    meddle, says = MEDDLING[way]
    meddle(path)
    before, state = files(tmp_path), recorder.state
    for write in [lambda: recorder.apply(Guess(1, 1)), lambda: recorder.rewind(0)] * 2:
        with pytest.raises(OSError, match=says) as caught:
            write()
        assert caught.value.filename == str(path)
    recorder.close()
    assert (files(tmp_path), recorder.state, recorder.moves) == (before, state, 1)


@pytest.mark.parametrize("way", ways("sed -i", "mv", "shorter", "longer"))
def test_meddling_in_the_midst_of_a_move_fails_it(way, recorder, path, tmp_path, monkeypatch):
    meddle, says = MEDDLING[way]
    write = os.write

    def meddle_and_write(descriptor, data):
        meddle(path)
        return write(descriptor, data)

    with monkeypatch.context() as patch, pytest.raises(OSError, match=says):
        patch.setattr(os, "write", meddle_and_write)
        recorder.apply(Guess(1, 1))
    (left,) = files(tmp_path)
    assert (pr.read_log(left).actions, recorder.moves) == ((Lay(0, 3),), 1)


def test_an_edit_that_leaves_no_trace_in_the_times_is_seen(tmp_path, monkeypatch):
    monkeypatch.setattr("piggyrules.logs.system.stamp", lambda status: ())
    with pr.Recorder.create(path := tmp_path / "game.jsonl", START) as recorder:
        recorder.apply(Lay(0, 3))
        in_place(b'"card": 3', b'"card": 4')(path)
        with pytest.raises(OSError, match="changed"):
            recorder.apply(Guess(1, 1))


def test_an_edited_log_can_be_resumed(recorder, path):
    edit = in_place(b"Ann", b"Amy") if ON_WINDOWS else as_sed_does
    edit(path)
    recorder.close()
    with pr.Recorder.resume(path) as again:
        again.apply(Guess(1, 1))
    assert (pr.read_log(path).names[0], len(pr.read_log(path).actions)) == ("Amy", 2)


def test_what_changes_no_byte_is_no_obstacle(recorder, path):
    path.write_bytes(path.read_bytes())
    os.utime(path, (1, 1))
    path.chmod(0o600)
    os.link(path, path.with_name("backup"))
    if not ON_WINDOWS:
        path.rename(path.with_name("away")).rename(path)
    recorder.apply(Guess(1, 1))
    recorder.rewind(1)
    recorder.apply(Guess(1, 2))
    assert pr.read_log(path).actions == (Lay(0, 3), Guess(1, 2))


def test_a_relative_path_survives_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pr.Recorder.create("game.jsonl", START) as recorder:
        monkeypatch.chdir(tmp_path.parent)
        recorder.apply(Lay(0, 3))
    assert pr.read_log(tmp_path / "game.jsonl").actions == (Lay(0, 3),)


@pytest.mark.parametrize(
    "give_name",
    [
        os.link,
        pytest.param(os.rename, marks=MOVES_AN_OPEN_FILE),
        pytest.param(os.symlink, marks=MAKES_A_SYMLINK),
    ],
)
def test_no_other_name_admits_a_second_writer(give_name, recorder, path):
    give_name(path, other := path.with_name("other.jsonl"))
    for write in pr.Recorder.resume, lambda path: pr.write_log(pr.Log(START.setup, []), path):
        with pytest.raises(BlockingIOError, match="Another writer"):
            write(other)
    assert pr.read_log(other).actions == (Lay(0, 3),)


def test_a_log_that_resume_has_rewritten_is_locked(tmp_path):
    (path := tmp_path / "game.jsonl").write_text(pr.dump_log(pr.Log(START.setup, [])), "utf-16")
    with pr.Recorder.resume(path), pytest.raises(BlockingIOError):
        pr.Recorder.resume(path)


def test_there_is_no_lock_file_and_an_old_one_is_no_obstacle(recorder, path):
    assert list(path.parent.iterdir()) == [path]
    recorder.close()
    for leftover in ".game.jsonl.lock", ".game.jsonl.tmp":
        path.with_name(leftover).mkdir()  # As hard to open or remove as another user's file.
    with pr.Recorder.resume(path) as again:
        pr.write_log(pr.Log(START.setup, []), path.with_name("other"))
        assert again.moves == 1


def test_a_recorder_of_the_first_release_keeps_its_log(recorder, path):
    recorder.close()
    with path.with_name(".game.jsonl.lock").open("w") as held:
        if ON_WINDOWS:  # As the package filelock does it.
            import msvcrt

            msvcrt.locking(held.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(held, fcntl.LOCK_EX)
        with pytest.raises(BlockingIOError):
            pr.Recorder.resume(path)
        with pytest.raises(BlockingIOError):
            pr.write_log(pr.Log(START.setup, []), path)
    with pr.Recorder.resume(path) as again:
        assert again.moves == 1


def test_the_longest_name_of_a_file(tmp_path):
    # Windows limits the whole path to 259 characters, of which its prefix \\?\ can take four.
    path = tmp_path / ("x" * (254 - len(str(tmp_path)) if ON_WINDOWS else 255))
    pr.Recorder.create(path, START).close()
    pr.write_log(pr.Log(START.setup, [Lay(0, 3)]), path)
    with pr.Recorder.resume(path) as recorder:
        assert recorder.moves == 1


def test_a_recorder_refuses_a_packed_file(tmp_path):
    with pytest.raises(pr.LogError, match=r"new\.jsonl\.gz: .*gzip"):
        pr.Recorder.create(tmp_path / "new.jsonl.gz", START)
    pr.write_log(pr.Log(START.setup, []), tmp_path / "old.gz")
    data = (path := (tmp_path / "old.gz").rename(tmp_path / "old.jsonl")).read_bytes()
    with pytest.raises(pr.LogError, match=r"old\.jsonl: .*gzip"):
        pr.Recorder.resume(path)
    assert files(tmp_path) == {path: data}


def test_a_recorder_refuses_a_file_of_several_games(tmp_path):
    (path := tmp_path / "games.jsonl").write_text(pr.dump_log(pr.Log(START.setup, [])) * 2)
    with pytest.raises(pr.LogError, match=":2: a second header"):
        pr.Recorder.resume(path)
