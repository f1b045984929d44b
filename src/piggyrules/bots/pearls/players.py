"""A good pearls player with a perfect memory."""

from collections.abc import Iterable
from itertools import filterfalse
from math import fsum
from random import Random
from typing import NamedTuple

from piggyrules import pearls
from piggyrules.core.known_keys import KnownKeys
from piggyrules.core.speed import shared
from piggyrules.pearls.pieces import Tile, Trough, is_right, shortfall
from piggyrules.pearls.views import remember

KNOWN_KEYS = KnownKeys(
    "the bot smart",
    pearls.Variant,
    "name display keep penalty joker cards_in_play colors tiles cards head_start tie_break "
    "take_turns",
)

_dig, _stow, _put_back = shared(pearls.Dig), shared(pearls.Stow), shared(pearls.PutBack)
_claim, _ready = shared(pearls.Claim), shared(pearls.Ready)


class Goal(NamedTuple):
    prize: int
    """What the slot is worth, if a hidden card is worth a point."""
    beneath: int
    slot: int
    card: pearls.Card


class Goals:
    """The cards on show, and what a trough is worth for them. They last until a pile changes."""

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
            self._slots[trough] = self._first_paid(trough)
        return self._slots[trough]

    def _first_paid(self, trough: Trough) -> int | None:
        pearls_in_all = sum(map(len, trough))  # Counting is quicker than comparing.
        for _, _, slot, card in self._goals:
            if len(card.pearls) <= pearls_in_all and is_right(trough, card, self._joker):
                return slot
        return None

    def promise(self, trough: Trough) -> float:
        """How near a trough is to the cards. Each pearl that it lacks divides a prize by 3."""
        return fsum(
            [(1 + g.prize) / 3.0 ** shortfall(trough, g.card, self._joker) for g in self._goals]
        )

    def best_spot(self, trough: Trough, known: dict[int, Tile]) -> int:
        return max(known, key=lambda spot: self.promise((*trough, known[spot])))

    def best_to_keep(self, trough: Trough) -> int | None:
        """P11: the place in the trough of the most promising tile, if any is of use."""
        choices: list[Trough] = [(), *zip(trough)]
        best = max(choices, key=self.promise)
        return trough.index(best[0]) if best else None


class Smart:
    def __init__(self) -> None:
        self._seen: dict[int, Tile] = {}
        self._goals: Goals | None = None

    def act(
        self, view: pearls.View, events: Iterable[pearls.Event], rng: Random
    ) -> pearls.Action | None:
        self._seen = remember(self._seen, events)
        seat = view.viewer
        assert seat is not None
        if self._goals is None or self._goals.shown != (view.display, view.beneath):
            self._goals = Goals(view)
        if view.phase == "tidy":
            legal, trough = view.legal_actions, view.troughs[seat]
            return legal[0] if len(legal) == 1 else _ready(seat, self._goals.best_to_keep(trough))
        if view.variant.take_turns:
            return self._take_a_turn(view, self._goals, seat, rng)
        return self._search(view, self._goals, seat, rng)

    def _search(
        self, view: pearls.View, goals: Goals, seat: int, rng: Random
    ) -> pearls.Action | None:
        """Where all search at once, claim as soon as possible, and take known pearls that help."""
        trough, hand = view.troughs[seat], view.hands[seat]
        if (slot := goals.richest(trough)) is not None:
            return _claim(seat, slot)
        if hand:  # A pearl too many does no harm (P7), and in the trough it is lost to the others.
            return _stow(seat) if hand.tile else _put_back(seat)
        unseen = self._unseen(view)
        if known := self._known(view):
            best = goals.best_spot(trough, known)
            # Even useless pearls bring the round nearer to a stall (P12).
            if not unseen or goals.promise((*trough, known[best])) > goals.promise(trough):
                return _dig(seat, best)
        return _dig(seat, rng.choice(unseen)) if unseen else None

    def _take_a_turn(
        self, view: pearls.View, goals: Goals, seat: int, rng: Random
    ) -> pearls.Action:
        """P16: stowing keeps the turn, so known pearls are free, and may pay for a richer card."""
        trough, hand = view.troughs[seat], view.hands[seat]
        if hand and hand.tile and not _is_dead_end(view, goals, (*trough, hand.tile)):
            return _stow(seat)
        if not hand and (known := self._known(view)):
            return _dig(seat, goals.best_spot(trough, known))
        if (slot := goals.richest(trough)) is not None:
            return _claim(seat, slot)
        if hand:
            return _put_back(seat)
        # Nobody else can act, so there is no waiting. To dig up mud is the way to pass the turn.
        if spots := self._unseen(view) or view.heap:
            return _dig(seat, rng.choice(spots))
        return view.legal_actions[0]  # The heap is empty, and only wrong claims are left.

    def _known(self, view: pearls.View) -> dict[int, Tile]:
        """The spots that are known to hide pearls."""
        return {spot: self._seen[spot] for spot in filter(self._seen.get, view.heap)}

    def _unseen(self, view: pearls.View) -> list[int]:
        return list(filterfalse(self._seen.__contains__, view.heap))


def _is_dead_end(view: pearls.View, goals: Goals, trough: Trough) -> bool:
    """Whether stowing the last tile would leave the active seat nothing but a wrong claim.

    The round does not stall while another trough could pay for a card (P12).
    """
    if view.heap or goals.richest(trough) is not None:
        return False
    return any(goals.richest(other) is not None for other in view.troughs)
