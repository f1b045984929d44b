"""From a view back to a state that could be behind it."""

from attrs import evolve

from piggyrules.core.errors import ensure
from piggyrules.core.shuffle import shuffle
from piggyrules.whistle.state import Setup, State
from piggyrules.whistle.turns import hand
from piggyrules.whistle.views import View


def sample_state(view: View, seed: str) -> State:
    """A hidden card is any card of the hand. The starts and first player are the default ones."""
    state = State(
        setup=Setup(view.variant, view.players, None, {"spares": view.spares}),
        phase=view.phase,
        active=view.active,
        positions=view.positions,
        apples=view.apples,
        boxes=view.boxes,
        revealed=view.revealed,
        laid=view.laid,
    )
    if view.phase != "guess" or view.laid is not None:
        return state
    cards = hand(state._turn.rules, view.revealed)
    ensure(bool(cards), "cards", "a card lies face down, but all are face up")
    return evolve(state, laid=shuffle(cards, "sample/laid", seed)[0])
