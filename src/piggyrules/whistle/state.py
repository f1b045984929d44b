"""The state of a race, and what it began with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from attrs import field, frozen

from piggyrules.core import game
from piggyrules.core.situation import veiled
from piggyrules.core.speed import unfrozen
from piggyrules.core.values import FrozenMap, name_type_errors, numbers, whole, whole_or_none
from piggyrules.whistle import setting_up, situation
from piggyrules.whistle.actions import Action
from piggyrules.whistle.events import Event
from piggyrules.whistle.turns import CardRules, Numbers, Phase, Turn, turn_at
from piggyrules.whistle.variant import Variant

if TYPE_CHECKING:
    from piggyrules.whistle.views import View  # noqa: F401


@frozen(cache_hash=True, field_transformer=name_type_errors)
class Setup(game.Setup["State"]):
    """What a race began with."""

    variant: Variant
    players: int = field(converter=whole)
    seed: None = field(repr=False)
    options: Mapping[str, Any]
    spares: tuple[int, ...] = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        variant, players, given = self.variant, self.players, self.options.get
        setting_up.check_players(variant, players)
        options: dict[str, Any] = {
            "first_player": setting_up.first_player(players, given("first_player")),
            "starts": setting_up.starts(variant, players, given("starts")),
            "spares": setting_up.spares(variant, players, given("spares")),
        }
        if given("situation") is not None:
            options |= situation.option(given("situation"))
        object.__setattr__(self, "options", FrozenMap(options))
        object.__setattr__(self, "spares", options["spares"])
        if "situation" in options:
            from piggyrules.whistle.invariants import check_situation  # It imports this module.

            check_situation(self.start())

    def start(self) -> State:
        return State(self, **situation.filled_in(self.variant, self.players, self.options))


@frozen(field_transformer=name_type_errors)
class State(game.GameState["State", Action, Event, "View"]):
    """A moment of a race, secrets included. Only the reducer and the readers should build one."""

    game: ClassVar[str] = "whistle"

    setup: Setup
    """What the game began with."""
    phase: Phase
    """``"lay"``, ``"guess"``, ``"decide"`` or ``"over"``."""
    active: int = field(converter=whole)
    """The seat whose turn it is."""
    positions: tuple[int, ...] = field(converter=numbers)
    """The space of each seat's piglet."""
    apples: tuple[int, ...] = field(converter=numbers)
    """The apples of each seat."""
    boxes: tuple[int, ...] = field(converter=numbers)
    """The apples left, in the order of the variant's ``feed_boxes``."""
    revealed: tuple[int, ...] = field(converter=numbers)
    """The cards that lie face up, ascending."""
    laid: int | None = field(converter=whole_or_none)
    """The card that lies face down."""
    _turn: Turn = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        variant = self.setup.variant
        rules = CardRules(
            self.setup.players, variant.cards, variant.guess_revealed, variant.max_cards_per_turn
        )
        turn = turn_at(rules, self.phase, self.active, self.revealed, self.laid)
        object.__setattr__(self, "_turn", turn)

    def __repr__(self) -> str:
        """W16: the laid card could be that of the situation."""
        return veiled(self, ["laid"] if "laid" in self.setup.options.get("situation", ()) else [])


_UnfrozenState = unfrozen(State)


def assemble(
    old: State, turn: Turn, positions: Numbers = (), apples: Numbers = (), boxes: Numbers = ()
) -> State:
    """The reducer's way to build the next state. What is not given stays as in the old one."""
    new = _UnfrozenState()
    new.setup, new._turn = old.setup, turn
    new.phase, new.active = turn.phase, turn.active
    new.revealed, new.laid = turn.revealed, turn.laid
    new.positions = positions or old.positions
    new.apples, new.boxes = apples or old.apples, boxes or old.boxes
    new.__class__ = State
    return new  # type: ignore[no-any-return]
