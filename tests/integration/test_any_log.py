"""Any log that can be made up is either refused by the writers, or read back the same."""

import io
import json

import attrs
import numpy as np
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
        move_meta={1: draw(st.none() | st.dictionaries(TEXT, DATA, max_size=2))},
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

    @settings(max_examples=400)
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
