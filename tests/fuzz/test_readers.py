import re
from itertools import islice

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import piggyrules as pr
from tests.fuzz.targets import TARGETS, TOKENS, corpus, play_on
from tests.samples import case, states_of

CORPUS = {name: corpus(target) for name, target in TARGETS.items()}
STATES = states_of(case("whistle-2"))[::3] + states_of(case("pearls-tiny-2"))[::5]

junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 30)
    | st.builds(lambda: 10**5000)
    | st.floats()
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text() | st.none(), inner),
    max_leaves=4,
)


@st.composite
def damaged_bytes(draw, samples):
    data = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 2))):
        pieces = re.findall(rb"\w+|.", data, re.DOTALL) or [b""]
        new = st.sampled_from(TOKENS) | st.sampled_from(pieces) | st.binary(max_size=2)
        pieces[draw(st.integers(0, len(pieces) - 1))] = draw(new)
        data = b"".join(pieces)
    return data


def damage(draw, data):
    """Replace or remove one part of plain data, at any depth."""
    if not data or not isinstance(data, dict | list) or draw(st.integers(0, 7)) == 7:
        return draw(st.integers(0, 3) | junk)
    key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
    if draw(st.integers(0, 9)) == 9:
        del data[key]
    else:
        data[key] = damage(draw, data[key])
    return data


@pytest.mark.parametrize("name", TARGETS)
def test_the_corpus_has_inputs_that_load(name):
    assert len([*islice(filter(TARGETS[name], CORPUS[name]), 8)]) == 8


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=150)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_playable(name, data):
    TARGETS[name](data.draw(damaged_bytes(CORPUS[name])))


@settings(max_examples=200)
@given(st.sampled_from(STATES), st.data())
def test_a_damaged_state_is_refused_or_playable(state, data):
    try:
        loaded = pr.state_from_dict(damage(data.draw, pr.to_dict(state)))
    except pr.FormatError:
        return
    play_on(loaded)


@settings(max_examples=200)
@given(st.sampled_from(STATES), st.data())
def test_a_damaged_view_is_refused_or_has_a_state_behind_it(state, data):
    seen = pr.view(state, 0)
    try:
        loaded = pr.view_from_dict(damage(data.draw, pr.to_dict(seen)), seen.variant)
    except pr.FormatError:
        return
    if loaded.result is None:
        again = pr.view(pr.sample_state(loaded, 1), loaded.viewer)
        assert loaded in (again, attrs.evolve(again, legal_actions=()))  # As in a stopped game.
