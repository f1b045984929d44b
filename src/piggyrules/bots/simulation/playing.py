"""Play one game of a simulation, move by move."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from piggyrules.bots.players.seat import Seat, derive_seed
from piggyrules.core.game import GameState
from piggyrules.registry import GAMES


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    """Empty if the game is unfinished."""
    scores: Sequence[int]
    moves: int
    actions: Sequence[Any]
    """They may be left out unless a log is to be written."""


def play_game(state: GameState, seats: Sequence[Seat], seed: str, max_moves: int) -> Outcome:
    game, actions = GAMES[state.game], []
    # Where several seats can act, the scheduler picks the next.
    at_once = game.at_once(state.setup.variant)
    scheduler = Random(derive_seed(seed, "scheduler")) if at_once else None
    for _ in range(max_moves):  # Waiting counts too, or it could go on for ever.
        if not (able := game.to_act(state)):
            break
        action = seats[scheduler.choice(able) if scheduler else able[0]].act(state)
        if action is not None:
            state, events = game.apply(state, action)
            actions.append(action)
            for seat in seats:
                seat.observe(events)
    return outcome_of(state, actions)


def outcome_of(last: GameState, actions: Sequence[Any]) -> Outcome:
    game = GAMES[last.game]
    if result := game.result(last):
        return Outcome(result.winners, result.scores, len(actions), actions)
    return Outcome((), game.standing(last, None).scores, len(actions), actions)
