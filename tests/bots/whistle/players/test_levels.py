from random import Random

import pytest

import piggyrules as pr
from piggyrules.bots.players.seat import make_bot
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.bots.watching import choices
from tests.bots.whistle.races import ODD_TABLES
from tests.playing import variant

LEVELS = ["beginner", "easy", "medium", "smart"]


def situation(**keys):
    return pr.new_game("whistle", 2, situation=keys)


@pytest.mark.parametrize("start", ODD_TABLES.values(), ids=ODD_TABLES)
@pytest.mark.parametrize("level", LEVELS)
def test_a_level_finishes_sensibly_and_plays_the_same_when_seated_anew(level, start):
    state, history = start, []
    kept = [make_bot(level, start.setup) for _ in range(start.setup.players)]
    told = [0] * len(kept)
    for move in range(10_000):
        if pr.result(state):
            break
        [seat] = pr.to_act(state)
        view, events = pr.view(state, seat), pr.redact(history, seat)
        action = kept[seat].act(view, events[told[seat] :], Random(move))
        assert make_bot(level, start.setup).act(view, events, Random(move)) == action
        hand = set(view.variant.cards) - set(view.revealed)
        assert not (isinstance(action, Whistle) and len(hand) == 1)
        state, events = pr.apply(state, action)
        told[seat] = len(history)
        history += events
    assert pr.result(state)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_knows_the_last_card(level):
    last = situation(revealed=[2, 3, 4, 5, 6], laid=1)
    assert set(choices(level, 1, last)) == {Guess(1, 1)}


def test_beginner_likes_big_numbers_and_pushes_its_luck():
    guesses = choices("beginner", 1, situation(revealed=[5], laid=2), tries=100)
    assert guesses[Guess(1, 6)] > 40
    assert Guess(1, 5) not in guesses
    risky = situation(revealed=[1, 2, 3, 4], phase="decide", apples=[3, 3], positions=[23, 11])
    assert set(choices("beginner", 0, risky)) == {Whistle(0)}


def test_smart_takes_no_needless_risk_at_the_finish():
    # After a wrong 1, the layer is still short of the box. After a wrong 3 or 4, it has won.
    close = situation(apples=[3, 3], positions=[21, 11], revealed=[1, 5, 6], laid=2)
    assert set(choices("smart", 1, close)) == {Guess(1, 1)}
    # The neighbor is one space from the box, and would win most races from a turn of its own.
    now = situation(apples=[3, 3], positions=[23, 11], revealed=[1, 3, 4, 5], phase="decide")
    assert set(choices("smart", 0, now)) == {Whistle(0)}


def test_smart_lays_a_small_card_for_a_neighbor_who_guesses_big_ones():
    wild = [action for card in (2, 3, 4) for action in (Lay(0, card), Guess(1, 6), Whistle(0))]
    assert set(choices("smart", 0, pr.new_game("whistle", 2), *wild)) == {Lay(0, 1)}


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
