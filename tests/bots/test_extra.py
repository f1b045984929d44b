import subprocess
import sys

import pytest

import piggyrules as pr
from piggyrules import bots
from tests.playing import message

WITHOUT_THE_EXTRA = """
import sys
sys.modules["numpy"] = sys.modules["tqdm"] = None
from piggyrules.bots import *
from piggyrules.cli import main
for game in "whistle", "pearls":
    assert main(["play", game, "--seats", "smart,random,human"]) == 0
    assert simulate(game, ["smart", "random"], games=1, max_moves=50).games == 1
"""


def test_random_and_smart_need_neither_numpy_nor_tqdm(tmp_path):
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA]
    done = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("module", "call"),
    [
        ("numpy", lambda: bots.solve(pr.new_game("whistle", 2))),
        ("numpy", lambda: bots.Seat("perfect", pr.new_game("whistle", 2).setup, 0)),
        ("tqdm", lambda: bots.simulate("whistle", ["smart", "smart"], progress=True)),
    ],
)
def test_what_needs_the_extra_says_so(module, call, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    advice = f"needs {module}, from the extra 'bots': run pip install \".[bots]\" in the checkout"
    assert message(ModuleNotFoundError, call).endswith(advice)
