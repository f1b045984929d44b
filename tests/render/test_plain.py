"""A game that has no folder in ``render`` is still told and drawn."""

import json

import pytest

import piggyrules as pr
from piggyrules.render import tell, to_html, to_svg, to_text
from tests.playing import play
from tests.render.extremes import assert_inert, film, labels
from tests.third_game import Oink, PickUp

pytestmark = pytest.mark.usefixtures("third_game")

NAMES = ["Ann", "<Ben>"]
MOVES = [Oink(1), Oink(0), PickUp(0, 2), PickUp(1, 2), PickUp(0, 2), PickUp(1, 1)]


def after(moves):
    state, events = play(pr.new_game("windfall", 2), *MOVES[:moves])
    return events, pr.view(state, None)


def test_events_are_told_as_plain_data():
    assert tell(*after(1), names=NAMES) == ('{"event": "oinked", "player": 1}',)


def test_the_table_is_plain_data_and_the_picture_says_who_has_won():
    _, view = after(6)
    *table, status = to_text(view, names=NAMES).split("\n")
    assert json.loads("".join(table)) == pr.to_dict(view)
    assert [status] == labels(to_svg(view, names=NAMES)) == ["Ann wins with 4 points!"]
    assert_inert(to_svg(view, names=NAMES))


def test_the_page_has_each_move():
    data = film(to_html(pr.Log(pr.new_game("windfall", 2).setup, MOVES, names=NAMES)))
    told = [data["texts"][frame[0]] for frame in data["frames"]]
    assert told[1:] == [" ".join(tell(*after(n + 1), names=NAMES)) for n in range(len(MOVES))]
