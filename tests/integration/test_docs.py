"""The manual builds, its examples run, it leaves nothing out, and its checks can fail."""

import html
import inspect
import pkgutil
import re
import runpy
import subprocess
import sys
from importlib import import_module

import attrs
import pytest
from sphinx.util.inventory import InventoryFile

from piggyrules import adapters
from piggyrules.cli import build_parser
from piggyrules.registry import GAMES
from tests.integration.manual import DOCS, sphinx
from tests.samples import ROOT

RULES = [f"W{n}" for n in range(1, 17)] + [f"P{n}" for n in range(1, 19)]


def public_modules():
    names = [
        "piggyrules",
        *(f"piggyrules.{name}" for name in (*GAMES, "render", "sql", "batch", "bots", "testing")),
    ]
    names += [
        found.name for found in pkgutil.iter_modules(adapters.__path__, "piggyrules.adapters.")
    ]
    return [module for module in map(import_module, names) if hasattr(module, "__all__")]


PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in public_modules()
    for name in module.__all__
}


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def source(folder=""):
    files = (ROOT / "src" / "piggyrules" / folder).rglob("*.py")
    return "".join(file.read_text(encoding="utf-8") for file in files)


@pytest.fixture(scope="module")
def inventory(site):
    with open(site / "objects.inv", "rb") as file:
        return InventoryFile.load(file, "", lambda base, place: place)


def built(site, name):
    return html.unescape((site / f"{name}.html").read_text(encoding="utf-8"))


def test_every_example_runs(tmp_path):
    done = sphinx(DOCS, tmp_path, "doctest")
    assert done.returncode == 0, done.stderr


def test_no_python_example_is_in_a_block_that_does_not_run():
    fence = re.compile(r"^```(\{code-block\} )?(python|py|py3|pycon)\n(?!:caption:)", re.MULTILINE)
    assert [path.name for path in DOCS.rglob("*.md") if fence.search(path.read_text("utf-8"))] == []


def test_the_pages_outside_the_manual_link_to_files_that_exist():
    for path in ROOT / "README.md", ROOT / "CONTRIBUTING.md", *ROOT.glob("examples/**/README.md"):
        links = re.findall(r"\]\((?!https:)([^)#]+)", path.read_text("utf-8"))
        assert links
        assert [link for link in links if not (path.parent / link).exists()] == []


def test_the_build_fetches_no_inventory(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    for _, location in runpy.run_path(str(DOCS / "conf.py"))["intersphinx_mapping"].values():
        assert (DOCS / location).is_file()


def test_the_api_pages_have_every_public_name_and_module(inventory):
    listed = {name for kind in inventory if kind.startswith("py:") for name in inventory[kind]}
    assert {*PUBLIC, *(module.__name__ for module in public_modules())} - listed == set()
    assert "piggyrules.IllegalAction.code" in listed
    assert "piggyrules.pearls.View.may_keep" in listed


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isfunction(PUBLIC[name])])
def test_every_public_function_has_an_example(name):
    assert f"{name.rpartition('.')[2]}(" in PUBLIC[name].__doc__.partition(">>>")[2]


def test_every_rule_has_its_section(site):
    assert set(re.findall(r"\b[WP][1-9]\d?\b", source("whistle") + source("pearls"))) == set(RULES)
    sections = built(site, "whistle") + built(site, "pearls")
    assert re.findall(r"<h3>([WP]\d+)\. ", sections) == RULES
    assert re.findall(r'id="([wp]\d+)"', sections) == [rule.lower() for rule in RULES]


def test_a_rule_number_in_a_docstring_is_a_link(site):
    assert 'href="../pearls.html#p11"' in built(site, "api/pearls")


@pytest.mark.parametrize("game", GAMES)
def test_the_diagram_has_an_arrow_for_each_change_of_phase(site, game):
    changes = {(move.phase, to) for move in GAMES[game].moves.values() for to in move.leads_to}
    (diagram,) = re.findall(r'<div class="phases">.*?</div>', built(site, game))
    assert set(re.findall(r"(\w+) to (\w+) by", diagram)) == changes
    assert diagram.count("<polyline") == len(changes) + 1  # And one into the first phase.


def test_the_key_tables_have_every_key_and_mark_the_assumed_ones(site):
    entries = re.findall(r"(?s)<dt>(.*?)</dt><dd>(.*?)</dd>", built(site, "variants"))
    texts = [[" ".join(re.sub("<.*?>", "", part).split()) for part in entry] for entry in entries]
    keys = {field.name for game in GAMES.values() for field in attrs.fields(game.variant)}
    assert keys <= {key for key, _ in texts}
    assert dict(texts)["track"].endswith("Default: 24 assumed · Allowed: 2 to 1,000")
    assumed = [key for key, text in texts if "assumed" in text]
    assert assumed == ["track", "feed_boxes", "cards_in_play", "colors", "tiles", "cards"]


def test_the_api_gives_each_keys_range_and_links_to_the_refusal_codes(site):
    assert "Allowed: 2 to 1,000." in built(site, "api/whistle")
    entry = (
        built(site, "api/piggyrules").partition('id="piggyrules.apply"')[2].partition("</dd></dl>")
    )
    assert 'href="../reducer.html#refusals"' in entry[0]


def test_the_reducer_page_has_every_event_and_refusal_code():
    for game in GAMES.values():
        for event in game.events:
            assert f"{event.__name__}`" in page("reducer")
    raising = source("core") + source("whistle") + source("pearls") + source("hosting")
    codes = re.findall(r'(?:refuse|IllegalAction)\(\s*[^\n]*?, "([a-z_]+)", ', raising)
    table = page("reducer").partition("| Code |")[2].partition("\n\n")[0]
    assert set(re.findall(r"^\| `(\w+)`", table, re.MULTILINE)) == set(codes)


def test_the_command_page_has_every_command():
    commands = re.findall(r"^    (\w+)  ", build_parser().format_help(), re.MULTILINE)
    assert "replay" in commands
    assert re.findall(r"\{command\} (\w+)", page("command")) == commands


def test_the_typing_example_passes_mypy(tmp_path):
    (example,) = re.findall(r"```\{testcode\}\n(.*?)```", page("reducer"), re.DOTALL)
    command = [sys.executable, "-m", "mypy", "--strict", "-c", example]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def build_page(folder, text, builder):
    (folder / "index.md").write_text(f"# A page\n\n{text}\n", encoding="utf-8")
    done = sphinx(folder, folder / "_build", builder)
    assert done.returncode != 0
    return done.stderr


def test_a_dead_reference_fails_the_build(tmp_path):
    text = "{func}`piggyrules.aply`, {class}`piggyrules.engine.Nothing`, {func}`os.nothing`, W99"
    warnings = build_page(tmp_path, text, "html")
    for target in "piggyrules.aply", "piggyrules.engine.Nothing", "os.nothing", "w99":
        assert target in warnings


def test_a_false_shell_or_yaml_example_fails_the_build(tmp_path):
    examples = [
        "```console\n$ piggyrules variants\nchess\n```",
        "```console\n$ piggyrules check absent.yaml\n```",
        "```yaml\ngame: whistle\ntrak: 30\n```",
        "```console\n$ piggyrules variants\n...\nwhistle-strict\n```",
    ]
    failures = build_page(tmp_path, "\n\n".join(examples), "doctest")
    assert failures.count("Failed example") == 3
    for cause in "chess", "absent.yaml: No such file", "unknown key 'trak'":
        assert cause in failures


NOVELTIES = '''
from functools import cached_property
from typing import overload

import attrs

__all__ = ["Novelty", "Trouble", "overloaded", "plain"]

@attrs.frozen
class Novelty:
    """A class.NEW"""

    key: int
    """A field.NEW"""

    @cached_property
    def cached(self) -> int:
        """A property.NEW"""

class Trouble(Exception):
    detail: int
    """An attribute.NEW"""

@overload
def overloaded(value: int) -> None: ...
def overloaded(value):
    """A function with overloads.NEW"""

def plain() -> None:
    """A function.NEW"""
'''


def test_versionadded_shows_in_every_kind_of_docstring(tmp_path, monkeypatch):
    code = re.sub(r"( +)(.*)NEW", r"\1\2\n\n\1.. versionadded:: 1.1\n\1", NOVELTIES)
    (tmp_path / "novelties.py").write_text(code, encoding="utf-8")
    (tmp_path / "index.md").write_text(
        "# A page\n\n```{module} novelties\n```\n\n```{api} novelties\n```\n", encoding="utf-8"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    done = sphinx(tmp_path, tmp_path / "_build", "html")
    assert done.returncode == 0, done.stderr
    assert built(tmp_path / "_build", "index").count("Added in version 1.1") == NOVELTIES.count(
        "NEW"
    )
