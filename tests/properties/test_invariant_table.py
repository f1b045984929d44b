"""The manual's table of invariants names real checks, tests and theorems, and leaves none out."""

import ast
import re
from pathlib import Path

import pytest

from tests.pearls import test_invariants as pearls
from tests.properties import test_invariants as properties
from tests.whistle import test_invariants as whistle

ROOT = Path(__file__).parents[2]
GAMES = {"W": ("whistle", whistle), "P": ("pearls", pearls)}
ROW = re.compile(r"^\| .* \(([WP])(\d+)\) \| `(\w+)` \| `(\w+)`, `(\w+)` \|$", re.M)
ROWS = ROW.findall((ROOT / "docs" / "testing.md").read_text("utf-8"))


@pytest.mark.parametrize("letter", GAMES)
def test_the_table_has_each_check_once(letter):
    path = ROOT / "src" / "piggyrules" / GAMES[letter][0] / "invariants.py"
    calls = (n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call))
    checks = {call.args[1].value for call in calls if ast.unparse(call.func) == "ensure"}
    assert sorted(check for game, _, check, *_ in ROWS if game == letter) == sorted(checks)


def test_the_table_has_each_property_test_once():
    tests = [name for name in vars(properties) if name.startswith("test_")]
    assert [test for *_, test, _ in ROWS] == tests


@pytest.mark.parametrize(("letter", "rule", "check", "test", "theorem"), ROWS)
def test_a_rows_test_fails_on_broken_states_and_its_theorem_exists(
    letter, rule, check, test, theorem
):
    game, samples = GAMES[letter]
    assert test.startswith(f"test_{letter.lower()}{rule}_")
    statement = getattr(properties, test).hypothesis.inner_test
    statement([samples.sound()])
    for fields, _ in samples.BROKEN[check]:
        with pytest.raises(AssertionError):
            statement([samples.changed(samples.sound(), **fields)])
    theorems = ROOT / "spec" / "Theorems" / f"{game.title()}.lean"
    assert f"\ntheorem {theorem} " in theorems.read_text("utf-8")
