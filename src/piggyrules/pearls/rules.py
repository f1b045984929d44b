"""The rules of play, P4 to P16, in the order of a round. ``setting_up`` has the others."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from piggyrules.core.errors import between, listing, show
from piggyrules.core.game import GameOver, Result, left_of
from piggyrules.core.refusals import Move, refuse
from piggyrules.core.speed import quick_evolve, shared
from piggyrules.core.values import padded, put
from piggyrules.pearls import events, setting_up
from piggyrules.pearls.actions import Claim, Dig, PutBack, Ready, Stow
from piggyrules.pearls.pieces import Card, Trough, is_right
from piggyrules.pearls.state import State
from piggyrules.pearls.variant import Variant

Transition = tuple[State, tuple[events.Event, ...]]
Seats = tuple[int, ...]


def dig(state: State, action: Dig) -> Transition:
    """P4: an empty hand takes the tile from a spot."""
    seat, spot = action.player, action.spot
    if state.held[seat] is not None:
        raise refuse(action, MOVES[Dig], "hand_full", "stow or put back the held tile first")
    tile = state.heap[spot] if 0 <= spot < len(state.heap) else None
    if tile is None or spot in state.held:
        raise refuse(action, MOVES[Dig], "no_tile", f"no tile lies on spot {show(spot)}")
    return evolve(state, held=put(state.held, seat, spot)), (_tile_dug(seat, spot, tile),)


def stow(state: State, action: Stow) -> Transition:
    """P5: a held tile with pearls goes to the end of the trough. P12: the round may then stall."""
    seat, spot = action.player, _held_spot(state, action)
    tile = state.heap[spot]
    if not tile:
        raise refuse(action, MOVES[Stow], "no_pearls", "the tile is bare mud; put it back")
    state = evolve(
        state,
        heap=put(state.heap, spot, None),
        held=put(state.held, seat, None),
        troughs=put(state.troughs, seat, (*state.troughs[seat], tile)),
    )
    if is_stalled(state):
        state, returns = _stop_search(state, keepers=())
        return state, (_tile_stowed(seat, tile), events.Stalled(), *returns)
    return state, (_tile_stowed(seat, tile),)


def put_back(state: State, action: PutBack) -> Transition:
    """P5: a held tile goes back on its own spot. P16: that passes the turn, if there are turns."""
    seat, spot = action.player, _held_spot(state, action)
    active = None if state.active is None else left_of(seat, state.setup.players)
    state = evolve(state, held=put(state.held, seat, None), active=active)
    return state, (_tile_put_back(seat, spot),)


def _held_spot(state: State, action: Stow | PutBack) -> int:
    """P5: both need a tile in the hand."""
    spot = state.held[action.player]
    if spot is None:
        raise refuse(action, MOVES[type(action)], "hand_empty", "the hand is empty; dig first")
    return spot


def claim(state: State, action: Claim) -> Transition:
    """P6, P7: a claim stops the search, and is then checked against the trough."""
    seat, slot, variant = action.player, action.slot, state.setup.variant
    if not 0 <= slot < variant.display:
        reason = f"the slot must be {listing(range(variant.display))}, not {show(slot)}"
        raise refuse(action, MOVES[Claim], "no_such_slot", reason)
    correct = is_right(state.troughs[seat], state.piles[slot][0], variant.joker)
    keepers = _keepers(state.setup.players, variant.keep, seat if correct else None)
    state, returns = _stop_search(state, keepers)
    state, outcome = _win(state, seat, slot) if correct else _forfeit(state, seat, slot)
    return state, (_claimed(seat, slot, correct), *returns, *outcome)


def _stop_search(state: State, keepers: Seats) -> Transition:
    """P6, P11: held tiles are put back in seat order, and everybody has to get ready."""
    returns: tuple[events.Event, ...] = ()
    for seat, spot in enumerate(state.held):
        if spot is not None:
            returns += (_tile_put_back(seat, spot),)
    held, waiting = (None,) * state.setup.players, _all_seats(state.setup.players)
    state = evolve(state, phase="tidy", held=held, waiting=waiting, may_keep=keepers, active=None)
    return state, returns


def _win(state: State, seat: int, slot: int) -> Transition:
    """P8: after a right claim, the slot's whole pile goes on top of the stack."""
    pile = state.piles[slot]
    stacks = put(state.stacks, seat, pile + state.stacks[seat])
    state, next_card = _refill(evolve(state, stacks=stacks), slot)
    return state, (events.CardsWon(seat, slot, pile), *next_card)


def _forfeit(state: State, seat: int, slot: int) -> Transition:
    """P9: after a wrong claim, the stack's top card goes to the bottom of the slot's pile."""
    stack = state.stacks[seat]
    if not (state.setup.variant.penalty and stack):
        return state, ()
    stacks = put(state.stacks, seat, stack[1:])
    piles = put(state.piles, slot, (*state.piles[slot], stack[0]))
    return evolve(state, stacks=stacks, piles=piles), (events.CardForfeited(seat, slot, stack[0]),)


def _refill(state: State, slot: int) -> Transition:
    """P10: the slot gets the next card of the draw pile. If there is none, the game is over."""
    dealt, rest = state.draw_pile[:1], state.draw_pile[1:]
    state = evolve(state, piles=put(state.piles, slot, dealt), draw_pile=rest)
    if dealt:
        return state, (events.CardDealt(slot, dealt[0]),)
    score = standing(state)
    state = evolve(state, phase="over", waiting=(), may_keep=())
    return state, (GameOver(score.winners, score.scores),)


def ready(state: State, action: Ready) -> Transition:
    """P11: every player tidies up once between rounds, and the last starts the next round."""
    seat = action.player
    if seat not in state.waiting:
        raise refuse(action, MOVES[Ready], "already_ready", "that seat is ready already")
    kept, returned = _split_trough(state, action)
    if returned:
        state = _return_tiles(state, seat, kept, returned)
    waiting, may_keep = _without(seat, state.waiting, state.may_keep)
    if waiting:
        return evolve(state, waiting=waiting, may_keep=may_keep), (_readied(seat, kept),)
    state, start = _start_round(state)
    return state, (_readied(seat, kept), *start)


@shared
def _keepers(players: int, keep: str, winner: int | None) -> Seats:
    """P11: all but the round's winner may keep something, if the variant lets anybody."""
    return () if keep == "none" else tuple(seat for seat in range(players) if seat != winner)


def keepable(state: State, seat: int) -> int:
    """P11: how many tiles the seat can choose from. Only ``keep: one`` gives a choice."""
    chooses = state.setup.variant.keep == "one" and seat in state.may_keep
    return len(state.troughs[seat]) if chooses else 0


def must_return_a_tile(state: State, seat: int) -> bool:
    """P11: whether a seat that is getting ready has more tiles than it can keep."""
    kept, _ = _split_trough(state, Ready(seat, 0 if keepable(state, seat) else None))
    return kept != state.troughs[seat]


def _split_trough(state: State, action: Ready) -> tuple[Trough, Trough]:
    """P11: the tiles that the player keeps, and the others."""
    seat, keep, trough = action.player, action.keep, state.troughs[action.player]
    if keep is None:
        keeps_all = state.setup.variant.keep == "all" and seat in state.may_keep
        return (trough, ()) if keeps_all else ((), trough)
    if not 0 <= keep < keepable(state, seat):
        raise refuse(action, MOVES[Ready], "cannot_keep", _why_not_keep(state, seat, keep))
    return (trough[keep],), trough[:keep] + trough[keep + 1 :]


def _return_tiles(state: State, seat: int, kept: Trough, returned: Trough) -> State:
    """P11: the tiles that are not kept go to the lowest empty spots, in their order."""
    heap = state.heap
    for tile in returned:
        heap = put(heap, heap.index(None), tile)
    return evolve(state, heap=heap, troughs=put(state.troughs, seat, kept))


def _start_round(state: State) -> Transition:
    """P3, P11: the next round begins, on a new heap."""
    setup, round = state.setup, state.round + 1
    heap, active = setting_up.heap(setup, round, state.troughs), setting_up.first_seat(setup, round)
    state = evolve(
        state, phase="search", round=round, heap=heap, waiting=(), may_keep=(), active=active
    )
    return state, (_round_started(round, len(heap) - sum(map(len, state.troughs))),)


def is_stalled(state: State) -> bool:
    """P12: no pearl is left in the heap or in a hand, and no trough would make a right claim."""
    if any(state.heap):
        return False
    joker = state.setup.variant.joker
    return not any(is_right(t, pile[0], joker) for t in state.troughs for pile in state.piles)


def standing(state: State, out: int | None = None) -> Result:
    """P13: the result, if the game were to end now."""
    variant = state.setup.variant
    return ranked(variant, scores(variant, state.stacks), [*map(len, state.stacks)], out)


def scores(variant: Variant, stacks: Sequence[Sequence[Card]]) -> tuple[int, ...]:
    """P13: a seat scores the points in its stack. P14: it adds its head start."""
    seats = zip(stacks, padded(variant.head_start, len(stacks)), strict=True)
    return tuple(head_start + sum(card.points for card in stack) for stack, head_start in seats)


def ranked(
    variant: Variant, scores: tuple[int, ...], cards: Sequence[int], out: int | None = None
) -> Result:
    """P13: the highest score wins. P15: a tie is shared, or goes to the most cards."""
    result = Result._of(scores, out)
    if variant.tie_break == "shared":
        return result
    most = max(cards[seat] for seat in result.winners)
    return Result([seat for seat in result.winners if cards[seat] == most], scores)


MOVES: dict[type, Move] = {
    Dig: Move("search", dig, ("search",), "P4", "dig"),
    Stow: Move("search", stow, ("search", "tidy"), "P5", "stow a tile"),
    PutBack: Move("search", put_back, ("search",), "P5", "put a tile back"),
    Claim: Move("search", claim, ("tidy", "over"), "P6", "claim a card"),
    Ready: Move("tidy", ready, ("tidy", "search"), "P11", "get ready"),
}


def _why_not_keep(state: State, seat: int, keep: int) -> str:
    if choices := keepable(state, seat):
        return f"the tile to keep must be {between(0, choices - 1)}, not {show(keep)}"
    if state.setup.variant.keep != "one":
        return f"with keep: {state.setup.variant.keep}, nobody names a tile to keep"
    if seat in state.may_keep:
        return "the trough is empty, so there is no tile to keep"
    return "no tile is kept by the winner of a round, or after a stall"


# The rest is for speed, as ``core.speed`` explains.

if TYPE_CHECKING:
    from attrs import evolve
else:
    evolve = quick_evolve(State)

_tile_dug, _tile_stowed = shared(events.TileDug), shared(events.TileStowed)
_tile_put_back, _claimed = shared(events.TilePutBack), shared(events.Claimed)
_readied, _round_started = shared(events.Readied), shared(events.RoundStarted)


@shared
def _all_seats(players: int) -> Seats:
    return tuple(range(players))


@shared
def _without(seat: int, *groups: Seats) -> tuple[Seats, ...]:
    return tuple(tuple(other for other in seats if other != seat) for seats in groups)
