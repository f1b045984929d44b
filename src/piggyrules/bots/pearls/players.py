"""One pearls player for all levels: a good one, with as much of a child's weaknesses as is set.

All that it keeps between moves follows from the events, so it can be seated anew for each move.
"""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import chain, filterfalse
from math import fsum
from random import Random
from typing import NamedTuple

from piggyrules import pearls
from piggyrules.core.known_keys import KnownKeys
from piggyrules.core.speed import shared
from piggyrules.pearls.pieces import Tile, Trough, is_right, shortfall
from piggyrules.pearls.views import remember

KNOWN_KEYS = KnownKeys(
    "the built-in player",
    pearls.Variant,
    "name display keep penalty joker cards_in_play colors tiles cards head_start tie_break "
    "take_turns",
)

_dig, _stow, _put_back = shared(pearls.Dig), shared(pearls.Stow), shared(pearls.PutBack)
_claim, _ready = shared(pearls.Claim), shared(pearls.Ready)
_ABOUT_A_TILE = pearls.TileDug, pearls.TileStowed, pearls.Readied


class Level(NamedTuple):
    memory: int | None = None
    """How many of the spots that were dug last it remembers. ``None`` is all of them."""
    slowness: float = 0
    """How often it waits before it digs. In turns (P16), how often it overlooks a right claim."""
    haste: float = 0
    """How often it claims a card when a new tile has brought it within one pearl of it."""


SMART = Level()
LEVELS = {
    "beginner": Level(memory=2, slowness=0.85, haste=0.15),
    "easy": Level(memory=4, slowness=0.6, haste=0.1),
    "medium": Level(memory=7, slowness=0.35, haste=0.05),
    "smart": SMART,
}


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
        self.cards = {slot: card for slot, card in enumerate(view.display) if card}
        self._joker, under = view.variant.joker, view.beneath
        goals = [Goal(card.points + under[n], under[n], n, card) for n, card in self.cards.items()]
        # Of two equal prizes, the pile of more cards is the better: it wins a tie under P15.
        self._goals = sorted(goals, key=lambda goal: (-goal.prize, -goal.beneath))
        self._slots: dict[Trough, int | None] = {}

    def richest(self, trough: Trough) -> int | None:
        """The best slot that the trough can pay for. Most moves leave a trough as it was."""
        if trough not in self._slots:
            self._slots[trough] = self.first_paid(trough)
        return self._slots[trough]

    def first_paid(self, trough: Trough) -> int | None:
        pearls_in_all = sum(map(len, trough))  # Counting is quicker than comparing.
        for _, _, slot, card in self._goals:
            if len(card.pearls) <= pearls_in_all and is_right(trough, card, self._joker):
                return slot
        return None

    def lacks(self, trough: Trough) -> dict[int, int]:
        """How many pearls the trough lacks for each slot, the richest slot first."""
        return {goal.slot: shortfall(trough, goal.card, self._joker) for goal in self._goals}

    def nearest(self, trough: Trough) -> int:
        lacks = self.lacks(trough)
        return min(lacks, key=lacks.__getitem__)

    def helped(self, trough: Trough, tile: Tile) -> dict[int, int]:
        """The same as ``lacks`` with one more tile, for the slots that the tile brings nearer."""
        before = self.lacks(trough)
        return {slot: n for slot, n in self.lacks((*trough, tile)).items() if n < before[slot]}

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


class Player:
    """Unless it is ``stubborn``, it gives up a round that it cannot win, once one has stalled.

    Where a card needs most of the tiles, nearly every round would otherwise stall (P12).
    """

    def __init__(self, level: Level, stubborn: bool = False) -> None:
        self._level, self._stubborn = level, stubborn
        self.seen: dict[int, Tile] = {}
        self._goals: Goals | None = None
        self._moment = 0  # How many events there have been.
        self._has_just_stowed = self._has_seen_a_stall = False

    def act(
        self, view: pearls.View, events: Sequence[pearls.Event], rng: Random
    ) -> pearls.Action | None:
        seat = view.viewer
        assert seat is not None
        self.seen = remember(self.seen, events)
        self._has_seen_a_stall |= pearls.Stalled in map(type, events)
        if self._level != SMART:
            self._watch_as_a_child(events, seat)
            # A host may seat it with the same seed each time, and it must not repeat itself then.
            rng = Random(f"{rng.random()}/{self._moment}")
        if self._goals is None or self._goals.shown != (view.display, view.beneath):
            self._goals = Goals(view)
        if view.phase == "tidy":
            legal, trough = view.legal_actions, view.troughs[seat]
            return legal[0] if len(legal) == 1 else _ready(seat, self._goals.best_to_keep(trough))
        hopeless = self._hopeless(view, self._goals)
        if seat in hopeless and len(hopeless) < view.players:  # Leave the pearls to the others.
            if view.hands[seat]:
                return _put_back(seat)
            if not view.variant.take_turns:
                return None
        if view.variant.take_turns:
            return self._take_a_turn(view, self._goals, seat, rng)
        return self._search(view, self._goals, seat, rng)

    def _watch_as_a_child(self, events: Sequence[pearls.Event], seat: int) -> None:
        self.seen = dict([*self.seen.items()][::-1][: self._level.memory][::-1])
        self._moment += len(events)
        for event in events:
            if isinstance(event, _ABOUT_A_TILE) and event.player == seat:
                self._has_just_stowed = isinstance(event, pearls.TileStowed)

    def _hopeless(self, view: pearls.View, goals: Goals) -> Set[int]:
        """The seats that could pay for no card, even with all the tiles that are in no trough."""
        if self._stubborn or not self._has_seen_a_stall:
            return frozenset()
        left = [*(Counter(view.variant.all_tiles) - Counter(chain(*view.troughs))).elements()]
        paid = [goals.first_paid((*trough, *left)) for trough in view.troughs]
        return {seat for seat, slot in enumerate(paid) if slot is None}

    def _search(
        self, view: pearls.View, goals: Goals, seat: int, rng: Random
    ) -> pearls.Action | None:
        """Where all search at once, claim as soon as possible, and take known pearls that help."""
        trough, hand = view.troughs[seat], view.hands[seat]
        if (slot := goals.richest(trough)) is not None:
            return _claim(seat, slot)
        if hand:  # A pearl too many does no harm (P7), and in the trough it is lost to the others.
            return _stow(seat) if hand.tile else _put_back(seat)
        if self._is_slow(rng) and self._may_dawdle(view, goals, seat):
            return None
        if (slot := self._too_soon(goals, trough, rng)) is not None:
            return _claim(seat, slot)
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
        if (slot := goals.richest(trough)) is None:
            slot = self._too_soon(goals, trough, rng)
        elif view.heap and (self._level != SMART if hand else self._is_slow(rng)):
            slot = None  # It overlooks the claim and digs on. If it finds mud, its turn is lost.
        if slot is not None:
            return _claim(seat, slot)
        if hand:
            return _put_back(seat)
        # Nobody else can act, so there is no waiting. To dig up mud is the way to pass the turn.
        if spots := self._unseen(view) or view.heap:
            return _dig(seat, rng.choice(spots))
        return _claim(seat, goals.nearest(trough))  # The heap is empty: only wrong claims are left.

    def _is_slow(self, rng: Random) -> bool:
        return self._level.slowness > 0 and rng.random() < self._level.slowness

    def _may_dawdle(self, view: pearls.View, goals: Goals, seat: int) -> bool:
        """At each moment, one seat that has not given up may not.

        Or else bots whose seeds change only with a move could all wait for each other for ever.
        """
        is_due = Random(self._moment).randrange(view.players) == seat
        return not (is_due or self._hopeless(view, goals))

    def _too_soon(self, goals: Goals, trough: Trough, rng: Random) -> int | None:
        """The slot of a hasty claim. Each card tempts once a round, so that rounds do get won."""
        if not (self._has_just_stowed and trough and rng.random() < self._level.haste):
            return None
        helped = goals.helped(trough[:-1], trough[-1])
        return next((slot for slot, lack in helped.items() if lack == 1), None)

    def _known(self, view: pearls.View) -> dict[int, Tile]:
        """The spots that are known to hide pearls."""
        return {spot: self.seen[spot] for spot in filter(self.seen.get, view.heap)}

    def _unseen(self, view: pearls.View) -> list[int]:
        return list(filterfalse(self.seen.__contains__, view.heap))


def _is_dead_end(view: pearls.View, goals: Goals, trough: Trough) -> bool:
    """Whether stowing the last tile would leave the active seat nothing but a wrong claim.

    The round does not stall while another trough could pay for a card (P12).
    """
    if view.heap or goals.richest(trough) is not None:
        return False
    return any(goals.richest(other) is not None for other in view.troughs)
