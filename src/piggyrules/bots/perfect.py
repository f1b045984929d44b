"""The bot that plays the solver's strategy."""

from collections import deque
from random import Random
from threading import Lock

from piggyrules import whistle
from piggyrules.bots.extra import require
from piggyrules.bots.solution import Solution, solve
from piggyrules.engine import sample_state

# A solution takes seconds and many megabytes, so all the games of a process share the last few.
_solutions: deque[Solution] = deque(maxlen=3)
_lock = Lock()


class Perfect:
    def __init__(self) -> None:
        require("numpy", "the bot perfect")

    def act(self, view: whistle.View, events: object, rng: Random) -> whistle.Action:
        policy = _solution_for(view).policy(view)
        return rng.choices(list(policy), list(policy.values()))[0]


def _solution_for(view: whistle.View) -> Solution:
    with _lock:
        for solution in _solutions:
            if solution._covers(view):
                return solution
        _solutions.append(solve(sample_state(view, 0)))
        return _solutions[-1]
