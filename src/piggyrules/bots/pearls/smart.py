"""A good pearls player with a perfect memory."""

from collections.abc import Iterable
from math import fsum
from random import Random

from piggyrules import pearls
from piggyrules.pearls.memory import remember
from piggyrules.pearls.pieces import Tile, is_right, shortfall


class Smart:
    def __init__(self) -> None:
        self._seen: dict[int, Tile] = {}

    def act(
        self, view: pearls.View, events: Iterable[pearls.Event], rng: Random
    ) -> pearls.Action | None:
        self._seen = remember(self._seen, events)
        seat = view.viewer
        assert seat is not None
        trough = view.troughs[seat]
        if view.phase == "tidy":
            return _keep_the_best(view, trough)
        slots = [
            slot
            for slot, card in enumerate(view.display)
            if card and is_right(trough, card, view.variant.joker)
        ]
        if slots:
            return pearls.Claim(seat, max(slots, key=_prizes(view).__getitem__))
        if hand := view.hands[seat]:
            # A pearl too many does no harm (P7), and in the trough it is lost to the others.
            return pearls.Stow(seat) if hand.tile else pearls.PutBack(seat)
        spot = self._best_spot(view, trough, rng)
        return None if spot is None else pearls.Dig(seat, spot)

    def _best_spot(self, view: pearls.View, trough: tuple[Tile, ...], rng: Random) -> int | None:
        """A tile known to help; else an unseen one; else any pearls, towards a stall (P12)."""
        known = {spot: tile for spot in view.heap if (tile := self._seen.get(spot))}
        best = max(known, key=lambda spot: _promise(view, (*trough, known[spot])), default=None)
        if best is not None and _promise(view, (*trough, known[best])) > _promise(view, trough):
            return best
        unseen = [spot for spot in view.heap if spot not in self._seen]
        return rng.choice(unseen) if unseen else best


def _keep_the_best(view: pearls.View, trough: tuple[Tile, ...]) -> pearls.Action:
    def promise(ready: pearls.Action) -> float:
        assert isinstance(ready, pearls.Ready)
        return _promise(view, () if ready.keep is None else (trough[ready.keep],))

    return max(view.legal_actions, key=promise)


def _prizes(view: pearls.View) -> list[int]:
    """What each slot is worth at least, if a hidden card is worth a point."""
    slots = zip(view.display, view.beneath, strict=True)
    return [card.points + beneath if card else 0 for card, beneath in slots]


def _promise(view: pearls.View, trough: tuple[Tile, ...]) -> float:
    """How near a trough is to the cards on show. Each pearl that it lacks divides a prize by 3."""
    return fsum(
        (1 + prize) / 3.0 ** shortfall(trough, card, view.variant.joker)
        for card, prize in zip(view.display, _prizes(view), strict=True)
        if card
    )
