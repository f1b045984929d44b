"""How a race begins under perfect play."""

from typing import NamedTuple

from piggyrules import whistle
from piggyrules.bots.whistle.solver.solution import Solution


class Opening(NamedTuple):
    chance: float
    """How often the first player wins, whichever seat that is."""
    lays: dict[int, float]
    """How often each card is the first that is laid."""
    guesses: dict[int, float]
    """How often each number is the first that is guessed."""


def opening(solution: Solution, start: whistle.State) -> Opening:
    def mix(state: whistle.State) -> dict[int, float]:
        view = whistle.view(state, *whistle.to_act(state))
        return dict(zip(view.variant.cards, solution.policy(view).values(), strict=True))

    # Any card will do, since the guesser cannot tell which was laid.
    laid, _ = whistle.apply(start, whistle.legal_actions(start)[0])
    value = solution.value(start)
    return Opening(value if start.active == 0 else 1 - value, mix(start), mix(laid))
