"""The action numbers of pearls, and the pieces of its observations."""

from collections.abc import Iterable, Sequence

from piggyrules.core.known_keys import KnownKeys
from piggyrules.encoding.layout import Arrays, Encoder, Layout, Memory, Piece, from_viewer, rows_of
from piggyrules.pearls import Action, Claim, Dig, PutBack, Ready, Stow, Variant, View
from piggyrules.pearls.views import remember

KNOWN_KEYS = KnownKeys(
    "the encoding",
    Variant,
    "name display keep penalty joker cards_in_play colors tiles cards head_start tie_break "
    "take_turns",
)


class PearlsLayout(Layout):
    """Its memory is the tile that each spot has shown in this round."""

    variant: Variant

    def __init__(self, variant: Variant, players: int) -> None:
        KNOWN_KEYS.check(variant)
        colors = variant._palette()
        self._stowable = sum(map(bool, variant.all_tiles))
        self._tiles = {tile: (*map(tile.count, colors), 1) for tile in variant.all_tiles}
        self._cards = {c: (*map(c.pearls.count, colors), c.points) for c in variant.all_cards}
        super().__init__(variant, players)

    def actions(self, seat: int) -> tuple[Action, ...]:
        keeps = range(self._stowable if self.variant.keep == "one" else 0)
        return (
            *(Dig(seat, spot) for spot in range(len(self.variant.all_tiles))),
            Stow(seat),
            PutBack(seat),
            *(Claim(seat, slot) for slot in range(self.variant.display)),
            *(Ready(seat, keep) for keep in (None, *keeps)),
        )

    def pieces(self) -> dict[str, Piece]:
        variant, players = self.variant, self.players
        tile, card = _highest(self._tiles.values()), _highest(self._cards.values())
        spots, face, cards = len(variant.all_tiles), len(tile), variant.cards_in_play[players]
        return {
            "heap": Piece((spots,)),
            "seen": Piece((spots, face), tile),
            "hands": Piece((players, face), tile),
            "hand_spots": Piece((players, spots)),
            "troughs": Piece((players, self._stowable, face), tile),
            "top_cards": Piece((players, face), card),
            "stack_sizes": Piece((players,), cards),
            "display": Piece((variant.display, face), card),
            "beneath": Piece((variant.display,), cards),
            "draw_pile": Piece((1,), cards),
            "own_stack": Piece((cards, face), card),
            "waiting": Piece((players,)),
            "may_keep": Piece((players,)),
            **({"active": Piece((players,))} if variant.take_turns else {}),
        }

    def fill(self, out: Arrays, view: View, memory: Memory) -> None:
        out["heap"][list(view.heap)] = 1
        for spot, tile in known_tiles(view, memory).items():
            out["seen"][spot] = self._tiles[tile]
        for row, hand in enumerate(from_viewer(view.hands, view)):
            if hand is not None:
                out["hands"][row] = self._tiles[hand.tile]
                out["hand_spots"][row, hand.spot] = 1
        for row, trough in enumerate(from_viewer(view.troughs, view)):
            for place, tile in enumerate(trough):
                out["troughs"][row, place] = self._tiles[tile]
        for name, cards in (
            ("top_cards", from_viewer(view.top_cards, view)),
            ("display", view.display),
            ("own_stack", view.own_stack),
        ):
            for row, card in enumerate(cards):
                if card is not None:
                    out[name][row] = self._cards[card]
        out["stack_sizes"][:] = from_viewer(view.stack_sizes, view)
        out["beneath"][:] = view.beneath
        out["draw_pile"][:] = view.draw_pile
        out["waiting"][rows_of(view.waiting, view)] = 1
        out["may_keep"][rows_of(view.may_keep, view)] = 1
        if view.active is not None:
            out["active"][rows_of([view.active], view)] = 1

    def remember(self, memory: Memory, events: Iterable[object]) -> Memory:
        return remember(memory, events)

    def is_free_to_wait(self, phase: str) -> bool:
        """In a search in real time, a seat that could not wait might be forced to claim.

        Under P16 a seat that waited would only hold up all the others.
        """
        return phase == "search" and not self.variant.take_turns


def known_tiles(view: View, memory: Memory) -> Memory:
    """The remembered tiles that lie in the heap. Between rounds, others come to lie there."""
    spots = view.heap if view.phase == "search" else ()
    return {spot: memory[spot] for spot in spots if spot in memory}


def _highest(rows: Iterable[Sequence[int]]) -> list[int]:
    """Each column's largest value. It is 1 at least, so that users can divide by it."""
    return [max(1, *column) for column in zip(*rows, strict=True)]


PART = Encoder(PearlsLayout)
