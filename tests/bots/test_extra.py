import sys

import pytest

import piggyrules as pr
from piggyrules import bots
from tests.playing import message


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
