"""The state of a search, and what it began with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import field, frozen

from piggyrules.core import game
from piggyrules.core.situation import veiled
from piggyrules.core.values import FrozenMap, name_type_errors, whole
from piggyrules.pearls import setting_up, situation
from piggyrules.pearls.actions import Action
from piggyrules.pearls.events import Event
from piggyrules.pearls.pieces import Card, Heap, Phase, Trough
from piggyrules.pearls.variant import Variant

if TYPE_CHECKING:
    from piggyrules.pearls.views import View  # noqa: F401


@frozen(cache_hash=True, field_transformer=name_type_errors)
class Setup(game.Setup["State"]):
    """What a search began with."""

    variant: Variant
    players: int = field(converter=whole)
    seed: str = field(repr=False)
    options: Mapping[str, Any] = field(repr=lambda deal: "{...}" if deal else "{}")

    def __attrs_post_init__(self) -> None:
        setting_up.check_players(self.variant, self.players)
        deal = setting_up.given_deal(self.variant, self.players, self.options)
        if (given := self.options.get("situation")) is not None:
            deal |= situation.option(self.variant, given)
        object.__setattr__(self, "options", FrozenMap(deal))
        if "situation" in deal:
            from piggyrules.pearls.invariants import check_situation  # It imports this module.

            check_situation(self.start())

    def start(self) -> State:
        """P2: the first cards fill the display, and the others make the draw pile."""
        if "situation" in self.options:
            return State(self, **situation.filled_in(self))
        variant, players, cards = self.variant, self.players, setting_up.deck(self)
        return State(
            setup=self,
            phase="search",
            round=1,
            heap=setting_up.heap(self, 1, ()),
            held=(None,) * players,
            troughs=((),) * players,
            piles=tuple((card,) for card in cards[: variant.display]),
            draw_pile=cards[variant.display :],
            stacks=((),) * players,
            waiting=(),
            may_keep=(),
            active=setting_up.first_seat(self, 1),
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
    active: int | None = None
    """The seat whose turn it is, during a search that is played in turns (P16)."""

    def __repr__(self) -> str:
        """P17, P18: the face-down cards and tiles would give a given deal or situation away."""
        hidden = ["heap", "draw_pile"] if self.setup.options else []
        return veiled(self, hidden + ["piles", "stacks"] * ("situation" in self.setup.options))
