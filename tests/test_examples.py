"""The short scripts in examples/ run, and print what they promise."""

import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    def lines_of(script):
        monkeypatch.chdir(tmp_path)
        runpy.run_path(str(EXAMPLES / script), run_name="__main__")
        assert not any(tmp_path.iterdir()), "the script leaves files behind"
        return capsys.readouterr().out.splitlines()

    return lines_of


def test_play_a_game(run):
    lines = run("play_a_game.py")
    assert lines[0] == "Red lays a card face down."
    assert lines[1].startswith("Blue guesses 5")
    assert lines[-1].startswith("Blue wins")


def test_house_rule(run):
    standard, changed, refused = run("house_rule.py")
    assert standard == "whistle: after a wrong guess, seat 0 is to decide"
    assert changed == "one card a turn: after a wrong guess, seat 1 is to lay"
    assert refused.startswith("refused: too few apples")


def test_save_and_resume(run):
    assert run("save_and_resume.py") == [
        "loaded: seat 0 holds Hand(spot=2, tile=('red',))",
        "resumed at the same state: True",
        "move 1: Dig(player=0, spot=2)",
        "move 2: PutBack(player=0)",
    ]


def test_undo(run):
    assert run("undo.py") == [
        "after the guess: (12, 12)",
        "after the undo:  (0, 12)",
        "the log now has: Lay(player=0, card=5)",
    ]


def test_the_readme_lists_every_example():
    readme = (EXAMPLES / "README.md").read_text(encoding="utf-8")
    for path in [*EXAMPLES.glob("*.py"), *EXAMPLES.glob("*.jsonl"), EXAMPLES / "table"]:
        assert f"]({path.name})" in readme
