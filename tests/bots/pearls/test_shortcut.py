import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.pearls.players import Smart
from piggyrules.bots.players.catalog import Uniform
from tests.playing import variant

CLASSES = {"smart": Smart, "random": Uniform}


@pytest.mark.parametrize(
    ("rules", "seats", "settings"),
    [
        ("pearls", "smart smart", {}),
        ("pearls", "smart random", {}),
        ("pearls", "random random", {"max_moves": 150}),
        ("pearls-jokers", "smart smart smart smart", {"max_moves": 150}),
        ("pearls-jokers", "random smart smart", {"max_moves": 1500, "rotate": True}),
        (variant("pearls", keep="all", tie_break="most_cards"), "smart smart smart", {}),
        (variant("pearls", keep="all"), "smart random smart", {"max_moves": 500}),
        (
            variant("pearls", keep="none"),
            "smart smart",
            {"options": {"first_tiles": [[["red"], []]]}},
        ),
        ("pearls-turns", "smart smart", {}),
    ],
)
def test_the_bots_play_the_same_games_as_in_seats_of_their_own(rules, seats, settings, tmp_path):
    def run(sources, logs):
        report = bots.simulate(rules, sources, games=2, seed=1, logs=logs, **settings)
        return report, [pr.read_log(path).actions for path in sorted(logs.iterdir())]

    classes = [CLASSES[name] for name in seats.split()]
    assert run(seats.split(), tmp_path / "by name") == run(classes, tmp_path / "by class")
