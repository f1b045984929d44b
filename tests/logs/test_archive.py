"""Several games in one file."""

import gzip
import io
import json

import attrs
import pytest

import piggyrules as pr
from tests.samples import HEADER, LAY, case

WHISTLE, PEARLS = case("whistle-2"), case("pearls-tiny-2")
UNFINISHED = pr.Log(WHISTLE.setup, WHISTLE.actions[:3], meta={"action": "x", "result": {}})
LOGS = [WHISTLE, UNFINISHED, pr.Log(PEARLS.setup, []), PEARLS, UNFINISHED]


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"\n{text}\n".replace("\n", "\r\n").encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace('"format": ', '" FORMAT "\t:').encode(),
    ],
)
def test_files_that_were_joined(save):
    data = b"".join(save(pr.dump_log(log)) for log in LOGS)
    assert list(pr.read_logs(io.BytesIO(data))) == LOGS


@pytest.mark.parametrize("keys", [{"format": "piggyrules-log"}, json.loads(HEADER)])
def test_a_move_may_have_the_keys_of_a_header(keys):
    line = json.dumps(keys | json.loads(LAY))
    (log,) = pr.read_logs(io.StringIO(f"{HEADER}\n{line}"))
    assert len(log.actions) == 1


def test_a_file_without_games_yields_none():
    assert list(pr.read_logs(io.StringIO("\n"))) == []


@pytest.mark.parametrize(
    ("rest", "line", "says"),
    [
        (f"{HEADER}\n{LAY}\noops\n", 5, "expected a JSON object"),
        (f"{HEADER[:-1]}\n{LAY}\n", 3, "before its object is closed"),
        (HEADER.replace("log", "lgo"), 3, "expected piggyrules-log"),
        (HEADER.replace("format", "formt"), 3, "the key format is missing"),
        (HEADER.replace('"', "'"), 3, "single quotes"),
        (HEADER[12:], 3, "not valid JSON|expected a JSON object"),
        (HEADER[:40], 3, "the header is cut off"),
        (f"{HEADER}\n{LAY[:9]}", 4, "the last line is cut off"),
    ],
)
def test_the_games_before_a_fault_come_first(rest, line, says, tmp_path):
    (path := tmp_path / "games.jsonl").write_text(f"{HEADER}\n{LAY}\n{rest}")
    logs = pr.read_logs(path)
    assert len(next(logs).actions) == 1
    with pytest.raises(pr.LogError, match=says) as caught:
        next(logs)
    assert (caught.value.source, caught.value.line) == (str(path), line)


def test_an_illegal_move_has_its_line_in_the_file_and_its_number_in_the_game():
    _, second = pr.read_logs(io.StringIO(f"{HEADER}\n{LAY}\n{HEADER}\n{LAY}\n{LAY}\n"))
    with pytest.raises(pr.LogError, match="line 5: move 2 is illegal"):
        list(pr.replay(second))


def test_a_game_is_yielded_long_before_the_file_is_read():
    file = io.BytesIO(pr.dump_log(WHISTLE).encode() * 1000)
    assert next(pr.read_logs(file)) == WHISTLE
    assert file.tell() < len(file.getvalue()) / 5


@pytest.mark.parametrize("first", [WHISTLE, attrs.evolve(WHISTLE, result=None)])
def test_read_log_points_to_read_logs(first):
    text = pr.dump_log(first)
    with pytest.raises(pr.LogError, match="read_logs") as caught:
        pr.parse_log(text * 2)
    assert caught.value.line == text.count("\n") + 1


@pytest.mark.parametrize("kind", ["text", "bytes", "packed", "unpacking"])
def test_long_games_which_are_measured_ahead_are_read_whole(kind):
    text = "skip" + (f"{HEADER}\n" + f"{LAY:500000}\n" * 10 + f"{HEADER}\n") * 2
    file = {
        "text": lambda: io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8"),
        "bytes": lambda: io.BytesIO(text.encode()),
        "packed": lambda: io.BytesIO(b"skip" + gzip.compress(text[4:].encode(), 1)),
        "unpacking": lambda: gzip.open(io.BytesIO(gzip.compress(text.encode(), 1))),  # noqa: SIM115
    }[kind]()
    with file:
        file.read(4)
        assert [len(log.actions) for log in pr.read_logs(file)] == [10, 0, 10, 0]


@pytest.mark.parametrize("cut", [1, 12])
def test_files_that_were_joined_without_a_line_break(cut):
    text = pr.dump_log(UNFINISHED)[:-cut] + pr.dump_log(WHISTLE)
    with pytest.raises(pr.LogError, match="line 4: another game begins in the middle of this line"):
        list(pr.read_logs(io.StringIO(text)))
