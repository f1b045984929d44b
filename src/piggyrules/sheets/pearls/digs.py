"""The fewest digs that fill the troughs, since nobody can write down the real ones."""

from itertools import zip_longest
from typing import NamedTuple

from piggyrules.core.game import left_of
from piggyrules.pearls.pieces import Tile


class MadeUp(NamedTuple):
    """A dig. The player stows ``tile``, or without one puts something back to pass the turn."""

    seat: int
    tile: Tile | None


def all_at_once(wanted: list[list[Tile]]) -> list[MadeUp]:
    """P4, P5: one dig for each tile that a seat wants, with the troughs filling side by side."""
    return [
        MadeUp(seat, tile)
        for tiles in zip_longest(*wanted)
        for seat, tile in enumerate(tiles)
        if tile is not None
    ]


def in_turns(wanted: list[list[Tile]], first: int, claimer: int | None) -> list[MadeUp]:
    """P16: the turn passes until all have their tiles, and it is the claimer's.

    Each pass costs a dig, so each seat stows all its tiles in one turn. The claimer does so last,
    which leaves something in the heap for the others to put back even if the box has no mud.
    """
    waiting = {seat for seat, tiles in enumerate(wanted) if tiles and seat != claimer}
    digs, seat = [], first
    while True:
        if seat in waiting or (seat == claimer and not waiting):
            digs += [MadeUp(seat, tile) for tile in wanted[seat]]
            waiting.discard(seat)
        if not waiting and claimer in (None, seat):
            return digs
        digs.append(MadeUp(seat, None))
        seat = left_of(seat, len(wanted))
