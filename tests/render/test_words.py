import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules.render import tell, to_svg, to_text
from piggyrules.render.art import NAME_ROOM
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.words import Words
from tests.playing import message, variant
from tests.render.extremes import AWKWARD_COLORS, AWKWARD_NAMES, EXTREMES, labels

PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"
FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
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
        ([PERSIAN, FAMILY, SCOTLAND], (PERSIAN, FAMILY, SCOTLAND)),
        (["Ann", "A\u200cnn", "\u200d"], ("Ann (seat 0)", "A\u200cnn (seat 1)", "Seat 2")),
        ([FAMILY * 9, "e\u0301" * 30, "z"], (FAMILY * 7 + "...", "e\u0301" * 18 + "...", "z")),
        (
            ["x" * 50 + " the First", "x" * 50 + " the Second", "z"],
            ("x" * 32 + "...First", "x" * 31 + "...Second", "z"),
        ),
    ],
)
def test_each_seat_gets_a_short_safe_name_of_its_own(names, shown):
    assert Words(RACE, names).seats == shown


@pytest.mark.parametrize(("game", "players"), [("whistle", 2), ("pearls", 2), ("pearls", 6)])
@pytest.mark.parametrize(
    ("pair", "ends"),
    [
        (("Maximiliane Alexandra von Hohenlohe", "Maximiliane Alexandra von Habsburg"), "eg"),
        (("W" * 60 + "1", "W" * 60 + "2"), "12"),
        (("W" * 500 + "1", "W" * 500 + "2"), "))"),
        (("Maximiliane Alexandra",) * 2, "))"),
    ],
)
def test_long_names_that_begin_alike_stay_apart_in_a_picture(game, players, pair, ends):
    rules = variant(game, **({"cards_in_play": {players: 9}} if game == "pearls" else {}))
    svg = to_svg(pr.view(pr.new_game(rules, players), None), names=[*pair, *"abcd"][:players])
    one, other = [text for text in labels(svg) if text[0] == pair[0][0]][-2:]
    assert (one != other, one[-1] + other[-1]) == (True, ends)


@settings(max_examples=30)
@given(st.lists(st.text("Wil1 -\u200d\u0301", max_size=60), min_size=3, max_size=3))
def test_no_two_seats_are_ever_called_the_same(ends):
    words = Words(RACE, ["W" * 30 + end for end in ends])
    assert len(set(words.seats)) == len(set(words.within(NAME_ROOM).seats)) == 3
    assert max(map(len, words.seats)) <= 40
    assert all(map(NAME_ROOM.fits, words.within(NAME_ROOM).seats))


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
