"""What a seat can do. The lists repeat, so most are built once (see ``core.speed``)."""

from functools import lru_cache

from piggyrules.core.speed import shared
from piggyrules.pearls.actions import Action, Claim, Dig, PutBack, Ready, Stow
from piggyrules.pearls.rules import keepable
from piggyrules.pearls.state import State

Actions = tuple[Action, ...]


def choices(state: State, seat: int) -> Actions:
    """The seat's legal actions, in their promised order."""
    if state.phase != "search":
        return _readies(seat, keepable(state, seat)) if seat in state.waiting else ()
    if state.active is not None and seat != state.active:
        return ()
    spot = state.held[seat]
    if spot is not None:
        return _holding(seat, bool(state.heap[spot]), len(state.piles))
    every = _empty_handed(seat, len(state.heap), len(state.piles))
    if not (bare := bare_spots(state)):
        return every
    actions = [*every]
    for spot in bare:
        del actions[spot]
    return tuple(actions)


def bare_spots(state: State) -> list[int]:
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


@lru_cache(maxsize=64)  # Fewer than usual, as each list can have hundreds of actions.
def _empty_handed(seat: int, spots: int, slots: int) -> Actions:
    return (*(Dig(seat, spot) for spot in range(spots)), *_claims(seat, slots))


@shared
def _holding(seat: int, has_pearls: bool, slots: int) -> Actions:
    stow = (Stow(seat),) if has_pearls else ()
    return (*stow, PutBack(seat), *_claims(seat, slots))


def _claims(seat: int, slots: int) -> Actions:
    return tuple(Claim(seat, slot) for slot in range(slots))


@lru_cache(maxsize=256)
def _readies(seat: int, tiles: int) -> Actions:
    return tuple(Ready(seat, keep) for keep in (None, *range(tiles)))
