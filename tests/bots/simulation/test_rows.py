import csv
import json

import pytest

import piggyrules as pr
from piggyrules import bots
from tests.bots import habits
from tests.bots.oracle import TINY
from tests.bots.simulation.test_running import SHORT
from tests.playing import message

SMART = ["smart", "smart"]


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))


def test_both_formats_say_what_the_logs_do(tmp_path):
    table, lines = tmp_path / "rows.csv", tmp_path / "rows.jsonl"
    run = {"games": 30, "seed": 1, "max_moves": 30}
    report = bots.simulate(SHORT, SMART, rows=table, logs=tmp_path, **run)
    assert bots.simulate(SHORT, SMART, rows=lines, **run) == report
    assert {len(row["winners"]) for row in read(lines)} == {0, 1, 2}
    for number, (flat, row) in enumerate(zip(read(table), read(lines), strict=True)):
        log = pr.read_log(tmp_path / f"game-{number:06}.jsonl")
        last = [*pr.replay(log)][-1].state
        assert row == {
            "game": number,
            "seed": f"game-{log.setup.seed}",
            "seats": SMART,
            "scores": [len(stack) for stack in last.stacks],
            "winners": list(log.result.winners) if log.result else [],
            "moves": len(log.actions),
        }
        assert flat == {
            **{key: str(row[key]) for key in ("game", "seed", "moves")},
            **{f"seat_{seat}": "smart" for seat in (0, 1)},
            **{f"score_{seat}": str(row["scores"][seat]) for seat in (0, 1)},
            **{f"winner_{seat}": "1" if seat in row["winners"] else "0" for seat in (0, 1)},
        }


@pytest.mark.parametrize(
    ("rules", "seats"),
    [(SHORT, SMART), (TINY, ["smart", "random", "random"]), (TINY, ["perfect", "random"])],
)
def test_the_seed_of_a_row_plays_its_game_again(rules, seats, tmp_path):
    rows = tmp_path / "rows.jsonl"
    bots.simulate(rules, seats, games=5, seed=1, rotate=True, rows=rows, logs=tmp_path)
    for row in read(rows):
        again = tmp_path / row["seed"]
        bots.simulate(rules, row["seats"], games=1, seed=row["seed"], logs=again)
        first = pr.read_log(tmp_path / f"game-{row['game']:06}.jsonl")
        second = pr.read_log(again / "game-000000.jsonl")
        assert (second.setup, second.actions) == (first.setup, first.actions)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((f"{sign}1+1", f"'{sign}1+1") for sign in "=+-@\uff1d"),
        ("  =A1", "'  =A1"),
        ("\t=A1", "\\t=A1"),
        ("a\r\n=A1", "a\\r\\n=A1"),
        ('a;"=A1', "a;'\"=A1"),
        ('Zoë, "the bot"', 'Zoë, "the bot"'),
        ("my-bots:A", "my-bots:A"),
    ],
)
def test_a_name_stays_text(name, cell, tmp_path):
    seats = [type(name, (habits.First,), {}), "random"]
    for file in "rows.csv", "rows.jsonl":
        bots.simulate(TINY, seats, games=1, rows=tmp_path / file)
    assert [row["seat_0"] for row in read(tmp_path / "rows.csv")] == [cell]
    assert [row["seats"][0] for row in read(tmp_path / "rows.jsonl")] == [name]


def test_a_file_that_exists_is_kept(tmp_path):
    (rows := tmp_path / "game.jsonl").write_text("precious")
    assert "exists already" in message(FileExistsError, bots.simulate, TINY, SMART, rows=rows)
    assert rows.read_text() == "precious"


def test_another_format_is_refused_before_any_work(tmp_path):
    files = {"rows": tmp_path / "rows.xlsx", "logs": tmp_path / "logs"}
    assert "end in .csv, .jsonl or" in message(pr.SetupError, bots.simulate, TINY, SMART, **files)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("games", [0, 3])
def test_a_run_that_fails_keeps_the_rows_so_far_or_else_no_file(games, tmp_path):
    made = []

    def tiring():
        made.append(None)  # The first only shows that it is a bot.
        return habits.First() if len(made) <= games + 1 else habits.Disconnected()

    with pytest.raises(BrokenPipeError, match="my engine has gone"):
        bots.simulate(TINY, [tiring, "random"], rows=tmp_path / "rows.csv")
    assert [len(read(path)) for path in tmp_path.iterdir()] == ([games] if games else [])
