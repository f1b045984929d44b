import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.pearls.smart import Smart
from tests.playing import variant


@pytest.mark.parametrize(
    ("rules", "players", "settings"),
    [
        ("pearls", 2, {}),
        ("pearls-jokers", 4, {"max_moves": 150}),
        (variant("pearls", keep="all", tie_break="most_cards"), 3, {}),
        (variant("pearls", keep="none"), 2, {"options": {"first_tiles": [[["red"], []]]}}),
        ("pearls-turns", 2, {}),
    ],
)
def test_smart_plays_the_same_games_as_in_seats_of_its_own(rules, players, settings, tmp_path):
    def run(bot, logs):
        report = bots.simulate(rules, [bot] * players, games=2, seed=1, logs=logs, **settings)
        return report, [pr.read_log(path).actions for path in sorted(logs.iterdir())]

    assert run("smart", tmp_path / "by name") == run(Smart, tmp_path / "by class")
