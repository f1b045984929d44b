"""The bot that plays the solver's strategy."""

from random import Random
from typing import Any

from piggyrules import whistle
from piggyrules.bots.whistle.solver.cache import solution_for
from piggyrules.bots.whistle.solver.solution import Solution
from piggyrules.core.extra import require


class Perfect:
    def __init__(self) -> None:
        require("numpy", "the bot perfect")
        # While a bot holds its solution, no number of other tables can push it out of the cache.
        self._solution: Solution | None = None

    def act(self, view: whistle.View, events: object, rng: Random) -> whistle.Action:
        if self._solution is None or not self._solution._covers(view):
            self._solution = solution_for(view)
        policy = self._solution.policy(view)
        return rng.choices(list(policy), list(policy.values()))[0]

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy finds the solution again, so that a pickled seat stays small.
        return Perfect, ()
