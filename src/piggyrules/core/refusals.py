"""A game's table of moves, and the refusals that are the same in every game."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from piggyrules.core.errors import IllegalAction, show
from piggyrules.core.game import GameAction, GameState


@frozen
class Move:
    """One kind of action: a row of the table that the reducer and the manual's diagrams use."""

    phase: str
    play: Callable[[Any, Any], tuple[Any, tuple[Any, ...]]]
    leads_to: tuple[str, ...]
    rule: str
    verb: str


def refuse(action: GameAction, move: Move, code: str, reason: str) -> IllegalAction:
    """The error for an action that breaks the rule of its move."""
    message = f"seat {action.player} cannot {move.verb}: {reason}"
    return IllegalAction(message, code, move.rule, action)


def misplaced(
    state: GameState, action: object, moves: Mapping[type, Move], expected: str, end_rule: str
) -> Exception | None:
    """The first refusal common to all games that applies; ``expected`` says what is due now."""
    if not isinstance(action, GameAction):
        return TypeError(f"expected an action of {state.game}, not {show(action)}")
    move = moves.get(type(action))
    if move is None:
        message = f"{type(action).__name__} is not an action of {state.game}"
        return IllegalAction(message, "wrong_game", None, action)
    cannot = f"seat {show(action.player)} cannot {move.verb}"
    if state.phase == "over":
        return IllegalAction(f"{cannot}: the game is over", "game_over", end_rule, action)
    if not 0 <= action.player < state.setup.players:
        seats = f"the seats are 0 to {state.setup.players - 1}"
        return IllegalAction(f"{cannot}: {seats}", "no_such_player", None, action)
    if state.phase != move.phase:
        return refuse(action, move, "wrong_phase", expected)
    return None
