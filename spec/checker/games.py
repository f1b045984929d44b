"""Lockstep along random games, for variants too large to walk whole."""

import random

from .findings import Failure
from .lockstep import Lockstep
from .model import Model

_MOVE_LIMIT = 100_000
_PROBE_EVERY = 10  # a full-size pearls state has hundreds of moves to refuse


def check(model: Model, games: int) -> list[str]:
    """Play that many games to their end. The reducer's shuffles are the spec's choices."""
    lockstep = Lockstep(model)
    moves = sum(_play(lockstep, f"game {number}") for number in range(games))
    return [f"the same legal actions and successors: {games:,} whole games, {moves:,} moves"]


def _play(lockstep: Lockstep, seed: str) -> int:
    generator = random.Random(seed)
    pair = lockstep.start(seed)
    for moves in range(_MOVE_LIMIT):
        successors = lockstep.legal(pair)
        if moves % _PROBE_EVERY == 0 or not successors:
            lockstep.probe(pair, successors)
        if not successors:
            return moves
        weights = [lockstep.model.weight(pair.state, lockstep.actions[n]) for n in successors]
        (number,) = generator.choices(list(successors), weights)
        pair = lockstep.follow(pair, number, successors[number])
    raise Failure(f"the game with the seed {seed!r} has not ended after {_MOVE_LIMIT:,} moves")
