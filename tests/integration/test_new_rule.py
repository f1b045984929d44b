"""A contributor adds a key to a copy of the source: a wrong guess moves the piglet by the card.

Nothing else is changed. Each layer must then play the new rule or refuse it by name.
"""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.samples import ROOT

EDITS = {
    "variant.py": (
        "    def __attrs_post_init__",
        "    by_the_card: bool = False\n\n    def __attrs_post_init__",
    ),
    "rules.py": (
        "_run(state, shown, action.number)",
        "_run(state, shown, state.laid if state.setup.variant.by_the_card else action.number)",
    ),
}

TRIAL = """
import json, pathlib, attrs, pyspiel
import piggyrules as pr
from piggyrules import batch, bots, render
from piggyrules.adapters import gymnasium, openspiel, pettingzoo

text = "game: whistle\\nextends: whistle-quick\\nby_the_card: yes"
new = pr.parse_variant(text)
old = attrs.evolve(new, by_the_card=False)
first = pr.new_game(new, 2)
seen = pr.view(first, 0)
pathlib.Path("sheet.yaml").write_text("players: [Ann, Ben]\\nturns:\\n- Ann: 1/5")
log = pr.read_sheet("sheet.yaml", variant=new)

def random_games(games):
    report = bots.simulate(new, ["random"] * 2, games=games, seed=1)
    return report.wins != bots.simulate(old, ["random"] * 2, games=games, seed=1).wins

found = {}
for name, use in {
    "batch": lambda: batch.start(first, 2),
    "solve": lambda: bots.solve(first),
    "perfect": lambda: bots.simulate(new, ["perfect", "random"], games=2),
    "smart": lambda: bots.simulate(new, ["smart", "random"], games=2),
    "easy": lambda: bots.Seat("easy", first.setup, 0).act(first),
    "hint": lambda: bots.hint(seen),
    "review": lambda: bots.review(log),
    "summary": lambda: render.summary(new),
    "prompt": lambda: render.prompt(seen),
    "gymnasium": lambda: gymnasium.env(new, opponents="random"),
    "pettingzoo": lambda: pettingzoo.env(new, 2),
    "openspiel": lambda: pyspiel.load_game("piggyrules_whistle", {"variant": text}),
    "a sheet": lambda: [*pr.replay(log)][1].state.positions[0] == 1,
    "few random games": lambda: random_games(200),
    "many random games": lambda: random_games(2000),
}.items():
    try:
        found[name] = "follows" if use() is True else "plays the old rule"
    except pr.SetupError as error:
        found[name] = "refuses" if "the rule by_the_card" in str(error) else str(error)
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    copy = tmp_path_factory.mktemp("copy")
    for folder in "src", "tests":
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "pyproject.toml", copy)
    for name, (old, new) in EDITS.items():
        path = copy / "src" / "piggyrules" / "whistle" / name
        text = path.read_text("utf-8")
        assert text.count(old) == 1
        path.write_text(text.replace(old, new), "utf-8")
    options = {"cwd": copy, "env": os.environ | {"PYTHONPATH": str(copy / "src")}, "text": True}
    return lambda *args: subprocess.run([sys.executable, *args], stdout=subprocess.PIPE, **options)


def test_no_layer_plays_the_old_rule(python):
    found = json.loads(python("-c", TRIAL).stdout)
    following = ["a sheet", "few random games", "many random games"]
    assert found == dict.fromkeys(found, "refuses") | dict.fromkeys(following, "follows")


def test_the_quick_tests_name_each_place_that_is_still_to_do(python):
    report = python("-m", "pytest", "-q", "--tb=no", "tests/test_known_keys.py").stdout
    failed = [line for line in report.splitlines() if line.startswith("FAILED")]
    for place in "batch/", "solver/", "players/", "advice/", "render/", "encoding/", "every_key":
        assert any(place in line for line in failed), place
    assert [line for line in failed if "pearls" in line] == []
