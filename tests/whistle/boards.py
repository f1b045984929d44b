"""Positions of whistle. Only this and ``test_invariants`` know a ``State``'s fields."""

import attrs

import piggyrules as pr
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.playing import play, variant


def changed(state, **fields):
    """The state with other fields, whether or not a game can be in it."""
    return attrs.evolve(state, **fields)


def board(*positions, spares=(), apples=None, boxes=None, active=0, **keys):
    """The start of a turn, on the standard ring of 24 with feed boxes on 0 and 12.

    Only the piglets named are there. ``keys`` change the variant. Unless ``boxes`` says
    otherwise, the players' apples came from the first box.
    """
    rules = variant("whistle", piglets=len(positions) + len(spares), **keys)
    state = pr.new_game(rules, len(positions), spares=spares, first_player=active)
    apples = apples or (0,) * len(positions)
    boxes = boxes or (state.boxes[0] - sum(apples), *state.boxes[1:])
    state = changed(state, positions=positions, apples=apples, boxes=boxes)
    pr.check_invariants(state)
    return state


def round_of(state, card, number):
    """The active player lays ``card``, and the next guesses ``number``."""
    table = pr.view(state, None)
    return play(state, Lay(table.active, card), Guess((table.active + 1) % table.players, number))


def run(state, length):
    """A wrong guess moves the active piglet. Gives the table, and the events after the guess."""
    card = next(card for card in state.setup.variant.cards if card != length)
    state, events = round_of(state, card, length)
    return pr.view(state, None), events[1:]


def arguments(state):
    """For each kind of action, every argument that could be legal, and its neighbors."""
    cards = state.setup.variant.cards
    numbers = sorted({-1, 0, *cards, *(card + 1 for card in cards)})
    return {Lay: numbers, Guess: numbers, Whistle: None, EndTurn: None}


def with_other_secrets(state, viewer, rng):
    """A state that differs only in what ``viewer`` may not know: the face-down card (W5)."""
    if state.laid is None or viewer == state.active:
        return state
    others = set(state.setup.variant.cards) - {state.laid, *state.revealed}
    return changed(state, laid=rng.choice(sorted(others))) if others else state


def corruptions(state):
    """Pairs of an invariant and a state that breaks it."""
    rules = state.setup.variant
    if any(state.boxes):
        boxes = list(state.boxes)
        boxes[boxes.index(max(boxes))] -= 1
        yield "apples_conserved", changed(state, boxes=tuple(boxes))
    yield "apples_conserved", changed(state, boxes=(state.boxes[0] + 1, *state.boxes[1:]))
    yield "on_the_track", changed(state, positions=(rules.track, *state.positions[1:]))
    for space in sorted(set(range(rules.track)) - set(rules.feed_boxes))[:1]:
        yield "one_piglet_a_space", changed(state, positions=(space, space, *state.positions[2:]))
    for space in state.setup.options["spares"][:1]:
        yield "one_piglet_a_space", changed(state, positions=(space, *state.positions[1:]))
    yield "one_winner", changed(state, phase="lay" if state.phase == "over" else "over")
