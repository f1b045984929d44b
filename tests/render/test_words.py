import pytest

import piggyrules as pr
from piggyrules.render import tell, to_svg, to_text
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.words import Words
from tests.playing import message, variant
from tests.render.tables import AWKWARD_COLORS, AWKWARD_NAMES, EXTREMES

RACE = pr.view(pr.new_game("whistle", 3), None)


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (None, ("Seat 0", "Seat 1", "Seat 2")),
        (["Zoë", " ", "山田\u3000太郎"], ("Zoë", "Seat 1", "山田 太郎")),
        (["Ann", "ann ", "Ben"], ("Ann (seat 0)", "ann (seat 1)", "Ben")),
        (["Seat 1", "", "Ben"], ("Seat 1 (seat 0)", "Seat 1 (seat 1)", "Ben")),
        (["A", "A", "A (seat 0)"], ("A (seat 0)", "A (seat 1)", "A (seat 0) (seat 2)")),
        (["a\nb", "\x1b[2J", "\u202ex"], ("a\\nb", "\\x1b[2J", "\\u202ex")),
        (["x" * 10**6, "y" * 40, "z"], ("x" * 37 + "...", "y" * 40, "z")),
    ],
)
def test_each_seat_gets_a_short_safe_name_of_its_own(names, shown):
    assert Words(RACE, names).seats == shown


def test_right_to_left_names_are_isolated_in_pictures_but_not_in_a_terminal():
    names = ["שרה", "Ann", "Ben"]
    assert Words(RACE, names, isolate=True).seats[:2] == ("\u2068שרה\u2069", "Ann")
    assert Words(RACE, names).seats[0] == "שרה"


@pytest.mark.parametrize(
    ("colors", "shown"),
    [
        (["grün", "sky blue"], ["grün", "sky blue"]),
        (["mud", "a+b"], ['"mud"', '"a+b"']),
        (["red", "red "], ["red#1", '"red "#2']),
        (["red", "r\u0435d"], ["red#1", "r\u0435d#2"]),
        (["l", "1"], ["l#1", "1#2"]),
    ],
)
def test_odd_colors_are_quoted_and_lookalikes_numbered(colors, shown):
    pieces = {"tiles": [{"pearls": colors}], "cards": [{"pearls": colors, "points": 1}]}
    rules = variant("pearls", colors=colors, display=1, cards_in_play={2: 1}, **pieces)
    assert [*Pieces(rules, Words(RACE, None)).colors.values()] == shown


def test_awkward_text_leaves_the_table_printable():
    text = to_text(pr.view(pr.new_game(*EXTREMES["largest search"]), 0), names=AWKWARD_NAMES)
    assert text.replace("\n", "").isprintable()
    assert max(map(len, text.split("\n"))) <= 100
    assert f"{AWKWARD_COLORS[0]}#1" in text


@pytest.mark.parametrize("show", [to_text, to_svg, lambda view, **more: tell((), view, **more)])
def test_bad_arguments_are_named(show):
    assert "piggyrules.view(state" in message(TypeError, show, pr.new_game("whistle", 3))
    assert "each of the 3 seats, not 1" in message(pr.SetupError, show, RACE, names=["Ann"])
    assert "names: expected a list" in message(TypeError, show, RACE, names="Ann")
    assert "names: expected text" in message(TypeError, show, RACE, names=[1, 2, 3])


def test_events_of_the_other_game_are_refused():
    assert "event of whistle" in message(TypeError, tell, [pr.pearls.Stalled()], RACE)
