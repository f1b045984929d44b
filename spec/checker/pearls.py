"""What the checks need to know to play pearls."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from piggyrules import whistle
from piggyrules.pearls import (
    CardForfeited,
    CardsWon,
    Claim,
    Dig,
    PutBack,
    Readied,
    Ready,
    Stalled,
    Stow,
)

from .seeds import Seeds, covering

FOREIGN_ACTION = whistle.Whistle(0)
LEAN_SETUP = "{{ variant := {variant}, players := {players} }}"


def actions(variant: Any, seat: int) -> list[Any]:
    """Each action that a seat may have in some state."""
    tiles = sum(entry.count for entry in variant.tiles)
    with_pearls = sum(entry.count for entry in variant.tiles if entry.pearls)
    return [
        *(Dig(seat, spot) for spot in range(tiles)),
        Stow(seat),
        PutBack(seat),
        *(Claim(seat, slot) for slot in range(variant.display)),
        *(Ready(seat, keep) for keep in [None, *range(with_pearls)]),
    ]


def strays(variant: Any, seat: int) -> list[Any]:
    """Actions whose spot, slot or tile is just out of range."""
    tiles = sum(entry.count for entry in variant.tiles)
    ends = {Dig: tiles, Claim: variant.display, Ready: tiles}
    return [kind(seat, number) for kind, end in ends.items() for number in (-1, end)]


def weights(state: Any, legal: tuple) -> list[float]:
    """Players peek into the heap and mostly claim rightly, or a game would never end."""
    joker = state.setup.variant.joker
    troughs = [Counter(pearl for tile in trough for pearl in tile) for trough in state.troughs]
    missing = [[Counter(pile[0].pearls) - has for pile in state.piles] for has in troughs]
    wanted = [{joker, *min(cards, key=Counter.total)} for cards in missing]

    def weight(action: Any) -> float:
        seat = action.player
        if isinstance(action, Dig):
            return 1 / len(state.heap) if wanted[seat].isdisjoint(state.heap[action.spot]) else 1
        if isinstance(action, Claim):
            is_right = missing[seat][action.slot].total() <= troughs[seat][joker]
            return 20 if is_right else 0.1 / len(state.piles)
        return 20 if isinstance(action, Stow) else 3

    return [weight(action) for action in legal]


def seeds(state: Any) -> Seeds:
    """After the given deals of P17, rounds differ only in their shuffles and in who opens (P16)."""
    variant, options = state.setup.variant, state.setup.options
    tiles, cards = len(state.heap), sum(entry.count for entry in variant.cards)
    early = max(1, len(options.get("first_tiles", ())))
    late = early + (state.setup.players if variant.take_turns else 1)
    return Seeds(
        first_seeds=covering({"cards": cards, "heap/1": tiles}),
        seeds=covering(*({f"heap/{number}": tiles} for number in range(2, late + 1))),
        repeats=(late, early),
    )


def tell_shuffles(before: Any, after: Any) -> list[str]:
    """A walk has no single seed, so its story says how each shuffle came out."""
    told = []
    if before is None:
        cards = [*(pile[0] for pile in after.piles), *after.draw_pile]
        faces = (f"{_face(card.pearls)} ({card.points})" for card in cards)
        told.append(f"shuffle: the cards are {', '.join(faces)}")
    if before is None or before.round != after.round:
        tiles = (_face(tile) for tile in after.heap if tile is not None)
        told.append(f"shuffle: the heap is {', '.join(tiles) or 'empty'}")
    return told


def _face(pearls: Iterable[str]) -> str:
    return "+".join(pearls) or "mud"


def _any(kind: type, test: Any = lambda event: True) -> Any:
    return lambda variant, events: any(isinstance(e, kind) and test(e) for e in events)


def _won_by_joker(variant: Any, events: tuple) -> bool:
    shown = {pearl for entry in variant.tiles for pearl in entry.pearls}
    return _any(CardsWon, lambda won: not shown.issuperset(won.cards[0].pearls))(variant, events)


def _tie(events: tuple, shared: bool) -> bool:
    scores = getattr(events[-1], "scores", None)
    is_tie = scores is not None and scores.count(max(scores)) > 1
    return is_tie and (len(events[-1].winners) > 1) == shared


SIGHTS = {
    "a stall": _any(Stalled),
    "a kept tile": _any(Readied, lambda readied: readied.kept),
    "a penalty": _any(CardForfeited),
    "a pile won": _any(CardsWon, lambda won: len(won.cards) > 1),
    "a joker": _won_by_joker,
    "a tie": lambda variant, events: _tie(events, shared=True),
    "a broken tie": lambda variant, events: _tie(events, shared=False),
}
"""What a small variant may be there for, and how to tell it from the events of an action."""
