"""The action numbers of whistle, and the pieces of its observations."""

from piggyrules.adapters.layouts import Arrays, Layout, Memory, Piece, from_viewer, rows_of
from piggyrules.whistle import Action, EndTurn, Guess, Lay, Variant, View, Whistle


class WhistleLayout(Layout):
    variant: Variant

    def actions(self, seat: int) -> tuple[Action, ...]:
        return (
            *(Lay(seat, card) for card in self.variant.cards),
            *(Guess(seat, card) for card in self.variant.cards),
            Whistle(seat),
            EndTurn(seat),
        )

    def pieces(self) -> dict[str, Piece]:
        variant, players = self.variant, self.players
        return {
            "active": Piece((players,)),
            "positions": Piece((players, variant.track)),
            "spares": Piece((variant.track,)),
            "apples": Piece((players,), variant.apples_to_win),
            "boxes": Piece((len(variant.feed_boxes),), variant.apples_per_box),
            "revealed": Piece((len(variant.cards),)),
            "laid": Piece((len(variant.cards),)),
        }

    def fill(self, out: Arrays, view: View, memory: Memory) -> None:
        out["active"][rows_of([view.active], view)] = 1
        out["positions"][range(view.players), from_viewer(view.positions, view)] = 1
        out["spares"][list(view.spares)] = 1
        out["apples"][:] = from_viewer(view.apples, view)
        out["boxes"][:] = view.boxes
        out["revealed"][:] = [card in view.revealed for card in self.variant.cards]
        out["laid"][:] = [card == view.laid for card in self.variant.cards]
