import pytest

import piggyrules as pr
from piggyrules import bots
from tests.bots.watching import choices
from tests.playing import GAMES, message


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", [n for n in pr.builtin_variants() if n.startswith(GAMES)])
def test_smart_finishes_against_itself(name, players):
    assert bots.simulate(name, ["smart"] * players, games=1, seed=1).unfinished == 0


@pytest.mark.parametrize("name", ["whistle", "pearls-gentle"])
def test_smart_beats_random(name):
    assert bots.simulate(name, ["random", "smart"], games=5, seed=1).wins == (0, 5)


def test_random_takes_every_legal_action():
    state = pr.new_game("whistle", 2)
    assert set(choices("random", 0, state, tries=60)) == set(pr.legal_actions(state))


@pytest.mark.usefixtures("third_game")
def test_a_game_without_bots_of_its_own_has_random_and_refuses_the_others_by_name():
    assert sum(bots.simulate("windfall", ["random"] * 3, games=5).wins) == pytest.approx(5)
    state = pr.new_game("windfall", 2)
    for name in "smart", "perfect":
        refusal = message(pr.SetupError, bots.Seat, name, state.setup, 0)
        assert refusal.endswith("cannot play windfall with 2 players; choose random")
    assert message(pr.SetupError, bots.solve, state) == "only whistle can be solved, not windfall"
