"""The action numbers of whistle, and the pieces of its observations."""

import numpy as np

from piggyrules.batch.layouts import Array, Arrays, Layout, Memory, Piece, from_viewer, rows_of
from piggyrules.batch.whistle.ways import Boards, Indices, Turns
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

    def observe_all(
        self, viewers: Indices, turns: Turns, boards: Boards, spares: tuple[int, ...]
    ) -> Array:
        """What ``observe`` gives, for a viewer in each game of a batch. -1 is a spectator."""
        observations = np.zeros((len(viewers), len(self.high)), np.float32)
        out, games = self.split(observations), np.arange(len(viewers))
        first, seats = viewers.clip(0), np.arange(self.players)
        rows = (seats[:, None] - seats) % self.players  # As in rows_of, by seat and viewer.
        out["seat"][games, first] = viewers >= 0
        out["phase"][games, turns.phase] = 1
        out["active"][games, rows[turns.active, first]] = 1
        for seat in range(self.players):
            row = rows[seat].take(first)
            out["positions"][games, row, boards.positions[seat]] = 1
            out["apples"][games, row] = boards.apples[seat]
        out["spares"][:, list(spares)] = 1
        out["boxes"][:] = boards.boxes.T
        out["revealed"][:] = turns.revealed
        (knowing,) = ((turns.laid >= 0) & (turns.active == viewers)).nonzero()
        out["laid"][knowing, turns.laid[knowing]] = 1
        return observations
