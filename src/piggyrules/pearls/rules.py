"""The rules of play, P4 to P13, in the order of a round."""

from functools import lru_cache
from typing import TYPE_CHECKING, SupportsIndex

from piggyrules.core.errors import listing, show
from piggyrules.core.game import GameOver, Result, not_a_state_of, seat_of
from piggyrules.core.refusals import Move, misplaced, refuse
from piggyrules.core.values import put, quick_evolve, shared
from piggyrules.pearls.actions import Action, Claim, Dig, PutBack, Ready, Stow
from piggyrules.pearls.events import (
    CardDealt,
    CardForfeited,
    CardsWon,
    Claimed,
    Event,
    Readied,
    RoundStarted,
    Stalled,
    TileDug,
    TilePutBack,
    TileStowed,
)
from piggyrules.pearls.pieces import is_right
from piggyrules.pearls.state import State, Trough, lay_heap

if TYPE_CHECKING:
    from attrs import evolve
else:
    evolve = quick_evolve(State)

Transition = tuple[State, tuple[Event, ...]]
Actions = tuple[Action, ...]
Seats = tuple[int, ...]

tile_dug, tile_stowed = shared(TileDug), shared(TileStowed)
tile_put_back, claimed, readied = shared(TilePutBack), shared(Claimed), shared(Readied)


def apply(state: State, action: Action) -> Transition:
    """Play one action, as :func:`piggyrules.apply` does.

    >>> import piggyrules as pr
    >>> pr.pearls.apply(pr.new_game("pearls", 2, seed=1), pr.pearls.Claim(1, 0))[1]
    (Claimed(player=1, slot=0, correct=False),)
    """
    if type(state) is not State:
        raise not_a_state_of("pearls", state)
    move = MOVES.get(type(action))
    if move is None or move.phase != state.phase or not 0 <= action.player < len(state.held):
        due = "the search is on" if state.phase == "search" else "the round is over"
        refusal = misplaced(state, action, MOVES, due, "P10")
        assert refusal is not None
        raise refusal
    return move.play(state, action)


def legal_actions(state: State, player: SupportsIndex | None = None) -> Actions:
    """The actions that :func:`apply` accepts, as in :func:`piggyrules.legal_actions`.

    >>> import piggyrules as pr
    >>> pr.pearls.legal_actions(pr.new_game("pearls", 2), 1)[-1]
    Claim(player=1, slot=2)
    """
    if type(state) is not State:
        raise not_a_state_of("pearls", state)
    if player is None:
        return sum([legal_actions(state, seat) for seat in to_act(state)], ())
    seat = seat_of(player, len(state.held))
    if state.phase != "search":
        return _readies(seat, _keepable(state, seat)) if seat in state.waiting else ()
    spot = state.held[seat]
    if spot is not None:
        return _holding(seat, bool(state.heap[spot]), len(state.piles))
    actions = [*_empty_handed(seat, len(state.heap), len(state.piles))]
    for spot in _bare_spots(state):
        del actions[spot]
    return tuple(actions)


def to_act(state: State) -> tuple[int, ...]:
    """The seats that can act, as in :func:`piggyrules.to_act`.

    >>> import piggyrules as pr
    >>> pr.pearls.to_act(pr.new_game("pearls", 3))
    (0, 1, 2)
    """
    if type(state) is not State:
        raise not_a_state_of("pearls", state)
    return tuple(range(state.setup.players)) if state.phase == "search" else state.waiting


def result(state: State) -> Result | None:
    """The winners and each seat's points (P13), as in :func:`piggyrules.result`.

    >>> import piggyrules as pr
    >>> pr.pearls.result(pr.new_game("pearls", 2)) is None
    True
    """
    if type(state) is not State:
        raise not_a_state_of("pearls", state)
    return standing(state) if state.phase == "over" else None


def _bare_spots(state: State) -> list[int]:
    """The spots with nothing to dig, last first: one for each stowed tile and each held one."""
    spots, gap = [], -1
    for trough in filter(None, state.troughs):
        for _ in trough:
            gap = state.heap.index(None, gap + 1)
            spots.append(gap)
    for spot in state.held:
        if spot is not None:
            spots.append(spot)
    spots.sort(reverse=True)
    return spots


@lru_cache(maxsize=64)
def _empty_handed(seat: int, spots: int, slots: int) -> Actions:
    return (*(Dig(seat, spot) for spot in range(spots)), *_claims(seat, slots))


@shared
def _holding(seat: int, has_pearls: bool, slots: int) -> Actions:
    stow = (Stow(seat),) if has_pearls else ()
    return (*stow, PutBack(seat), *_claims(seat, slots))


def _claims(seat: int, slots: int) -> Actions:
    return tuple(Claim(seat, slot) for slot in range(slots))


@lru_cache(maxsize=256)
def _readies(seat: int, keepable: int) -> Actions:
    return tuple(Ready(seat, keep) for keep in (None, *range(keepable)))


def _dig(state: State, action: Dig) -> Transition:
    """P4: an empty hand takes the tile from a spot."""
    seat, spot = action.player, action.spot
    if state.held[seat] is not None:
        raise refuse(action, MOVES[Dig], "hand_full", "stow or put back the held tile first")
    tile = state.heap[spot] if 0 <= spot < len(state.heap) else None
    if tile is None or spot in state.held:
        raise refuse(action, MOVES[Dig], "no_tile", f"no tile lies on spot {show(spot)}")
    return evolve(state, held=put(state.held, seat, spot)), (tile_dug(seat, spot, tile),)


def _held_spot(state: State, action: Stow | PutBack) -> int:
    spot = state.held[action.player]
    if spot is None:
        raise refuse(action, MOVES[type(action)], "hand_empty", "the hand is empty; dig first")
    return spot


def _stow(state: State, action: Stow) -> Transition:
    """P5: a held tile with pearls goes to the end of the trough."""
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
    if _is_stalled(state):
        state, put_back = _stop_search(state, keepers=())
        return state, (tile_stowed(seat, tile), Stalled(), *put_back)
    return state, (tile_stowed(seat, tile),)


def _put_back(state: State, action: PutBack) -> Transition:
    """P5: a held tile goes back on its own spot."""
    seat, spot = action.player, _held_spot(state, action)
    return evolve(state, held=put(state.held, seat, None)), (tile_put_back(seat, spot),)


def _is_stalled(state: State) -> bool:
    """P12: no pearl is left in the heap or in a hand, and no trough would make a right claim."""
    if any(state.heap):
        return False
    joker = state.setup.variant.joker
    return not any(is_right(t, pile[0], joker) for t in state.troughs for pile in state.piles)


def _claim(state: State, action: Claim) -> Transition:
    """P6, P7: a claim stops the search, and is then checked against the trough."""
    seat, slot, variant = action.player, action.slot, state.setup.variant
    if not 0 <= slot < variant.display:
        reason = f"the slot must be {listing(range(variant.display))}, not {show(slot)}"
        raise refuse(action, MOVES[Claim], "no_such_slot", reason)
    correct = is_right(state.troughs[seat], state.piles[slot][0], variant.joker)
    keepers = _keepers(state.setup.players, variant.keep, seat if correct else None)
    state, put_back = _stop_search(state, keepers)
    state, outcome = _win(state, seat, slot) if correct else _forfeit(state, seat, slot)
    return state, (claimed(seat, slot, correct), *put_back, *outcome)


@shared
def _keepers(players: int, keep: str, winner: int | None) -> Seats:
    """P11: all but the round's winner may keep something, if the variant lets anybody."""
    return () if keep == "none" else tuple(seat for seat in range(players) if seat != winner)


def _stop_search(state: State, keepers: Seats) -> Transition:
    """P6, P11, P12: held tiles are put back in seat order, and everybody has to get ready."""
    events = [tile_put_back(seat, spot) for seat, spot in enumerate(state.held) if spot is not None]
    players = state.setup.players
    held, waiting = (None,) * players, tuple(range(players))
    return evolve(state, phase="tidy", held=held, waiting=waiting, may_keep=keepers), tuple(events)


def _win(state: State, seat: int, slot: int) -> Transition:
    """P8, P10: the slot's pile goes on top of the stack; refill the slot, or end the game."""
    pile = state.piles[slot]
    won = CardsWon(seat, slot, pile)
    state = evolve(
        state,
        stacks=put(state.stacks, seat, pile + state.stacks[seat]),
        piles=put(state.piles, slot, state.draw_pile[:1]),
        draw_pile=state.draw_pile[1:],
    )
    if state.piles[slot]:
        return state, (won, CardDealt(slot, state.piles[slot][0]))
    score = standing(state)
    state = evolve(state, phase="over", waiting=(), may_keep=())
    return state, (won, GameOver(score.winners, score.scores))


def _forfeit(state: State, seat: int, slot: int) -> Transition:
    """P9: with the penalty, the top card of the stack goes to the bottom of the slot's pile."""
    stack = state.stacks[seat]
    if not (state.setup.variant.penalty and stack):
        return state, ()
    stacks = put(state.stacks, seat, stack[1:])
    piles = put(state.piles, slot, (*state.piles[slot], stack[0]))
    return evolve(state, stacks=stacks, piles=piles), (CardForfeited(seat, slot, stack[0]),)


def _keepable(state: State, seat: int) -> int:
    """P11: how many tiles the seat can choose from. Only ``keep: one`` gives a choice."""
    chooses = state.setup.variant.keep == "one" and seat in state.may_keep
    return len(state.troughs[seat]) if chooses else 0


def _ready(state: State, action: Ready) -> Transition:
    """P11: the tiles not kept go to the lowest empty spots; the last player starts the round."""
    seat, keep, trough = action.player, action.keep, state.troughs[action.player]
    if seat not in state.waiting:
        raise refuse(action, MOVES[Ready], "already_ready", "that seat is ready already")
    kept: Trough
    if keep is not None:
        if not 0 <= keep < _keepable(state, seat):
            raise refuse(action, MOVES[Ready], "cannot_keep", _why_not_keep(state, seat, keep))
        kept, returned = (trough[keep],), trough[:keep] + trough[keep + 1 :]
    elif state.setup.variant.keep == "all" and seat in state.may_keep:
        kept, returned = trough, ()
    else:
        kept, returned = (), trough

    heap, troughs = state.heap, state.troughs
    if returned:
        troughs = put(troughs, seat, kept)
        for tile in returned:
            heap = put(heap, heap.index(None), tile)
    waiting, may_keep = _without(seat, state.waiting, state.may_keep)
    if waiting:
        state = evolve(state, heap=heap, troughs=troughs, waiting=waiting, may_keep=may_keep)
        return state, (readied(seat, kept),)

    round = state.round + 1
    heap = lay_heap(state.setup, round, troughs)
    state = evolve(
        state, phase="search", round=round, heap=heap, troughs=troughs, waiting=(), may_keep=()
    )
    return state, (readied(seat, kept), RoundStarted(round, len(heap) - sum(map(len, troughs))))


def _why_not_keep(state: State, seat: int, keep: int) -> str:
    if choices := _keepable(state, seat):
        return f"the tile to keep must be 0 to {choices - 1}, not {show(keep)}"
    if state.setup.variant.keep != "one":
        return f"with keep: {state.setup.variant.keep}, nobody names a tile to keep"
    if seat in state.may_keep:
        return "the trough is empty, so there is no tile to keep"
    return "no tile is kept by the winner of a round, or after a stall"


@shared
def _without(seat: int, *groups: Seats) -> tuple[Seats, ...]:
    return tuple(tuple(other for other in seats if other != seat) for seats in groups)


def standing(state: State) -> Result:
    """P13: a seat scores the points in its stack."""
    return Result._of(tuple(sum(card.points for card in stack) for stack in state.stacks))


MOVES: dict[type, Move] = {
    Dig: Move("search", _dig, ("search",), "P4", "dig"),
    Stow: Move("search", _stow, ("search", "tidy"), "P5", "stow a tile"),
    PutBack: Move("search", _put_back, ("search",), "P5", "put a tile back"),
    Claim: Move("search", _claim, ("tidy", "over"), "P6", "claim a card"),
    Ready: Move("tidy", _ready, ("tidy", "search"), "P11", "get ready"),
}
