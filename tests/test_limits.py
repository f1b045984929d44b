"""Each limit, just inside and just outside. ``integration/`` has the inputs far outside."""

import io
import json

import attrs
import pytest

import piggyrules as pr
from tests.samples import HEADER, LAY

KIB, MIB = 1024, 1024 * 1024
SETUP = pr.new_game("whistle", 2).setup


class Endless(io.RawIOBase):
    """A stream without an end, which fails the test if it is read far past a limit."""

    def __init__(self, start, filling):
        self.next, self.filling, self.served = start, filling, 0

    def read(self, size=-1):
        data, self.next = self.next or self.filling * size, b""
        self.served += len(data)
        assert size > 0 and self.served < 2 * MIB
        return data


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize("filling", ["x", "é"])
def test_a_variant_of_256_kib(filling, tmp_path):
    text = "game: whistle\n# " + filling * ((256 * KIB - 16) // len(filling.encode()))
    (path := tmp_path / "v.yaml").write_bytes(text.encode())
    assert path.stat().st_size == 256 * KIB
    assert pr.load_variant(path) == pr.parse_variant(text)
    path.write_bytes(text.encode() + b"x")
    for read, source in (pr.load_variant, path), (pr.parse_variant, text + "x"):
        with pytest.raises(pr.VariantError, match="256 KiB"):
            read(source)


def test_a_variant_that_could_not_be_read_back_is_not_dumped():
    with pytest.raises(pr.VariantError, match="256 KiB"):
        pr.dump_variant(attrs.evolve(SETUP.variant, name="x" * 256 * KIB))


def test_a_line_of_1_mib():
    line = LAY.replace("}", ', "chat": "é"}')
    line = line.replace("é", "é" + "x" * (MIB - len(line.encode())))
    assert len(pr.read_log(io.StringIO(f"{HEADER}\r\n{line}\r\n")).actions) == 1
    with pytest.raises(pr.LogError, match=r"line 2: .* 1 MiB"):
        pr.read_log(io.StringIO(f"{HEADER}\n{line} \n"))


def test_an_endless_line_is_refused_before_it_is_read_whole():
    with pytest.raises(pr.LogError, match=r"line 2: .* 1 MiB"):
        pr.read_log(Endless(f"{HEADER}\n".encode(), b" "), recover=True)


def test_a_header_that_could_not_be_read_back_is_not_written(tmp_path):
    with pytest.raises(pr.LogError, match="1 MiB"):
        pr.write_log(pr.Log(SETUP, [], meta={"chat": "x" * MIB}), tmp_path / "g.jsonl")
    assert list(tmp_path.iterdir()) == []


def test_nesting_16_deep_in_a_log(tmp_path):
    log = pr.Log(SETUP, [], meta={"deep": nested(14), "text": "[" * 99})
    pr.write_log(log, tmp_path / "g.jsonl")
    assert pr.read_log(tmp_path / "g.jsonl") == log
    with pytest.raises(pr.LogError, match="16 deep"):
        pr.Log(SETUP, [], meta={"deep": nested(15)})
    line = json.dumps(json.loads(LAY) | {"deep": nested(15)})
    assert len(pr.read_log(io.StringIO(f"{HEADER}\n{line}")).actions) == 1
    with pytest.raises(pr.LogError, match="16 deep"):
        pr.read_log(io.StringIO(f"{HEADER}\n{line.replace('[]', '[[]]')}"))


@pytest.mark.parametrize(("depth", "says"), [(15, "whole number"), (16, "16 deep")])
def test_nesting_16_deep_in_a_variant_and_a_state(depth, says):
    with pytest.raises(pr.VariantError, match=says):
        pr.parse_variant(f"game: whistle\ncards: {nested(depth)}")
    with pytest.raises(pr.VariantError, match=says):
        pr.variant_from_dict({"game": "whistle", "cards": nested(depth)})
    with pytest.raises(pr.FormatError, match=says):
        pr.state_from_dict(pr.to_dict(SETUP.start()) | {"boxes": nested(depth)})


def test_data_that_contains_itself_is_too_deep():
    data = {"game": "whistle"}
    data["cards"] = [data] * 1000
    with pytest.raises(pr.VariantError, match="16 deep"):
        pr.variant_from_dict(data)
    with pytest.raises(pr.LogError, match="16 deep"):
        pr.Log(SETUP, [], meta=data)


def test_a_recorder_stops_at_the_limit_of_moves(tmp_path, monkeypatch):
    monkeypatch.setattr("piggyrules.hosting.progress.MAX_MOVES", 1)
    with pr.Recorder.create(tmp_path / "g.jsonl", SETUP.start()) as recorder:
        recorder.apply(pr.whistle.Lay(0, 1))
        with pytest.raises(pr.LogError, match="limit"):
            recorder.apply(pr.whistle.Guess(1, 1))
    assert len(pr.read_log(tmp_path / "g.jsonl").actions) == 1


@pytest.mark.parametrize(
    ("fits", "over"), [("🐷" * 1024, "x" * 1025), (10**1023, 10**1024)], ids=type
)
def test_a_seed_of_1024_characters(fits, over):
    def logged(seed):
        header = json.loads(HEADER) | {"variant": "pearls", "seed": seed}
        return pr.read_log(io.StringIO(json.dumps(header))).setup

    assert logged(fits) == pr.new_game("pearls", 2, seed=fits).setup
    with pytest.raises(pr.LogError, match="1,024"):
        logged(over)
    with pytest.raises(pr.SetupError, match="1,024"):
        pr.new_game("pearls", 2, seed=over * 5 if isinstance(over, str) else over**5)
