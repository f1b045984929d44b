"""Simulate a search between the built-in bots without a ``Seat`` for each. The games are the same.

Most of a move's time would go to building its view, and to each bot's own record of the heap. But
these bots all know the same, since everybody sees a dug tile (P4), so one record serves them all.
"""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import partial
from random import Random

from piggyrules import pearls
from piggyrules.bots.pearls.players import Goals, claim_or_put_down, dig, get_ready
from piggyrules.bots.players.seat import generator_for
from piggyrules.bots.simulation.outcomes import Order, Outcome, Shortcut
from piggyrules.bots.simulation.playing import play_game
from piggyrules.pearls.choices import choices
from piggyrules.pearls.pieces import Tile


def shortcut_for(variant: pearls.Variant, bots: Collection[str], games: int) -> Shortcut | None:
    return None if variant.take_turns else Shortcut(_play, 1)


def _play(order: Order) -> list[Outcome]:
    outcomes = []
    for seed in order.seeds:
        first = order.begin(seed)
        table = _Table(first)
        acts = [table.act if bot == "smart" else _act_at_random for bot in order.bots]
        players = [partial(act, seat, generator_for(seed, seat)) for seat, act in enumerate(acts)]
        outcome = play_game(first, seed, order.max_moves, players, [table.observe])
        outcomes.append(outcome if order.wants_actions else outcome._replace(actions=()))
    return outcomes


def _act_at_random(seat: int, rng: Random, state: pearls.State) -> pearls.Action:
    return rng.choice(choices(state, seat))


class _Table:
    """What all the ``smart`` bots know."""

    def __init__(self, first: pearls.State) -> None:
        view = pearls.view(first, None)
        self._piles, self._goals = first.piles, Goals(view)
        self._begin_round(len(view.heap))

    def _begin_round(self, tiles: int) -> None:
        self._unseen = list(range(tiles))
        self._seen: dict[int, Tile] = {}
        self._known: dict[int, Tile] = {}  # The pearls that were put back, by ascending spot.

    def observe(self, events: Sequence[pearls.Event]) -> None:
        event = events[-1]
        if type(event) is pearls.TileDug:
            if event.spot in self._seen:
                self._known.pop(event.spot, None)
            else:
                self._seen[event.spot] = event.tile
                del self._unseen[bisect_left(self._unseen, event.spot)]
        elif type(event) is pearls.TilePutBack and (tile := self._seen[event.spot]):
            self._known = dict(sorted([*self._known.items(), (event.spot, tile)]))
        elif type(event) is pearls.RoundStarted:
            self._begin_round(event.tiles)

    def act(self, seat: int, rng: Random, state: pearls.State) -> pearls.Action | None:
        if state.piles is not self._piles:
            self._piles, self._goals = state.piles, Goals(pearls.view(state, None))
        goals, trough, spot = self._goals, state.troughs[seat], state.held[seat]
        if state.phase == "tidy":
            return get_ready(goals, trough, choices(state, seat))
        held = None if spot is None else state.heap[spot]
        action = claim_or_put_down(goals, seat, trough, held)
        return action or dig(goals, seat, trough, self._known, self._unseen, rng)
