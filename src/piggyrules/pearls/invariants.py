"""What holds in every state. A state that passes can be played on, and goes on passing.

``docs/testing.md`` lists each invariant with its property test and its theorem.
"""

from collections import Counter
from itertools import chain
from typing import get_args

from piggyrules.core.errors import SetupError, ensure
from piggyrules.core.situation import check_start
from piggyrules.pearls.pieces import Phase
from piggyrules.pearls.rules import is_stalled, must_return_a_tile
from piggyrules.pearls.situation import BROKEN_BY
from piggyrules.pearls.state import State


def check_invariants(state: State) -> None:
    _check_shape(state)
    _check_tiles(state)
    _check_hands(state)
    _check_cards(state)
    _check_readiness(state)
    _check_turn(state)


def check_situation(first: State) -> None:
    """P18: a game can begin in any state that keeps the invariants and is not over.

    P12: but not in a search that would have stalled, nor between rounds if the next could begin so.
    """
    check_start(first, check_invariants, BROKEN_BY, "P18")
    if is_stalled(first) and not any(must_return_a_tile(first, seat) for seat in first.waiting):
        stall = "the search would have stalled"
        if first.waiting:
            stall = "the next search would begin stalled if all kept what they may"
        raise SetupError(
            "situation, troughs: no pearl is left in the heap and no trough pays for a card "
            f"on show, so {stall}; the seed deals any such card that piles leaves null (P12, P18)"
        )


def _check_shape(state: State) -> None:
    variant, players = state.setup.variant, state.setup.players
    ensure(state.phase in get_args(Phase), "shape", "the phase must be search, tidy or over")
    ensure(state.round >= 1, "shape", "rounds count from 1")
    ensure(
        len(state.held) == len(state.troughs) == len(state.stacks) == players,
        "shape",
        "held, troughs and stacks must have one entry a seat",
    )
    ensure(len(state.heap) == len(variant.all_tiles), "shape", "heap must have one entry a tile")
    ensure(len(state.piles) == variant.display, "shape", "piles must have one entry a slot")


def _check_tiles(state: State) -> None:
    """P3 to P5: each tile is on a spot or in a trough, and mud never in a trough."""
    lying = (tile for tile in state.heap if tile is not None)
    ensure(
        tuple(sorted(chain(lying, *state.troughs))) == state.setup.variant.all_tiles,
        "tiles_conserved",
        "the tiles in the heap and the troughs are not those of the variant",
    )
    ensure(all(chain(*state.troughs)), "no_mud_in_a_trough", "a trough holds bare mud")


def _check_hands(state: State) -> None:
    """P4 to P6: a tile is held by one hand, and only in the search."""
    spots = [spot for spot in state.held if spot is not None]
    ensure(state.phase == "search" or not spots, "hands", "a tile is held outside the search")
    ensure(
        len(set(spots)) == len(spots)
        and all(0 <= spot < len(state.heap) and state.heap[spot] is not None for spot in spots),
        "hands",
        "each hand must hold the tile of a different spot",
    )


def _check_cards(state: State) -> None:
    """P2, P10: the cards in play stay in play, and the display is full until the end."""
    variant = state.setup.variant
    cards = Counter(chain(state.draw_pile, *state.piles, *state.stacks))
    count = variant.cards_in_play[state.setup.players]
    ensure(cards.total() == count, "cards_conserved", f"{cards.total()} cards play, not {count}")
    ensure(
        cards <= Counter(variant.all_cards),
        "cards_conserved",
        "a card is in play more often than the variant has it",
    )
    empty = state.piles.count(())
    if state.phase == "over":
        ended = empty == 1 and not state.draw_pile
        ensure(ended, "display_full", "a game ends with one empty slot and no draw pile")
    else:
        ensure(empty == 0, "display_full", "a slot is empty before the end")


def _check_readiness(state: State) -> None:
    """P11: seats wait only between rounds, and those that are ready have kept what they may."""
    keep, seats = state.setup.variant.keep, range(state.setup.players)
    ensure(
        bool(state.waiting) == (state.phase == "tidy"),
        "readiness",
        "somebody must be waiting between rounds, and only then",
    )
    ensure(
        list(state.waiting) == [seat for seat in seats if seat in state.waiting]
        and list(state.may_keep) == [seat for seat in state.waiting if seat in state.may_keep],
        "readiness",
        "waiting must be different seats, ascending, and may_keep some of them",
    )
    ensure(keep != "none" or not state.may_keep, "readiness", "nobody may keep a tile")
    if state.phase == "tidy" and keep != "all":
        kept = (len(state.troughs[seat]) for seat in seats if seat not in state.waiting)
        most = 1 if keep == "one" else 0
        ensure(max(kept, default=0) <= most, "readiness", "a ready seat has kept too many tiles")


def _check_turn(state: State) -> None:
    """P16: a seat is active just while a search is played in turns, and no other holds a tile."""
    if not (state.setup.variant.take_turns and state.phase == "search"):
        ensure(state.active is None, "turns", "a seat is active, but no turns are being taken")
        return
    holders = {seat for seat, spot in enumerate(state.held) if spot is not None}
    ensure(state.active in range(state.setup.players), "turns", "a seat must be active")
    ensure(holders <= {state.active}, "turns", "a seat holds a tile out of turn")
