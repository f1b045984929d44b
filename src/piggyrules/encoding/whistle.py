"""The action numbers of whistle, and the pieces of its observations."""

from typing import NamedTuple

import numpy as np

from piggyrules.core.known_keys import KnownKeys
from piggyrules.encoding.layout import (
    Array,
    Arrays,
    Codes,
    Encoder,
    Flags,
    Indices,
    Layout,
    Memory,
    Piece,
    from_viewer,
    rows_of,
)
from piggyrules.whistle import Action, EndTurn, Guess, Lay, Variant, View, Whistle

KNOWN_KEYS = KnownKeys(
    "the encoding",
    Variant,
    "name track feed_boxes piglets apples_per_box apples_to_win cards guess_revealed "
    "max_cards_per_turn head_start spare_piglets jump",
)


class TurnArrays(NamedTuple):
    """Turns spelled out, by game."""

    phase: Indices
    """The index among the game's phases."""
    active: Indices
    revealed: Flags
    """By game and card."""
    laid: Indices
    """The index among the cards, or -1."""


class BoardArrays(NamedTuple):
    """Boards spelled out, by seat or feed box, and then by game."""

    positions: Codes
    apples: Codes
    boxes: Codes

    @classmethod
    def of(cls, rows: Codes, players: int) -> "BoardArrays":
        """The parts of an array that has the three one below the other, as views into it."""
        return cls(rows[:players], rows[players : 2 * players], rows[2 * players :])


class WhistleLayout(Layout):
    variant: Variant

    def __init__(self, variant: Variant, players: int) -> None:
        KNOWN_KEYS.check(variant)
        super().__init__(variant, players)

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
        self, viewers: Indices, turns: TurnArrays, boards: BoardArrays, spares: tuple[int, ...]
    ) -> Array:
        """What ``observe`` gives, for a viewer in each game of a batch. -1 is a spectator."""
        size, width = len(viewers), len(self.high)
        observations = np.zeros((size, width), np.float32)
        out, columns = self.split(observations), self.split(np.arange(width))
        # Indexing one flat axis is several times as fast as indexing by game, row and column.
        flat, starts = observations.reshape(-1), np.arange(0, size * width, width)

        first, seats = np.maximum(viewers, 0), np.arange(self.players)
        rows = (seats[:, None] - seats) % self.players  # As in rows_of, by seat and viewer.
        flat[starts + columns["seat"].take(first)] = viewers >= 0
        flat[starts + columns["phase"].take(turns.phase)] = 1
        flat[starts + columns["active"][rows].take(turns.active * self.players + first)] = 1
        for seat, row in enumerate(rows):
            flat[starts + columns["positions"][row, 0].take(first) + boards.positions[seat]] = 1
            flat[starts + columns["apples"][row].take(first)] = boards.apples[seat]
        for space in spares:
            out["spares"][:, space] = 1
        for box, apples in enumerate(boards.boxes):
            out["boxes"][:, box] = apples
        out["revealed"][:] = turns.revealed
        is_known = (turns.laid >= 0) & (turns.active == viewers)
        flat[starts + columns["laid"].take(turns.laid)] = is_known
        return observations


PART = Encoder(WhistleLayout)
