"""What the reducer's laws must be told about a game, as in ``whistle/boards.py``."""

import attrs

from tests.third_game import Oink, PickUp


def arguments(state):
    return {Oink: None, PickUp: range(-1, state.setup.variant.most + 2)}


def with_other_secrets(state, viewer, rng):
    return state


def corruptions(state):
    yield "apples", attrs.evolve(state, baskets=(99, *state.baskets[1:]))
