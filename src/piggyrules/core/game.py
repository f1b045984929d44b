"""The base classes of a game's values, and the record that describes a game to the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, SupportsIndex

from attrs import field, frozen

from piggyrules.core.errors import SetupError, show
from piggyrules.core.hooks import FieldType, Pictured
from piggyrules.core.values import Value, is_null, name_type_errors, named, numbers, whole

if TYPE_CHECKING:
    # With these defaults a bare ``GameState`` is a state of any game, even under --strict.
    from typing_extensions import TypeVar

    from piggyrules.core.refusals import Move

    StateT = TypeVar("StateT", default=Any)
    ActionT = TypeVar("ActionT", default=Any)
    EventT = TypeVar("EventT", default=Any)
    ViewT = TypeVar("ViewT", default=Any, covariant=True)
else:
    from typing import TypeVar

    StateT = TypeVar("StateT")
    ActionT = TypeVar("ActionT")
    EventT = TypeVar("EventT")
    ViewT = TypeVar("ViewT")

PLAYERS = (2, 8)
"""The fewest and the most seats that any variant can have."""


class GameVariant(FieldType, Generic[StateT, ViewT]):
    """The base of each game's ``Variant``."""

    __slots__ = ()

    game: ClassVar[str]
    """``"whistle"`` or ``"pearls"``."""

    if TYPE_CHECKING:

        @property
        def name(self) -> str: ...

    def _warnings(self) -> Iterable[str]:
        """What is valid in this variant, but probably not meant."""
        return ()


class Setup(Value, Generic[StateT]):
    """What a game began with: ``variant``, ``players``, ``seed`` and ``options``.

    Get one from ``state.setup`` or ``log.setup``. The seed is text, or ``None`` in a game without
    chance. The options are a frozen mapping, with their defaults filled in. No ``repr`` shows the
    seed, a given deal (P17) or a situation (W16, P18).
    """

    __slots__ = ()

    if TYPE_CHECKING:

        @property
        def variant(self) -> GameVariant[StateT, Any]: ...
        @property
        def players(self) -> int: ...
        @property
        def seed(self) -> str | None: ...
        @property
        def options(self) -> Mapping[str, Any]: ...

    def start(self) -> StateT:
        """The state before the first move."""
        raise NotImplementedError


class GameState(Pictured, Generic[StateT, ActionT, EventT, ViewT]):
    """The base of each game's ``State``, with at least ``game``, ``setup`` and ``phase``.

    In an annotation, a bare ``GameState`` is a state of any game. A state holds every secret:
    hand a player a view instead.
    """

    __slots__ = ()

    game: ClassVar[str]
    """``"whistle"`` or ``"pearls"``."""

    if TYPE_CHECKING:

        @property
        def setup(self) -> Setup[StateT]: ...
        @property
        def phase(self) -> str: ...


class GameView(Pictured, FieldType, Generic[StateT, ActionT]):
    """The base of each game's ``View``.

    Every view has ``game``, ``variant``, ``viewer``, ``players``, ``phase``, ``legal_actions``
    and ``result``. In an annotation, a bare ``GameView`` is a view of any game.
    """

    __slots__ = ()

    game: ClassVar[str]
    """``"whistle"`` or ``"pearls"``."""

    if TYPE_CHECKING:

        @property
        def variant(self) -> GameVariant[StateT, Any]: ...
        @property
        def viewer(self) -> int | None: ...
        @property
        def players(self) -> int: ...
        @property
        def phase(self) -> str: ...
        @property
        def legal_actions(self) -> tuple[ActionT, ...]: ...
        @property
        def result(self) -> Result | None: ...

    def _due_result(self, sampled: Result) -> Result:
        """The result that this view must have, if a state that fits the rest has ``sampled``."""
        return sampled


def _seat(player: SupportsIndex) -> int:
    return player if type(player) is int else named("player", whole)(player)


@frozen
class GameAction(FieldType):
    """The base of every action."""

    game: ClassVar[str]

    player: int = field(converter=_seat)
    """The seat that acts."""


class GameEvent(FieldType):
    """The base of every event."""

    __slots__ = ()

    def _seen_by(self, player: int | None) -> Self:
        """The event as that seat may know it. Most hold no secret."""
        return self


@frozen(field_transformer=name_type_errors)
class Result(FieldType):
    """How a game ended."""

    winners: tuple[int, ...] = field(converter=numbers)
    """The seats that won, ascending."""
    scores: tuple[int, ...] = field(converter=numbers)
    """The scores, by seat."""

    @classmethod
    def _of(cls, scores: tuple[int, ...], out: int | None = None) -> Self:
        """W12, P13: the highest score wins, and ties are shared. The seat ``out`` cannot win."""
        seats = [seat for seat in range(len(scores)) if seat != out]
        best = max(scores[seat] for seat in seats)
        return cls(tuple(seat for seat in seats if scores[seat] == best), scores)


@frozen
class GameOver(GameEvent):
    """The last event of either game, with its result."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]


class Game(NamedTuple):
    """All that the layers above need to know about one game."""

    name: str
    package: str
    """The package whose folder ``variants`` holds the game's built-in variants."""
    variant: type[Any]
    setup: type[Any]
    state: type[Any]
    view_type: type[Any]
    moves: Mapping[type[Any], Move]
    events: tuple[type[Any], ...]
    options: Mapping[str, Any]
    """The type of each set-up option."""
    seeded: bool
    phases: tuple[str, ...]
    """Every phase, in the order of play. The last is always ``"over"``."""
    at_once: Callable[[Any], tuple[str, ...]]
    """The phases in which all seats act at once under a variant. In the others they take turns."""
    apply: Callable[[Any, Any], tuple[Any, tuple[Any, ...]]]
    legal_actions: Callable[[Any, SupportsIndex | None], tuple[Any, ...]]
    to_act: Callable[[Any], tuple[int, ...]]
    result: Callable[[Any], Result | None]
    standing: Callable[[Any, int | None], Result]
    """The result if the game were to end in this state, and that seat, if any, could not win."""
    view: Callable[[Any, SupportsIndex | None], Any]
    sample_state: Callable[[Any, str], Any]
    check_invariants: Callable[[Any], None]
    round: Callable[[Any], int] = lambda state: 1
    """The round that a state is in. Where all act at once, a move is meant for one round."""
    spent: tuple[str, ...] = ()
    """The options that a situation with every key leaves no room for."""


def not_a_state_of(game: str, value: object) -> TypeError:
    found = f"one of {value.game}" if isinstance(value, GameState) else show(value)
    return TypeError(f"expected a state of {game}, not {found}")


def left_of(seat: int, players: int) -> int:
    """The seat's left neighbor. Seats are numbered clockwise."""
    return (seat + 1) % players


def seat_of(player: SupportsIndex, players: int) -> int:
    """``player`` as a seat at a table of ``players``."""
    seat = player if type(player) is int else _seat(player)
    if not 0 <= seat < players:
        raise SetupError(f"there is no seat {show(seat)}: the seats are 0 to {players - 1}")
    return seat


def seat_or_none(player: SupportsIndex | None, players: int) -> int | None:
    """``player`` as a seat at a table of ``players``, or ``None`` for no seat."""
    if type(player) is int and 0 <= player < players:  # A search asks this for every move.
        return player
    return None if is_null(player) else seat_of(player, players)
