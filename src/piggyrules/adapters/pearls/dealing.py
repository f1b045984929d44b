"""Changes to a pearls state that no action makes.

OpenSpiel decides each tile and card when it is first shown. Until then, the state holds a stand-in
from the same stock, which is exchanged just before the reducer shows it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from attrs import evolve

from piggyrules import pearls
from piggyrules.pearls.pieces import Tile


def tiles_on(state: pearls.State, spots: Iterable[int]) -> list[Tile]:
    return [tile for spot in spots if (tile := state.heap[spot]) is not None]


def with_tile(state: pearls.State, spot: int, tile: Tile, unseen: Iterable[int]) -> pearls.State:
    """Bring ``tile`` to ``spot``, in exchange with one of the ``unseen`` spots."""
    heap = list(state.heap)
    other = next(other for other in unseen if heap[other] == tile)
    heap[spot], heap[other] = heap[other], heap[spot]
    return evolve(state, heap=tuple(heap))


def with_display(state: pearls.State, cards: Sequence[pearls.Card]) -> pearls.State:
    """A first state with these cards in its slots."""
    rest = undealt(state.setup.variant, cards).elements()
    draw_pile = tuple(rest)[: len(state.draw_pile)]
    return evolve(state, piles=tuple((card,) for card in cards), draw_pile=draw_pile)


def with_next_card(state: pearls.State, card: pearls.Card) -> pearls.State:
    """Bring ``card``, which has not been dealt, to the top of the draw pile."""
    rest = undealt(state.setup.variant, chain([card], *state.piles, *state.stacks)).elements()
    return evolve(state, draw_pile=(card, *rest)[: len(state.draw_pile)])


def undealt(variant: pearls.Variant, dealt: Iterable[pearls.Card]) -> Counter[pearls.Card]:
    """P2: nobody knows which cards are in play, so any of the others can come next."""
    return Counter(variant.all_cards) - Counter(dealt)
