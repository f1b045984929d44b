"""Ways to play either game in a test."""

from itertools import count

import attrs
import pytest

import piggyrules as pr
from piggyrules.testing import playing
from piggyrules.testing.playing import any_move, part_for

GAMES = ("pearls", "whistle")


def variant(builtin, /, **changes):
    """A built-in variant with some keys changed."""
    return attrs.evolve(pr.builtin_variant(builtin), **changes)


def play(state, *actions):
    """The state after all the actions, and the events of the last."""
    events = ()
    for action in actions:
        state, events = pr.apply(state, action)
        pr.check_invariants(state)
    return state, events


def after(state, *actions):
    return play(state, *actions)[0]


def seen(state, *actions):
    """What a spectator sees after the actions."""
    return pr.view(after(state, *actions), None)


def refusal(state, action):
    """The code, the rule and the message with which an action is refused."""
    with pytest.raises(pr.IllegalAction) as caught:
        pr.apply(state, action)
    assert caught.value.action is action
    assert action not in pr.legal_actions(state)
    return caught.value.code, caught.value.rule, str(caught.value)


def message(kind, function, /, *args, **kwargs):
    """The message of the error, of exactly that kind, which the call raises."""
    with pytest.raises(kind) as caught:
        function(*args, **kwargs)
    assert type(caught.value) is kind
    return str(caught.value)


def useful_move(state, rng):
    """A legal action towards the end. Random play ends a race, but hardly ever a search."""
    return (part_for("pearls").useful_move if state.game == "pearls" else any_move)(state, rng)


def play_out(state, seed, *, whim=0.2):
    """Play to the end. Of the first 200 moves, a share of ``whim`` is any legal move."""
    moves = count()

    def player(state, rng):
        assert next(moves) < 100_000, "the game does not end"
        return useful_move(state, rng)

    return playing.play(state, player, seed, whim)
