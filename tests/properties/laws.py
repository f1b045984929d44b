"""The laws of the reducer, each written once for every game."""

import json
import pickle
from itertools import takewhile

import attrs
import pytest

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.core.values import put
from piggyrules.registry import GAMES
from tests.pearls import tables
from tests.third_game import insides
from tests.whistle import boards

INSIDES = {"pearls": tables, "whistle": boards, "windfall": insides}

# These events turn a secret face up, so what comes from them on may depend on it.
REVEALING = (whistle.Guessed, pearls.TileDug, pearls.CardsWon)


def candidates(state):
    """Every action that could be legal, and its neighbors that never are, in the promised order."""
    kinds = INSIDES[state.game].arguments(state)
    for seat in range(-1, state.setup.players + 1):
        for kind, arguments in kinds.items():
            yield from [kind(seat)] if arguments is None else (kind(seat, a) for a in arguments)


def attempt(state, action):
    """The state, the events and the refusal that an action brings."""
    try:
        return *pr.apply(state, action), None
    except pr.IllegalAction as error:
        return state, (), (error.code, error.rule, str(error))


def through_json(value):
    return json.loads(json.dumps(pr.to_dict(value)))


def apply_accepts_exactly_the_legal_actions(state):
    accepted = tuple(action for action in candidates(state) if not attempt(state, action)[2])
    assert pr.legal_actions(state) == accepted
    for seat in range(state.setup.players):
        assert pr.legal_actions(state, seat) == tuple(a for a in accepted if a.player == seat)
    assert pr.to_act(state) == tuple(sorted({action.player for action in accepted}))
    assert (not accepted) == (state.phase == "over") == (pr.result(state) is not None)


def apply_is_pure(state, action):
    """It leaves the old state as it was, and answers the same twice and for an equal state."""
    before = pickle.loads(pickle.dumps(state))
    assert attempt(state, action) == attempt(state, action) == attempt(before, action)
    assert state == before


def a_step_is_in_order(old, action, new, events):
    move = GAMES[old.game].moves[type(action)]
    assert old.phase == move.phase
    assert new.phase in move.leads_to
    assert attempt(new, action)[2], "an immediate repeat is refused"
    result = pr.result(new)
    endings = [event for event in events if isinstance(event, pr.GameOver)]
    assert endings == ([pr.GameOver(result.winners, result.scores)] if result else [])
    assert not endings or events[-1] == endings[0]
    # W11: a chain takes one hop for each piglet in the way, and one more.
    hops = [event for event in events if isinstance(event, whistle.Moved)]
    assert not hops or len(hops) <= old.setup.variant.piglets


def secrets_make_no_difference(state, viewer, rng):
    twin = INSIDES[state.game].with_other_secrets(state, viewer, rng)
    pr.check_invariants(twin)
    assert pr.view(twin, viewer) == pr.view(state, viewer)

    def outcome(start, action):
        new, events, refusal = attempt(start, action)
        told = pr.redact(events, viewer)
        public = tuple(takewhile(lambda event: not isinstance(event, REVEALING), told))
        seen = pr.view(new, viewer) if public == told != () else None
        if pearls.CardForfeited in map(type, told):  # P9: it uncovers a card that no event names.
            seen = attrs.evolve(seen, top_cards=put(seen.top_cards, action.player, None))
        return refusal, public, seen

    for action in candidates(state):
        assert outcome(twin, action) == outcome(state, action)


def a_sample_gives_the_view_back(state, viewer, seed):
    view = pr.view(state, viewer)
    sample = pr.sample_state(view, seed)
    pr.check_invariants(sample)
    assert pr.view(sample, viewer) == view


def a_state_round_trips(state):
    """Gives the state as it was loaded."""
    loaded = pr.state_from_dict(through_json(state))
    for twin in loaded, pickle.loads(pickle.dumps(state)):
        assert (twin, hash(twin)) == (state, hash(state))
    return loaded


def a_view_round_trips(view):
    assert pr.view_from_dict(through_json(view), view.variant) == view
    assert pickle.loads(pickle.dumps(view)) == view


def a_move_round_trips(game, action, events):
    assert pr.action_from_dict(through_json(action), game) == action
    for event in {*events, *pr.redact(events, None)}:
        assert pr.event_from_dict(through_json(event), game) == event
    assert pickle.loads(pickle.dumps((action, events))) == (action, events)


def a_variant_round_trips(variant):
    assert pr.variant_from_dict(through_json(variant)) == variant
    assert pr.parse_variant(pr.dump_variant(variant)) == variant
    assert pickle.loads(pickle.dumps(variant)) == variant


def a_log_replays_the_game(played, path):
    states, actions, events = played
    log = pr.Log(states[0].setup, actions, result=pr.result(states[-1]))
    pr.write_log(log, path)
    read = pr.read_log(path)
    assert (read, read.setup.start()) == (log, states[0])
    steps = [(step.number, step.action, step.state, step.events) for step in pr.replay(read)]
    assert steps == list(zip(range(1, len(states)), actions, states[1:], events, strict=True))


def corruption_is_rejected(state):
    for invariant, corrupted in INSIDES[state.game].corruptions(state):
        with pytest.raises(pr.InvariantViolation) as caught:
            pr.check_invariants(corrupted)
        assert caught.value.invariant == invariant
        with pytest.raises(pr.FormatError, match="this state breaks an invariant"):
            pr.state_from_dict(through_json(corrupted))
