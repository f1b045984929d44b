"""The rounds as they are written, with each name, tile and card looked up. None is played here."""

from collections import Counter
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

from piggyrules.core.errors import show
from piggyrules.formats.near_misses import loosely
from piggyrules.pearls.pieces import Card, Tile
from piggyrules.sheets.cells import Cell
from piggyrules.sheets.pearls.box import Box, spelt, times
from piggyrules.sheets.players import Players

T = TypeVar("T")

ROUND_KEYS = ("troughs", "claim", "slot", "dealt", "keep")
MAX_ROUNDS = 1000  # A log's header can give the tiles of no more.


class Written(NamedTuple, Generic[T]):
    value: T
    cell: Cell


class WrittenClaim(NamedTuple):
    seat: int
    card: Card
    slot: Cell | None
    cell: Cell


class Round(NamedTuple):
    troughs: list[Written[list[Tile]]]
    """One for each seat, whether the sheet names that player or not."""
    claim: WrittenClaim | None
    dealt: Written[Card] | None
    kept: dict[int, Written[Tile]]
    cell: Cell


def read_round(cell: Cell, players: Players, box: Box) -> Round:
    written = cell.keyed("a round, with keys such as troughs and claim")
    cell.allow_only(ROUND_KEYS)
    if written and written.keys().isdisjoint(["troughs", "claim"]):
        raise cell.slip(
            "it has no troughs and no claim; '- ' begins a new round, "
            "so leave that out if this line belongs to the round above"
        )
    troughs, claim, slot, dealt, keep = (written.get(key, cell.blank()) for key in ROUND_KEYS)
    kept = players.entries(keep, "who kept which tile, as in {Ann: blue}").items()
    return Round(
        _troughs(troughs, players, box),
        _claim(claim, None if slot.is_blank else slot, players, box),
        None if box.is_nothing(dealt) else Written(box.card(dealt), dealt),
        {s: Written(box.tile(t), t) for s, t in kept if t.data != [] and not box.is_nothing(t)},
        cell,
    )


def _troughs(cell: Cell, players: Players, box: Box) -> list[Written[list[Tile]]]:
    entries = players.entries(cell, "each player's tiles, as in {Ann: [blue, red]}")
    troughs = [Written[list[Tile]]([], entries.get(seat, cell)) for seat in range(len(players))]
    seen: Counter[Tile] = Counter()
    for seat, written in entries.items():
        for tile, entry in read_trough(written, box):
            seen[tile] += 1
            if seen[tile] > box.tiles[tile]:
                raise box.lacks(
                    entry,
                    f"with {players[seat]}'s, the troughs hold the tile {spelt(tile)} "
                    f"{times(seen[tile])}, but the box has it only {times(box.tiles[tile])}",
                )
            troughs[seat].value.append(tile)
    return troughs


def read_trough(cell: Cell, box: Box) -> Iterator[Written[Tile]]:
    for entry in box.listed(cell, "a list of tiles, as in [blue, blue+red]"):
        tile = box.tile(entry)
        if entry.data == cell.data and len(tile) > 1 and "+" not in loosely(entry.data):
            raise entry.slip(
                f"{show(entry.data)} could be one tile or several; "
                "put + between a tile's colors, and a comma between two tiles"
            )
        yield Written(tile, entry)


def _claim(cell: Cell, slot: Cell | None, players: Players, box: Box) -> WrittenClaim | None:
    claims = [*players.entries(cell, "who claimed which card, as in {Ann: blue+red+red}").items()]
    if len(claims) > 1:
        raise claims[1][1].slip("the first claim ends a round, so write down only that one")
    if slot and not claims:
        raise slot.slip("a slot is given, but no claim")
    return next((WrittenClaim(seat, box.card(card), slot, card) for seat, card in claims), None)
