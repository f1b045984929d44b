"""Whatever we write, we read back; or else we refuse to write it."""

import io
import json

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules.whistle import Lay

START = pr.new_game("whistle", 2)
HALVES = "\ud83d\udc37"

TEXT = st.text(st.sampled_from(' "\\\n\r\0{[é🐷\u2028\ufeff\uffff' + HALVES), max_size=4) | (
    st.sampled_from(["format", "action", "result", '"format": "piggyrules-log"', "null"])
)
# A power, since Hypothesis cannot print the largest of these numbers.
NUMBERS = st.integers(-2, 7) | st.sampled_from([53, 6600, 6700, 15_000]).map(lambda n: 2**n)
DATA = st.recursive(
    st.none() | st.booleans() | NUMBERS | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.tuples(inner) | st.dictionaries(TEXT, inner),
    max_leaves=4,
)
SCORES = st.lists(NUMBERS | st.sampled_from([np.int8(3), 10**2000 - 1]), max_size=2)


def awkward_log(draw):
    if draw(st.booleans()):
        changes = {"name": draw(TEXT | st.just("mine")), "max_cards_per_turn": draw(NUMBERS)}
        variant = attrs.evolve(START.setup.variant, **changes if draw(st.booleans()) else {})
        setup, kind = pr.new_game(variant, 2).setup, Lay
    else:
        setup, kind = pr.new_game("pearls", 2, seed=draw(TEXT | NUMBERS)).setup, pr.pearls.Dig
    return pr.Log(
        setup,
        [kind(0, number) for number in draw(st.lists(NUMBERS, max_size=2))],
        draw(st.none() | st.tuples(TEXT, TEXT)),
        draw(st.none() | st.dictionaries(TEXT, DATA, max_size=2)),
        pr.Result(draw(SCORES), tuple(draw(SCORES))) if draw(st.booleans()) else None,
    )


def through_a_file(log, encoding):
    with io.TextIOWrapper(data := io.BytesIO(), encoding) as file:
        pr.write_log(log, file)
        pr.write_log(log, file)
        file.flush()
        _, second = pr.read_logs(io.BytesIO(data.getvalue()))
    return second


def test_any_log_reads_back_or_is_refused():
    outcomes = []

    @settings(max_examples=200)
    @given(st.data())
    def attempt(data):
        try:
            log = awkward_log(data.draw)
            text = pr.dump_log(log)
        except pr.PiggyError:
            outcomes.append("refused")
            return
        outcomes.append("written")
        assert pr.parse_log(text.encode().decode()) == log
        assert pr.log_from_dict(json.loads(json.dumps(pr.to_dict(log)))) == log
        assert through_a_file(log, "utf-16") == log == through_a_file(log, "latin-1")

    attempt()
    assert min(outcomes.count("written"), outcomes.count("refused")) > 20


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
