"""Each game's action numbers and observation pieces. Trained models rely on them: never reorder."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from piggyrules import pearls, whistle

T = TypeVar("T")
Arrays = Mapping[str, NDArray[np.float32]]


class Piece(NamedTuple):
    """The shape of a part of an observation, and its largest value, for all or by column."""

    shape: tuple[int, ...]
    high: int | Sequence[int] = 1


def seen_digs(events: Iterable[Any]) -> tuple[pearls.TileDug, ...]:
    """One dig for each spot whose tile has been shown since the last shuffle."""
    digs: dict[int, pearls.TileDug] = {}
    for event in events:
        if isinstance(event, pearls.TileDug):
            digs[event.spot] = event
        elif isinstance(event, pearls.RoundStarted):
            digs.clear()
    return tuple(digs.values())


def _from_viewer(by_seat: Sequence[T], viewer: int | None) -> list[T]:
    """The viewer's entry first, so that one model can play any seat."""
    first = viewer or 0
    return [*by_seat[first:], *by_seat[:first]]


def _rows(seats: Iterable[int], view: whistle.View | pearls.View) -> list[int]:
    return [(seat - (view.viewer or 0)) % view.players for seat in seats]


class WhistleLayout:
    PHASES = ("lay", "guess", "decide", "over")

    def __init__(self, variant: whistle.Variant, players: int) -> None:
        self.cards = variant.cards
        self.pieces = {
            "seat": Piece((players,)),
            "phase": Piece((len(self.PHASES),)),
            "active": Piece((players,)),
            "positions": Piece((players, variant.track)),
            "spares": Piece((variant.track,)),
            "apples": Piece((players,), variant.apples_to_win),
            "boxes": Piece((len(variant.feed_boxes),), variant.apples_per_box),
            "revealed": Piece((len(self.cards),)),
            "laid": Piece((len(self.cards),)),
        }

    def actions(self, seat: int) -> tuple[whistle.Action, ...]:
        return (
            *(whistle.Lay(seat, card) for card in self.cards),
            *(whistle.Guess(seat, card) for card in self.cards),
            whistle.Whistle(seat),
            whistle.EndTurn(seat),
        )

    def fill(self, out: Arrays, view: whistle.View, events: Iterable[Any]) -> None:
        out["active"][_rows([view.active], view)] = 1
        out["positions"][range(view.players), _from_viewer(view.positions, view.viewer)] = 1
        out["spares"][list(view.spares)] = 1
        out["apples"][:] = _from_viewer(view.apples, view.viewer)
        out["boxes"][:] = view.boxes
        out["revealed"][:] = [card in view.revealed for card in self.cards]
        out["laid"][:] = [card == view.laid for card in self.cards]


class PearlsLayout:
    PHASES = ("search", "tidy", "over")

    def __init__(self, variant: pearls.Variant, players: int) -> None:
        colors = variant.colors if variant.joker is None else (*variant.colors, variant.joker)
        self.variant = variant
        self.stowable = sum(map(bool, variant.all_tiles))
        self.tiles = {tile: (*map(tile.count, colors), 1) for tile in variant.all_tiles}
        self.cards = {c: (*map(c.pearls.count, colors), c.points) for c in variant.all_cards}
        tile, card = (_highest(rows.values()) for rows in (self.tiles, self.cards))
        spots, width, cards = len(variant.all_tiles), len(tile), variant.cards_in_play[players]
        self.pieces = {
            "seat": Piece((players,)),
            "phase": Piece((len(self.PHASES),)),
            "heap": Piece((spots,)),
            "seen": Piece((spots, width), tile),
            "hands": Piece((players, width), tile),
            "hand_spots": Piece((players, spots)),
            "troughs": Piece((players, self.stowable, width), tile),
            "top_cards": Piece((players, width), card),
            "stack_sizes": Piece((players,), cards),
            "display": Piece((variant.display, width), card),
            "beneath": Piece((variant.display,), cards),
            "draw_pile": Piece((1,), cards),
            "own_stack": Piece((cards, width), card),
            "waiting": Piece((players,)),
            "may_keep": Piece((players,)),
        }

    def actions(self, seat: int) -> tuple[pearls.Action, ...]:
        keeps = range(self.stowable if self.variant.keep == "one" else 0)
        return (
            *(pearls.Dig(seat, spot) for spot in range(len(self.variant.all_tiles))),
            pearls.Stow(seat),
            pearls.PutBack(seat),
            *(pearls.Claim(seat, slot) for slot in range(self.variant.display)),
            *(pearls.Ready(seat, keep) for keep in (None, *keeps)),
        )

    def fill(self, out: Arrays, view: pearls.View, events: Iterable[Any]) -> None:
        out["heap"][list(view.heap)] = 1
        if view.phase == "search":  # Between rounds, other tiles come to lie on the old spots.
            for dig in seen_digs(events):
                if out["heap"][dig.spot]:
                    out["seen"][dig.spot] = self.tiles[dig.tile]
        for row, hand in enumerate(_from_viewer(view.hands, view.viewer)):
            if hand is not None:
                out["hands"][row] = self.tiles[hand.tile]
                out["hand_spots"][row, hand.spot] = 1
        for row, trough in enumerate(_from_viewer(view.troughs, view.viewer)):
            for place, tile in enumerate(trough):
                out["troughs"][row, place] = self.tiles[tile]
        for name, cards in (
            ("top_cards", _from_viewer(view.top_cards, view.viewer)),
            ("display", view.display),
            ("own_stack", view.own_stack),
        ):
            for row, card in enumerate(cards):
                if card is not None:
                    out[name][row] = self.cards[card]
        out["stack_sizes"][:] = _from_viewer(view.stack_sizes, view.viewer)
        out["beneath"][:] = view.beneath
        out["draw_pile"][:] = view.draw_pile
        out["waiting"][_rows(view.waiting, view)] = 1
        out["may_keep"][_rows(view.may_keep, view)] = 1


def _highest(rows: Iterable[Sequence[int]]) -> list[int]:
    """Each column's largest value. It is 1 at least, so that users can divide by it."""
    return [max(1, *column) for column in zip(*rows, strict=True)]


LAYOUTS: dict[str, Any] = {"whistle": WhistleLayout, "pearls": PearlsLayout}
