"""The tiles, the cards and the house rules, and what makes them valid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, TypeVar, cast, get_args

from attrs import field, frozen

from piggyrules.core.errors import invalid_variant, listing, require_range, show
from piggyrules.core.game import GameVariant
from piggyrules.core.values import (
    FrozenMap,
    Value,
    is_unicode,
    name_type_errors,
    several,
    shared,
    text,
    truth,
    whole,
)
from piggyrules.pearls.pieces import Card, in_order, is_right

if TYPE_CHECKING:
    from piggyrules.pearls.state import State  # noqa: F401
    from piggyrules.pearls.views import View  # noqa: F401

T = TypeVar("T")
Keep = Literal["one", "all", "none"]

_card = shared(Card)  # Variants have most of their cards in common.


@frozen(field_transformer=name_type_errors)
class TileEntry(Value):
    """An entry of a variant's ``tiles``: ``count`` tiles that show the same ``pearls``."""

    pearls: tuple[str, ...] = field(converter=in_order)
    count: int = field(default=1, converter=whole)


@frozen(field_transformer=name_type_errors)
class CardEntry(Value):
    """An entry of a variant's ``cards``: ``count`` cards of equal ``pearls`` and ``points``."""

    pearls: tuple[str, ...] = field(converter=in_order)
    points: int = field(converter=whole)
    count: int = field(default=1, converter=whole)


def _entry(cls: type[T], entry: object) -> T:
    if isinstance(entry, Mapping):
        return cls(**entry)
    if not isinstance(entry, cls):
        raise TypeError(f"expected a {cls.__name__} or a mapping, not {show(entry)}")
    return entry


def _tiles(entries: Iterable[TileEntry | Mapping[str, Any]]) -> tuple[TileEntry, ...]:
    return tuple(_entry(TileEntry, entry) for entry in several(entries))


def _cards(entries: Iterable[CardEntry | Mapping[str, Any]]) -> tuple[CardEntry, ...]:
    return tuple(_entry(CardEntry, entry) for entry in several(entries))


def _colors(colors: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(text, several(colors)))


def _joker(color: str | None) -> str | None:
    return None if color is None else text(color)


def _keep(word: Keep) -> Keep:
    return cast(Keep, text(word))


def _counts(counts: Mapping[int, int]) -> Mapping[int, int]:
    if not isinstance(counts, Mapping):
        raise TypeError(f"expected a mapping, not {show(counts)}")
    return FrozenMap(dict(sorted((whole(key), whole(value)) for key, value in counts.items())))


@frozen(cache_hash=True, field_transformer=name_type_errors)
class Variant(GameVariant["State", "View"]):
    """A set of rules for pearls. To make one, ``attrs.evolve`` a built-in or load a file."""

    game: ClassVar[str] = "pearls"

    name: str = field(converter=text)
    """What the variant is called. Any text."""
    display: int = field(converter=whole)
    """The number of slots with a face-up card, 1 to 10 (P2)."""
    keep: Keep = field(converter=_keep)
    """What all but a round's winner keep of their trough: ``one`` tile, ``all`` or ``none``
    (P11)."""
    penalty: bool = field(converter=truth)
    """Whether a wrong claim costs a card (P9)."""
    joker: str | None = field(converter=_joker)
    """The color that stands in for any pearl, or null. A name like those in ``colors``, but not
    one of them (P7)."""
    cards_in_play: Mapping[int, int] = field(converter=_counts)
    """For each allowed number of players, 2 to 8, how many cards are used: from ``display`` to
    the number of cards (P2)."""
    colors: tuple[str, ...] = field(converter=_colors)
    """1 to 12 different names, each printable and of 1 to 24 bytes in UTF-8 (P1)."""
    tiles: tuple[TileEntry, ...] = field(converter=_tiles)
    """Entries of up to 4 ``pearls`` (colors or the joker) and an optional ``count``: 1 to 500
    tiles, which together can pay for each card (P1)."""
    cards: tuple[CardEntry, ...] = field(converter=_cards)
    """Entries of 1 to 12 ``pearls`` (colors only), 0 to 1,000 ``points`` and an optional
    ``count``: 1 to 200 cards (P1)."""

    @cached_property
    def all_tiles(self) -> tuple[tuple[str, ...], ...]:
        """Every tile, sorted."""
        return tuple(sorted(entry.pearls for entry in self.tiles for _ in range(entry.count)))

    @cached_property
    def all_cards(self) -> tuple[Card, ...]:
        """Every card, in the order of ``cards``."""
        return tuple(_card(e.pearls, e.points) for e in self.cards for _ in range(e.count))

    def __attrs_post_init__(self) -> None:
        if not is_unicode(self.name):
            raise invalid_variant("name must be valid Unicode", "name")
        require_range("display", self.display, 1, 10)
        if self.keep not in get_args(Keep):
            message = f"keep must be {listing(get_args(Keep))}, not {show(self.keep)}"
            raise invalid_variant(message, "keep")
        self._check_colors()
        self._check_entries("tiles", self.tiles, 500, range(5), (*self.colors, self.joker))
        self._check_entries("cards", self.cards, 200, range(1, 13), self.colors)
        self._check_cards()
        self._check_cards_in_play()

    def _check_colors(self) -> None:
        require_range("colors", len(self.colors), 1, 12, "list {} names")
        for key, names in ("colors", self.colors), ("joker", (self.joker,)):
            for name in names:
                if name is not None and not (name.isprintable() and 1 <= len(name.encode()) <= 24):
                    raise invalid_variant(
                        f"{key} has {show(name)}, but a color's name must be printable "
                        "and of 1 to 24 bytes in UTF-8",
                        key,
                    )
        for color, times in Counter(self.colors).items():
            if times > 1:
                raise invalid_variant(f"colors has {show(color)} twice", "colors")
        if self.joker in self.colors:
            message = f"joker must not be one of the colors, as {show(self.joker)} is"
            raise invalid_variant(message, "joker", "colors")

    def _check_entries(
        self,
        key: str,
        entries: tuple[TileEntry | CardEntry, ...],
        most: int,
        sizes: range,
        colors: tuple[str | None, ...],
    ) -> None:
        for index, entry in enumerate(entries):
            where = f"entry {index + 1} of {key}"
            if entry.count < 1:
                message = f"{where} must have a count of 1 or more, not {show(entry.count)}"
                raise invalid_variant(message, key, entry=index)
            if len(entry.pearls) not in sizes:
                bounds = f"{sizes[0]} to {sizes[-1]}"
                message = f"{where} must have {bounds} pearls, not {len(entry.pearls)}"
                raise invalid_variant(message, key, entry=index)
            for pearl in entry.pearls:
                if pearl not in colors:
                    names = listing(map(show, self.colors), "and")
                    message = f"{where} has a pearl {show(pearl)}, but the colors are {names}"
                    raise invalid_variant(message, key, "colors", entry=index)
        require_range(key, sum(entry.count for entry in entries), 1, most, "number {} in all")

    def _check_cards(self) -> None:
        # No card shows more than 12 pearls, so further ones of a color make no difference.
        supply = Counter(pearl for tile in self.all_tiles for pearl in tile)
        trough = [(color,) * min(count, 12) for color, count in supply.items()]
        for index, entry in enumerate(self.cards):
            where = f"entry {index + 1} of cards"
            if not 0 <= entry.points <= 1000:
                message = f"{where} must have 0 to 1,000 points, not {show(entry.points)}"
                raise invalid_variant(message, "cards", entry=index)
            if not is_right(trough, _card(entry.pearls, entry.points), self.joker):
                wanted = listing(map(show, entry.pearls), "and")
                message = f"{where} can never be won: all the tiles together lack {wanted} (P7)"
                raise invalid_variant(message, "cards", "tiles", entry=index)

    def _check_cards_in_play(self) -> None:
        key, cards = "cards_in_play", len(self.all_cards)
        if not self.cards_in_play:
            raise invalid_variant(f"{key} must name at least one number of players", key)
        for players, count in self.cards_in_play.items():
            require_range(key, players, 2, 8, "be for {} players")
            if not self.display <= count <= cards:
                raise invalid_variant(
                    f"{key} is {show(count)} for {players} players, but must be at least "
                    f"display, {self.display}, and at most the number of cards, {cards}",
                    key,
                    "display",
                    "cards",
                )
