"""W13 to W15, by example."""

import pytest

import piggyrules as pr
from piggyrules.whistle import AppleTaken, Moved
from tests.playing import message, variant
from tests.whistle.boards import board, run


@pytest.mark.parametrize(
    ("head_start", "players", "apples", "boxes"),
    [
        ([1], 2, (1, 0), (7, 8)),
        ([0, 2], 2, (0, 2), (7, 7)),
        ([2, 0, 1], 3, (2, 0, 1), (6, 7)),
        ([1, 0, 3, 3], 2, (1, 0), (7, 8)),
    ],
)
def test_w13_a_head_start_comes_from_the_fullest_box_the_first_of_equals(
    head_start, players, apples, boxes
):
    table = pr.view(pr.new_game(variant("whistle", head_start=head_start), players), None)
    assert (table.apples, table.boxes) == (apples, boxes)


def test_w13_a_head_start_is_kept_without_the_zeros_at_its_end():
    assert variant("whistle", head_start=[0, 1, 0, 0]).head_start == (0, 1)
    assert variant("whistle", head_start=[0, 0]) == pr.builtin_variant("whistle")


def test_w13_a_head_start_counts_towards_the_win():
    table, _ = run(pr.new_game(variant("whistle", head_start=[3]), 2), 6)
    assert table.result == pr.Result((0,), (4, 0))


def test_w14_without_spare_piglets_there_is_nothing_to_jump_over():
    table, events = run(pr.new_game(variant("whistle", spare_piglets=False), 2), 6)
    assert (table.spares, events) == ((), (Moved(0, 0, 6, False),))


def test_w14_the_option_spares_must_then_be_empty():
    rules = variant("whistle", spare_piglets=False)
    assert pr.new_game(rules, 2, spares=[]) == pr.new_game(rules, 2)
    cause = message(pr.SetupError, pr.new_game, rules, 2, spares=[6, 18])
    assert cause == "spares must be empty, since the variant has no spare piglets (W14)"


def test_w15_each_jump_is_one_space_long():
    table, events = run(board(1, 5, spares=(6,), jump="next_space"), 4)
    assert events == (Moved(0, 1, 5, False), Moved(0, 5, 6, True), Moved(0, 6, 7, True))
    assert table.positions == (7, 5)


def test_w15_a_short_jump_onto_a_feed_box_takes_an_apple():
    _, events = run(board(8, 11, jump="next_space"), 3)
    assert events == (Moved(0, 8, 11, False), Moved(0, 11, 12, True), AppleTaken(0, 12))


def test_w2_a_variant_for_just_two_says_so():
    cause = message(pr.SetupError, pr.new_game, variant("whistle", piglets=2), 3)
    assert cause == "'whistle' is for 2 players, not 3 (W2)"
