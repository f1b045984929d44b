"""How far each guess moves a piglet, as the reducer tells, and how far it has yet to go.

A *step* is a space without a spare piglet. Good guessers mostly say 1, and a piglet that hops one
space at a time gets over a spare one for nothing.
"""

from functools import lru_cache
from heapq import merge
from itertools import islice
from typing import NamedTuple

from piggyrules import whistle
from piggyrules.core.game import left_of
from piggyrules.core.speed import quick_evolve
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
    track, guesser = variant.track, left_of(layer, len(positions))

    def passes(seat: int, space: int, within: int) -> range:
        """After how many spaces the piglet comes to this one, lap by lap."""
        return range((space - positions[seat] - 1) % track + 1, within + 1, track)

    def steps(seat: int, spaces: int) -> int:
        return spaces - sum(len(passes(seat, spare, spaces)) for spare in spares)

    def steps_to_win(seat: int) -> int:
        """W10: a box gives an apple in each lap, while it has one."""
        feeds = zip(variant.feed_boxes, boxes, strict=True)
        ahead = merge(*(passes(seat, space, left * track) for space, left in feeds))
        return steps(seat, max(islice(ahead, variant.apples_to_win - apples[seat])))

    def run(seat: int, laid: whistle.State, number: int) -> Run:
        before = _evolve(laid, positions=positions, apples=apples, boxes=boxes)
        after, events = whistle.apply(before, whistle.Guess(guesser, number))
        spaces = sum((e.end - e.start) % track for e in events if type(e) is whistle.Moved)
        return Run(spaces, min(steps(seat, spaces), to_go[seat]), after.phase == "over")

    to_go = {seat: steps_to_win(seat) for seat in (layer, guesser)}
    laid = _each_card_laid(variant, len(positions), spares, layer)
    return Stakes(
        # Any other card makes the guess wrong.
        tuple(run(layer, laid[index - 1], card) for index, card in enumerate(variant.cards)),
        tuple(run(guesser, laid[index], card) for index, card in enumerate(variant.cards)),
        (to_go[layer], to_go[guesser]),
    )


@lru_cache(maxsize=256)
def _each_card_laid(
    variant: whistle.Variant, players: int, spares: Numbers, active: int
) -> list[whistle.State]:
    start = new_game(variant, players, spares=spares, first_player=active)
    return [whistle.apply(start, lay)[0] for lay in whistle.legal_actions(start)]
