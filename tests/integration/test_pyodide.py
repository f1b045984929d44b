"""The library in Pyodide under Node.js, driven from JavaScript with its ``null`` for ``None``."""

import json
import re
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest

import piggyrules as pr
from piggyrules import render
from piggyrules.pearls import Claim, Ready
from tests.integration.manual import DOCS
from tests.playing import after


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyodide")
    shutil.copytree(Path(__file__).with_name("pyodide"), folder, dirs_exist_ok=True)
    subprocess.run(["npm", "install", "--silent", "--no-audit"], cwd=folder, check=True)
    for name in "piggyrules", "attr", "attrs", "yaml":
        source = Path(find_spec(name).origin).parent
        shutil.copytree(source, folder / "packages" / name, ignore=shutil.ignore_patterns("*.so"))

    def node(script, text=None):
        if text:
            (folder / script).write_text(text, encoding="utf-8")
        command = ["node", script, folder / "packages"]
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout

    return node


def test_javascript_gets_what_python_does(node):
    start, moves = pr.new_game("pearls", 2, seed="mud"), [Claim(0, 0), Ready(0), Ready(1)]
    state, log = after(start, *moves), pr.Log(start.setup, moves, meta={"note": None})
    assert json.loads(node("play.mjs")) == {
        "view": pr.to_dict(pr.view(state, None)),
        "viewReadBack": pr.to_dict(pr.view(state, None)),
        "stateReadBack": pr.to_dict(after(pr.new_game("whistle", 2), pr.whistle.Lay(0, 3))),
        "actions": [len(pr.legal_actions(state)), 6],
        "redacted": {"event": "card_laid", "player": 0, "card": None},
        "seedLength": 32,
        "log": pr.dump_log(log),
        "text": render.to_text(pr.view(state, None), language="de"),
        "page": render.to_html(log, viewer=None),
    }


def test_the_manuals_example_prints_what_it_says(node):
    page = (DOCS / "platforms.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"(?s)```js\n(.*?)```", page)
    said = re.findall(r"console\.log\(.*\); // (.*)", example)
    assert node("example.mjs", example).splitlines() == said != []
