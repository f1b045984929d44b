"""The tiles, the cards and the house rules, and what makes them valid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, cast, get_args

from attrs import evolve, field, frozen

from piggyrules.core.errors import VariantError, invalid_variant, listing, require_word, show
from piggyrules.core.game import PLAYERS, GameVariant
from piggyrules.core.limits import Span, check_limits, limits, within
from piggyrules.core.speed import shared
from piggyrules.core.values import (
    FrozenMap,
    Value,
    is_null,
    is_unicode,
    name_type_errors,
    numbers,
    record,
    several,
    text,
    trimmed,
    truth,
    whole,
)
from piggyrules.pearls.colors import lookalikes, respelt
from piggyrules.pearls.pieces import Card, in_order, is_right

if TYPE_CHECKING:
    from piggyrules.pearls.state import State  # noqa: F401
    from piggyrules.pearls.views import View  # noqa: F401

Keep = Literal["one", "all", "none"]
TieBreak = Literal["shared", "most_cards"]

_TILES, _CARDS, _POINTS = (1, 500), (1, 200), (0, 1000)

_NAME_BYTES = Span(1, 24)

_card = shared(Card)  # Variants have most of their cards in common.


@frozen(field_transformer=name_type_errors)
class TileEntry(Value):
    """An entry of a variant's ``tiles``, for one or more tiles that look alike."""

    pearls: tuple[str, ...] = field(
        converter=in_order, metadata=limits(length=Span(0, 4), things="colors")
    )
    """The color of each pearl on the tile, which may be the joker's. Mud has none."""
    count: int = field(default=1, converter=whole, metadata=within(*_TILES))
    """How many such tiles there are."""


@frozen(field_transformer=name_type_errors)
class CardEntry(Value):
    """An entry of a variant's ``cards``, for one or more cards that look alike."""

    pearls: tuple[str, ...] = field(
        converter=in_order, metadata=limits(length=Span(1, 12), things="colors")
    )
    """The color of each pearl that the card asks for, which is never the joker's."""
    points: int = field(converter=whole, metadata=within(*_POINTS))
    """What the card is worth."""
    count: int = field(default=1, converter=whole, metadata=within(*_CARDS))
    """How many such cards there are."""


def _tiles(entries: Iterable[TileEntry | Mapping[str, Any]]) -> tuple[TileEntry, ...]:
    return tuple(record(TileEntry, entry) for entry in several(entries))


def _cards(entries: Iterable[CardEntry | Mapping[str, Any]]) -> tuple[CardEntry, ...]:
    return tuple(record(CardEntry, entry) for entry in several(entries))


def _in_all(entries: Iterable[TileEntry | CardEntry]) -> int:
    return sum(entry.count for entry in entries)


def _colors(colors: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(text, several(colors)))


def _joker(color: str | None) -> str | None:
    return None if is_null(color) else text(color)


def _keep(word: Keep) -> Keep:
    return cast(Keep, text(word))


def _tie_break(word: TieBreak) -> TieBreak:
    return cast(TieBreak, text(word))


def _counts(counts: Mapping[int, int]) -> Mapping[int, int]:
    if not isinstance(counts, Mapping):
        raise TypeError(f"expected a mapping, not {show(counts)}")
    return FrozenMap(dict(sorted((whole(key), whole(value)) for key, value in counts.items())))


@frozen(cache_hash=True, field_transformer=name_type_errors)
class Variant(GameVariant["State", "View"]):
    """A set of rules for pearls. To make one, ``attrs.evolve`` a built-in or load a file."""

    game: ClassVar[str] = "pearls"

    name: str = field(converter=text)
    """What the variant is called. It can be any text."""
    display: int = field(converter=whole, metadata=within(1, 10))
    """The number of slots with a face-up card (P2)."""
    keep: Keep = field(converter=_keep)
    """What the players who did not win a round keep of their trough: ``one`` tile, ``all`` or
    ``none`` (P11)."""
    penalty: bool = field(converter=truth)
    """Whether a wrong claim costs a card (P9)."""
    joker: str | None = field(converter=_joker, metadata=limits(text=_NAME_BYTES))
    """The color that stands in for any pearl, or null for none. It must not be one of the
    ``colors`` (P7)."""
    cards_in_play: Mapping[int, int] = field(
        converter=_counts,
        metadata=limits(keys=Span(*PLAYERS), value=Span(*_CARDS), things="players"),
    )
    """How many cards are used, for each number of players that can play. That is at least
    ``display``, and at most all the cards (P2)."""
    colors: tuple[str, ...] = field(
        converter=_colors,
        metadata=limits(length=Span(1, 12), things="names", different=True, text=_NAME_BYTES),
    )
    """The names of the pearls' colors (P1)."""
    tiles: tuple[TileEntry, ...] = field(
        converter=_tiles,
        metadata=limits(length=Span(*_TILES), things="tiles in all", measure=_in_all),
    )
    """The tiles, as entries with ``pearls`` and an optional ``count``. Together they must be able
    to pay for each card (P1)."""
    cards: tuple[CardEntry, ...] = field(
        converter=_cards,
        metadata=limits(length=Span(*_CARDS), things="cards in all", measure=_in_all),
    )
    """The cards, as entries with ``pearls``, ``points`` and an optional ``count`` (P1)."""
    head_start: tuple[int, ...] = field(
        default=(),
        converter=numbers,
        metadata=limits(value=Span(*_POINTS), length=Span(0, PLAYERS[1]), things="numbers"),
    )
    """The points that each seat adds to its score, from seat 0 on (P14)."""
    tie_break: TieBreak = field(default="shared", converter=_tie_break)
    """Whether a tie is ``shared``, or goes to the player with the ``most_cards`` (P15)."""
    take_turns: bool = field(default=False, converter=truth)
    """Whether the players search in turns, and not all at once (P16)."""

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
        require_word("keep", self.keep, get_args(Keep))
        require_word("tie_break", self.tie_break, get_args(TieBreak))
        self._check_entries("tiles", self.tiles)
        self._check_entries("cards", self.cards)
        check_limits(self)
        if self.joker in self.colors:
            message = f"joker must not be one of the colors, as {show(self.joker)} is"
            raise invalid_variant(message, "joker", "colors")
        object.__setattr__(self, "tiles", self._with_known_colors("tiles", self._palette()))
        object.__setattr__(self, "cards", self._with_known_colors("cards", self.colors))
        object.__setattr__(self, "head_start", trimmed(self.head_start))
        self._check_cards_can_be_won()
        self._check_cards_in_play()

    def _palette(self) -> tuple[str, ...]:
        """The colors that a tile can show."""
        return self.colors if self.joker is None else (*self.colors, self.joker)

    def _warnings(self) -> Iterator[str]:
        if self.joker is not None and not any(self.joker in tile for tile in self.all_tiles):
            yield f"the joker is {show(self.joker)}, but no tile shows a pearl of that color"
        for twins in lookalikes(self._palette()):
            names = listing(map(ascii, twins), "and")
            yield f"the colors {names} look alike, but are spelt differently and do not match"

    def _check_entries(self, key: str, entries: Iterable[TileEntry | CardEntry]) -> None:
        for index, entry in enumerate(entries):
            try:
                check_limits(entry)
            except VariantError as error:
                message = f"in entry {index + 1} of {key}, {error}"
                raise invalid_variant(message, key, entry=index) from None

    def _with_known_colors(self, key: str, colors: tuple[str, ...]) -> tuple[Any, ...]:
        """The entries of that key, with each pearl spelt as its color is."""
        entries, known = [*getattr(self, key)], set(colors)
        for index, entry in enumerate(entries):
            if known.issuperset(entry.pearls):
                continue
            if (pearls := respelt(entry.pearls, colors)) != entry.pearls:
                entries[index] = evolve(entry, pearls=pearls)
            for pearl in pearls:
                if pearl not in colors:
                    # Where several colors look like the pearl, only escapes tell them apart.
                    spell = ascii if any(pearl in t for t in lookalikes((*colors, pearl))) else show
                    message = (
                        f"entry {index + 1} of {key} has a pearl {spell(pearl)}, "
                        f"but the colors are {listing(map(spell, self.colors), 'and')}"
                    )
                    raise invalid_variant(message, key, "colors", entry=index)
        return tuple(entries)

    def _check_cards_can_be_won(self) -> None:
        # More pearls of a color than any card shows make no difference, but would take time.
        most = max(len(entry.pearls) for entry in self.cards)
        supply = Counter(pearl for tile in self.all_tiles for pearl in tile)
        trough = [(color,) * min(count, most) for color, count in supply.items()]
        for index, entry in enumerate(self.cards):
            if not is_right(trough, _card(entry.pearls, entry.points), self.joker):
                message = (
                    f"entry {index + 1} of cards can never be won: all the tiles together lack "
                    f"{listing(map(show, entry.pearls), 'and')} (P7)"
                )
                raise invalid_variant(message, "cards", "tiles", entry=index)

    def _check_cards_in_play(self) -> None:
        key, cards = "cards_in_play", len(self.all_cards)
        if not self.cards_in_play:
            raise invalid_variant(f"{key} must name at least one number of players", key)
        for players, count in self.cards_in_play.items():
            if not self.display <= count <= cards:
                raise invalid_variant(
                    f"{key} is {show(count)} for {players} players, but must be at least "
                    f"display, {self.display}, and at most the number of cards, {cards}",
                    key,
                    "display",
                    "cards",
                )
