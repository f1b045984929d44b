"""Logs as text, in open files, packed, and as plain data."""

import codecs
import gzip
import io
import json
import tempfile
from functools import partial

import attrs
import pytest

import piggyrules as pr
from tests.samples import HEADER, LAY, case


@pytest.fixture(params=["whistle-2", "pearls-tiny-2"])
def log(request):
    return attrs.evolve(case(request.param), names=["Rosé", "猪 🐷"], meta={"tags": ["a"]})


def test_the_text_is_that_of_the_file(log, tmp_path):
    pr.write_log(log, path := tmp_path / "game.jsonl")
    assert pr.dump_log(log).encode() == path.read_bytes()
    assert pr.parse_log("\ufeff" + pr.dump_log(log).replace("\n", "\r\n")) == log


def test_text_has_line_numbers_and_can_be_recovered():
    text = f"{HEADER}\n{LAY}\n{LAY[:9]}"
    with pytest.raises(pr.LogError, match=r"^line 3: .*cut off"):
        pr.parse_log(text)
    with pytest.warns(UserWarning, match="cut off") as said:
        assert len(pr.parse_log(text, recover=True).actions) == 1
    assert said[0].filename == __file__


@pytest.mark.parametrize(
    "opening",
    [
        partial(open, mode="wb"),
        partial(open, mode="wb", buffering=0),
        partial(open, mode="w", encoding="utf-8"),
        partial(open, mode="w", encoding="utf-16"),
        partial(open, mode="w", encoding="cp1252", newline="\r\n"),
        partial(gzip.open, mode="wb"),
        partial(gzip.open, mode="wt", encoding="utf-8"),
        lambda path: codecs.getwriter("utf-8")(path.open("wb")),
    ],
)
def test_an_open_file_takes_one_log_after_another(opening, log, tmp_path):
    with opening(path := tmp_path / "games") as file:
        pr.write_log(log, file)
        pr.write_log(log, file)
    assert list(pr.read_logs(path)) == [log, log]


@pytest.mark.parametrize("options", [{"mode": "w+b"}, {"mode": "w+", "encoding": "utf-8"}])
@pytest.mark.parametrize("kind", [tempfile.SpooledTemporaryFile, tempfile.NamedTemporaryFile])
def test_a_wrapped_file(kind, options, log):
    with kind(**options) as file:
        pr.write_log(log, file)
        file.seek(0)
        assert pr.read_log(file) == log


def test_a_file_that_takes_a_few_bytes_at_a_time(log):
    class Narrow(io.RawIOBase):
        data = b""

        def write(self, data):
            self.data += data[:100]
            return len(data[:100])

    pr.write_log(log, file := Narrow())
    assert file.data.decode() == pr.dump_log(log)


def test_a_path_that_ends_in_gz_is_packed_with_no_name_or_time(log, tmp_path):
    for name in "one.jsonl.gz", "TWO.GZ":
        pr.write_log(log, tmp_path / name)
    data = (tmp_path / "TWO.GZ").read_bytes()
    assert data == (tmp_path / "one.jsonl.gz").read_bytes()
    assert (data[4:8], gzip.decompress(data).decode()) == (bytes(4), pr.dump_log(log))


def test_a_packed_log_that_is_cut_off_can_be_recovered(log):
    data = gzip.compress(pr.dump_log(log).encode(), compresslevel=0)[:-200]
    with pytest.warns(UserWarning, match="packed file is cut off"):
        kept = pr.read_log(io.BytesIO(data), recover=True).actions
    assert len(log.actions) - 9 < len(kept) < len(log.actions)
    assert kept == log.actions[: len(kept)]


def test_plain_data_has_the_lines_of_the_file(log):
    header, *moves, result = map(json.loads, pr.dump_log(log).splitlines())
    assert pr.to_dict(log) == header | {"moves": moves} | result
    assert "result" not in pr.to_dict(attrs.evolve(log, result=None))


def test_plain_data_shares_nothing_with_the_log_or_within_itself(log):
    data = pr.to_dict(log)
    data["meta"]["tags"].append("b")
    assert log.meta == {"tags": ["a"]}
    assert len(set(map(id, data["moves"]))) == len(log.actions)


def test_plain_data_is_read_as_leniently_as_a_file():
    moves = [{"Action": "LAY", "player": "0", "card": 3.0, "time": "15:04"}]
    data = {"MOVES": moves, "result": None, "names": None} | json.loads(HEADER)
    given = json.dumps(data)
    assert pr.log_from_dict(data) == pr.parse_log(f"{HEADER}\n{LAY}")
    assert json.dumps(data) == given


@pytest.mark.parametrize(
    ("change", "says", "move"),
    [
        ({"moves": None}, "moves: expected a list, not null", None),
        ({"moves": [json.loads(LAY), {"action": "lay", "player": 0}]}, "move 2: the key card", 2),
        ({"moves": [LAY]}, "move 1: expected a mapping", 1),
        ({"moves": [{"result": {}}]}, "move 1: the key action is missing", 1),
        ({"result": {"winners": [0]}}, "result: the key scores is missing", None),
        ({"version": 2}, "upgrade", None),
        ({"nmes": []}, "did you mean names", None),
        ({"names": ["Solo"]}, "each of the 2 seats", None),
        ({"meta": {"when": object()}}, "meta: expected JSON data", None),
        ({"meta": {"n": float("nan")}}, "meta: JSON cannot hold", None),
        ({"meta": {"n": json.loads("[" * 15 + "]" * 15)}}, "16 deep", None),
    ],
)
def test_bad_plain_data(change, says, move):
    with pytest.raises(pr.LogError, match=says) as caught:
        pr.log_from_dict(json.loads(HEADER) | {"moves": []} | change)
    assert caught.value.move == move


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (json.loads(HEADER), "the key moves is missing"),
        (HEADER, "expected a mapping"),
        (pr.to_dict(pr.new_game("whistle", 2)), "expected piggyrules-log"),
    ],
)
def test_other_data_is_no_log(data, says):
    with pytest.raises(pr.LogError, match=says):
        pr.log_from_dict(data)


def test_wrong_types(log, tmp_path):
    calls = [
        lambda: pr.parse_log(HEADER.encode()),
        lambda: pr.dump_log(log.setup),
        lambda: pr.write_log(log, 1),
        lambda: pr.write_log(tmp_path / "game.jsonl", log),
        lambda: pr.write_log(log.setup, tmp_path / "game.jsonl"),
    ]
    for call in calls:
        with pytest.raises(TypeError, match="expected"):
            call()
    assert list(tmp_path.iterdir()) == []


def test_plain_data_in_a_file_is_not_said_to_lack_its_header(log):
    with pytest.raises(pr.LogError, match="log_from_dict reads what to_dict gave"):
        pr.parse_log(json.dumps(pr.to_dict(log)))
