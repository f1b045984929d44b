"""Simulate a search between ``smart`` bots without a ``Seat`` for each. The games are the same.

Most of a move's time would go to building its view, and to each bot's own record of the heap. But
these bots all know the same, since everybody sees a dug tile (P4), so one record serves them all.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import partial
from random import Random

from piggyrules import pearls
from piggyrules.bots.outcomes import Order, Outcome, Shortcut
from piggyrules.bots.pearls.smart import Goals, claim_or_put_down, dig, keep_the_best
from piggyrules.bots.playing import play_game
from piggyrules.bots.seat import generator_for


def shortcut_for(variant: pearls.Variant, bots: Collection[str], games: int) -> Shortcut | None:
    return Shortcut(_play, 1) if {*bots} == {"smart"} and not variant.take_turns else None


def _play(order: Order) -> list[Outcome]:
    outcomes = []
    for seed in order.seeds:
        table, seats = _Table(), range(len(order.bots))
        players = [partial(table.act, seat, generator_for(seed, seat)) for seat in seats]
        outcome = play_game(order.begin(seed), seed, order.max_moves, players, [table.observe])
        outcomes.append(outcome if order.wants_actions else outcome._replace(actions=()))
    return outcomes


class _Table:
    """What all the bots know in the present round."""

    def __init__(self) -> None:
        self._goals: Goals | None = None
        self._unseen: list[int] = []  # Ascending.

    def observe(self, events: Sequence[pearls.Event]) -> None:
        if type(events[0]) is pearls.TileDug:
            del self._unseen[bisect_left(self._unseen, events[0].spot)]

    def act(self, seat: int, rng: Random, state: pearls.State) -> pearls.Action | None:
        if state.phase == "tidy":
            self._goals, choices = None, pearls.legal_actions(state, seat)
            return keep_the_best(pearls.view(state, seat), seat) if choices[1:] else choices[0]
        if self._goals is None:
            view = pearls.view(state, None)
            self._goals, self._unseen = Goals(view), list(view.heap)
        trough, spot = state.troughs[seat], state.held[seat]
        held = None if spot is None else state.heap[spot]
        # None of these bots puts a pearl back, so no spot is known to hide one.
        return claim_or_put_down(self._goals, seat, trough, held) or dig(
            self._goals, seat, trough, {}, self._unseen, rng
        )
