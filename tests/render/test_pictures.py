import math
import re
import runpy
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules.logs.replaying import last_state
from piggyrules.pearls import Claim, Dig, Ready, Stow
from piggyrules.render import to_svg
from piggyrules.render.art import SEAT_COLORS, piglet
from piggyrules.render.pearls.art import Palette
from piggyrules.render.whistle.ring import spread
from piggyrules.whistle import Guess, Lay
from tests.playing import after, play, variant
from tests.render.extremes import (
    AWKWARD_COLORS,
    EXTREMES,
    assert_inert,
    extreme_log,
    labels,
    random_log,
)

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def test_the_stored_pictures_are_fresh():
    fresh = runpy.run_path(str(IMAGES / "generate.py"))["pictures"]()
    stored = {path.name: path.read_text().removesuffix("\n") for path in IMAGES.glob("*.svg")}
    stale = [name for name in fresh | stored if fresh.get(name) != stored.get(name)]
    assert not stale, "run: python docs/images/generate.py"


@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_variants_and_hostile_names_give_plain_pictures(name):
    log = extreme_log(name)
    assert_inert(to_svg(pr.view(last_state(log), 0), names=log.names))


@pytest.mark.parametrize(
    ("game", "changes"),
    [
        ("whistle", {"positions": (1, 12)}),
        ("whistle", {"apples": (0, 1)}),
        ("whistle", {"spares": (6, 19)}),
        ("whistle", {"boxes": (8, 7)}),
        ("whistle", {"revealed": (2,)}),
        ("whistle", {"active": 1}),
        ("pearls", {"heap": tuple(range(49))}),
        ("pearls", {"hands": (None, pr.pearls.Hand(3, ()))}),
        ("pearls", {"troughs": ((), (("red",),))}),
        ("pearls", {"top_cards": (pr.pearls.Card(["red"], 1), None)}),
        ("pearls", {"stack_sizes": (0, 2)}),
        ("pearls", {"display": (None, None, None)}),
        ("pearls", {"beneath": (0, 0, 3)}),
        ("pearls", {"draw_pile": 8}),
        ("pearls", {"round": 2}),
    ],
)
def test_each_part_of_a_view_shows(game, changes):
    view = pr.view(pr.new_game(game, 2), None)
    assert to_svg(attrs.evolve(view, **changes)) != to_svg(view)


def parts(svg, kind):
    """By its number, each element with that attribute. No number may stand twice."""
    found = ElementTree.fromstring(svg).findall(f".//*[@data-{kind}]")
    numbered = {int(element.get(f"data-{kind}")): markup(element) for element in found}
    assert len(numbered) == len(found)
    return numbered


def markup(element):
    return ElementTree.tostring(element, "unicode")


def changed(kind, view, **changes):
    """The numbers of the parts that look different after a change to the view."""
    before, now = (parts(to_svg(each), kind) for each in (view, attrs.evolve(view, **changes)))
    return [number for number in before if before[number] != now[number]]


def but(things, index, new):
    return (*things[:index], new, *things[index + 1 :])


LAYOUTS = EXTREMES | {
    "standard race": (variant("whistle"), 4),
    "standard search": (variant("pearls"), 2),
    "narrow plates": (variant("pearls", cards_in_play={5: 12}), 5),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_what_can_be_tapped_has_the_numbers_of_actions_and_events(name):
    rules, players = LAYOUTS[name]
    for step in pr.replay(random_log(rules, players, 12)):
        view = pr.view(step.state, step.action.player)
        svg = to_svg(view, events=pr.redact(step.events, view.viewer))
        assert sorted(parts(svg, "piglet")) == [*range(players)]
        for seat, figure in parts(svg, "piglet").items():
            assert SEAT_COLORS[seat] in figure
        if view.game == "pearls":
            assert [*parts(svg, "spot")] == [*range(len(rules.all_tiles))]
            assert [*parts(svg, "slot")] == [*range(rules.display)]
            assert [*parts(svg, "trough")] == [*range(players)]


@pytest.mark.parametrize("name", [name for name in LAYOUTS if LAYOUTS[name][0].game == "pearls"])
def test_a_change_shows_in_the_part_with_its_number(name):
    state = pr.new_game(*LAYOUTS[name], seed=1)
    view = pr.view(state, None)
    spot, slot, seat = len(view.heap) // 2, len(view.display) - 1, view.players - 1
    dug, tile = pr.view(after(state, Dig(seat, spot)), None), view.variant.colors[:1]
    assert changed("spot", view, heap=dug.heap) == [spot]
    assert changed("spot", dug, hands=view.hands) == [spot], "a held tile shows on its spot"
    assert changed("slot", view, display=but(view.display, slot, None)) == [slot]
    assert changed("trough", view, troughs=but(view.troughs, seat, (tile,))) == [seat]


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_a_picture_has_no_attribute_to_tap_that_the_manual_does_not_promise(game):
    promised = re.findall(r"`(data-\w+)`", (IMAGES.parent / "compatibility.md").read_text("utf-8"))
    for step in pr.replay(random_log(game, 2, 60)):
        svg = to_svg(pr.view(step.state, 0), events=pr.redact(step.events, 0))
        assert {"data-piglet"} <= set(re.findall(r"data-\w+", svg)) <= set(promised)


def test_each_piglet_has_a_pattern_of_its_own_and_wears_no_number():
    plain = {piglet(seat).replace(color, "") for seat, color in enumerate(SEAT_COLORS)}
    assert len(plain) == 8
    assert not any("<text" in figure for figure in plain)


def test_a_name_stays_text():
    assert "<b>&amp;" in labels(
        to_svg(pr.view(pr.new_game("pearls", 2), 0), names=["<b>&amp;", ""])
    )


def test_events_mark_the_guess_and_each_hop():
    state, events = play(pr.new_game("whistle", 2), Lay(0, 3), Guess(1, 6))
    shown = labels(to_svg(pr.view(state, None), events=events))
    assert shown.count("+6") == 2
    assert {"6?", "wrong"} <= set(shown)


def test_the_picture_of_a_claim_shows_who_won_or_lost_which_card():
    deal = {"tiles": [{"pearls": ["red"], "count": 3}], "cards_in_play": {2: 3}, "display": 1}
    rules = variant("pearls", cards=[{"pearls": ["red"], "points": 7, "count": 3}], **deal)

    def shown(state, events):
        return set(labels(to_svg(pr.view(state, None), names=["Ann", "Ben"], events=events)))

    state, events = play(pr.new_game(rules, 2), Dig(1, 0), Stow(1), Claim(1, 0))
    assert {"Ben wins this card!", "+7 points"} <= shown(state, events)
    state, events = play(state, Ready(0), Ready(1), Claim(1, 0))
    assert {"Ben claims this card wrongly.", "\u22127 points"} <= shown(state, events)
    state, events = play(state, Ready(0), Ready(1), Dig(0, 0), Stow(0), Claim(0, 0))
    assert {"Ann wins this pile!", "+14 points"} <= shown(state, events)


def test_a_number_is_never_cut_to_fit():
    rules, players = EXTREMES["crowded dial"]
    state = after(pr.new_game(rules, players), Lay(0, 952), Guess(1, 40))
    assert set(map(str, rules.cards)) <= set(labels(to_svg(pr.view(state, None))))


def test_a_full_trough_counts_its_pearls():
    view = pr.view(pr.new_game("pearls", 2), None)
    troughs = ((("red", "red"),) * 40 + (("blue", "red"),), ())
    assert "81" in labels(to_svg(attrs.evolve(view, troughs=troughs)))


def test_a_notebook_shows_a_state_as_a_spectator_sees_it():
    three, five = (after(pr.new_game("whistle", 2), Lay(0, card)) for card in (3, 5))
    assert three._repr_svg_() == five._repr_svg_() == to_svg(pr.view(three, None))
    assert pr.view(three, 0)._repr_svg_() != pr.view(five, 0)._repr_svg_()


def test_each_pearl_has_a_mark_and_a_paint_of_its_own():
    drawn = Palette(tuple(AWKWARD_COLORS), "*").pearls.values()
    parts = [ElementTree.fromstring(f"<g>{pearl}</g>") for pearl in drawn]
    assert len({pearl[0].get("fill") for pearl in parts}) == 13
    assert len({pearl[-1].get("d") for pearl in parts}) == 13


@given(st.lists(st.integers(0, 999).map(lambda n: n * math.tau / 1000), max_size=20))
def test_spread_keeps_things_apart_all_the_way_round(angles):
    for one, other in combinations(spread(angles, 0.3), 2):
        assert abs(math.remainder(one - other, math.tau)) > 0.3 - 1e-6


def test_spread_moves_things_no_further_than_it_must():
    assert spread([3, 0, 1, 0], 0.2) == pytest.approx([3, math.tau - 0.1, 1, 0.1])
