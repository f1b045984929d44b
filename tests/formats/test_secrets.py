"""An error may be shown to a player, so none quotes any part of a secret (P17, P18)."""

import json
import re
from collections.abc import Mapping
from typing import Literal

import pytest

import piggyrules as pr
from piggyrules.formats.structure import BadData, reader, secret
from tests.samples import HEADER

CARD = {"pearls": ["purple", "blue", "green"], "points": 1}
NAMED = {"pearls": ["blue", "red", "red"], "points": 1}
SITUATION = {"piles": [[None, NAMED], [None], [None]], "troughs": [[["green"]], []]}
DEAL = {"first_cards": [CARD], "first_tiles": [[["purple"], []]], "situation": SITUATION}
SEARCH = pr.new_game("pearls", 2, seed="hush", **DEAL)
RACE, _ = pr.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))
LOGGED = json.loads(HEADER) | {"variant": "pearls", "seed": "hush", "options": DEAL}

STRAYS = [
    "hush",
    98765,
    98765.5,
    "987.000",
    None,
    ["hush"],
    {"hush": 98765},
    {"hush": 1, "HUSH": 1},
]
GIVEAWAY = re.compile("hush|987|purple|blue|green", re.IGNORECASE)


def spoiled(data):
    """Each way to put a stray value in place of one part of the data, or to spoil one key."""
    yield from STRAYS
    if isinstance(data, list):
        for index, item in enumerate(data[:2]):
            yield from ([*data[:index], bad, *data[index + 1 :]] for bad in spoiled(item))
    if isinstance(data, dict):
        yield data | {"hush": 1}
        for key, item in data.items():
            yield {f"{key}987" if other == key else other: data[other] for other in data}
            yield from (data | {key: bad} for bad in spoiled(item))


def errors_of(read, inputs):
    errors = []
    for data in inputs:
        try:
            read(data)
        except (pr.FormatError, BadData) as error:
            errors.append(f"{error} {error!r}")
    return errors


def assert_discreet(errors):
    assert len(errors) > 3
    assert [error for error in errors if GIVEAWAY.search(error)] == []


def read_lines(header):
    return pr.parse_log(json.dumps(header))


def read_plain(header):
    return pr.log_from_dict(header | {"moves": []})


@pytest.mark.parametrize("read", [read_lines, read_plain])
def test_a_header_with_a_spoiled_seed_or_option(read):
    headers = [LOGGED | {"seed": bad} for bad in STRAYS] + [LOGGED | {"options": "hush"}]
    for option, given in DEAL.items():
        headers += [LOGGED | {"options": {option: bad}} for bad in spoiled(given)]
    assert_discreet(errors_of(read, headers))


@pytest.mark.parametrize(
    ("state", "key"), [(RACE, "laid"), *((SEARCH, key) for key in ("heap", "draw_pile", "piles"))]
)
def test_a_saved_state_with_a_spoiled_field(state, key):
    saved = pr.to_dict(state)
    assert_discreet(errors_of(pr.state_from_dict, (saved | {key: b} for b in spoiled(saved[key]))))


@pytest.mark.parametrize("slip", ["", '"', ",", "}", "]", "\n", ', "hush": 1, "hush": 2, '])
def test_a_header_with_a_slip_at_any_place_of_its_secrets(slip):
    line = json.dumps(LOGGED)
    places = range(line.index('"seed"'), len(line))
    texts = [f"{line[:n]}{slip}{line[n + 1 :]}\n" for n in places] + [line[n:] for n in places]
    assert_discreet(errors_of(pr.parse_log, texts))


def test_a_game_that_is_given_as_text_where_data_belongs():
    text = json.dumps({"seed": "hush"} | LOGGED)
    errors = errors_of(pr.log_from_dict, [text]) + errors_of(pr.state_from_dict, [text])
    assert_discreet(errors + errors_of(pr.parse_log, [json.dumps(text), '{"seed": 98765e999}']))


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        (Mapping[str, tuple[pr.pearls.Card | None, ...]], {"purple": [CARD, None]}),
        (Mapping[int, bool], {"98765": True}),
        (tuple[Literal["lay", "guess"], ...], ["lay"]),
    ],
)
def test_a_secret_of_any_type(kind, data):
    assert_discreet(errors_of(lambda bad: secret(reader(kind), bad), spoiled(data)))


def test_the_place_and_the_remedy_are_told():
    with pytest.raises(pr.LogError) as caught:
        read_lines(LOGGED | {"options": {"first_cards": [CARD, {"red": 1}]}})
    cause = "options, first_cards, entry 2: unknown key; expected pearls or points"
    assert caught.value.args[0] == cause
