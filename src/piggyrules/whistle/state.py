"""The state of a race, and how one is set up (W1 to W4)."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex

from attrs import field, frozen

from piggyrules.core import game
from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.values import (
    FrozenMap,
    ascending,
    name_type_errors,
    named,
    several,
    unfrozen,
    whole,
    whole_or_none,
)
from piggyrules.whistle.actions import Action
from piggyrules.whistle.events import Event
from piggyrules.whistle.turns import Numbers, Phase, Table, Turn, turn_at
from piggyrules.whistle.variant import Variant

if TYPE_CHECKING:
    from piggyrules.whistle.views import View  # noqa: F401

OPTIONS = {"first_player": int, "starts": tuple[int, ...], "spares": tuple[int, ...]}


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
        if not 2 <= players <= variant.piglets:
            raise SetupError(
                f"{show(variant.name)} is for 2 to {variant.piglets} players, "
                f"not {show(players)} (W2)"
            )
        options = {
            "first_player": _first_player(players, given("first_player")),
            "starts": _starts(variant, players, given("starts")),
            "spares": _spares(variant, players, given("spares")),
        }
        object.__setattr__(self, "options", FrozenMap(options))
        object.__setattr__(self, "spares", options["spares"])

    def start(self) -> State:
        """W1: every feed box is full."""
        return State(
            setup=self,
            phase="lay",
            active=self.options["first_player"],
            positions=self.options["starts"],
            apples=(0,) * self.players,
            boxes=(self.variant.apples_per_box,) * len(self.variant.feed_boxes),
            revealed=(),
            laid=None,
        )


def _numbers(values: Iterable[SupportsIndex]) -> Numbers:
    return tuple(map(whole, several(values)))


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
    positions: tuple[int, ...] = field(converter=_numbers)
    """The space of each seat's piglet."""
    apples: tuple[int, ...] = field(converter=_numbers)
    """The apples of each seat."""
    boxes: tuple[int, ...] = field(converter=_numbers)
    """The apples left, in the order of the variant's ``feed_boxes``."""
    revealed: tuple[int, ...] = field(converter=_numbers)
    """The cards that lie face up, ascending."""
    laid: int | None = field(converter=whole_or_none)
    """The card that lies face down."""
    _turn: Turn = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        rules = self.setup.variant
        table = Table(
            self.setup.players, rules.cards, rules.guess_revealed, rules.max_cards_per_turn
        )
        turn = turn_at(table, self.phase, self.active, self.revealed, self.laid)
        object.__setattr__(self, "_turn", turn)


_UnfrozenState = unfrozen(State)


def assemble(
    setup: Setup, turn: Turn, positions: Numbers, apples: Numbers, boxes: Numbers
) -> State:
    """The reducer's way to build a state, from parts that need no checking."""
    new = _UnfrozenState()
    new.setup, new._turn = setup, turn
    new.phase, new.active = turn.phase, turn.active
    new.revealed, new.laid = turn.revealed, turn.laid
    new.positions, new.apples, new.boxes = positions, apples, boxes
    new.__class__ = State
    return new  # type: ignore[no-any-return]


def _first_player(players: int, given: Any) -> int:
    """W4: the loudest whistler begins."""
    seat = 0 if given is None else named("first_player", whole)(given)
    if not 0 <= seat < players:
        raise SetupError(f"first_player must be a seat, 0 to {players - 1}, not {show(seat)} (W4)")
    return seat


def _starts(variant: Variant, players: int, given: Any) -> tuple[int, ...]:
    """W2: the players' piglets are spread evenly over the feed boxes."""
    boxes = variant.feed_boxes
    if given is None:
        return tuple(boxes[seat % len(boxes)] for seat in range(players))
    starts = named("starts", _numbers)(given)
    if len(starts) != players:
        raise SetupError(f"starts must name {players} spaces, one a seat, not {len(starts)} (W2)")
    for space in starts:
        if space not in boxes:
            raise SetupError(
                f"starts has {show(space)}, but a piglet starts on a feed box: "
                f"{listing(boxes)} (W2)"
            )
    crowds = [starts.count(box) for box in boxes]
    if max(crowds) - min(crowds) > 1:
        raise SetupError(
            f"starts must spread the piglets evenly, but puts {max(crowds)} on one feed box "
            f"and {min(crowds)} on another (W2)"
        )
    return starts


def _spares(variant: Variant, players: int, given: Any) -> tuple[int, ...]:
    """W3: each piglet without a player lies on a racing space of its own."""
    count = variant.piglets - players
    racing = sorted(set(range(variant.track)).difference(variant.feed_boxes))
    if given is None:
        return tuple(racing[(2 * k + 1) * len(racing) // (2 * count)] for k in range(count))
    spares: tuple[int, ...] = named("spares", ascending)(given)
    if len(spares) != count:
        raise SetupError(
            f"spares must name a space for each piglet without a player: "
            f"{count}, not {len(spares)} (W3)"
        )
    for space in spares:
        if space not in racing:
            raise SetupError(f"spares has {show(space)}, which is not a racing space (W3)")
        if spares.count(space) > 1:
            raise SetupError(f"spares has {space} twice, but a space holds one piglet (W3)")
    return spares
