"""The solver beside a general LP solver, and ``worst_case`` beside the policy that it measures."""

from collections.abc import Iterator, Mapping

import numpy as np
from scipy.optimize import linprog

import piggyrules as pr
from benchmarks.footprint import peak_megabytes
from benchmarks.timing import cpu_seconds, interleave, ratios, spread
from piggyrules import bots, whistle

SAMPLE = 200


def solve_one_by_one() -> None:
    """Random games of a typical size: three cards in the hand, and six guesses."""
    for payoffs in 1 + np.random.default_rng(1).random((SAMPLE, 3, 6)):
        linprog(-np.ones(6), A_ub=payoffs, b_ub=np.ones(3))


def uniform(view: whistle.View) -> Mapping[whistle.Action, float]:
    """About the cheapest policy that weighs every action, and so the hardest to keep up with."""
    return dict.fromkeys(view.legal_actions, 1 / len(view.legal_actions))


def report(rounds: int) -> Iterator[str]:
    yield from solving(rounds)
    yield ""
    yield from worst_case(rounds)


def worst_case(rounds: int) -> Iterator[str]:
    """The bare calls get their views ready-made, while ``worst_case`` has to build them."""
    solution = bots.solve(pr.new_game("whistle-quick", 2))
    views: list[whistle.View] = []
    solution.worst_case(lambda view: views.append(view) or uniform(view))

    def call_on_every_view() -> None:
        for view in views:
            uniform(view)

    runs = {"ours": lambda: solution.worst_case(uniform), "calls": call_on_every_view}
    ours, calls = interleave({n: cpu_seconds(run) for n, run in runs.items()}, rounds).values()
    bare = f"calling the policy once on each of the {len(views):,} views"
    yield "| `worst_case` on whistle-quick | Measured | In comparison |"
    yield "|---|---|---|"
    yield f"| Time | {spread(ours)} s | {spread(ratios(ours, calls), 1)} times as long as {bare} |"


def solving(rounds: int) -> Iterator[str]:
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
