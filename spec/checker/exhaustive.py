"""Lockstep over every reachable state.

The spec's shuffles are free choices, but the reducer's follow from its seed. So wherever a shuffle
is due, the walk swaps in one seed for each way that the spec's shuffle can come out.
"""

from collections import deque
from functools import cache
from typing import Any

from attrs import evolve

import piggyrules as pr

from . import rumur
from .findings import Failure
from .lockstep import Lockstep, Pair
from .model import Key, Model

_SEEDS_PER_OUTCOME = 100  # a fair shuffle misses an outcome that often once in 10 ** 43


def check(model: Model, shows: tuple[str, ...], probe: bool) -> list[str]:
    """Compare every state and transition, and then their numbers with Rumur's.

    With ``probe``, also try in every state all the moves that the spec forbids.
    """
    size, expected = _walk(Lockstep(model), probe), rumur.search(model, shows)
    if size != expected:
        raise Failure(f"the lockstep reached {size}, but Rumur {expected}")
    what = "legal actions, refusals and successors" if probe else "legal actions and successors"
    return [f"the same {what}: {size}, as Rumur counts"]


def _walk(lockstep: Lockstep, probe: bool) -> rumur.Size:
    shuffles = _Shuffles(lockstep)
    pending = deque(map(lockstep.start, shuffles.seeds(lockstep.spec.start, 1)))
    seen = {pair.key for pair in pending}
    transitions = 0

    def visit(pair: Pair) -> None:
        if pair.key not in seen:
            seen.add(pair.key)
            pending.append(pair)

    while pending:
        pair = pending.popleft()
        successors = lockstep.legal(pair)
        transitions += len(successors)
        if probe:
            lockstep.probe(pair, successors)
        for number, key in successors.items():
            if lockstep.spec.is_shuffling(key):
                for seed in shuffles.seeds(key, pair.shuffles + 1):
                    visit(lockstep.follow(shuffles.reseeded(pair, seed), number, key))
            else:
                visit(lockstep.follow(pair, number, key))
    return rumur.Size(len(seen) + len(shuffles.states), transitions + shuffles.transitions)


class _Shuffles:
    """The states inside shuffles, which only the spec has, and the seeds to get through them."""

    def __init__(self, lockstep: Lockstep) -> None:
        self._lockstep = lockstep
        self.states: dict[Key, set[Key]] = {}
        self.transitions = 0
        self.seeds = cache(self._seeds)
        self._setup = cache(self._new_setup)

    def reseeded(self, pair: Pair, seed: str) -> Pair:
        return evolve(pair, state=evolve(pair.state, setup=self._setup(seed)))

    def _new_setup(self, seed: str) -> Any:
        model = self._lockstep.model
        return pr.new_game(model.variant, model.players, seed=seed, **model.options).setup

    def _seeds(self, key: Key, round_: int) -> list[str]:
        """Find one seed for each state that the shuffle can lead to."""
        outcomes = self._outcomes(key)
        found: dict[Key, str] = {}
        for seed in map(str, range(_SEEDS_PER_OUTCOME * len(outcomes))):
            found.setdefault(self._lockstep.settle(key, seed, round_)[0], seed)
            if found.keys() == outcomes:
                return list(found.values())
        raise Failure(
            f"a shuffle has {len(outcomes)} outcomes in the spec, but {len(found)} by seed"
        )

    def _outcomes(self, key: Key) -> set[Key]:
        if not self._lockstep.spec.is_shuffling(key):
            return {key}
        if key not in self.states:
            successors = self._lockstep.spec.successors(key).values()
            self.transitions += len(successors)
            self.states[key] = set().union(*map(self._outcomes, successors))
        return self.states[key]
