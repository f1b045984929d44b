"""The stakes that smart plays by are those of the real table, in any variant."""

from random import Random

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules.bots.whistle.players.stakes import stakes
from piggyrules.whistle import Guess, Moved
from tests.strategies import first_states


def worth(state, card, number):
    """In spaces, by playing the guess on the whole board. A win counts three."""
    laid = attrs.evolve(state, phase="guess", revealed=(), laid=card)
    after, events = pr.apply(laid, Guess(*pr.to_act(laid), number))
    track = state.setup.variant.track
    spaces = sum((hop.end - hop.start) % track for hop in events if isinstance(hop, Moved))
    return spaces + 3 * bool(pr.result(after))


@settings(max_examples=40)
@given(first_states("whistle"), st.integers(0, 99))
def test_the_stakes_are_what_each_guess_would_move(state, seed):
    rules, rng = state.setup.variant, Random(seed)
    for _ in range(40):
        if state.phase == "lay":
            others = rules.cards[1:] + rules.cards[:1]
            gains = {n: worth(state, card, n) for card, n in zip(others, rules.cards, strict=True)}
            board = state.active, state.positions, state.apples, state.boxes
            found = stakes(rules, state.setup.spares, *board)
            assert found == tuple((gain, gain + worth(state, n, n)) for n, gain in gains.items())
        if legal := pr.legal_actions(state):
            state, _ = pr.apply(state, rng.choice(legal))
