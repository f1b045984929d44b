"""What a seat may know."""

from typing import ClassVar, SupportsIndex

from attrs import frozen

from piggyrules.core.game import GameView, Result, not_a_state_of, seat_or_none
from piggyrules.pearls.actions import Action
from piggyrules.pearls.pieces import Card, Hand
from piggyrules.pearls.reducer import legal_actions, result
from piggyrules.pearls.rules import ranked
from piggyrules.pearls.state import Phase, State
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
    setup, heap, held = state.setup, state.heap, state.held
    viewer = seat_or_none(player, setup.players)
    return View(
        variant=setup.variant,
        viewer=viewer,
        players=setup.players,
        phase=state.phase,
        legal_actions=() if viewer is None else legal_actions(state, viewer),
        result=result(state),
        round=state.round,
        heap=tuple([s for s, tile in enumerate(heap) if tile is not None and s not in held]),
        hands=tuple([None if spot is None else Hand(spot, heap[spot] or ()) for spot in held]),
        troughs=state.troughs,
        top_cards=tuple([stack[0] if stack else None for stack in state.stacks]),
        stack_sizes=tuple(map(len, state.stacks)),
        display=tuple([pile[0] if pile else None for pile in state.piles]),
        beneath=tuple([len(pile[1:]) for pile in state.piles]),
        draw_pile=len(state.draw_pile),
        own_stack=() if viewer is None else state.stacks[viewer],
        waiting=state.waiting,
        may_keep=state.may_keep,
        active=state.active,
    )
