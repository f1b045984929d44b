"""What a seat of pearls sees, and the states that can be behind it."""

from itertools import permutations

import attrs
import pytest

import piggyrules as pr
from piggyrules.pearls import Claim, Dig, PutBack, Stow, View
from tests.pearls.tables import card, cards, hand, secrets, table, tiles
from tests.playing import after, message, play_out


def midgame():
    state = table(
        "r . _ b g",
        troughs=["", "gg", ""],
        piles=["r1 r2", "b3"],
        draw="g4",
        stacks=["b5 b6", "", "g7 g8"],
        unused="r9",
    )
    return after(state, Dig(2, 3))


def finished(*stacks, unused=""):
    """Seat 0 ends the game with a card worth nothing."""
    troughs = ["r", *[""] * (len(stacks) - 1)]
    state = table(".", troughs=troughs, piles=["r0"], draw="", stacks=stacks, unused=unused)
    return after(state, Claim(0, 0))


def sample(view, seed):
    state = pr.sample_state(view, seed)
    pr.check_invariants(state)
    assert pr.view(state, view.viewer) == view
    return state


def samples(state, viewer, part):
    """The different ways in which samples fill a hidden part of the state."""
    return {secrets(sample(pr.view(state, viewer), seed))[part] for seed in range(40)}


@pytest.mark.parametrize(
    ("viewer", "actions", "stack"),
    [(2, (Stow(2), PutBack(2), Claim(2, 0), Claim(2, 1)), "g7 g8"), (None, (), "")],
)
def test_a_view_has_all_that_lies_face_up_and_counts_the_rest(viewer, actions, stack):
    state = midgame()
    assert pr.view(state, viewer) == View(
        variant=state.setup.variant,
        viewer=viewer,
        players=3,
        phase="search",
        legal_actions=actions,
        result=None,
        round=1,
        heap=(0, 1, 4),
        hands=(None, None, hand(3, "b")),
        troughs=((), tiles("gg"), ()),
        top_cards=(card("b5"), None, card("g7")),
        stack_sizes=(2, 0, 2),
        display=cards("r1 b3"),
        beneath=(1, 0),
        draw_pile=1,
        own_stack=cards(stack),
        waiting=(),
        may_keep=(),
    )


def test_a_sample_lays_the_unseen_tiles_in_any_order_on_the_full_spots():
    expected = {tiles("{} {} _ _ {}".format(*order)) for order in permutations("r.g")}
    assert samples(midgame(), 0, "heap") == expected


@pytest.mark.parametrize(
    ("viewer", "unseen"), [(0, "r2 g4 g8 r9"), (2, "r2 g4 b6 r9"), (None, "r2 g4 b6 g8 r9")]
)
def test_a_sample_may_draw_any_unseen_card_even_one_that_is_not_in_play(viewer, unseen):
    assert samples(midgame(), viewer, "draw_pile") == {(each,) for each in cards(unseen)}


def test_a_sample_does_not_know_how_later_rounds_will_be_shuffled():
    state = midgame()
    seeds = {sample(pr.view(state, 0), seed).setup.seed for seed in range(3)}
    assert len(seeds - {state.setup.seed}) == 3


def test_a_sample_of_a_finished_game_has_any_stacks_that_make_the_scores():
    state = finished("r1 r4", "r0", unused="r2 r3 r9")
    hidden = {stacks[0][1:] for stacks in samples(state, None, "stacks")}
    assert hidden == {cards("r1 r4"), cards("r4 r1"), cards("r2 r3"), cards("r3 r2")}


def test_a_sample_finds_the_one_deal_that_fits_every_score():
    # Seat 0 could make its 5 with 2 and 3, but then nothing else makes seat 1's 2 or seat 2's 3.
    state = finished("r1 r4", "r0 r2", "r0 r3")
    assert {stacks[1:] for stacks in samples(state, None, "stacks")} == {
        secrets(state)["stacks"][1:]
    }


@pytest.mark.parametrize(("name", "players"), [("pearls", 4), ("pearls-jokers", 2)])
def test_a_finished_standard_game_can_be_sampled_for_every_viewer(name, players):
    last = play_out(pr.new_game(name, players, seed=1), seed=1).states[-1]
    for viewer in (*range(players), None):
        assert pr.result(sample(pr.view(last, viewer), 0)) == pr.result(last)


@pytest.mark.parametrize("scores", [(6, 0), (-1, 0), (5, 1)])
def test_no_state_is_behind_a_view_with_scores_that_no_cards_make(scores):
    view = attrs.evolve(pr.view(finished("r1 r4", "r0"), None), result=pr.Result((0,), scores))
    cause = message(pr.InvariantViolation, pr.sample_state, view, 0)
    assert cause == "no deal of the unseen cards was found to fit the scores"


@pytest.mark.parametrize(
    ("fields", "invariant"),
    [
        ({"stack_sizes": (2, 0)}, "shape"),
        ({"top_cards": (None, None)}, "shape"),
        ({"top_cards": (None,) * 4}, "shape"),
        ({"top_cards": (None,) * 2, "stack_sizes": (0,) * 2}, "shape"),
        ({"top_cards": (None,) * 4, "stack_sizes": (0,) * 4}, "shape"),
        ({"beneath": (1,)}, "shape"),
        ({"beneath": (1, 0, 0)}, "shape"),
        ({"result": pr.Result((0,), (1, 0))}, "shape"),
        ({"result": pr.Result((0,), (1, 0, 0, 0))}, "shape"),
        ({"draw_pile": 3}, "cards_conserved"),
        ({"draw_pile": -1}, "cards_conserved"),
        ({"stack_sizes": (0, 0, 2)}, "cards_conserved"),
    ],
)
def test_no_state_is_behind_a_view_that_miscounts(fields, invariant):
    with pytest.raises(pr.InvariantViolation) as caught:
        pr.sample_state(attrs.evolve(pr.view(midgame(), None), **fields), 0)
    assert caught.value.invariant == invariant


def test_a_sample_fills_hidden_places_when_every_pile_and_stack_has_some():
    state = table("r", troughs=["", ""], piles=["r1 r2"], draw="r3", stacks=["r4 r5", "r6 r7"])
    assert samples(state, None, "draw_pile") == {(each,) for each in cards("r2 r3 r5 r7")}


@pytest.mark.parametrize("viewer", [-1, 3, 4])
def test_a_viewer_without_a_seat_knows_no_stack(viewer):
    view = pr.view(midgame(), None)
    assert pr.sample_state(attrs.evolve(view, viewer=viewer), 0) == pr.sample_state(view, 0)
    data = pr.to_dict(view) | {"viewer": viewer}
    assert f"no seat {viewer}" in message(pr.FormatError, pr.view_from_dict, data, view.variant)


@pytest.mark.parametrize("heap", [[0, 1], [0, 1, 2, 4]])
def test_a_view_with_a_tile_too_few_or_too_many_is_refused(heap):
    view = pr.view(midgame(), None)
    with pytest.raises(pr.FormatError):
        pr.view_from_dict(pr.to_dict(view) | {"heap": heap}, view.variant)
