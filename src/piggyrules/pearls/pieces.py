"""Tiles and cards (P1), and when the one pays for the other (P7)."""

from collections.abc import Iterable
from typing import Literal

from attrs import field, frozen

from piggyrules.core.values import Value, name_type_errors, several, text, whole

Phase = Literal["search", "tidy", "over"]
Tile = tuple[str, ...]
"""The colors of a tile's pearls, in code-point order. Mud is the empty tuple."""
Heap = tuple[Tile | None, ...]
Trough = tuple[Tile, ...]


def in_order(colors: Iterable[str]) -> Tile:
    return tuple(sorted(map(text, several(colors))))


@frozen(field_transformer=name_type_errors)
class Card(Value):
    """The ``pearls`` that a card asks for, in code-point order, and the ``points`` it is worth."""

    pearls: tuple[str, ...] = field(converter=in_order)
    points: int = field(converter=whole)


@frozen
class Hand(Value):
    """A held ``tile``, and the ``spot`` that it came from."""

    spot: int
    tile: tuple[str, ...]


def is_right(trough: Iterable[Tile], card: Card, joker: str | None) -> bool:
    """P7: a claim is right if the trough has a joker for each pearl that it is missing."""
    missing, jokers = compare(trough, card, joker)
    return len(missing) <= jokers


def shortfall(trough: Iterable[Tile], card: Card, joker: str | None) -> int:
    """P7: how many more pearls would make the claim right."""
    missing, jokers = compare(trough, card, joker)
    return max(0, len(missing) - jokers)


def compare(trough: Iterable[Tile], card: Card, joker: str | None) -> tuple[list[str], int]:
    """P7: the card's pearls that the trough is missing, and the number of jokers that it has."""
    missing = list(card.pearls)
    jokers = 0
    for tile in trough:
        for pearl in tile:
            if pearl == joker:
                jokers += 1
            elif pearl in missing:
                missing.remove(pearl)
    return missing, jokers
