"""A server that runs for years must not fill up with what the library remembers."""

import gc
import sys
from itertools import combinations

import pytest

import piggyrules as pr
from piggyrules import pearls
from tests.pearls.tables import gather
from tests.playing import variant
from tests.samples import random_moves


def race(n):
    cards = range(n + 1, n + 21)
    rules = variant("whistle", track=1000, cards=cards, apples_to_win=100, apples_per_box=1000)
    assert len([*random_moves(pr.new_game(rules, 4), 150, seed=n)]) == 150


def search(n):
    colors = [f"{n}{letter}" for letter in "abcdefghijkl"]
    tiles = [pearls.TileEntry(pair) for pair in combinations(colors, 2)]
    cards = [pearls.CardEntry(colors[:1], n, count=18)]
    state = pr.new_game(variant("pearls", colors=colors, tiles=tiles, cards=cards), 2, seed=n)
    for action in gather(0, *range(len(tiles))):
        state, _ = pr.apply(state, action)


@pytest.mark.parametrize(("play", "enough"), [(race, 250), (search, 100)])
def test_what_the_library_keeps_stops_growing(play, enough):
    def blocks_after(games):
        for n in games:  # Each has other components, so it has little to share with the others.
            play(n)
        gc.collect()
        return sys.getallocatedblocks()

    filled, later = blocks_after(range(enough)), blocks_after(range(enough, enough + 50))
    assert later - filled < 3_000
