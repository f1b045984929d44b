"""Ask a user's policy what it does in every position, and put the answers into arrays.

The standard race has 600,000 views, and a simple policy answers in a microsecond or two. To add
little to that, the views are copied from one for each stage, and a stage's answers are checked
together.
"""

from array import array
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from piggyrules import whistle
from piggyrules.bots.whistle.solver.matrix_games import Floats
from piggyrules.bots.whistle.solver.strategy import Play, Strategy
from piggyrules.core.errors import SetupError, listing, printable, show
from piggyrules.core.speed import quick_evolve
from piggyrules.engine import sample_state

Policy = Callable[[whistle.View], Mapping[whistle.Action, float]]
Board = tuple[tuple[int, ...], ...]

_TOLERANCE = 1e-4  # Wide enough for a network that computes with 32 bits.
_evolve = quick_evolve(whistle.View)


def tabulate(
    policy: Policy, strategy: Strategy, start: whistle.View, reachable: NDArray[np.bool_]
) -> Play:
    """The policy is asked only about the ``reachable`` positions. The others do not matter."""
    boards, stages = list(strategy.boards._numbers), list(strategy.stages._numbers)

    def ask(stage: int, phase: Any) -> Floats:
        """The probabilities by board and action."""
        active, _, revealed = stages[stage]
        turn = evolve(start, active=active, phase=phase, revealed=revealed)
        state = sample_state(turn, 0)
        view = whistle.view(state, *whistle.to_act(state))
        (rows,) = reachable[:, stage].nonzero()
        table = np.zeros((len(boards), len(view.legal_actions)))
        table[rows] = _answers(policy, view, [boards[row] for row in rows.tolist()])
        return table

    play = strategy.empty_play()
    for bluffs, lays, guesses in play.mixes:
        for index, stage in enumerate(bluffs.stages):
            lays[:, index], guesses[:, index] = ask(stage, "lay"), ask(stage, "guess")
    for index, stage in enumerate(strategy.stages.decisions[0]):
        play.choices[:, index] = ask(stage, "decide")[:, 1]
    return play


def _answers(policy: Policy, like: whistle.View, boards: list[Board]) -> Floats:
    """The probabilities, by board and action, for views that differ from ``like`` in the board."""
    actions = like.legal_actions
    places, numbers = {action: place for place, action in enumerate(actions)}, array("d")
    for positions, apples, boxes in boards:
        view = _evolve(like, positions=positions, apples=apples, boxes=boxes)
        try:
            mix = policy(view)
        except Exception as error:
            error.add_note(f"The policy was asked about {_place(view)}.")
            raise
        # Looking an action up costs more than all the rest, and most answers are in order.
        in_order = type(mix) is dict and tuple(mix) == actions
        shares = [*mix.values()] if in_order else _put_in_order(mix, places, view)
        try:
            numbers.fromlist(shares)
        except (TypeError, OverflowError) as error:
            fault = f"a probability is not a number ({printable(str(error))})"
            raise TypeError(_complaint(fault, view)) from None
    table = np.array(numbers).reshape(len(boards), len(actions))
    with np.errstate(all="ignore"):
        totals = table.sum(axis=1)
        is_sound = (table >= 0).all(axis=1) & (abs(totals - 1) <= _TOLERANCE)
    if not is_sound.all():
        row = is_sound.argmin()
        positions, apples, boxes = boards[row]
        given = listing(map("{:g}".format, table[row]), "and")
        fault = f"the probabilities must be 0 or more and add up to 1, but are {given}"
        view = _evolve(like, positions=positions, apples=apples, boxes=boxes)
        raise SetupError(_complaint(fault, view))
    exact: Floats = table / totals[:, None]
    return exact


def _put_in_order(mix: object, places: dict[whistle.Action, int], view: whistle.View) -> list[Any]:
    """A probability for each legal action, from an answer that may have fewer actions, or more."""
    if not isinstance(mix, (dict, Mapping)):  # The first is far quicker to check.
        fault = f"expected a mapping from actions to probabilities, not {show(mix)}"
        raise TypeError(_complaint(fault, view))
    shares = [0.0] * len(places)
    for action, share in mix.items():
        if (place := places.get(action)) is not None:
            shares[place] = share
        elif share != 0:
            name = repr(action) if isinstance(action, whistle.Action) else show(action)
            raise SetupError(_complaint(f"{name} is not a legal action", view))
    return shares


def _complaint(fault: str, view: whistle.View) -> str:
    return f"policy: {fault}; it was asked about {_place(view)}"


def _place(view: whistle.View) -> str:
    fields = ("viewer", "phase", "positions", "apples", "boxes", "revealed")
    return "the view with " + ", ".join(f"{name}={getattr(view, name)!r}" for name in fields)
