"""What a player with a perfect memory knows of the heap."""

from collections.abc import Iterable, Mapping

from piggyrules.pearls.events import RoundStarted, TileDug
from piggyrules.pearls.pieces import Tile


def remember(seen: Mapping[int, Tile], events: Iterable[object]) -> dict[int, Tile]:
    """The tile that each spot has shown since the last shuffle (P3, P4), after these events."""
    tiles = dict(seen)
    for event in events:
        if isinstance(event, TileDug):
            tiles[event.spot] = event.tile
        elif isinstance(event, RoundStarted):
            tiles.clear()
    return tiles
