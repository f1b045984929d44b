import json
import sys

import pytest

from piggyrules import bots
from piggyrules.cli import main

RUN = ["simulate", "whistle-quick", "--games", "10", "--seed", "5"]


@pytest.fixture(autouse=True)
def _in_a_folder_that_python_does_not_search(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])


def test_json_has_the_report(capsys, tmp_path):
    assert main([*RUN, "--bots", "random, Random,random", "--json", "--logs", "logs"]) == 0
    out, err = capsys.readouterr()
    found, report = (
        json.loads(out),
        bots.simulate("whistle-quick", ["random"] * 3, games=10, seed=5),
    )
    assert (found["games"], found["unfinished"], found["seed"], err) == (10, 0, "5", "")
    assert found["wins"] == list(report.wins)
    assert found["intervals"] == list(map(list, report.intervals))
    assert found["mean_length"] == report.mean_length
    assert len(list((tmp_path / "logs").iterdir())) == 10


def test_text_has_a_line_for_each_seat(capsys):
    assert main([*RUN, "--bots", "smart,random", "--max-moves", "1"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "10 games of whistle-quick, with the seed 5",
        "Seat  Bot            Wins    Rate  95% interval",
        "   0  smart             0    0.0%  0.0% to 27.8%",
        "   1  random            0    0.0%  0.0% to 27.8%",
        "Unfinished at the move limit: 10",
    ]


def test_workers_find_a_bot_in_the_current_directory_and_change_nothing(tmp_path, capfd):
    (tmp_path / "local_bot.py").write_text(
        "class Dice:\n    def act(self, view, _, rng): return rng.choice(view.legal_actions)"
    )
    outputs = []
    for jobs in "2", "1":
        assert main([*RUN, "--bots", "local_bot:Dice,random", "--jobs", jobs]) == 0
        outputs.append(capfd.readouterr())
    assert outputs[0] == outputs[1]
    assert "Moves a game" in outputs[0].out


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main([*RUN, "--bots", "random,random"]) == 0
    assert "10/10" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["smart"], "2 to 4 players"),
        (["smart,"], "no bot ''"),
        (["smart,human"], "no bot 'human'"),
        (["smart,\x1b[2J:x"], "cannot load"),
        (["tests.bots.players:Fatal,smart", "--jobs", "2"], "a worker process died"),
    ],
)
def test_bad_bots_get_one_message(more, cause, capsys):
    assert main([*RUN, "--bots", *more]) == 1
    out, err = capsys.readouterr()
    assert (out, cause in err, err[:-1].isprintable()) == ("", True, True)
