"""Play one game of a simulation, move by move."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from piggyrules.bots.players.seat import derive_seed
from piggyrules.bots.simulation.outcomes import Outcome
from piggyrules.core.game import GameState
from piggyrules.registry import GAMES


def play_game(
    state: GameState,
    seed: str,
    max_moves: int,
    players: Sequence[Callable[[Any], Any]],
    listeners: Sequence[Callable[[Any], None]],
) -> Outcome:
    """Each seat's player answers a state as ``Seat.act`` does. The listeners get all events."""
    game, actions = GAMES[state.game], []
    # Where several seats can act, the scheduler picks the next.
    at_once = game.at_once(state.setup.variant)
    scheduler = Random(derive_seed(seed, "scheduler")) if at_once else None
    for _ in range(max_moves):  # Waiting counts too, or it could go on for ever.
        if not (able := game.to_act(state)):
            break
        action = players[scheduler.choice(able) if scheduler else able[0]](state)
        if action is not None:
            state, events = game.apply(state, action)
            actions.append(action)
            for listener in listeners:
                listener(events)
    return outcome_of(state, actions)


def outcome_of(last: GameState, actions: Sequence[Any]) -> Outcome:
    game = GAMES[last.game]
    if result := game.result(last):
        return Outcome(result.winners, result.scores, len(actions), actions)
    return Outcome((), game.standing(last).scores, len(actions), actions)
