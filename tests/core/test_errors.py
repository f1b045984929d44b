"""The errors: their family, their text, and their way through pickle."""

import copy
import pickle

import pytest

import piggyrules as pr
from piggyrules.core.errors import listing, printable, show
from piggyrules.whistle import Lay

PLACE = {"source": "game.jsonl", "line": 3, "column": 7}
REFUSAL = pr.IllegalAction("not now", "not_your_turn", "W5", Lay(1, 3))

CARRIED = [
    (pr.PiggyError("cause"), {}),
    (pr.SetupError("cause"), {}),
    (REFUSAL, {"code": "not_your_turn", "rule": "W5", "action": Lay(1, 3)}),
    (pr.FormatError("cause"), {"source": None, "line": None, "column": None}),
    (pr.FormatError("cause", **PLACE), PLACE),
    (pr.VariantError("cause", **PLACE), PLACE),
    (pr.LogError("cause", move=2, **PLACE), {"move": 2, **PLACE}),
    (pr.InvariantViolation("cause", "shape"), {"invariant": "shape"}),
]


@pytest.mark.parametrize(("error", "fields"), CARRIED)
def test_an_error_survives_pickling_and_copying_with_all_that_it_carries(error, fields):
    for twin in pickle.loads(pickle.dumps(error)), copy.deepcopy(error):
        assert (type(twin), str(twin)) == (type(error), str(error))
        assert {name: getattr(twin, name) for name in fields} == fields


def test_a_log_error_keeps_its_cause_through_pickle():
    error = pr.LogError("illegal move", move=1)
    error.__cause__ = REFUSAL
    assert pickle.loads(pickle.dumps(error)).__cause__.action == Lay(1, 3)


def test_every_error_is_a_piggy_error_and_so_a_value_error():
    assert all(isinstance(error, pr.PiggyError) for error, _ in CARRIED)
    assert issubclass(pr.PiggyError, ValueError)
    assert issubclass(pr.VariantError, pr.FormatError)
    assert issubclass(pr.LogError, pr.FormatError)
    assert not issubclass(pr.IllegalAction, pr.FormatError)


@pytest.mark.parametrize(
    ("place", "text"),
    [
        ({}, "cause"),
        ({"source": "a.yaml"}, "a.yaml: cause"),
        ({"line": 3}, "line 3: cause"),
        (PLACE, "game.jsonl:3: cause"),
        ({"source": "a\x1b[2J"}, r"a\x1b[2J: cause"),
        ({"source": "a\nb", "line": 1}, r"a\nb:1: cause"),
    ],
)
def test_a_format_error_says_where_as_far_as_it_knows(place, text):
    assert str(pr.FormatError("cause", **place)) == text


def test_printable_escapes_what_a_terminal_would_obey_or_hide():
    assert printable("Trüffel 🐷\t\x9b\u202e\ud83d") == r"Trüffel 🐷\t\x9b\u202e\ud83d"


@pytest.mark.parametrize(
    "name",
    [
        "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
        "\U0001f468\u200d\U0001f469\u200d\U0001f467",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
    ],
    ids=["Persian", "a family", "a flag"],
)
def test_no_message_respells_a_name(name):
    assert (printable(f"{name}\x1b"), show(f"{name}\n")) == (rf"{name}\x1b", rf"'{name}\n'")


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("ga\u200dme", r"'ga\u200dme'"),
        (None, "null"),
        (True, "true"),
        (-7, "-7"),
        (2**128 - 1, "340282366920938463463374607431768211455"),
        (2**128, "a huge number"),
        (1.5, "1.5"),
        ("a\nb", r"'a\nb'"),
        ("x" * 60, f"'{'x' * 60}'"),
        ("x" * 61, f"'{'x' * 60}'..."),
        ([1], "a list"),
        ({"a": 1}, "a mapping"),
        (b"x", "a value of type bytes"),
    ],
)
def test_show_is_short_and_safe_for_any_value(value, text):
    assert show(value) == text


def test_listing_reads_as_a_sentence():
    assert [listing(range(1, end)) for end in (2, 3, 4)] == ["1", "1 or 2", "1, 2 or 3"]
    assert listing("ab", "and") == "a and b"
