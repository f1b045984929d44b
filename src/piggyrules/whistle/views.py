"""What a seat may know."""

from typing import ClassVar, SupportsIndex

from attrs import frozen

from piggyrules.core.game import GameView, Result, not_a_state_of, seat_or_none
from piggyrules.core.speed import unfrozen
from piggyrules.whistle.actions import Action
from piggyrules.whistle.reducer import legal_actions, result
from piggyrules.whistle.state import State
from piggyrules.whistle.turns import Phase
from piggyrules.whistle.variant import Variant


@frozen
class View(GameView[State, Action]):
    """A race as one seat, or a spectator, may know it."""

    game: ClassVar[str] = "whistle"

    variant: Variant
    """The rules in play. Plain data leaves them out."""
    viewer: int | None
    """The seat that looks; ``None`` is a spectator."""
    players: int
    """The number of seats."""
    phase: Phase
    """``"lay"``, ``"guess"``, ``"decide"`` or ``"over"``."""
    legal_actions: tuple[Action, ...]
    """What the viewer can do now."""
    result: Result | None
    """``None`` until the game is over."""
    active: int
    """The seat whose turn it is."""
    positions: tuple[int, ...]
    """The space of each seat's piglet."""
    apples: tuple[int, ...]
    """The apples of each seat."""
    spares: tuple[int, ...]
    """The spaces of the piglets without a player."""
    boxes: tuple[int, ...]
    """The apples left, in the order of the variant's ``feed_boxes``."""
    revealed: tuple[int, ...]
    """The cards that lie face up, ascending."""
    laid: int | None
    """The card that lies face down, in the active seat's view only."""


def view(state: State, player: SupportsIndex | None) -> View:
    """What that seat may know (W5), as in :func:`piggyrules.view`.

    >>> import piggyrules as pr
    >>> pr.whistle.view(pr.new_game("whistle", 2), 0).spares
    (6, 18)
    """
    if type(state) is not State:
        raise not_a_state_of("whistle", state)
    setup = state.setup
    viewer = seat_or_none(player, setup.players)
    new = _UnfrozenView()  # Bots ask for a view at every move (see ``core.speed``).
    new.variant, new.viewer, new.players = setup.variant, viewer, setup.players
    new.phase, new.result = state.phase, result(state)
    new.legal_actions = () if viewer is None else legal_actions(state, viewer)
    new.active, new.revealed = state.active, state.revealed
    new.laid = state.laid if viewer == state.active else None
    new.positions, new.spares = state.positions, setup.spares
    new.apples, new.boxes = state.apples, state.boxes
    new.__class__ = View
    return new  # type: ignore[no-any-return]


_UnfrozenView = unfrozen(View)
