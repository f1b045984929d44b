"""The state of a search, and how one is set up (P2, P3)."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from attrs import field, frozen

from piggyrules.core import game
from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.shuffle import shuffle
from piggyrules.core.values import FrozenMap, name_type_errors, whole
from piggyrules.pearls.actions import Action
from piggyrules.pearls.events import Event
from piggyrules.pearls.pieces import Card, Tile
from piggyrules.pearls.variant import Variant

if TYPE_CHECKING:
    from piggyrules.pearls.views import View  # noqa: F401

Phase = Literal["search", "tidy", "over"]
Heap = tuple[Tile | None, ...]
Trough = tuple[Tile, ...]

OPTIONS: dict[str, Any] = {}


@frozen(cache_hash=True, field_transformer=name_type_errors)
class Setup(game.Setup["State"]):
    """What a search began with."""

    variant: Variant
    players: int = field(converter=whole)
    seed: str = field(repr=False)
    options: Mapping[str, Any]

    def __attrs_post_init__(self) -> None:
        if self.players not in self.variant.cards_in_play:
            raise SetupError(
                f"{show(self.variant.name)} is for {listing(self.variant.cards_in_play)} players, "
                f"not {show(self.players)} (P2)"
            )
        object.__setattr__(self, "options", FrozenMap(self.options))

    def start(self) -> State:
        """P2: the first of the shuffled cards fill the display, the next make the draw pile."""
        variant, players = self.variant, self.players
        cards = shuffle(variant.all_cards, "cards", self.seed)[: variant.cards_in_play[players]]
        return State(
            setup=self,
            phase="search",
            round=1,
            heap=lay_heap(self, 1, ()),
            held=(None,) * players,
            troughs=((),) * players,
            piles=tuple((card,) for card in cards[: variant.display]),
            draw_pile=cards[variant.display :],
            stacks=((),) * players,
            waiting=(),
            may_keep=(),
        )


@frozen
class State(game.GameState["State", Action, Event, "View"]):
    """A moment of a search, secrets included. Only the reducer and the readers should build one."""

    game: ClassVar[str] = "pearls"

    setup: Setup
    """What the game began with."""
    phase: Phase
    """``"search"``, ``"tidy"`` or ``"over"``."""
    round: int
    """The round, from 1."""
    heap: Heap
    """The tile of each spot, or ``None``. A tile that is held keeps its spot here."""
    held: tuple[int | None, ...]
    """The spot of the tile that each seat holds."""
    troughs: tuple[Trough, ...]
    """Each seat's tiles, in the order stowed."""
    piles: tuple[tuple[Card, ...], ...]
    """The cards in each slot, top first."""
    draw_pile: tuple[Card, ...]
    """The cards still to come, next first."""
    stacks: tuple[tuple[Card, ...], ...]
    """The cards that each seat has won, top first."""
    waiting: tuple[int, ...]
    """The seats that are not yet ready."""
    may_keep: tuple[int, ...]
    """Those of them who may keep something."""


def loose_tiles(variant: Variant, troughs: tuple[Trough, ...]) -> list[Tile]:
    """The tiles that are in no trough, sorted."""
    tiles = list(variant.all_tiles)
    for trough in troughs:
        for tile in trough:
            tiles.remove(tile)
    return tiles


def lay_heap(setup: Setup, round: int, troughs: tuple[Trough, ...]) -> Heap:
    """P3: the tiles that are in no trough are shuffled and laid out from spot 0 on."""
    tiles = shuffle(loose_tiles(setup.variant, troughs), f"heap/{round}", setup.seed)
    return tiles + (None,) * (len(setup.variant.all_tiles) - len(tiles))
