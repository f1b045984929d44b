import numpy as np
import pytest

from piggyrules.bots.whistle.solver import matrix_games
from piggyrules.bots.whistle.solver.matrix_games import equilibria
from tests.bots.oracle import game_value


def games(kind, count, shape):
    rng, size = np.random.default_rng(1), (count, *shape)
    ties = rng.integers(0, 3, size) / 2
    return {
        "general": rng.random(size),
        "tied": ties,
        "nearly tied": ties + rng.random(size) * 10.0 ** rng.integers(-16, -6, size),
        "constant": np.full(size, 0.25),
        "minute": rng.random(size) * 1e-300,
    }[kind]


def bounds(payoffs):
    """What the row player's mix gets at least, and what the column player's pays at most."""
    rows, columns = equilibria(payoffs)
    for mixes in rows, columns:
        assert (mixes >= 0).all()
        assert mixes.sum(axis=1) == pytest.approx(1, abs=1e-14)
    least = np.einsum("gi,gij->gj", rows, payoffs).min(axis=1)
    return least, np.einsum("gij,gj->gi", payoffs, columns).max(axis=1)


@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (6, 1), (2, 2), (3, 6), (6, 6)])
@pytest.mark.parametrize("kind", ["general", "tied", "nearly tied", "constant", "minute"])
def test_neither_mix_can_be_exploited(kind, shape):
    least, most = bounds(games(kind, 150, shape))
    assert (most - least).max() < 2e-13


@pytest.mark.parametrize("kind", ["general", "tied"])
def test_values_agree_with_linprog(kind):
    payoffs = games(kind, 20, (5, 6))
    assert bounds(payoffs)[0] == pytest.approx(list(map(game_value, payoffs)), abs=1e-9)


def test_fractions_take_over_where_floats_fail(monkeypatch):
    monkeypatch.setattr(matrix_games, "_FLOAT_PIVOTS", 0)
    rows, columns = equilibria(np.array([[[2.0, -1], [-1, 1]]]))
    assert rows[0] == pytest.approx([0.4, 0.6])
    assert columns[0] == pytest.approx([0.4, 0.6])
