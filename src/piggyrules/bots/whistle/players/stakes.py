"""What each guess is worth, in spaces, to the player who laid the card.

The reducer says where a piglet would go. A table of four hardly ever sees a board twice, so what is
remembered is the single run, with only as much of the board as that run depends on.
"""

from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from piggyrules import whistle
from piggyrules.core.game import left_of
from piggyrules.core.speed import shared
from piggyrules.engine import new_game
from piggyrules.whistle.turns import Numbers

_WIN = 3  # In spaces. It was tuned by play against the bots perfect and random.


class Stake(NamedTuple):
    """What the guess of one number means to the player who laid the card."""

    gain: int
    """If the guess is wrong."""
    swing: int
    """How much less it is if the guess is right."""


class Runner(NamedTuple):
    """A piglet with the track to itself, but for the spare piglets."""

    variant: whistle.Variant
    spares: Numbers
    players: int
    space: int
    apples: int
    boxes: Numbers


class Run(NamedTuple):
    end: int
    worth: int


@lru_cache(maxsize=8192)  # The standard race for two has about 5,000.
def stakes(
    variant: whistle.Variant,
    spares: Numbers,
    active: int,
    positions: Numbers,
    apples: Numbers,
    boxes: Numbers,
) -> tuple[Stake, ...]:
    """A stake for each of the variant's cards."""

    def worths(seat: int) -> list[int]:
        lacking = variant.apples_to_win - apples[seat]
        enough = tuple([min(left, lacking) for left in boxes])  # More would make no difference.
        runner = Runner(variant, spares, len(positions), positions[seat], apples[seat], enough)
        others = {*positions}.difference(variant.feed_boxes, [runner.space])
        runs = zip(variant.cards, _free_runs(runner), strict=True)
        return [_among(others, runner, n) if end in others else worth for n, (end, worth) in runs]

    return _paired(tuple(worths(active)), tuple(worths(left_of(active, len(positions)))))


@shared  # Many boards have equal stakes, which compare quickly if they are one object.
def _paired(gains: Numbers, losses: Numbers) -> tuple[Stake, ...]:
    return tuple(Stake(gain, gain + loss) for gain, loss in zip(gains, losses, strict=True))


@lru_cache(maxsize=4096)
def _free_runs(runner: Runner) -> tuple[Run, ...]:
    return tuple(_run(runner, number, ()) for number in runner.variant.cards)


def _among(others: set[int], runner: Runner, number: int) -> int:
    """Another player's piglet matters only if the run would otherwise end on it (W11)."""
    in_the_way: Numbers = ()
    while (run := _run(runner, number, in_the_way)).end in others:
        in_the_way += (run.end,)
    return run.worth


@lru_cache(maxsize=8192)
def _run(runner: Runner, number: int, in_the_way: Numbers) -> Run:
    """The runner is the guesser in seat 1. Piglets that are not in its way wait in a feed box."""
    variant = runner.variant
    first, *others = in_the_way + variant.feed_boxes[:1] * (runner.players - 1 - len(in_the_way))
    state = evolve(
        _laid(variant, runner.players, runner.spares, number),
        positions=(first, runner.space, *others),
        apples=(0, runner.apples, *[0] * len(others)),
        boxes=runner.boxes,
    )
    after, events = whistle.apply(state, whistle.Guess(1, number))
    hops = [event for event in events if isinstance(event, whistle.Moved)]
    spaces = sum((hop.end - hop.start) % variant.track for hop in hops)
    return Run(after.positions[1], spaces + (_WIN if whistle.result(after) else 0))


@lru_cache(maxsize=256)
def _laid(variant: whistle.Variant, players: int, spares: Numbers, card: int) -> whistle.State:
    return whistle.apply(new_game(variant, players, spares=spares), whistle.Lay(0, card))[0]
