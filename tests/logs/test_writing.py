import errno
import json
import os
import pickle

import attrs
import pytest

import piggyrules as pr
from tests.samples import case

SETUP = pr.new_game("whistle", 2).setup


def test_the_header_embeds_the_whole_variant_and_the_seed_as_text(tmp_path):
    log = pr.Log(pr.new_game("pearls", 2, seed=7).setup, [pr.pearls.Ready(1)])
    pr.write_log(log, path := tmp_path / "g.jsonl")
    header, move = map(json.loads, path.read_text().splitlines())
    assert header == {
        "format": "piggyrules-log",
        "version": 1,
        "variant": pr.to_dict(pr.builtin_variant("pearls")),
        "players": 2,
        "seed": "7",
    }
    assert move == {"action": "ready", "player": 1, "keep": None}
    assert os.listdir(tmp_path) == ["g.jsonl"]


def test_any_text_survives_and_stays_on_its_line(tmp_path):
    text = 'é🐷"\\\n\r\x00\x1b\x85\x9b\u2028\u202e\ud800'
    log = pr.Log(SETUP, [], [text, ""], {text: text})
    pr.write_log(log, path := tmp_path / "g.jsonl")
    assert pr.read_log(path) == log
    assert path.read_text(encoding="utf-8")[:-1].isprintable()


def test_equal_logs_give_equal_bytes(tmp_path):
    one, two = (pr.Log(SETUP, [], meta=m) for m in ({"a": 1, "b": (2,)}, {"b": [2], "a": 1}))
    pr.write_log(one, tmp_path / "one")
    pr.write_log(two, tmp_path / "two")
    assert one == two
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    assert pr.Log(SETUP, [], meta={"a": 1}) != pr.Log(SETUP, [], meta={"a": True})


def test_a_log_is_a_value_whose_hash_ignores_meta_and_source():
    meta = {"tags": ["a"]}
    log = attrs.evolve(stored := case("whistle-2"), meta=meta)
    meta["tags"].append("b")
    assert log.meta == {"tags": ["a"]}
    assert hash(log) == hash(stored)
    assert pickle.loads(pickle.dumps(stored)).source == stored.source


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"setup": SETUP.start()}, TypeError),
        ({"actions": ["lay"]}, TypeError),
        ({"actions": [pr.pearls.Stow(0)]}, pr.LogError),
        ({"names": "AB"}, TypeError),
        ({"names": ["A"]}, pr.LogError),
        ({"meta": []}, TypeError),
        ({"meta": {1: 2}}, TypeError),
        ({"meta": {"a": {1}}}, TypeError),
        ({"meta": {"a": float("nan")}}, pr.LogError),
        ({"result": (0,)}, TypeError),
    ],
)
def test_what_could_not_be_read_back_is_refused(changes, error):
    with pytest.raises(error, match=next(iter(changes))):
        pr.Log(**{"setup": SETUP, "actions": []} | changes)


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_and_nothing_else(call, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "g.jsonl").write_text("old")
    monkeypatch.setattr(os, call, fail)
    with pytest.raises(OSError, match="No space"):
        pr.write_log(case("whistle-2"), path)
    assert path.read_text() == "old"
    assert os.listdir(tmp_path) == ["g.jsonl"]


def test_only_a_plain_file_in_an_existing_folder_is_written(tmp_path):
    with pytest.raises(FileNotFoundError):
        pr.write_log(pr.Log(SETUP, []), tmp_path / "missing" / "g.jsonl")
    with pytest.raises(IsADirectoryError):
        pr.write_log(pr.Log(SETUP, []), tmp_path)
    assert os.listdir(tmp_path) == []
