"""The rounds as they are written, with each name, tile and card looked up. None is played here."""

from collections import Counter
from typing import NamedTuple

from piggyrules.pearls.pieces import Card, Tile
from piggyrules.sheets.parts import Part
from piggyrules.sheets.pearls.box import Box, spelt, times
from piggyrules.sheets.players import Players

ROUND_KEYS = ("troughs", "claim", "slot", "dealt", "keep")
MAX_ROUNDS = 1000  # A log's header can give the tiles of no more.

_CLAIM = "who claimed which card, as in {Ann: blue+red+red}"


class WrittenCard(NamedTuple):
    card: Card
    part: Part


class WrittenClaim(NamedTuple):
    seat: int
    card: Card
    slot: Part | None
    part: Part


class Trough(NamedTuple):
    tiles: list[Tile]
    part: Part


class Kept(NamedTuple):
    tile: Tile
    part: Part


class Round(NamedTuple):
    troughs: list[Trough]
    """One for each seat, whether the sheet names that player or not."""
    claim: WrittenClaim | None
    dealt: WrittenCard | None
    kept: dict[int, Kept]
    part: Part


def read_rounds(part: Part, players: Players, box: Box) -> list[Round]:
    entries = part.entries("a list, with '- ' in front of each round")
    if len(entries) > MAX_ROUNDS:
        raise entries[MAX_ROUNDS].slip(f"there are more than {MAX_ROUNDS:,}, which is the limit")
    return [_round(entry.called(f"round {n}"), players, box) for n, entry in enumerate(entries, 1)]


def _round(part: Part, players: Players, box: Box) -> Round:
    parts = part.keyed("a round, with keys such as troughs and claim")
    part.allow_only(ROUND_KEYS)
    if parts and parts.keys().isdisjoint(["troughs", "claim"]):
        raise part.slip(
            "it has no troughs and no claim; '- ' begins a new round, "
            "so leave that out if this line belongs to the round above"
        )
    troughs = _troughs(parts.get("troughs") or part.holding({}), players, box)
    claim = _claim(parts, players, box)
    dealt = parts.get("dealt")
    card = None if dealt is None or box.is_nothing(dealt) else WrittenCard(box.card(dealt), dealt)
    return Round(troughs, claim, card, _kept(parts.get("keep"), players, box), part)


def _troughs(part: Part, players: Players, box: Box) -> list[Trough]:
    troughs = [Trough([], part) for _ in players.names]
    seen: Counter[Tile] = Counter()
    for seat, written in players.entries(part, "each player's tiles, as in {Ann: [blue, red]}"):
        troughs[seat] = Trough([], written)
        for entry in box.listed(written, "a list of tiles, as in [blue, blue+red]"):
            tile = box.tile(entry)
            seen[tile] += 1
            if seen[tile] > box.tiles[tile]:
                raise box.lacks(
                    entry,
                    f"with {players[seat]}'s, the troughs hold the tile {spelt(tile)} "
                    f"{times(seen[tile])}, but the box has it only {times(box.tiles[tile])}",
                )
            troughs[seat].tiles.append(tile)
    return troughs


def _claim(parts: dict[str, Part], players: Players, box: Box) -> WrittenClaim | None:
    claims = players.entries(parts["claim"], _CLAIM) if "claim" in parts else []
    slot = parts["slot"] if "slot" in parts and not parts["slot"].is_blank else None
    if len(claims) > 1:
        raise claims[1].part.slip("the first claim ends a round, so write down only that one")
    if not claims:
        if slot:
            raise slot.slip("a slot is given, but no claim")
        return None
    seat, part = claims[0]
    return WrittenClaim(seat, box.card(part), slot, part)


def _kept(part: Part | None, players: Players, box: Box) -> dict[int, Kept]:
    entries = players.entries(part, "who kept which tile, as in {Ann: blue}") if part else []
    return {
        seat: Kept(box.tile(tile), tile)
        for seat, tile in entries
        if tile.data != [] and not box.is_nothing(tile)
    }
