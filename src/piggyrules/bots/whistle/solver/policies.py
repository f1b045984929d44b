"""Ask a user's policy what it does in every position, and put the answers into arrays."""

from array import array
from collections.abc import Callable, Mapping
from itertools import compress
from typing import Any

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from piggyrules import whistle
from piggyrules.batch.whistle.board_table import Board
from piggyrules.bots.whistle.solver.matrix_games import Floats
from piggyrules.bots.whistle.solver.strategy import Play, Strategy
from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.speed import quick_evolve
from piggyrules.engine import sample_state

Policy = Callable[[whistle.View], Mapping[whistle.Action, float]]

_TOLERANCE = 1e-4  # Wide enough for a network that computes with 32 bits.
_evolve_view = quick_evolve(whistle.View)  # The standard race has 600,000 views.


def tabulate(
    policy: Policy, strategy: Strategy, start: whistle.View, reachable: NDArray[np.bool_]
) -> Play:
    """The policy is asked only about the ``reachable`` positions. The others do not matter."""
    boards, stages = strategy.boards.keys, strategy.stages.keys
    any_state = sample_state(start, 0)

    def ask(stage: int, phase: Any) -> Floats:
        """The probabilities by board and action."""
        active, _, revealed = stages[stage]
        # The card is left out, since a guesser's view does not depend on it.
        state = evolve(any_state, active=active, phase=phase, revealed=revealed, laid=None)
        view = whistle.view(state, *whistle.to_act(state))
        rows = reachable[:, stage]
        table = np.zeros((len(boards), len(view.legal_actions)))
        table[rows] = _answers(policy, view, list(compress(boards, rows.tolist())))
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
    actions = list(like.legal_actions)
    places = {action: place for place, action in enumerate(actions)}
    answers = array("d")
    for positions, apples, boxes in boards:
        view = _evolve_view(like, positions=positions, apples=apples, boxes=boxes)
        try:
            mix = policy(view)
        except Exception as error:
            error.add_note(f"The policy was asked about {_place(view)}.")
            raise
        try:
            # Looking an action up costs more than all the rest, and most answers are in order.
            in_order = type(mix) is dict and [*mix] == actions
            answers += _probabilities([*mix.values()] if in_order else _put_in_order(mix, places))
        except (TypeError, SetupError) as error:
            raise type(error)(f"policy: {error}; it was asked about {_place(view)}") from None
    table = np.array(answers).reshape(-1, len(actions))
    exact: Floats = table / table.sum(axis=1, keepdims=True)
    return exact


def _probabilities(shares: list[Any]) -> "array[float]":
    try:  # NumPy would take text and None for numbers.
        numbers = array("d", shares)
    except (TypeError, OverflowError):
        raise TypeError(f"expected numbers, not {_listed(shares)}") from None
    if not (min(numbers) >= 0 and abs(sum(numbers) - 1) <= _TOLERANCE):
        given = _listed([round(number, 6) for number in numbers])
        raise SetupError(f"the probabilities must be 0 or more and add up to 1, but are {given}")
    return numbers


def _listed(shares: list[Any]) -> str:
    return listing((show(share).removesuffix(".0") for share in shares), "and")


def _put_in_order(mix: object, places: dict[whistle.Action, int]) -> list[Any]:
    """A probability for each legal action, from an answer that may have fewer actions, or more."""
    if not isinstance(mix, (dict, Mapping)):  # The first is far quicker to check.
        raise TypeError(f"expected a mapping from actions to probabilities, not {show(mix)}")
    shares = [0.0] * len(places)
    for action, share in mix.items():
        if (place := places.get(action)) is not None:
            shares[place] = share
        elif share != 0:
            name = repr(action) if isinstance(action, whistle.Action) else show(action)
            raise SetupError(f"{name} is not a legal action")
    return shares


def _place(view: whistle.View) -> str:
    fields = ("viewer", "phase", "positions", "apples", "boxes", "revealed")
    return "the view with " + ", ".join(f"{name}={getattr(view, name)!r}" for name in fields)
