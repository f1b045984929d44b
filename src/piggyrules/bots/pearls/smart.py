"""A good pearls player with a perfect memory."""

from collections.abc import Iterable
from math import fsum
from random import Random

from piggyrules import pearls
from piggyrules.pearls.memory import remember
from piggyrules.pearls.pieces import Tile, is_right, shortfall

Trough = tuple[Tile, ...]


class Smart:
    def __init__(self) -> None:
        self._seen: dict[int, Tile] = {}

    def act(
        self, view: pearls.View, events: Iterable[pearls.Event], rng: Random
    ) -> pearls.Action | None:
        self._seen = remember(self._seen, events)
        seat = view.viewer
        assert seat is not None
        if view.phase == "tidy":
            return _keep_the_best(view, view.troughs[seat])
        if view.variant.take_turns:
            return self._take_a_turn(view, seat, rng)
        return self._race(view, seat, rng)

    def _race(self, view: pearls.View, seat: int, rng: Random) -> pearls.Action | None:
        """All search at once, so claim as soon as possible, and waste no move."""
        trough = view.troughs[seat]
        if claim := _richest_claim(view, seat):
            return claim
        if hand := view.hands[seat]:
            # A pearl too many does no harm (P7), and in the trough it is lost to the others.
            return pearls.Stow(seat) if hand.tile else pearls.PutBack(seat)
        best = self._best_known(view, trough)
        if best is not None and _promise(view, (*trough, self._seen[best])) > _promise(
            view, trough
        ):
            return pearls.Dig(seat, best)
        if unseen := self._unseen(view):
            return pearls.Dig(seat, rng.choice(unseen))
        # Even useless pearls bring the round nearer to a stall (P12).
        return None if best is None else pearls.Dig(seat, best)

    def _take_a_turn(self, view: pearls.View, seat: int, rng: Random) -> pearls.Action:
        """P16: stowing keeps the turn, so known pearls are free, and may pay for a richer card."""
        trough = view.troughs[seat]
        hand, claim = view.hands[seat], _richest_claim(view, seat)
        if hand and hand.tile and not _is_dead_end(view, (*trough, hand.tile)):
            return pearls.Stow(seat)
        if hand:
            return claim or pearls.PutBack(seat)
        if (best := self._best_known(view, trough)) is not None:
            return pearls.Dig(seat, best)
        if claim:
            return claim
        # Nobody else can act, so there is no waiting. To dig up mud is the way to pass the turn.
        if spots := self._unseen(view) or view.heap:
            return pearls.Dig(seat, rng.choice(spots))
        return view.legal_actions[0]  # The heap is empty, and only wrong claims are left.

    def _best_known(self, view: pearls.View, trough: Trough) -> int | None:
        """Of the spots that are known to hide pearls, the one that helps most."""
        known = {spot: tile for spot in view.heap if (tile := self._seen.get(spot))}
        return max(known, key=lambda spot: _promise(view, (*trough, known[spot])), default=None)

    def _unseen(self, view: pearls.View) -> list[int]:
        return [spot for spot in view.heap if spot not in self._seen]


def _richest_claim(view: pearls.View, seat: int) -> pearls.Claim | None:
    """Of two equal prizes, the pile of more cards is the better: it wins a tie under P15."""
    slots = _payable(view, view.troughs[seat])
    if not slots:
        return None
    prizes = _prizes(view)
    return pearls.Claim(seat, max(slots, key=lambda slot: (prizes[slot], view.beneath[slot])))


def _is_dead_end(view: pearls.View, trough: Trough) -> bool:
    """Whether stowing the last tile would leave the active seat nothing but a wrong claim.

    The round does not stall while another trough could pay for a card (P12).
    """
    if view.heap or _payable(view, trough):
        return False
    return any(_payable(view, other) for other in view.troughs)


def _payable(view: pearls.View, trough: Trough) -> list[int]:
    cards = enumerate(view.display)
    return [slot for slot, card in cards if card and is_right(trough, card, view.variant.joker)]


def _keep_the_best(view: pearls.View, trough: Trough) -> pearls.Action:
    def promise(ready: pearls.Action) -> float:
        assert isinstance(ready, pearls.Ready)
        return _promise(view, () if ready.keep is None else (trough[ready.keep],))

    return max(view.legal_actions, key=promise)


def _prizes(view: pearls.View) -> list[int]:
    """What each slot is worth, if a hidden card is worth a point."""
    slots = zip(view.display, view.beneath, strict=True)
    return [card.points + beneath if card else 0 for card, beneath in slots]


def _promise(view: pearls.View, trough: Trough) -> float:
    """How near a trough is to the cards on show. Each pearl that it lacks divides a prize by 3."""
    return fsum(
        (1 + prize) / 3.0 ** shortfall(trough, card, view.variant.joker)
        for card, prize in zip(view.display, _prizes(view), strict=True)
        if card
    )
