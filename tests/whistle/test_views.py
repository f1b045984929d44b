"""What a seat of whistle sees, and the states that can be behind it."""

import json
import pickle
import subprocess
import sys

import attrs
import pytest

import piggyrules as pr
from piggyrules.whistle import Guess, Lay, View, Whistle
from tests.playing import after, message, play, play_out, variant
from tests.whistle.boards import round_of


def second_card():
    """The 3 lies face up and the 5 face down, and seat 2 is to guess."""
    state = pr.new_game("whistle", 3, first_player=1, spares=[18])
    return after(round_of(state, 3, 6)[0], Whistle(1), Lay(1, 5))


@pytest.mark.parametrize("viewer", [0, 1, 2, None])
def test_a_view_has_the_whole_table(viewer):
    assert pr.view(second_card(), viewer) == View(
        variant=pr.builtin_variant("whistle"),
        viewer=viewer,
        players=3,
        phase="guess",
        legal_actions=tuple(Guess(2, number) for number in range(1, 7) if viewer == 2),
        result=None,
        active=1,
        positions=(0, 0, 0),
        apples=(0, 1, 0),
        spares=(18,),
        boxes=(7, 8),
        revealed=(3,),
        laid=5 if viewer == 1 else None,
    )


@pytest.mark.parametrize("viewer", [1, 2, None])
def test_whichever_card_is_laid_the_others_see_and_hear_the_same(viewer):
    outcomes = [play(pr.new_game("whistle", 3), Lay(0, card)) for card in range(1, 7)]
    assert len({(pr.view(new, viewer), pr.redact(told, viewer)) for new, told in outcomes}) == 1


@pytest.mark.parametrize(
    ("viewer", "cards"), [(1, {5}), (2, {1, 2, 4, 5, 6}), (None, {1, 2, 4, 5, 6})]
)
def test_a_sample_has_any_card_face_down_that_the_viewer_cannot_rule_out(viewer, cards):
    view = pr.view(second_card(), viewer)
    assert {pr.view(pr.sample_state(view, seed), 1).laid for seed in range(40)} == cards


def test_every_state_of_a_game_can_be_sampled():
    first = pr.new_game(variant("whistle-quick", cards=[3, 5]), 3, spares=[5])
    for state in play_out(first, seed=1).states:
        view = pr.view(state, None)
        sample = pr.sample_state(view, 0)
        pr.check_invariants(sample)
        assert pr.view(sample, None) == view


def test_no_state_is_behind_a_view_with_a_card_too_many():
    view = attrs.evolve(pr.view(second_card(), None), revealed=(1, 2, 3, 4, 5, 6))
    cause = message(pr.InvariantViolation, pr.sample_state, view, 0)
    assert cause == "a card lies face down, but all are face up"


def test_a_seed_samples_the_same_card_in_another_process():
    view = pr.view(second_card(), None)
    program = (
        "import pickle, sys, piggyrules as pr; view = pickle.load(sys.stdin.buffer);"
        "print([pr.sample_state(view, seed).laid for seed in range(9)])"
    )
    there = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(view))
    here = [pr.sample_state(view, seed).laid for seed in range(9)]
    assert json.loads(there) == here != here[:1] * 9
