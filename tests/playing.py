"""Ways to play either game in a test, through the public API alone."""

from random import Random
from typing import Any, NamedTuple

import attrs
import pytest

import piggyrules as pr
from piggyrules import pearls

GAMES = ("pearls", "whistle")


class Played(NamedTuple):
    """A whole game. ``actions[n]`` leads from ``states[n]`` to the next, with ``events[n]``."""

    states: list[Any]
    actions: list[Any]
    events: list[tuple[Any, ...]]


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


def any_move(state, rng):
    """A legal action. Many digs do not crowd out one stow, and claims leave time to search."""
    actions = pr.legal_actions(state)
    kinds = list(dict.fromkeys(map(type, actions)))
    [kind] = rng.choices(kinds, [1 if kind is pearls.Claim else 5 for kind in kinds])
    return rng.choice([action for action in actions if type(action) is kind])


def useful_move(state, rng):
    """A legal action towards the end. Random play ends a race, but hardly ever a search."""
    if state.phase != "search":
        return any_move(state, rng)
    table = pr.view(state, None)
    if table.active is not None:
        return _useful_turn(state, table, rng)
    for seat in range(table.players):
        claim = pearls.Claim(seat, rng.randrange(len(table.display)))
        if table.troughs[seat] and pr.apply(state, claim)[1][0].correct:
            return claim
    # One seat collects, since pearls that are spread over several troughs may pay for nothing.
    collector = table.round % table.players
    for seat, hand in enumerate(table.hands):
        if hand:
            return pearls.Stow(seat) if hand.tile and seat == collector else pearls.PutBack(seat)
    if table.heap:
        return pearls.Dig(collector, rng.choice(table.heap))
    return useful_move(state, rng)  # Nothing is left to dig, so by P12 some claim is right.


def _useful_turn(state, table, rng):
    """P16: the seats that do not collect pass the turn on, by putting back what they dig."""
    seat, hand = table.active, table.hands[table.active]
    claims = [pearls.Claim(seat, slot) for slot in range(len(table.display))]
    right = [claim for claim in claims if pr.apply(state, claim)[1][0].correct]
    if right or not (hand or table.heap):  # With nothing to dig, only a claim is left.
        return rng.choice(right or claims)
    if not hand:
        return pearls.Dig(seat, rng.choice(table.heap))
    collects = hand.tile and seat == table.round % table.players
    return pearls.Stow(seat) if collects else pearls.PutBack(seat)


def play_out(state, seed, *, whim=0.2):
    """Play to the end. Of the first 200 moves, a share of ``whim`` is any legal move."""
    rng, played = Random(seed), Played([state], [], [])
    while pr.result(state) is None:
        assert len(played.actions) < 100_000, "the game does not end"
        whimsical = len(played.actions) < 200 and rng.random() < whim
        action = (any_move if whimsical else useful_move)(state, rng)
        state, events = pr.apply(state, action)
        played.states.append(state)
        played.actions.append(action)
        played.events.append(events)
    return played
