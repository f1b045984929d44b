"""How far each guess moves a piglet, as the reducer tells, and how far it has yet to go.

A *step* is a space without a spare piglet. Good guessers mostly say 1, and a piglet that hops one
space at a time gets over a spare one for nothing.
"""

from collections.abc import Iterator
from functools import lru_cache
from heapq import merge
from itertools import islice
from typing import NamedTuple

from piggyrules import whistle
from piggyrules.core.game import left_of
from piggyrules.core.speed import quick_evolve, shared
from piggyrules.core.values import put
from piggyrules.engine import new_game
from piggyrules.whistle.turns import Numbers

_evolve = quick_evolve(whistle.State)


class Run(NamedTuple):
    """A piglet's move, with its jumps."""

    spaces: int
    steps: int
    """Those beyond the winning apple do not count."""
    wins: bool


class Stakes(NamedTuple):
    wrong: tuple[Run, ...]
    """The layer's run after a wrong guess of each of the variant's cards."""
    right: tuple[Run, ...]
    """The guesser's run after a right one."""
    to_go: tuple[int, int]
    """The steps that the layer, and the guesser, still need to win."""


class Runner(NamedTuple):
    """All that a piglet's run depends on, but for where the other players stand."""

    variant: whistle.Variant
    spares: Numbers
    players: int
    space: int
    apples: int
    boxes: Numbers

    def steps(self, spaces: int) -> int:
        return spaces - sum(len(self.passes(spare, spaces)) for spare in self.spares)

    def passes(self, space: int, within: int) -> range:
        """After how many spaces it comes to this one, lap by lap."""
        track = self.variant.track
        return range((space - self.space - 1) % track + 1, within + 1, track)


def stakes(view: whistle.View) -> Stakes:
    return _stakes(view.variant, view.spares, view.active, view.positions, view.apples, view.boxes)


@lru_cache(maxsize=8192)  # The standard race for two has about 4,000.
def _stakes(
    variant: whistle.Variant,
    spares: Numbers,
    layer: int,
    positions: Numbers,
    apples: Numbers,
    boxes: Numbers,
) -> Stakes:
    runs, to_go = [], []
    for seat in layer, left_of(layer, len(positions)):
        lacking = variant.apples_to_win - apples[seat]
        enough = tuple(min(left, lacking) for left in boxes)  # More would make no difference.
        runner = Runner(variant, spares, len(positions), positions[seat], apples[seat], enough)
        runs.append(tuple(_runs_among(positions[:seat] + positions[seat + 1 :], runner)))
        to_go.append(_steps_to_win(runner))
    return Stakes(runs[0], runs[1], (to_go[0], to_go[1]))


def _runs_among(others: Numbers, runner: Runner) -> Iterator[Run]:
    """Another player's piglet matters only if the run would otherwise end on it (W11)."""
    variant = runner.variant
    racing = {*others}.difference(variant.feed_boxes)
    for number, free in zip(variant.cards, _free_runs(runner), strict=True):
        run, in_the_way = free, []
        while (end := (runner.space + run.spaces) % variant.track) in racing:
            in_the_way.append(end)
            run = _run(runner, number, *in_the_way)
        yield run


@shared  # A table of four hardly ever sees a board twice, but it does see a runner again.
def _free_runs(runner: Runner) -> tuple[Run, ...]:
    return tuple(_run(runner, number) for number in runner.variant.cards)


@shared
def _run(runner: Runner, number: int, *in_the_way: int) -> Run:
    """Seat 1 guesses right. A wrong guess of that number would move the layer alike (W7, W9)."""
    others = in_the_way + runner.variant.feed_boxes[:1] * (runner.players - 1 - len(in_the_way))
    before = _evolve(
        _laid(runner.variant, runner.players, runner.spares, number),
        positions=(others[0], runner.space, *others[1:]),
        apples=put((0,) * runner.players, 1, runner.apples),
        boxes=runner.boxes,
    )
    after, events = whistle.apply(before, whistle.Guess(1, number))
    hops = [event.end - event.start for event in events if type(event) is whistle.Moved]
    spaces = sum(hop % runner.variant.track for hop in hops)
    return Run(spaces, min(runner.steps(spaces), _steps_to_win(runner)), after.phase == "over")


@shared
def _steps_to_win(runner: Runner) -> int:
    """W10: a box gives an apple in each lap, while it has one."""
    variant = runner.variant
    feeds = zip(variant.feed_boxes, runner.boxes, strict=True)
    ahead = merge(*(runner.passes(space, left * variant.track) for space, left in feeds))
    return runner.steps(max(islice(ahead, variant.apples_to_win - runner.apples)))


@shared
def _laid(variant: whistle.Variant, players: int, spares: Numbers, card: int) -> whistle.State:
    return whistle.apply(new_game(variant, players, spares=spares), whistle.Lay(0, card))[0]
