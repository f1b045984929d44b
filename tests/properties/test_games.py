"""The laws on whole games, which reach the late and rare states that a short walk misses."""

from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules import pearls, whistle
from tests import strategies
from tests.playing import GAMES
from tests.properties import laws
from tests.properties.clients import client_for

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_generated_games_end_and_between_them_show_every_event(game):
    kinds = set()

    @settings(max_examples=60)
    @given(strategies.games(game))
    def play(played):
        assert isinstance(played.events[-1][-1], pr.GameOver)
        kinds.update(type(event) for events in played.events for event in events)

    play()
    assert kinds == set(get_args({"pearls": pearls, "whistle": whistle}[game].Event))


@settings(max_examples=50)
@given(data=st.data())
def test_a_client_follows_a_whole_game_by_its_events(game, data):
    states, actions, events = data.draw(strategies.games(game))
    viewer = data.draw(strategies.viewers(states[0]))
    client = client_for(states[0], viewer)
    for old, action, new, told in zip(states, actions, states[1:], events, strict=False):
        pr.check_invariants(new)
        laws.a_step_is_in_order(old, action, new, told)
        client.hear(pr.redact(told, viewer))
        assert client.view() == pr.view(new, viewer)


@settings(max_examples=50)
@given(data=st.data(), seed=strategies.seeds)
def test_the_laws_hold_in_any_state_of_a_game(game, data, seed):
    state = data.draw(strategies.states(game))
    viewer = data.draw(strategies.viewers(state))
    laws.apply_accepts_exactly_the_legal_actions(state)
    laws.secrets_make_no_difference(state, viewer, Random(seed))
    laws.a_sample_gives_the_view_back(state, viewer, seed)
    laws.a_view_round_trips(pr.view(state, viewer))
    laws.a_state_round_trips(state)
    laws.corruption_is_rejected(state)


@settings(max_examples=25)
@given(data=st.data())
def test_the_log_of_a_whole_game_replays(game, tmp_path_factory, data):
    played = data.draw(strategies.games(game))
    laws.a_log_replays_the_game(played, tmp_path_factory.getbasetemp() / f"whole-{game}.jsonl")


@given(data=st.data())
def test_any_variant_round_trips(game, data):
    laws.a_variant_round_trips(data.draw(strategies.variants(game, builtins=False)))
