"""The game's public functions. They check who may act, and leave the rest to ``rules``."""

from typing import SupportsIndex

from piggyrules.core.game import Result, not_a_state_of, seat_or_none
from piggyrules.core.refusals import misplaced, refuse
from piggyrules.whistle.actions import Action
from piggyrules.whistle.rules import MOVES, Transition, standing
from piggyrules.whistle.state import State

_move_of = MOVES.get  # Bound once, as this is asked for every move.


def apply(state: State, action: Action) -> Transition:
    """Play one action, as :func:`piggyrules.apply` does.

    >>> import piggyrules as pr
    >>> pr.whistle.apply(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))[1]
    (CardLaid(player=0, card=3),)
    """
    if type(state) is not State:
        raise not_a_state_of("whistle", state)
    move = _move_of(type(action))
    if move is None or move.phase != state.phase or action.player != state._turn.actor:
        raise _out_of_turn(state, action)
    return move.play(state, action)


def legal_actions(state: State, player: SupportsIndex | None = None) -> tuple[Action, ...]:
    """The actions that :func:`apply` accepts, as in :func:`piggyrules.legal_actions`.

    >>> import piggyrules as pr
    >>> pr.whistle.legal_actions(pr.new_game("whistle", 2))[0]
    Lay(player=0, card=1)
    """
    if type(state) is not State:
        raise not_a_state_of("whistle", state)
    if player is None or seat_or_none(player, state.setup.players) in (None, state._turn.actor):
        return state._turn.actions
    return ()


def to_act(state: State) -> tuple[int, ...]:
    """The seat that must act, if any, as in :func:`piggyrules.to_act`.

    >>> import piggyrules as pr
    >>> pr.whistle.to_act(pr.new_game("whistle", 3, first_player=2))
    (2,)
    """
    if type(state) is not State:
        raise not_a_state_of("whistle", state)
    return () if state.phase == "over" else (state._turn.actor,)


def result(state: State) -> Result | None:
    """The winner and each seat's apples (W12), as in :func:`piggyrules.result`.

    >>> import piggyrules as pr
    >>> pr.whistle.result(pr.new_game("whistle", 2)) is None
    True
    """
    if type(state) is not State:
        raise not_a_state_of("whistle", state)
    return standing(state) if state.phase == "over" else None


def _out_of_turn(state: State, action: Action) -> Exception:
    actor = state._turn.actor
    due = " or ".join(move.verb for move in MOVES.values() if move.phase == state.phase)
    whose = f"it is seat {actor}'s turn" + (" to guess" if state.phase == "guess" else "")
    return misplaced(state, action, MOVES, f"seat {actor} must {due} now", "W12") or refuse(
        action, MOVES[type(action)], "not_your_turn", whose
    )
