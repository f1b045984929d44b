"""The solver, beside a general LP solver that is given one matrix game after another."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import linprog

import piggyrules as pr
from benchmarks.footprint import peak_megabytes
from benchmarks.timing import cpu_seconds, interleave, ratios, spread
from piggyrules import bots

SAMPLE = 200


def solve_one_by_one() -> None:
    """Random games of a typical size: three cards in the hand, and six guesses."""
    for payoffs in 1 + np.random.default_rng(1).random((SAMPLE, 3, 6)):
        linprog(-np.ones(6), A_ub=payoffs, b_ub=np.ones(3))


def report(rounds: int) -> Iterator[str]:
    start = pr.new_game("whistle", 2)
    runs = {"ours": lambda: bots.solve(start).gap, "linprog": solve_one_by_one}
    ours, sample = interleave({n: cpu_seconds(run) for n, run in runs.items()}, rounds).values()
    positions = bots.solve(start).positions
    speedup = spread(ratios([time * positions / SAMPLE for time in sample], ours), 0)
    peak = peak_megabytes("-m", "piggyrules", "solve", "whistle")
    floor = peak_megabytes("-c", "import numpy")
    yield "| Solving whistle, with its gap | Measured | In comparison |"
    yield "|---|---|---|"
    yield f"| Time | {spread(ours, 1)} s | {speedup} times as fast as `linprog` on each position |"
    yield f"| Peak memory | {peak:.0f} MB | {peak / floor:.1f} times that of `import numpy` |"
