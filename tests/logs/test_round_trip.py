"""Whatever we write, we read back; or else we refuse to write it."""

import io
import json

import numpy as np
import pytest

import piggyrules as pr
from piggyrules.whistle import Lay

START = pr.new_game("whistle", 2)
HALVES = "\ud83d\udc37"


@pytest.mark.parametrize(
    "parts",
    [
        {"names": [HALVES, HALVES[::-1]]},
        {"meta": {HALVES: HALVES, "\uffff": 1}},
        {"result": pr.Result([0], [4, 0])},
        {"result": pr.Result([0] * 1000, [10**2000 - 1])},
        {"result": pr.Result(np.array([0]), (4, np.int8(0)))},
    ],
)
def test_what_json_would_change_is_changed_beforehand(parts, tmp_path):
    log = pr.Log(START.setup, [], **parts)
    pr.write_log(log, path := tmp_path / "game.jsonl")
    assert pr.read_log(path) == log
    assert hash(pr.read_log(path)) == hash(log)


def test_two_keys_that_json_cannot_tell_apart():
    with pytest.raises(pr.LogError, match="two keys"):
        pr.Log(START.setup, [], meta={HALVES: 1, "🐷": 2})


@pytest.mark.parametrize("digits", [2000, 5000])
def test_a_number_that_is_too_long_is_written_nowhere(digits, tmp_path):
    log, file = pr.Log(START.setup, [Lay(0, 3), Lay(0, 10**digits)]), io.BytesIO()
    writers = [pr.dump_log, pr.to_dict, lambda log: pr.write_log(log, file)]
    for write in *writers, lambda log: pr.write_log(log, tmp_path / "game.jsonl"):
        with pytest.raises(pr.LogError, match="could not be read back"):
            write(log)
    assert (file.getvalue(), list(tmp_path.iterdir())) == (b"", [])


@pytest.mark.parametrize("result", [([0] * 1001, []), ([], [10**2000]), ([], [10**1999] * 999)])
def test_a_result_that_is_too_large_is_not_written(result):
    with pytest.raises(pr.LogError, match="cannot write the result"):
        pr.dump_log(pr.Log(START.setup, [], result=pr.Result(*result)))


@pytest.mark.parametrize("rounds", [0, 1, 1000, 1001])
def test_a_given_deal_reads_back_or_is_refused_and_is_never_shown(rounds):
    card = pr.builtin_variant("pearls").all_cards[0]
    try:
        start = pr.new_game("pearls", 2, first_cards=[card], first_tiles=[[["purple"]]] * rounds)
        text = pr.dump_log(log := pr.Log(start.setup, []))
    except pr.PiggyError as error:
        assert (rounds, "purple" in str(error)) == (1001, False)
    else:
        assert pr.parse_log(text) == log == pr.log_from_dict(pr.to_dict(log))
        assert "first_" not in repr(log)


def test_a_meta_that_was_spoilt_afterwards_is_not_written():
    log = pr.Log(START.setup, [], meta={})
    log.meta["deep"] = json.loads("[" * 20 + "]" * 20)
    with pytest.raises(pr.LogError, match="16 deep"):
        pr.dump_log(log)
