"""The solutions that all the games of a process share, since one takes seconds to find."""

import os
from threading import Lock
from weakref import WeakSet, WeakValueDictionary

from piggyrules import whistle
from piggyrules.bots.whistle.solver.solution import Race, Solution, race_of, solve
from piggyrules.engine import sample_state

_MOST_BYTES = 400_000_000


class SolutionCache:
    """Has every solution that a bot still holds, and as many recent ones as fit in memory."""

    def __init__(self) -> None:
        self._alive: WeakSet[Solution] = WeakSet()
        self._recent: dict[Solution, int] = {}  # With their sizes, the most recently used last.
        self.reset_locks()

    def reset_locks(self) -> None:
        self._lock = Lock()  # For the collections. It is never held while a race is solved.
        self._solving: WeakValueDictionary[Race, Lock] = WeakValueDictionary()

    def solution_for(self, view: whistle.View) -> Solution:
        """Only the threads that need a solution of the same race wait for each other."""
        with self._lock:
            solving = self._solving.setdefault(race_of(view), Lock())
        with solving:
            with self._lock:
                covering = (solution for solution in [*self._alive] if solution._covers(view))
            solution = next(covering, None) or solve(sample_state(view, 0))
            self._keep(solution)
        return solution

    def _keep(self, solution: Solution) -> None:
        with self._lock:
            self._alive.add(solution)
            self._recent[solution] = self._recent.pop(solution, 0) or solution._strategy.size()
            while len(self._recent) > 1 and sum(self._recent.values()) > _MOST_BYTES:
                del self._recent[next(iter(self._recent))]


_cache = SolutionCache()
solution_for = _cache.solution_for

if hasattr(os, "register_at_fork"):  # The thread that holds a lock does not live on in the child.
    os.register_at_fork(after_in_child=_cache.reset_locks)
