import json
import sys

import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.cli import main
from tests.bots.oracle import TINY


@pytest.fixture
def tiny(tmp_path):
    path = tmp_path / "tiny.yaml"
    path.write_text(pr.dump_variant(TINY))
    return str(path)


def test_json_has_the_solution(tiny, capsys):
    assert main(["solve", tiny, "--json"]) == 0
    found, state = json.loads(capsys.readouterr().out), pr.new_game(TINY, 2)
    solution = bots.solve(state)
    assert found["first_player_wins"] == solution.value(state)
    assert (found["gap"], found["positions"]) == (solution.gap, solution.positions)
    lays = solution.policy(pr.view(state, 0))
    guesses = solution.policy(pr.view(pr.apply(state, pr.whistle.Lay(0, 4))[0], 1))
    assert found["first_lay"] == {str(lay.card): p for lay, p in lays.items()}
    assert found["first_guess"] == {str(guess.number): p for guess, p in guesses.items()}


def test_text_has_the_value_and_the_opening(tiny, capsys):
    assert main(["solve", tiny]) == 0
    lines, state = capsys.readouterr().out.splitlines(), pr.new_game(TINY, 2)
    assert lines[1].endswith(f"{bots.solve(state).value(state):.10f}.")
    assert lines[-3].split() == ["Number", "1", "2", "4"]


def test_the_chance_is_the_first_players_in_either_seat(tiny, capsys):
    for options in ["starts=[0, 3]"], ["starts=[3, 0]", "first_player=1"]:
        assert main(["solve", tiny, "--json", *(f"--option={option}" for option in options)]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert abs(first["first_player_wins"] - 0.5) > 0.01
    for key in "first_player_wins", "first_lay", "first_guess":
        assert second[key] == pytest.approx(first[key])


def test_what_cannot_be_solved_gets_one_message(tmp_path, capsys, monkeypatch):
    huge = tmp_path / "huge.yaml"
    huge.write_text("game: whistle\ntrack: 1000\n")
    assert main(["solve", "pearls"]) == main(["solve", str(huge)]) == 1
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert main(["solve", "whistle"]) == 1
    out, err = capsys.readouterr()
    assert out == ""
    causes = "only whistle can be solved", "too large to solve", 'pip install ".[bots]"'
    for line, cause in zip(err.splitlines(), causes, strict=True):
        assert cause in line
