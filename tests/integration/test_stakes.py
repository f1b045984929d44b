"""The stakes that smart plays by are those of the real table, in any variant."""

from random import Random

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules.bots.whistle.players.stakes import stakes
from piggyrules.whistle import Guess, Moved
from tests.strategies import first_states


def run(state, card, number):
    """The spaces that the mover passes, and whether it wins, by playing the guess."""
    laid = attrs.evolve(state, phase="guess", revealed=(), laid=card)
    after, events = pr.apply(laid, Guess(*pr.to_act(laid), number))
    track, hops = state.setup.variant.track, [e for e in events if isinstance(e, Moved)]
    length = sum((hop.end - hop.start) % track for hop in hops)
    return [(hops[0].start + n + 1) % track for n in range(length)], bool(pr.result(after))


@settings(max_examples=40)
@given(first_states("whistle"), st.integers(0, 99))
def test_the_stakes_are_what_each_guess_would_move(state, seed):
    rules, rng = state.setup.variant, Random(seed)
    for _ in range(40):
        if state.phase == "lay":
            others = rules.cards[1:] + rules.cards[:1]
            found = stakes(pr.view(state, None))
            for runs, laid, to_go in zip(
                found[:2], (others, rules.cards), found.to_go, strict=True
            ):
                for card, number, told in zip(laid, rules.cards, runs, strict=True):
                    passed, wins = run(state, card, number)
                    steps = sum(space not in state.setup.spares for space in passed)
                    assert told == (len(passed), min(steps, to_go), wins)
                    assert wins == (steps >= to_go)
        if legal := pr.legal_actions(state):
            state, _ = pr.apply(state, rng.choice(legal))
