"""Each refusal's code, rule and message, and which of several comes first."""

import pytest

from piggyrules import pearls
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.playing import after, refusal
from tests.whistle.boards import board, round_of

VERBS = {Lay: "lay a card", Guess: "guess", Whistle: "whistle", EndTurn: "end the turn"}
RULES = {Lay: "W5", Guess: "W6", Whistle: "W8", EndTurn: "W8"}


def state_in(phase):
    """Three play, and seat 0 is active."""
    state = board(10, 15, 20, apples=(3, 0, 0))
    if phase in ("lay", "guess"):
        return state if phase == "lay" else after(state, Lay(0, 3))
    return round_of(state, 3, 1 if phase == "decide" else 2)[0]


def every_kind(seat):
    """With arguments that are wrong too, so that it shows which refusal comes first."""
    return [Lay(seat, 9), Guess(seat, 9), Whistle(seat), EndTurn(seat)]


def cannot(action, reason, rule):
    return f"seat {action.player} cannot {VERBS[type(action)]}: {reason} ({rule})"


@pytest.mark.parametrize("phase", ["lay", "guess", "decide", "over"])
def test_wrong_game_comes_before_all_else(phase):
    expected = ("wrong_game", None, "Dig is not an action of whistle")
    assert refusal(state_in(phase), pearls.Dig(7, 0)) == expected


@pytest.mark.parametrize("seat", [0, 1, 7])
def test_game_over_comes_before_no_such_player(seat):
    for action in every_kind(seat):
        expected = ("game_over", "W12", cannot(action, "the game is over", "W12"))
        assert refusal(state_in("over"), action) == expected


@pytest.mark.parametrize("phase", ["lay", "guess", "decide"])
@pytest.mark.parametrize("seat", [-3, -1, 3, 4])
def test_no_such_player_comes_before_wrong_phase(phase, seat):
    for action in every_kind(seat):
        text = f"seat {seat} cannot {VERBS[type(action)]}: the seats are 0 to 2"
        assert refusal(state_in(phase), action) == ("no_such_player", None, text)


@pytest.mark.parametrize(
    ("phase", "kinds", "due"),
    [
        ("lay", (Guess, Whistle, EndTurn), "seat 0 must lay a card now"),
        ("guess", (Lay, Whistle, EndTurn), "seat 1 must guess now"),
        ("decide", (Lay, Guess), "seat 0 must whistle or end the turn now"),
    ],
)
def test_wrong_phase_comes_before_not_your_turn(phase, kinds, due):
    for action in every_kind(0) + every_kind(1) + every_kind(2):
        if type(action) in kinds:
            rule = RULES[type(action)]
            expected = ("wrong_phase", rule, cannot(action, due, rule))
            assert refusal(state_in(phase), action) == expected


@pytest.mark.parametrize(
    ("phase", "action", "whose"),
    [
        ("lay", Lay(1, 3), "it is seat 0's turn"),
        ("lay", Lay(2, 9), "it is seat 0's turn"),
        ("guess", Guess(0, 3), "it is seat 1's turn to guess"),
        ("guess", Guess(2, 9), "it is seat 1's turn to guess"),
        ("decide", Whistle(1), "it is seat 0's turn"),
        ("decide", EndTurn(2), "it is seat 0's turn"),
    ],
)
def test_not_your_turn_comes_before_a_bad_argument(phase, action, whose):
    rule = RULES[type(action)]
    assert refusal(state_in(phase), action) == ("not_your_turn", rule, cannot(action, whose, rule))


@pytest.mark.parametrize("card", [-1, 0, 3, 7])
def test_not_in_hand_lists_the_hand(card):
    action = Lay(0, card)
    reason = f"{card} is not in the hand, which holds 1, 2, 4, 5 and 6"
    expected = ("not_in_hand", "W5", cannot(action, reason, "W5"))
    assert refusal(after(state_in("decide"), Whistle(0)), action) == expected


@pytest.mark.parametrize("number", [-1, 0, 7])
def test_bad_guess_lists_the_numbers(number):
    action = Guess(1, number)
    reason = f"the guess must be 1, 2, 3, 4, 5 or 6, not {number}"
    assert refusal(state_in("guess"), action) == ("bad_guess", "W6", cannot(action, reason, "W6"))


def test_bad_guess_lists_the_face_down_card_with_the_hand():
    state = after(round_of(board(1, 13, guess_revealed=False), 3, 1)[0], Whistle(0), Lay(0, 5))
    assert "must be 1, 2, 4, 5 or 6, not 3" in refusal(state, Guess(1, 3))[2]


def test_a_number_too_long_to_print_is_refused_like_any_other():
    huge = 10**5000
    for phase, action in ("lay", Lay(0, huge)), ("guess", Guess(1, huge)), ("lay", Lay(huge, 1)):
        assert "a huge number" in refusal(state_in(phase), action)[2]
