"""A game that has no folder in ``render`` is still told and drawn."""

import pytest

import piggyrules as pr
from piggyrules.render import tell, to_html, to_svg, to_text
from tests.playing import play
from tests.render.tables import assert_inert, film, labels
from tests.third_game import Oink, PickUp

pytestmark = pytest.mark.usefixtures("third_game")

NAMES = ["Ann", "<Ben>"]
MOVES = [Oink(1), Oink(0), PickUp(0, 2), PickUp(1, 2), PickUp(0, 2), PickUp(1, 1)]


def after(moves):
    state, events = play(pr.new_game("windfall", 2), *MOVES[:moves])
    return events, pr.view(state, None)


def test_events_are_told_by_their_names_and_fields():
    assert tell(*after(1), names=NAMES) == ("<Ben>: oinked.",)
    assert tell(*after(6), names=NAMES) == (
        "<Ben>: apples picked (count 1).",
        "Ann wins with 4 points!",
        "The score is 4 for Ann and 3 for <Ben>.",
    )


def test_the_table_and_the_picture_list_the_views_fields():
    _, view = after(3)
    lines = ["Silent: []", "Picker: 1", "Baskets: [2, 0]", 'The phase is "pick".']
    assert to_text(view, names=NAMES).split("\n") == lines
    assert sorted(labels(to_svg(view, names=NAMES))) == sorted(lines)
    assert_inert(to_svg(after(6)[1], names=NAMES))


def test_the_page_has_each_move():
    data = film(to_html(pr.Log(pr.new_game("windfall", 2).setup, MOVES, names=NAMES)))
    told = [data["texts"][frame[0]] for frame in data["frames"]]
    assert told[1:] == [" ".join(tell(*after(n + 1), names=NAMES)) for n in range(len(MOVES))]
