"""Sentences, pictures and pages for many games and for long ones."""

import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules.render import tell, to_html, to_svg
from tests import strategies
from tests.render.extremes import assert_inert, random_log


@settings(max_examples=25)
@given(strategies.games(builtins=False))
def test_every_event_gets_a_whole_sentence(played):
    for state, events in zip(played.states[1:], played.events, strict=True):
        sentences = tell(events, pr.view(state, None))
        assert len(sentences) >= len(events)
        assert all(s[0].isupper() and s[-1] in ".!" and s.isprintable() for s in sentences)


@settings(max_examples=25)
@given(strategies.games(builtins=False))
def test_each_move_changes_the_picture(played):
    moments = [*zip(played.states, [(), *played.events], strict=True)][-25:]
    pictures = [to_svg(pr.view(state, None), events=events) for state, events in moments]
    assert all(map(str.__ne__, pictures, pictures[1:]))
    assert_inert(pictures[-1])


@pytest.mark.parametrize("rules", ["whistle-strict", "pearls-jokers"])
def test_a_standard_game_of_3000_moves_takes_under_a_megabyte(rules):
    page = to_html(random_log(rules, 4, 3000))
    assert page.isascii()
    assert len(page) < 1_000_000
