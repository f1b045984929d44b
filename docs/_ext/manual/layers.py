"""``{layers} PACKAGE``: a diagram of the order of imports that ``pyproject.toml`` enforces."""

import html
import tomllib
from pathlib import Path

from sphinx.application import Sphinx

from manual.markdown import Generated

_PROJECT = Path(__file__).resolve().parents[3] / "pyproject.toml"
_JOBS = {
    "cli": "The command: arguments in, text out",
    "testing": "Hypothesis strategies",
    "adapters": "PettingZoo, Gymnasium and OpenSpiel",
    "bots": "Players, the solver, reviews and simulation",
    "batch": "Many races at once, in NumPy",
    "encoding": "Action numbers and observations",
    "render": "Sentences, pictures and the replay page",
    "schemas": "JSON Schemas, and the answers to pydantic",
    "sql": "Matches in a database",
    "hosting": "Matches, updates and the recorder",
    "sheets": "Score sheets",
    "logs": "Reading, writing and replaying logs",
    "engine": "The functions that take any game",
    "formats": "Plain data and YAML",
    "registry": "Which games there are",
    "whistle": "The race",
    "pearls": "The search",
    "core": "Base classes, errors and the shuffle",
}


class Layers(Generated):
    def markdown(self, argument: str) -> str:
        contracts = tomllib.loads(_PROJECT.read_text("utf-8"))["tool"]["importlinter"]["contracts"]
        (order,) = (c["layers"] for c in contracts if c.get("containers") == [argument])
        rows = ("".join(map(_box, row.strip("()").split(" | "))) for row in order)
        layers = "".join(f"<div>{row}</div>" for row in rows)
        return f'<div class="layers"><span>imports point down</span><div>{layers}</div></div>'


def _box(name: str) -> str:
    return f"<p><b>{name}</b> {html.escape(_JOBS[name])}</p>"


def setup(app: Sphinx) -> None:
    app.add_directive("layers", Layers)
