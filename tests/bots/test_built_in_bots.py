import pytest

import piggyrules as pr
from piggyrules import bots
from tests.bots.watching import choices


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", pr.builtin_variants())
def test_smart_finishes_against_itself(name, players):
    assert bots.simulate(name, ["smart"] * players, games=1, seed=1).unfinished == 0


@pytest.mark.parametrize("name", ["whistle", "pearls-gentle"])
def test_smart_beats_random(name):
    assert bots.simulate(name, ["random", "smart"], games=5, seed=1).wins == (0, 5)


def test_random_takes_every_legal_action():
    state = pr.new_game("whistle", 2)
    assert set(choices("random", 0, state, tries=60)) == set(pr.legal_actions(state))
