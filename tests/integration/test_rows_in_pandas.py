"""pandas reads the rows of a simulation as they are."""

import json

import pandas as pd
import pytest

from piggyrules import bots
from piggyrules.bots.simulation import series


@pytest.mark.parametrize("seed", ["0" * 31 + "7", "1e" + "9" * 30, "ab" * 16])
def test_a_seed_stays_text_even_if_it_looks_like_a_number(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(series, "derive_seed", lambda *_: seed)
    for name in "rows.csv", "rows.jsonl":
        bots.simulate("whistle", ["smart", "random"], games=1, rows=tmp_path / name)
    assert list(pd.read_csv(tmp_path / "rows.csv").seed) == [f"game-{seed}"]
    assert list(pd.read_json(tmp_path / "rows.jsonl", lines=True).seed) == [f"game-{seed}"]


def test_the_frames_agree_with_the_report(tmp_path):
    for name in "rows.csv", "rows.jsonl":
        run = {"games": 10_000, "seed": 1, "max_moves": 35, "rows": tmp_path / name}
        report = bots.simulate("whistle-quick", ["perfect", "random"], rotate=True, **run)
    table = pd.read_csv(tmp_path / "rows.csv")
    assert list(table.game) == list(range(10_000))
    assert (table.winner_0.sum(), table.winner_1.sum()) == report.wins
    finished = table[table.winner_0 + table.winner_1 > 0]
    assert finished.moves.value_counts().to_dict() == report.lengths
    winner = finished.seat_0.where(finished.winner_0 == 1, finished.seat_1)
    assert tuple(winner.value_counts()[["perfect", "random"]]) == report.bot_wins
    lines = (tmp_path / "rows.jsonl").read_text().splitlines()
    frame = pd.read_json(tmp_path / "rows.jsonl", lines=True)
    assert frame.to_dict("records") == list(map(json.loads, lines))
    assert list(frame.seed) == list(table.seed)
