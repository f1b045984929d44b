"""The game's public functions. They check who may act, and leave the rest to ``rules``."""

from typing import SupportsIndex

from piggyrules.core.errors import IllegalAction
from piggyrules.core.game import Result, not_a_state_of, seat_or_none
from piggyrules.core.refusals import misplaced
from piggyrules.pearls.actions import Action
from piggyrules.pearls.choices import Actions, choices
from piggyrules.pearls.rules import MOVES, Transition, standing
from piggyrules.pearls.state import State

_move_of = MOVES.get  # Bound once, as this is asked for every move.


def apply(state: State, action: Action) -> Transition:
    """Play one action, as :func:`piggyrules.apply` does.

    >>> import piggyrules as pr
    >>> pr.pearls.apply(pr.new_game("pearls", 2, seed=1), pr.pearls.Claim(1, 0))[1]
    (Claimed(player=1, slot=0, correct=False),)
    """
    if type(state) is not State:
        raise not_a_state_of("pearls", state)
    move = _move_of(type(action))
    if (
        move is None
        or move.phase != state.phase
        or not 0 <= action.player < len(state.held)
        or (state.active is not None and action.player != state.active)
    ):
        raise _out_of_turn(state, action)
    return move.play(state, action)


def legal_actions(state: State, player: SupportsIndex | None = None) -> Actions:
    """The actions that :func:`apply` accepts, as in :func:`piggyrules.legal_actions`.

    >>> import piggyrules as pr
    >>> pr.pearls.legal_actions(pr.new_game("pearls", 2), 1)[-1]
    Claim(player=1, slot=2)
    """
    if type(state) is not State:
        raise not_a_state_of("pearls", state)
    seat = seat_or_none(player, len(state.held))
    if seat is None:
        return sum([choices(state, seat) for seat in to_act(state)], ())
    return choices(state, seat)


def to_act(state: State) -> tuple[int, ...]:
    """The seats that can act, as in :func:`piggyrules.to_act`.

    >>> import piggyrules as pr
    >>> pr.pearls.to_act(pr.new_game("pearls", 3))
    (0, 1, 2)
    """
    if type(state) is not State:
        raise not_a_state_of("pearls", state)
    if state.phase != "search":
        return state.waiting
    return tuple(range(state.setup.players)) if state.active is None else (state.active,)


def result(state: State) -> Result | None:
    """The winners and each seat's points (P13), as in :func:`piggyrules.result`.

    >>> import piggyrules as pr
    >>> pr.pearls.result(pr.new_game("pearls", 2)) is None
    True
    """
    if type(state) is not State:
        raise not_a_state_of("pearls", state)
    return standing(state) if state.phase == "over" else None


def _out_of_turn(state: State, action: Action) -> Exception:
    due = "the search is on" if state.phase == "search" else "the round is over"
    if refusal := misplaced(state, action, MOVES, due, "P10"):
        return refusal
    cannot = f"seat {action.player} cannot {MOVES[type(action)].verb}"
    return IllegalAction(
        f"{cannot}: it is seat {state.active}'s turn", "not_your_turn", "P16", action
    )
