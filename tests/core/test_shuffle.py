"""The shuffle and its seeds, which must mean the same in every release and language."""

import json
from hashlib import shake_256
from pathlib import Path

import numpy as np
import pytest

import piggyrules as pr
from piggyrules.core.shuffle import shuffle
from tests.playing import GAMES, message

VECTORS = json.loads((Path(__file__).parents[1] / "data/cases/shuffle.json").read_bytes())


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["seed"])
def test_the_stored_vectors(vector):
    items = range(len(vector["order"]))
    assert list(shuffle(items, vector["label"], vector["seed"])) == vector["order"]


@pytest.mark.parametrize("count", [0, 1, 2, 500])
def test_items_are_sorted_by_eight_bytes_each_of_shake_256(count):
    stream = shake_256(b"piggyrules/heap/7/oink").digest(8 * count)
    order = sorted(range(count), key=lambda i: (stream[8 * i : 8 * i + 8], i))
    assert shuffle([f"item {i}" for i in range(count)], "heap/7", "oink") == tuple(
        f"item {i}" for i in order
    )


@pytest.mark.parametrize(
    ("seed", "text"),
    [
        (0, "0"),
        (-5, "-5"),
        (np.uint64(2**63), "9223372036854775808"),
        (np.str_("mud"), "mud"),
        ("", ""),
        (" 007 ", " 007 "),
        pytest.param("🐷" * 1024, "🐷" * 1024, id="longest text"),
        pytest.param(10**1024 - 1, "9" * 1024, id="longest number"),
    ],
)
def test_a_seed_is_text_and_a_whole_number_stands_for_its_digits(seed, text):
    kept = pr.new_game("pearls", 2, seed=seed).setup.seed
    assert (kept, type(kept)) == (text, str)


@pytest.mark.parametrize("game", GAMES)
def test_a_bad_seed_is_refused_even_where_it_would_be_ignored(game):
    for seed in "x" * 1025, 10**1024, -(10**1023), 10**5000:
        cause = message(pr.SetupError, pr.new_game, game, 2, seed=seed)
        assert cause == "a seed may have 1,024 characters at most"
    assert "valid Unicode" in message(pr.SetupError, pr.new_game, game, 2, seed="\ud83d")
    for seed in True, 1.0, b"mud":
        cause = message(TypeError, pr.new_game, game, 2, seed=seed)
        assert cause.startswith("seed: expected text or a whole number, not ")


def test_without_a_seed_each_game_draws_128_random_bits():
    seeds = [int(pr.new_game("pearls", 2).setup.seed, 16) for _ in range(20)]
    assert len(set(seeds)) == 20
    assert 120 < max(seeds).bit_length() <= 128


def test_no_repr_or_view_shows_the_seed():
    state = pr.new_game("pearls", 2, seed="truffle")
    view = pr.view(state, 0)
    assert "truffle" not in repr([state, state.setup, view, pr.to_dict(view)])
