"""A server that runs for years must not fill up with what the library remembers."""

import gc
import sys
from itertools import pairwise

import pytest

import piggyrules as pr
from piggyrules import pearls
from tests.playing import play_out, variant
from tests.samples import random_moves


def race(n):
    cards = range(n + 1, n + 21)
    rules = variant("whistle", track=1000, cards=cards, apples_to_win=100, apples_per_box=1000)
    assert len([*random_moves(pr.new_game(rules, 4), 150, seed=n)]) == 150


def search(n):
    colors = [f"{n}{letter}" for letter in "abcdefghijkl"]
    tiles = [pearls.TileEntry(pair) for pair in pairwise(colors)]
    cards = [pearls.CardEntry(colors[:size], n) for size in range(1, 13)]
    keys = {"colors": colors, "tiles": tiles, "cards": cards, "cards_in_play": {4: 8}}
    play_out(pr.new_game(variant("pearls", **keys, keep="all"), 4, seed=n), seed=n)


@pytest.mark.parametrize("play", [race, search])
def test_what_the_library_keeps_stops_growing(play):
    def blocks_after(games):
        for n in games:  # Each has other components, so it has little to share with the others.
            play(n)
        gc.collect()
        return sys.getallocatedblocks()

    filled, later = blocks_after(range(600)), blocks_after(range(600, 900))
    assert later - filled < 3_000
