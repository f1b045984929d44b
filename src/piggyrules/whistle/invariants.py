"""What holds in every state. A state that passes can be played on, and goes on passing.

``docs/testing.md`` lists each invariant with its property test and its theorem.
"""

from typing import get_args

from piggyrules.core.errors import ensure
from piggyrules.core.situation import check_start
from piggyrules.whistle.rules import is_last_card
from piggyrules.whistle.situation import BROKEN_BY
from piggyrules.whistle.state import State
from piggyrules.whistle.turns import Phase, hand


def check_invariants(state: State) -> None:
    _check_shape(state)
    _check_apples(state)
    _check_piglets(state)
    _check_winner(state)
    _check_cards(state)


def check_situation(first: State) -> None:
    """W16: a race can begin in any state that keeps the invariants and is not over."""
    check_start(first, check_invariants, BROKEN_BY, "W16")


def _check_shape(state: State) -> None:
    players = state.setup.players
    ensure(state.phase in get_args(Phase), "shape", "the phase must be lay, guess, decide or over")
    ensure(0 <= state.active < players, "shape", "the active player has no seat")
    ensure(
        len(state.positions) == len(state.apples) == players,
        "shape",
        "positions and apples must have one entry a seat",
    )
    ensure(
        len(state.boxes) == len(state.setup.variant.feed_boxes),
        "shape",
        "boxes must have one entry for each feed box",
    )


def _check_apples(state: State) -> None:
    """W1, W10: apples only ever go from a box to a player."""
    variant = state.setup.variant
    ensure(
        all(0 <= has <= variant.apples_to_win for has in state.apples),
        "apples_conserved",
        f"a player must hold 0 to {variant.apples_to_win} apples",
    )
    ensure(
        all(0 <= left <= variant.apples_per_box for left in state.boxes),
        "apples_conserved",
        f"a feed box must hold 0 to {variant.apples_per_box} apples",
    )
    found, total = sum(state.apples + state.boxes), variant.apples_per_box * len(state.boxes)
    ensure(found == total, "apples_conserved", f"there are {found} apples, not {total}")


def _check_piglets(state: State) -> None:
    """W11: a racing space holds one piglet."""
    variant = state.setup.variant
    ensure(
        all(0 <= space < variant.track for space in state.positions),
        "on_the_track",
        "a piglet is not on the track",
    )
    piglets = state.positions + state.setup.spares
    for space in piglets:
        spare = ", where a spare lies" if space in state.setup.spares else ""
        ensure(
            space in variant.feed_boxes or piglets.count(space) == 1,
            "one_piglet_a_space",
            f"more than one piglet is on the racing space {space}{spare}",
        )


def _check_winner(state: State) -> None:
    """W12: there is one winner, exactly when the game is over."""
    winners = state.apples.count(state.setup.variant.apples_to_win)
    if state.phase == "over":
        ensure(winners == 1, "one_winner", f"the game is over, with {winners} winners and not one")
    else:
        ensure(not winners, "one_winner", "a player has the apples to win, but the game goes on")


def _check_cards(state: State) -> None:
    """W5 to W8: the face-up and face-down cards fit the phase."""
    rules, face_up = state._turn.rules, len(state.revealed)
    ensure(
        list(state.revealed) == sorted(set(state.revealed) & set(rules.cards)),
        "cards",
        "revealed must be different cards of the variant, ascending",
    )
    ensure(
        not any(is_last_card(rules, count) for count in range(face_up + 1)),
        "cards",
        "so many cards are face up that the turn must have ended",
    )
    if state.phase == "guess":
        in_hand = state.laid in hand(rules, state.revealed)
        ensure(in_hand, "cards", "the laid card must be one that was in the hand")
    else:
        ensure(state.laid is None, "cards", "a card lies face down, but nobody is to guess")
    ensure(state.phase != "decide" or face_up > 0, "cards", "to decide, a card must be face up")
    ensure(state.phase != "over" or face_up == 0, "cards", "at the end no card is face up")
