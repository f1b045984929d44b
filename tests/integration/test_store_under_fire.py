"""Racing processes that are killed at random lose no move, and double none."""

import json
import subprocess
import sys

import pytest

import piggyrules as pr
from piggyrules.sql import Store
from tests.integration import postgresql, racers
from tests.playing import variant

GAMES = {
    "pearls": pr.new_game(variant("pearls", cards_in_play={8: 20}), racers.SEATS, seed=1),
    "whistle": pr.new_game(
        variant("whistle", track=1000, apples_to_win=100, apples_per_box=999), 2
    ),
}


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'games.db'}"
    else:
        with postgresql.running() as server:
            yield server.new_database()


@pytest.mark.parametrize("name", GAMES)
def test_every_acknowledged_move_is_there_once(name, url):
    with Store(url) as store:
        game = store.create(GAMES[name])
        output = subprocess.check_output([sys.executable, racers.__file__, url, game])
        match = store.load(game)  # This replays the moves.
    reports = [json.loads(line) for line in output.splitlines()]
    assert [report for report in reports if "error" in report] == []
    acknowledged = {report["number"]: report["action"] for report in reports}
    assert len(acknowledged) == len(reports) >= 4 * racers.KILLS
    stored = dict(enumerate(map(pr.to_dict, match.log.actions), 1))
    assert acknowledged.items() <= stored.items()
    # A process can die between its commit and its report, but only once.
    assert len(stored) - len(acknowledged) <= racers.KILLS + racers.SEATS
    assert match.version == match.moves
    if name == "whistle":
        assert all(report["number"] == report["seen"] + 1 for report in reports)
