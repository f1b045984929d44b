from random import Random

import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules import bots
from piggyrules.pearls import Claim
from tests.bots.watching import choices
from tests.strategies import first_states


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", pr.builtin_variants())
def test_smart_finishes_against_itself(name, players):
    assert bots.simulate(name, ["smart"] * players, games=1, seed=1).unfinished == 0


@settings(max_examples=40)
@given(first_states(builtins=False))
def test_smart_plays_any_variant_legally_and_never_claims_wrongly(state):
    names = ["smart", "random", *["smart"] * 6][: state.setup.players]
    seats = [bots.Seat(name, state.setup, seat, seed=0) for seat, name in enumerate(names)]
    rng = Random(0)
    for _ in range(150):
        if pr.result(state) is None and (action := seats[rng.choice(pr.to_act(state))].act(state)):
            state, events = pr.apply(state, action)
            assert action.player == 1 or not isinstance(action, Claim) or events[0].correct
            for seat in seats:
                seat.observe(events)


@pytest.mark.parametrize("name", ["whistle", "pearls-gentle"])
def test_smart_beats_random(name):
    assert bots.simulate(name, ["random", "smart"], games=5, seed=1).wins == (0, 5)


def test_random_takes_every_legal_action():
    state = pr.new_game("whistle", 2)
    assert set(choices("random", 0, state, tries=60)) == set(pr.legal_actions(state))
