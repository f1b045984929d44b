"""A situation (P18) whose tiles and cards are written as in the rest of the sheet."""

from collections import Counter
from functools import partial
from itertools import chain
from typing import Any

from piggyrules.pearls.pieces import Card, Tile
from piggyrules.sheets.cells import Cell
from piggyrules.sheets.pearls.box import Box
from piggyrules.sheets.pearls.rounds import read_trough
from piggyrules.sheets.sheet import Sheet
from piggyrules.sheets.situation import WrittenSituation, face_down, plain

_CARD = "null or a card that the box has, as in blue+red+red or blue+red+red (1)"
_TILE = "null, mud or a tile that the box has, as in blue+red"


def read_situation(sheet: Sheet, box: Box) -> dict[str, Any]:
    def entries(cell: Cell) -> list[Cell]:
        listed = face_down(partial(box.listed, what=""), cell, "a list")
        return [entry.called(f"{cell.label}, entry {n}") for n, entry in enumerate(listed, 1)]

    def card(cell: Cell) -> Card | None:
        return None if box.is_nothing(cell) else face_down(box.card, cell, _CARD)

    def cards(cell: Cell) -> list[Card | None]:
        return [*map(card, entries(cell))]

    def tile(cell: Cell) -> Tile | None:
        if box.is_nothing(cell):
            return None
        return () if box.is_mud(cell) else face_down(box.tile, cell, _TILE)

    def trough(cell: Cell) -> list[Tile]:
        return [tile for tile, _ in read_trough(cell, box)]

    written, nobody = WrittenSituation(sheet), [()] * len(sheet.players)
    return written.read(
        {
            "heap": lambda cell: [*map(tile, entries(cell))],
            "held": written.by_seat(partial(plain, int | None), [None] * len(nobody), "7"),
            "troughs": written.by_seat(trough, nobody, "[blue, red]"),
            "piles": lambda cell: [cards(pile) or [None] for pile in entries(cell)],
            "draw_pile": cards,
            "stacks": written.by_seat(cards, nobody, "[blue+red+red]", hidden=True),
            "waiting": written.seats,
            "may_keep": written.seats,
            "active": written.seat,
        }
    )


def with_cards(
    situation: dict[str, Any], display: list[Card], dealt: list[Card], box: Box, in_play: int
) -> dict[str, Any]:
    """The situation with the cards that the sheet shows, in the places of its nulls.

    If a dealt card does not fit, play finds that slip in its turn.
    """
    piles = situation.get("piles", [[]] * len(display))
    if len(piles) == len(display):  # Or else the game refuses them.
        piles = [[top, *pile[1:]] for top, pile in zip(display, piles, strict=True)]
    out = [*chain(*piles, *situation.get("stacks", ()))]
    draw_pile = [*situation.get("draw_pile", [None] * (in_play - len(out)))]
    left = box.cards - Counter(out + draw_pile)
    for place, card in enumerate(dealt[: len(draw_pile)]):
        if draw_pile[place] is None and left[card]:
            draw_pile[place] = card
            left[card] -= 1
    return situation | {"piles": piles, "draw_pile": draw_pile}
