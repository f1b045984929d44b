"""Ask a user's policy what it does in every position, and put the answers into arrays.

The standard race has 600,000 views, and a simple policy answers in a microsecond or two. To add
little to that, the views are copied from one for each stage, and a stage's answers are checked
together.
"""

import struct
from collections.abc import Callable, Iterator, Mapping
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
from piggyrules.core.speed import unfrozen
from piggyrules.engine import sample_state

Policy = Callable[[whistle.View], Mapping[whistle.Action, float]]

_TOLERANCE = 1e-4  # Wide enough for a network that computes with 32 bits.
_UnfrozenView = unfrozen(whistle.View)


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
    shares: list[Any] = []
    for view in _views(like, boards):
        try:
            mix = policy(view)
        except Exception as error:
            error.add_note(f"The policy was asked about {_place(view)}.")
            raise
        # Looking an action up costs more than all the rest, and most answers are in order.
        in_order = type(mix) is dict and [*mix] == actions
        shares += mix.values() if in_order else _put_in_order(mix, places, view)
    try:
        return _probabilities(shares, len(actions))
    except (TypeError, SetupError):  # Go through the answers again, to say which is at fault.
        for row, view in enumerate(_views(like, boards)):
            try:
                _probabilities(shares[row * len(actions) : (row + 1) * len(actions)], len(actions))
            except (TypeError, SetupError) as error:
                raise type(error)(_complaint(str(error), view)) from None
        raise


def _probabilities(shares: list[Any], width: int) -> Floats:
    """The numbers in rows, each of which adds up to exactly 1."""
    try:  # NumPy by itself would take text and None for numbers.
        table = np.frombuffer(struct.pack(f"{len(shares)}d", *shares)).reshape(-1, width)
    except struct.error:
        raise TypeError(f"expected numbers, not {_listed(shares[:width])}") from None
    with np.errstate(all="ignore"):
        totals = table @ np.ones((width, 1))
    if not ((table >= 0).all() and (abs(totals - 1) <= _TOLERANCE).all()):
        given = _listed(table[0].round(6).tolist())
        raise SetupError(f"the probabilities must be 0 or more and add up to 1, but are {given}")
    exact: Floats = table / totals
    return exact


def _listed(shares: list[Any]) -> str:
    return listing((show(share).removesuffix(".0") for share in shares), "and")


def _views(like: whistle.View, boards: list[Board]) -> Iterator[whistle.View]:
    """Copies of a view with other boards. Spelt out, it takes half the time of ``quick_evolve``."""
    for board in boards:
        new = _UnfrozenView()
        new.positions, new.apples, new.boxes = board
        new.variant, new.players, new.spares = like.variant, like.players, like.spares
        new.viewer, new.legal_actions, new.result = like.viewer, like.legal_actions, like.result
        new.phase, new.active, new.revealed = like.phase, like.active, like.revealed
        new.laid = like.laid
        new.__class__ = whistle.View
        yield new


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
