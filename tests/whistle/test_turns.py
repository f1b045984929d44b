"""W5 to W9: laying, guessing and going on."""

import pytest

import piggyrules as pr
from piggyrules.whistle import (
    CardLaid,
    EndTurn,
    Guess,
    Guessed,
    Lay,
    Moved,
    TurnStarted,
    Whistle,
    Whistled,
)
from tests.playing import after, play, refusal, seen, variant
from tests.whistle.boards import board, round_of


def lays(seat, *cards):
    return tuple(Lay(seat, card) for card in cards)


def guesses(seat, *numbers):
    return tuple(Guess(seat, number) for number in numbers)


def fooled(state, *cards, guess=1):
    """Seat 0 lays these cards one after the other, and each is guessed wrongly."""
    state, events = round_of(state, cards[0], guess)
    for card in cards[1:]:
        state, events = round_of(after(state, Whistle(0)), card, guess)
    return state, events


def test_w5_a_turn_starts_with_all_the_cards():
    assert pr.legal_actions(board(1, 13)) == lays(0, 1, 2, 3, 4, 5, 6)
    assert pr.legal_actions(board(1, 13, cards=[9, 2], active=1)) == lays(1, 2, 9)


def test_w5_only_the_active_player_sees_the_laid_card():
    state, events = play(board(1, 2, 3, active=1), Lay(1, 4))
    assert events == (CardLaid(1, 4),)
    assert [pr.view(state, seat).laid for seat in (0, 1, 2, None)] == [None, 4, None, None]
    assert [pr.redact(events, seat)[0].card for seat in (0, 1, 2, None)] == [None, 4, None, None]
    assert pr.redact(events, 2) == (CardLaid(1, None),)


def test_w5_a_face_up_card_is_not_in_the_hand():
    state = after(fooled(board(1, 13), 5, 2)[0], Whistle(0))
    assert pr.legal_actions(state) == lays(0, 1, 3, 4, 6)


@pytest.mark.parametrize(("active", "left"), [(0, 1), (1, 2), (2, 3), (3, 0)])
def test_w6_the_player_to_the_left_guesses(active, left):
    state = after(board(1, 2, 3, 4, active=active), Lay(active, 3))
    assert (state.phase, pr.to_act(state), seen(state).active) == ("guess", (left,), active)
    for seat in range(4):
        expected = guesses(left, 1, 2, 3, 4, 5, 6) if seat == left else ()
        assert pr.legal_actions(state, seat) == pr.view(state, seat).legal_actions == expected


def test_w6_the_card_is_shown_to_everybody_after_the_guess():
    _, events = round_of(board(1, 13), 3, 5)
    assert pr.redact(events, None)[0] == Guessed(player=1, number=5, card=3, correct=False)


def test_w6_a_face_up_number_may_be_guessed_to_limit_the_damage():
    state = after(round_of(board(1, 13), 1, 2)[0], Whistle(0), Lay(0, 6))
    assert pr.legal_actions(state) == guesses(1, 1, 2, 3, 4, 5, 6)
    assert play(state, Guess(1, 1))[1] == (Guessed(1, 1, 6, False), Moved(0, 3, 4, False))


def test_w6_without_guess_revealed_a_face_up_number_is_no_guess():
    state = after(round_of(board(1, 13, guess_revealed=False), 1, 2)[0], Whistle(0), Lay(0, 6))
    assert pr.legal_actions(state) == guesses(1, 2, 3, 4, 5, 6)
    assert refusal(state, Guess(1, 1))[0] == "bad_guess"


@pytest.mark.parametrize(("card", "number"), [(2, 5), (5, 2)])
def test_w7_a_wrong_guess_moves_the_active_player_by_the_guessed_number(card, number):
    state, events = round_of(board(1, 13), card, number)
    assert events == (Guessed(1, number, card, False), Moved(0, 1, 1 + number, False))
    assert seen(state).positions == (1 + number, 13)


def test_w7_laid_cards_stay_face_up_in_ascending_order():
    state, _ = fooled(board(1, 13), 5, 2, 4)
    assert (seen(state).revealed, pr.view(state, 0).laid) == ((2, 4, 5), None)
    assert seen(state, Whistle(0), Lay(0, 3)).revealed == (2, 4, 5)


def test_w8_after_a_wrong_guess_the_active_player_decides():
    state, _ = round_of(board(1, 13, 20, active=2), 3, 1)
    assert (state.phase, pr.to_act(state)) == ("decide", (2,))
    assert pr.legal_actions(state) == (Whistle(2), EndTurn(2))


def test_w8_who_whistles_lays_again():
    state, events = play(round_of(board(1, 13, active=1), 3, 1)[0], Whistle(1))
    assert (events, state.phase, pr.to_act(state)) == ((Whistled(1),), "lay", (1,))


def test_w8_who_ends_the_turn_hands_all_the_cards_to_the_left():
    state, events = play(fooled(board(1, 13, 20), 3, 4)[0], EndTurn(0))
    assert (events, seen(state).revealed) == ((TurnStarted(1),), ())
    assert pr.legal_actions(state) == lays(1, 1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize("most", [None, 6, 7])
def test_w8_the_turn_ends_by_itself_when_the_hand_is_empty(most):
    state, _ = fooled(board(1, 13, 20, max_cards_per_turn=most), 2, 3, 4, 5, 6)
    state, events = play(state, Whistle(0), Lay(0, 1), Guess(1, 2))
    assert events == (Guessed(1, 2, 1, False), Moved(0, 6, 8, False), TurnStarted(1))
    assert pr.legal_actions(state) == lays(1, 1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize("most", [1, 2, 3, 5])
def test_w8_the_turn_ends_by_itself_at_max_cards_per_turn(most):
    state, events = fooled(board(1, 13, 20, max_cards_per_turn=most), *range(2, 2 + most))
    assert events[1:] == (Moved(0, most, most + 1, False), TurnStarted(1))
    assert (state.phase, seen(state).active, seen(state).revealed) == ("lay", 1, ())


def test_w8_the_last_card_is_surely_guessed_if_face_up_numbers_are_barred():
    state, _ = round_of(board(1, 13, cards=[1, 2], guess_revealed=False), 1, 2)
    assert pr.legal_actions(after(state, Whistle(0), Lay(0, 2))) == (Guess(1, 2),)


def test_w9_a_right_guess_moves_the_guesser_who_is_active_next():
    state, events = round_of(board(1, 13, 20), 4, 4)
    assert events == (Guessed(1, 4, 4, True), Moved(1, 13, 17, False), TurnStarted(1))
    assert (seen(state).positions, seen(state).active) == ((1, 17, 20), 1)


def test_w9_the_active_player_keeps_the_ground_gained_and_the_cards_are_gathered():
    state, _ = fooled(board(1, 13), 5, 6)
    state = after(state, Whistle(0), Lay(0, 2), Guess(1, 2))
    assert (seen(state).positions, seen(state).revealed) == ((3, 15), ())
    assert pr.legal_actions(state) == lays(1, 1, 2, 3, 4, 5, 6)


def test_w9_a_card_is_guessed_by_its_value_however_large():
    state = pr.new_game(variant("whistle", track=1000, cards=[300, 999]), 2)
    assert round_of(state, int("300"), int("300"))[1][0].correct


def test_two_ways_to_one_position_give_equal_states():
    one = play(fooled(board(1, 13), 3, 4, guess=2)[0], EndTurn(0))[0]
    other = play(fooled(board(1, 13), 6, guess=4)[0], EndTurn(0))[0]
    assert one == other
    assert hash(one) == hash(other)
