"""A good pearls player with a perfect memory."""

from collections.abc import Iterable
from itertools import filterfalse
from math import fsum
from random import Random
from typing import NamedTuple

from piggyrules import pearls
from piggyrules.core.speed import shared
from piggyrules.pearls.memory import remember
from piggyrules.pearls.pieces import Tile, Trough, shortfall

_dig, _stow, _put_back = shared(pearls.Dig), shared(pearls.Stow), shared(pearls.PutBack)


class Goals:
    """The cards on show, and what a trough is worth for them. They last for a round."""

    def __init__(self, view: pearls.View) -> None:
        self.shown = view.display, view.beneath
        self._joker = view.variant.joker
        slots = enumerate(zip(*self.shown, strict=True))
        goals = [Goal(card.points + under, under, n, card) for n, (card, under) in slots if card]
        # Of two equal prizes, the pile of more cards is the better: it wins a tie under P15.
        self._goals = sorted(goals, key=lambda goal: (-goal.prize, -goal.beneath))
        self._slots: dict[Trough, int | None] = {}

    def richest(self, trough: Trough) -> int | None:
        """The best slot that the trough can pay for. Most moves leave a trough as it was."""
        if trough not in self._slots:
            paid = (g.slot for g in self._goals if not shortfall(trough, g.card, self._joker))
            self._slots[trough] = next(paid, None)
        return self._slots[trough]

    def promise(self, trough: Trough) -> float:
        """How near a trough is to the cards. Each pearl that it lacks divides a prize by 3."""
        return fsum(
            [(1 + g.prize) / 3.0 ** shortfall(trough, g.card, self._joker) for g in self._goals]
        )


class Goal(NamedTuple):
    prize: int
    """What the slot is worth, if a hidden card is worth a point."""
    beneath: int
    slot: int
    card: pearls.Card


class Smart:
    def __init__(self) -> None:
        self._seen: dict[int, Tile] = {}
        self._goals: Goals | None = None

    def act(
        self, view: pearls.View, events: Iterable[pearls.Event], rng: Random
    ) -> pearls.Action | None:
        self._seen = remember(self._seen, events)
        if self._goals is None or self._goals.shown != (view.display, view.beneath):
            self._goals = Goals(view)
        seat, goals = view.viewer, self._goals
        assert seat is not None
        if view.phase == "tidy":
            return _keep_the_best(view, goals, view.troughs[seat])
        if view.variant.take_turns:
            return self._take_a_turn(view, goals, seat, rng)
        return self._race(view, goals, seat, rng)

    def _race(
        self, view: pearls.View, goals: Goals, seat: int, rng: Random
    ) -> pearls.Action | None:
        """All search at once, so claim as soon as possible, and waste no move."""
        trough = view.troughs[seat]
        if (slot := goals.richest(trough)) is not None:
            return pearls.Claim(seat, slot)
        if hand := view.hands[seat]:
            # A pearl too many does no harm (P7), and in the trough it is lost to the others.
            return _stow(seat) if hand.tile else _put_back(seat)
        best = self._best_known(view, goals, trough)
        if best is not None and goals.promise((*trough, self._seen[best])) > goals.promise(trough):
            return _dig(seat, best)
        if unseen := self._unseen(view):
            return _dig(seat, rng.choice(unseen))
        # Even useless pearls bring the round nearer to a stall (P12).
        return None if best is None else _dig(seat, best)

    def _take_a_turn(
        self, view: pearls.View, goals: Goals, seat: int, rng: Random
    ) -> pearls.Action:
        """P16: stowing keeps the turn, so known pearls are free, and may pay for a richer card."""
        trough, hand = view.troughs[seat], view.hands[seat]
        if hand and hand.tile and not _is_dead_end(view, goals, (*trough, hand.tile)):
            return _stow(seat)
        if not hand and (best := self._best_known(view, goals, trough)) is not None:
            return _dig(seat, best)
        if (slot := goals.richest(trough)) is not None:
            return pearls.Claim(seat, slot)
        if hand:
            return _put_back(seat)
        # Nobody else can act, so there is no waiting. To dig up mud is the way to pass the turn.
        if spots := self._unseen(view) or view.heap:
            return _dig(seat, rng.choice(spots))
        return view.legal_actions[0]  # The heap is empty, and only wrong claims are left.

    def _best_known(self, view: pearls.View, goals: Goals, trough: Trough) -> int | None:
        """Of the spots that are known to hide pearls, the one that helps most."""
        if known := list(filter(self._seen.get, view.heap)):
            return max(known, key=lambda spot: goals.promise((*trough, self._seen[spot])))
        return None

    def _unseen(self, view: pearls.View) -> list[int]:
        return list(filterfalse(self._seen.__contains__, view.heap))


def _is_dead_end(view: pearls.View, goals: Goals, trough: Trough) -> bool:
    """Whether stowing the last tile would leave the active seat nothing but a wrong claim.

    The round does not stall while another trough could pay for a card (P12).
    """
    if view.heap or goals.richest(trough) is not None:
        return False
    return any(goals.richest(other) is not None for other in view.troughs)


def _keep_the_best(view: pearls.View, goals: Goals, trough: Trough) -> pearls.Action:
    def promise(ready: pearls.Action) -> float:
        assert isinstance(ready, pearls.Ready)
        return goals.promise(() if ready.keep is None else (trough[ready.keep],))

    return max(view.legal_actions, key=promise)
