"""What a seat may know: its view, and what a perfect memory adds to it."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, SupportsIndex

from attrs import frozen

from piggyrules.core.game import GameView, Result, not_a_state_of, seat_or_none
from piggyrules.core.speed import shared, unfrozen
from piggyrules.pearls.actions import Action
from piggyrules.pearls.choices import bare_spots, choices
from piggyrules.pearls.events import RoundStarted, TileDug
from piggyrules.pearls.pieces import Card, Hand, Phase, Tile
from piggyrules.pearls.reducer import result
from piggyrules.pearls.rules import ranked
from piggyrules.pearls.state import State
from piggyrules.pearls.variant import Variant


@frozen
class View(GameView[State, Action]):
    """A search as one seat, or a spectator, may know it."""

    game: ClassVar[str] = "pearls"

    variant: Variant
    """The rules in play. Plain data leaves them out."""
    viewer: int | None
    """The seat that looks; ``None`` is a spectator."""
    players: int
    """The number of seats."""
    phase: Phase
    """``"search"``, ``"tidy"`` or ``"over"``."""
    legal_actions: tuple[Action, ...]
    """What the viewer can do now."""
    result: Result | None
    """``None`` until the game is over."""
    round: int
    """The round, from 1."""
    heap: tuple[int, ...]
    """The spots that hold a tile, ascending."""
    hands: tuple[Hand | None, ...]
    """What each seat holds."""
    troughs: tuple[tuple[tuple[str, ...], ...], ...]
    """Each seat's tiles, in the order stowed."""
    top_cards: tuple[Card | None, ...]
    """The top card of each seat's stack."""
    stack_sizes: tuple[int, ...]
    """The number of cards in each seat's stack."""
    display: tuple[Card | None, ...]
    """The top card of each slot. One slot is empty when the game is over."""
    beneath: tuple[int, ...]
    """How many cards lie under the top card of each slot."""
    draw_pile: int
    """The number of cards still to come."""
    own_stack: tuple[Card, ...]
    """The viewer's stack, top first."""
    waiting: tuple[int, ...]
    """The seats that are not yet ready; empty outside ``tidy``."""
    may_keep: tuple[int, ...]
    """Those of them whom P11 lets keep something, even if their trough is empty."""
    active: int | None = None
    """The seat whose turn it is, during a search that is played in turns (P16)."""

    def _due_result(self, sampled: Result) -> Result:
        """Scores rest on covered cards, so they are trusted. The winners follow from them."""
        assert self.result is not None
        return ranked(self.variant, self.result.scores, self.stack_sizes)


def view(state: State, player: SupportsIndex | None) -> View:
    """What that seat may know (P4, P5, P8), as in :func:`piggyrules.view`.

    >>> import piggyrules as pr
    >>> pr.pearls.view(pr.new_game("pearls", 2), None).draw_pile
    9
    """
    if type(state) is not State:
        raise not_a_state_of("pearls", state)
    setup = state.setup
    viewer = seat_or_none(player, setup.players)
    new = _UnfrozenView()  # Bots ask for a view at every move (see ``core.speed``).
    new.variant, new.viewer, new.players = setup.variant, viewer, setup.players
    new.phase, new.round, new.active = state.phase, state.round, state.active
    new.legal_actions = () if viewer is None else choices(state, viewer)
    new.result = result(state)
    spots = [*_spots(len(state.heap))]
    for spot in bare_spots(state):
        del spots[spot]
    new.heap = tuple(spots)
    new.hands = tuple([None if s is None else _hand(s, state.heap[s] or ()) for s in state.held])
    new.troughs = state.troughs
    new.top_cards, new.stack_sizes = (), ()
    for stack in state.stacks:
        new.top_cards += stack[:1] or (None,)
        new.stack_sizes += (len(stack),)
    new.display, new.beneath = (), ()
    for pile in state.piles:
        new.display += pile[:1] or (None,)
        new.beneath += (len(pile) - 1 if pile else 0,)
    new.draw_pile = len(state.draw_pile)
    new.own_stack = () if viewer is None else state.stacks[viewer]
    new.waiting, new.may_keep = state.waiting, state.may_keep
    new.__class__ = View
    return new  # type: ignore[no-any-return]


def remember(seen: Mapping[int, Tile], events: Iterable[object]) -> dict[int, Tile]:
    """The tile that each spot has shown since the last shuffle (P3, P4), the latest one last."""
    tiles = dict(seen)
    for event in events:
        if isinstance(event, TileDug):
            tiles.pop(event.spot, None)
            tiles[event.spot] = event.tile
        elif isinstance(event, RoundStarted):
            tiles.clear()
    return tiles


_UnfrozenView = unfrozen(View)
_hand = shared(Hand)


@shared
def _spots(count: int) -> tuple[int, ...]:
    return tuple(range(count))
