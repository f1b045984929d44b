"""The rules for dealing the cards and setting up each round: P2, P3, P16 and P17."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.shuffle import shuffle
from piggyrules.core.values import record, sequence
from piggyrules.pearls.colors import respelt
from piggyrules.pearls.pieces import Card, Heap, Tile, Trough, in_order
from piggyrules.pearls.variant import Variant

if TYPE_CHECKING:
    from piggyrules.pearls.state import Setup

T = TypeVar("T")

_SHAPES = {
    "first_cards": "a list of cards, each a Card or a mapping with the keys pearls and points",
    "first_tiles": "a list of rounds, each a list of tiles, each a list of colors",
}


def check_players(variant: Variant, players: int) -> None:
    """P2: the variant must say how many cards that many players use."""
    if players not in variant.cards_in_play:
        allowed = listing(variant.cards_in_play)
        raise SetupError(f"{show(variant.name)} is for {allowed} players, not {show(players)} (P2)")


def deck(setup: Setup, named: Iterable[Card] = ()) -> tuple[Card, ...]:
    """P2: the cards are shuffled, and the first of them are used. P18: named ones stay out."""
    rest = list(setup.variant.all_cards)
    for card in named:
        rest.remove(card)
    cards = _deal(rest, setup.options.get("first_cards", ()), "cards", setup.seed)
    return cards[: setup.variant.cards_in_play[setup.players]]


def heap(setup: Setup, round: int, troughs: tuple[Trough, ...]) -> Heap:
    """P3: the tiles that are in no trough are shuffled, and laid out from spot 0 on."""
    loose = list(setup.variant.all_tiles)
    for trough in filter(None, troughs):
        for tile in trough:
            loose.remove(tile)
    rounds = setup.options.get("first_tiles", ())
    given = rounds[round - 1] if round <= len(rounds) else ()
    tiles = _deal(loose, given, f"heap/{round}", setup.seed)
    return tiles + (None,) * (len(setup.variant.all_tiles) - len(tiles))


def first_seat(setup: Setup, round: int) -> int | None:
    """P16: if the players take turns, each round begins one seat further on."""
    return (round - 1) % setup.players if setup.variant.take_turns else None


def _deal(items: Sequence[T], given: Sequence[T], label: str, seed: str) -> tuple[T, ...]:
    """P17: the given items go in front, as far as they are there. The rest are shuffled."""
    if not given:
        return shuffle(items, label, seed)
    front, rest = [], list(items)
    for item in given:
        if item in rest:
            rest.remove(item)
            front.append(item)
    return (*front, *shuffle(rest, label, seed))


def given_deal(variant: Variant, players: int, options: Mapping[str, Any]) -> dict[str, Any]:
    """P17: the options, checked and without the empty ones.

    They are secrets, so an error gives the place of a card or a tile, but not its face.
    """
    deal = {}
    for name, convert in (
        ("first_cards", lambda cards: _cards(variant, players, sequence(cards))),
        ("first_tiles", lambda rounds: _tiles(variant, sequence(rounds))),
    ):
        try:
            if (given := options.get(name)) is not None and (items := convert(given)):
                deal[name] = items
        except TypeError:
            raise TypeError(f"{name}: expected {_SHAPES[name]}") from None
    return deal


def _cards(variant: Variant, players: int, given: Sequence[object]) -> tuple[Card, ...]:
    if len(given) > (most := variant.cards_in_play[players]):
        raise SetupError(f"first_cards lists {len(given):,} cards, but only {most} play (P17)")
    typed = [record(Card, card) for card in given]
    cards = tuple(Card(respelt(card.pearls, variant.colors), card.points) for card in typed)
    take_out(cards, Counter(variant.all_cards), "card", "first_cards", "P17")
    return cards


def _tiles(variant: Variant, given: Sequence[Iterable[Any]]) -> tuple[tuple[Tile, ...], ...]:
    rounds = tuple(
        tuple(respelt(in_order(tile), variant._palette()) for tile in sequence(tiles))
        for tiles in given
    )
    for number, tiles in enumerate(rounds, 1):
        take_out(tiles, Counter(variant.all_tiles), "tile", f"round {number} in first_tiles", "P17")
    return rounds


def take_out(wanted: Iterable[T], left: Counter[T], thing: str, where: str, rule: str) -> None:
    """Take cards or tiles out of those that are left in the box. A null takes none."""
    for number, item in enumerate(wanted, 1):
        if item is None:
            continue
        if not left[item]:
            lacks = "does not have so often" if item in left else "does not have"
            raise SetupError(
                f"entry {number} of {where} is a {thing} that the variant {lacks} ({rule})"
            )
        left[item] -= 1
