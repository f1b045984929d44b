import itertools
import pickle

import attrs
import pytest

import piggyrules as pr
from tests.playing import message


def race(players=2, variant="whistle", **situation):
    return pr.new_game(variant, players, situation=situation)


def test_w16_what_is_left_out_is_as_in_a_new_race():
    variant = attrs.evolve(pr.builtin_variant("whistle"), head_start=[1])
    usual = pr.new_game(variant, 3, first_player=2, starts=[12, 0, 0])
    state = pr.new_game(variant, 3, **usual.setup.options, situation={"revealed": [4, 1]})
    assert attrs.evolve(state, setup=usual.setup) == attrs.evolve(usual, revealed=(1, 4))


def test_w16_the_apples_come_from_the_fullest_boxes():
    state = race(positions=[9, 3], apples=[3, 2])
    assert (state.positions, state.apples, state.boxes) == ((9, 3), (3, 2), (5, 6))
    assert race(apples=[3, 2], boxes=[8, 3]).boxes == (8, 3)


def test_w16_a_laid_card_is_to_be_guessed():
    state = race(active=1, laid=6)
    assert (state.phase, pr.to_act(state)) == ("guess", (0,))
    assert [pr.view(state, seat).laid for seat in (0, 1, None)] == [None, 6, None]


@pytest.mark.parametrize("empty", [{}, None, {"laid": None}])
def test_w16_an_empty_situation_changes_nothing(empty):
    assert pr.new_game("whistle", 2, situation=empty) == pr.new_game("whistle", 2)


@pytest.mark.parametrize(
    ("situation", "cause"),
    [
        ({"positions": [9, 9]}, ", positions: more than one piglet is on the racing space 9 (W11,"),
        ({"positions": [6, 0]}, ", positions: more than one piglet is on the racing space 6, whe"),
        ({"positions": [24, 0]}, ", positions: a piglet is not on the track (W1,"),
        ({"positions": [1]}, ": positions and apples must have one entry a seat"),
        ({"apples": [4, 0]}, ", apples: a player has the apples to win, but the game goes on (W12"),
        ({"apples": [10**15, 0]}, ", apples: a player must hold 0 to 4 apples (W10,"),
        ({"apples": [1, 0], "boxes": [8, 8]}, ", apples or boxes: there are 17 apples, not 16"),
        ({"active": 2}, ": the active player has no seat"),
        ({"phase": "over", "apples": [4, 0]}, ", phase: a game cannot begin when it is over"),
        ({"phase": "search"}, ": the phase must be lay, guess, decide or over"),
        ({"phase": "decide"}, ", phase: to decide, a card must be face up (W5 to W8,"),
        ({"laid": 77}, ", laid: the laid card must be one that was in the hand"),
        ({"laid": "77"}, ", laid: expected a whole number"),
        ({"laid": 10**5000}, ", laid: the number is far too large"),
        ({"apples": [0, True]}, ", apples, entry 2: expected a whole number"),
        ({"positions": {9, 3}}, ", positions: expected a list"),
        ({"positions": itertools.count()}, ", positions, entry 10000: there is far more here"),
        ({"position": [9, 3]}, ": 'position' is not phase, active, positions, apples, boxes,"),
        ([9, 3], ": expected a mapping of phase, active,"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_w16_a_wrong_situation_is_refused_by_key_and_rule(situation, cause):
    said = message(pr.SetupError, pr.new_game, "whistle", 2, situation=situation)
    assert said.startswith("situation" + cause)
    assert said.endswith("W16)")
    assert "77" not in said


def test_w16_no_repr_shows_the_laid_card():
    variant = attrs.evolve(pr.builtin_variant("whistle"), cards=[17, 19])
    one, other = (race(variant=variant, laid=card) for card in variant.cards)
    for part in (
        lambda state: state,
        lambda state: pickle.loads(pickle.dumps(state)).setup.options,
        pr.Match.start,
        lambda state: pr.Match.start(state).log,
    ):
        assert repr(part(one)) == repr(part(other))


def test_w16_a_generator_that_is_given_again_is_not_taken_for_an_empty_list():
    cards = (card for card in (1, 4))
    assert race(revealed=cards).revealed == (1, 4)
    assert message(pr.SetupError, race, revealed=cards).startswith("situation, revealed: expected")
