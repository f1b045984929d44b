"""Each way in which a state of whistle can be wrong, and the invariant that says so."""

import pytest

import piggyrules as pr
from tests.playing import variant
from tests.whistle.boards import board, changed

SEATS = "positions and apples must have one entry a seat"
BOX = "a feed box must hold 0 to 8 apples"
HELD = "a player must hold 0 to 4 apples"
WINNERS = "the game is over, with {} winners and not one"
REVEALED = "revealed must be different cards of the variant, ascending"
ENDED = "so many cards are face up that the turn must have ended"
LAID = "the laid card must be one that was in the hand"
NO_GUESS = "a card lies face down, but nobody is to guess"
WON = {"phase": "over", "apples": (4, 0), "boxes": (4, 8)}

BROKEN = {
    "shape": [
        ({"phase": "search"}, "the phase must be lay, guess, decide or over"),
        *(({"active": seat}, "the active player has no seat") for seat in (-1, 2, 3)),
        ({"positions": (1,)}, SEATS),
        ({"positions": (1, 2, 3)}, SEATS),
        ({"positions": (1,), "apples": (0,)}, SEATS),
        ({"positions": (1, 2, 3), "apples": (0, 0, 0)}, SEATS),
        ({"boxes": (16,)}, "boxes must have one entry for each feed box"),
        ({"boxes": (8, 8, 0)}, "boxes must have one entry for each feed box"),
    ],
    "apples_conserved": [
        ({"boxes": (8, 7)}, "there are 15 apples, not 16"),
        ({"apples": (0, 1)}, "there are 17 apples, not 16"),
        ({"boxes": (9, 7)}, BOX),
        ({"boxes": (8, -1)}, BOX),
        ({"apples": (1, -1)}, HELD),
        ({"apples": (5, 0), "boxes": (3, 8)}, HELD),
    ],
    "on_the_track": [
        ({"positions": (1, space)}, "a piglet is not on the track") for space in (-1, 24, 25)
    ],
    "one_piglet_a_space": [
        ({"positions": (3, 3)}, "more than one piglet is on the racing space 3"),
        (
            {"positions": (0, 6)},
            "more than one piglet is on the racing space 6, where a spare lies",
        ),
    ],
    "one_winner": [
        ({"phase": "over"}, WINNERS.format(0)),
        ({**WON, "phase": "lay"}, "a player has the apples to win, but the game goes on"),
        ({**WON, "apples": (4, 4), "boxes": (4, 4)}, WINNERS.format(2)),
    ],
    "cards": [
        *(({"revealed": cards}, REVEALED) for cards in [(2, 1), (1, 1), (7,), (1, 7), (0, 1)]),
        ({"revealed": (1, 2, 3)}, ENDED),
        ({"revealed": (1, 2, 3, 4)}, ENDED),
        ({"phase": "guess"}, LAID),
        ({"phase": "guess", "laid": 7}, LAID),
        ({"phase": "guess", "laid": 2, "revealed": (2,)}, LAID),
        ({"laid": 2}, NO_GUESS),
        ({"phase": "decide", "revealed": (1,), "laid": 2}, NO_GUESS),
        ({"phase": "decide"}, "to decide, a card must be face up"),
        ({**WON, "revealed": (1,)}, "at the end no card is face up"),
    ],
}


def sound():
    return board(1, 13, spares=[6], max_cards_per_turn=3)


@pytest.mark.parametrize(
    ("invariant", "fields", "cause"), [(name, *case) for name in BROKEN for case in BROKEN[name]]
)
def test_a_broken_state_names_its_invariant(invariant, fields, cause):
    state = changed(sound(), **fields)
    with pytest.raises(pr.InvariantViolation) as caught:
        pr.check_invariants(state)
    assert (caught.value.invariant, str(caught.value)) == (invariant, cause)


def test_a_board_with_hundreds_of_boxes_and_apples_is_sound():
    state = pr.new_game(variant("whistle", track=400, feed_boxes=range(300)), 2)
    assert pr.check_invariants(state) is None
