import codecs
import os

import attrs
import pytest

import piggyrules as pr
from piggyrules.whistle import Guess, Lay
from tests.interrupting import after_every_call
from tests.samples import HEADER, LAY, case, states_of

START = pr.new_game("whistle", 2)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.mark.parametrize("name", ["whistle-strict-3", "pearls-tiny-2"])
def test_recording_gives_the_bytes_of_write_log_result_included(name, path, tmp_path):
    log = attrs.evolve(case(name), meta={"table": 1})
    with pr.Recorder.create(path, log.setup.start(), meta={"table": 1}) as recorder:
        assert [recorder.apply(action) for action in log.actions] == list(pr.replay(log))
    pr.write_log(log, tmp_path / "whole.jsonl")
    assert path.read_bytes() == (tmp_path / "whole.jsonl").read_bytes()
    assert sorted(os.listdir(tmp_path)) == ["game.jsonl", "whole.jsonl"]


def test_create_takes_a_first_state_and_never_overwrites(path):
    with pytest.raises(pr.SetupError, match="first state"):
        pr.Recorder.create(path, pr.apply(START, Lay(0, 1))[0])
    with pytest.raises(pr.LogError, match="names"):
        pr.Recorder.create(path, START, names=["Solo"])
    assert not path.exists()
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        pr.Recorder.create(path, START)
    assert path.read_text() == "mine"


def test_a_refused_move_changes_nothing(path):
    with pr.Recorder.create(path, START) as recorder:
        before = path.read_bytes()
        for action, after, code in (Guess(1, 1), None, "wrong_phase"), (Lay(0, 1), 1, "stale"):
            with pytest.raises(pr.IllegalAction) as caught:
                recorder.apply(action, after=after)
            assert (caught.value.code, caught.value.action) == (code, action)
        assert (recorder.state, recorder.moves, path.read_bytes()) == (START, 0, before)
        assert recorder.apply(Lay(0, 1), after=0).number == 1


def test_rewind_undoes_moves_and_the_result(path):
    log = case("whistle-2")
    pr.write_log(log, path)
    whole = path.read_bytes()
    with pr.Recorder.resume(path) as recorder:
        for keep in 24, 23, 5, 0:
            recorder.rewind(keep)
            assert (recorder.moves, recorder.state) == (keep, states_of(log)[keep])
            kept = pr.read_log(path)
            assert (kept.actions, kept.result is None) == (log.actions[:keep], keep < 24)
        for keep in -1, 1:
            with pytest.raises(pr.SetupError, match="0 to 0 moves"):
                recorder.rewind(keep)
        for action in log.actions:
            recorder.apply(action)
    assert path.read_bytes() == whole


@pytest.mark.parametrize(
    ("mark", "encoding"), [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (b"\xff\xfe", "utf-16-le")]
)
@pytest.mark.parametrize(
    ("between", "last"), [("\n", "\n"), ("\n", ""), ("\r\n", "\r\n"), ("\r", "\r"), ("\n\n", "\n ")]
)
def test_resume_keeps_what_the_lines_say_and_mixes_no_encodings(
    mark, encoding, between, last, path
):
    stamped = LAY.replace("}", ', "chat": "olé"}')
    path.write_bytes(mark + f"{HEADER}{between}{stamped}{last}".encode(encoding))
    with pr.Recorder.resume(path) as recorder:
        recorder.apply(Guess(1, 1))
        recorder.rewind(1)
        recorder.apply(Guess(1, 2))
        guess = '{"action": "guess", "player": 1, "number": 2}'
        assert path.read_bytes().decode("utf-8-sig") == f"{HEADER}\n{stamped}\n{guess}\n"
        recorder.rewind(0)
    assert path.read_bytes().decode("utf-8-sig") == f"{HEADER}\n"


def test_resume_gives_back_the_names_and_meta(path):
    pr.Recorder.create(path, START, names=["Ada", "Bo"], meta={"table": 7}).close()
    with pr.Recorder.resume(path) as recorder:
        assert (recorder.names, recorder.meta) == (("Ada", "Bo"), {"table": 7})


def test_resume_leaves_a_bad_log_alone_and_unlocked(path):
    path.write_bytes(data := f"{HEADER}\r\n{LAY}\r\n{LAY}\r\n{LAY[:9]}".encode())
    for _ in range(2):
        with pytest.raises(pr.LogError, match="move 2 is illegal"):
            pr.Recorder.resume(path)
    assert path.read_bytes() == data


def test_resume_of_a_missing_file_makes_nothing(path):
    with pytest.raises(FileNotFoundError):
        pr.Recorder.resume(path)
    assert os.listdir(path.parent) == []


def test_a_second_writer_is_refused_until_the_first_closes(path):
    log = pr.Log(START.setup, [])
    with pr.Recorder.create(path, START) as recorder:
        for write in pr.Recorder.resume, lambda path: pr.write_log(log, path):
            with pytest.raises(OSError, match="Another writer"):
                write(path.parent / "." / path.name)
        recorder.apply(Lay(0, 3))
    with pr.Recorder.resume(path) as again:
        assert again.moves == 1


def test_a_closed_recorder_can_be_read_but_not_played(path):
    recorder = pr.Recorder.create(path, START)
    recorder.close()
    recorder.close()
    assert (recorder.state, recorder.moves) == (START, 0)
    with pytest.raises(pr.PiggyError, match="closed"):
        recorder.apply(Lay(0, 3))
    with pytest.raises(TypeError, match="create"):
        pr.Recorder()


def test_a_rewind_that_is_late_or_repeated_changes_nothing(path):
    with pr.Recorder.create(path, START) as recorder:
        recorder.apply(Lay(0, 1))
        recorder.rewind(0, seen=1)
        recorder.apply(Lay(0, 2))
        with pytest.raises(pr.IllegalAction) as caught:
            recorder.rewind(0, seen=1)
        assert (caught.value.code, recorder.match.version) == ("stale", 3)
    assert pr.read_log(path).actions == (Lay(0, 2),)


@pytest.mark.parametrize(
    "call", [("apply", Guess(1, 2)), ("stop", "abandoned"), ("rewind", 0), ("rewind", 1)], ids=str
)
def test_after_an_interrupt_anywhere_the_recorder_goes_on_from_what_its_file_has(call, path):
    def prepare():
        recorder.rewind(0)
        recorder.apply(Lay(0, 1))
        if call == ("rewind", 1):  # This undoes nothing but the stop.
            recorder.stop("abandoned")

    with pr.Recorder.create(path, START) as recorder:
        prepare()
        for _ in after_every_call(lambda: getattr(recorder, call[0])(call[1])):
            assert pr.read_log(path) == recorder.match.log
            prepare()
