import piggyrules as pr
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.bots.watching import choices
from tests.playing import variant


def test_smart_bluffs_with_several_cards():
    assert len(choices("smart", 0, pr.new_game("whistle", 2))) >= 4


def test_smart_guesses_the_number_that_gives_least_away():
    state = pr.new_game("whistle", 2)
    assert set(choices("smart", 1, state, Lay(0, 4))) == {Guess(1, 1)}
    # Here a 2 would jump over both spare piglets, to space 6.
    crowded = pr.new_game(variant("whistle", cards=[2, 3, 8, 9, 10, 11]), 2, spares=[2, 4])
    assert set(choices("smart", 1, crowded, Lay(0, 8))) == {Guess(1, 3)}


def test_smart_stops_before_its_card_is_easy_to_guess():
    turn = [
        action for card in (6, 5, 4, 3, 2) for action in (Lay(0, card), Guess(1, 1), Whistle(0))
    ]
    state = pr.new_game("whistle", 2)
    assert set(choices("smart", 0, state, *turn[:2])) == {Whistle(0)}
    assert set(choices("smart", 0, state, *turn[:-1])) == {EndTurn(0)}


def test_w15_smart_counts_a_simple_jump_as_one_space():
    def guesses(jump):
        rules = variant("whistle", cards=[3, 5, *range(13, 23)], jump=jump)
        return set(choices("smart", 1, pr.new_game(rules, 2, spares=[3, 7]), Lay(0, 13)))

    # A 3 lands on a spare piglet, and goes on to space 6 or to space 4.
    assert guesses("same_length") == {Guess(1, 5)}
    assert guesses("next_space") == {Guess(1, 3)}
