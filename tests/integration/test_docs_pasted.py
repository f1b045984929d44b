"""The examples work at real prompts, which differ from doctest, and they work a second time."""

import ast
import doctest
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.integration.manual import DOCS
from tests.integration.prompt import prompt
from tests.samples import ROOT

FENCE = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
SAVED = re.compile(r":caption: ([\w-]+\.\w+)\n\n")
SESSIONS = "{doctest}", "pycon"


def docstrings():
    """The examples of the API pages, as one page."""
    kinds = ast.Module | ast.ClassDef | ast.FunctionDef
    trees = [ast.parse(path.read_text("utf-8")) for path in sorted((ROOT / "src").rglob("*.py"))]
    nodes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, kinds)]
    texts = [ast.get_docstring(node) or "" for node in nodes]
    public = [text for text in texts if re.search(r">>> (import|from) .*piggyrules", text)]
    return "".join(f"```pycon\n{text}\n```\n" for text in public)


PAGES = {path.stem: path.read_text("utf-8") for path in (ROOT / "README.md", *DOCS.glob("*.md"))}
PAGES["api"] = docstrings()


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    return tmp_path


def typed(example):
    """What is left of an example without its prompts and its output."""
    return "\n".join(re.findall(r"^ *(?:>>> |\.\.\. |\.\.\.$)(.*)", example, re.MULTILINE))


def keystrokes(page):
    """The page's Python, with lines between that save its files and run its commands."""
    yield "import manual.examples as _examples, sys as _sys"
    for kind, text in FENCE.findall(page):
        if saved := SAVED.match(text):
            yield f"_examples.save({saved[1]!r}, {text[saved.end() :]!r})"
        elif kind == "console":
            codes = f"[_examples.run(line).returncode for line, _ in _examples.commands({text!r})]"
            yield f"print('\\nExit codes:', {codes}, file=_sys.stderr)"
        elif kind in SESSIONS:
            yield typed(text)
        elif kind == "{testcode}":  # It has no prompts, and is pasted as it is.
            yield text


def complaints(page, folder):
    """The standard error of the prompt that reads line by line, as all did before Python 3.13."""
    done = subprocess.run(
        [sys.executable, "-i", "-q"],
        input="\n".join(["import sys; sys.ps1 = sys.ps2 = ''", *keystrokes(page), ""]),
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(DOCS / "_ext"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    return done.stderr


def errors_in(text):
    return re.findall(
        r"^(?:\w+\.)*(\w*Error|IllegalAction|InvariantViolation):", text, re.MULTILINE
    )


@pytest.mark.parametrize("name", sorted(PAGES))
def test_a_page_raises_only_the_errors_that_it_shows_and_can_be_run_again(name, folder):
    shown = [text for kind, text in FENCE.findall(PAGES[name]) if kind in SESSIONS]
    first = complaints(PAGES[name], folder)
    assert errors_in(first) == errors_in("".join(shown))
    if {path.name for path in folder.iterdir()} - {"examples", "__pycache__"}:
        assert complaints(PAGES[name], folder) == first


def test_a_loop_without_its_empty_line_is_caught(folder):
    page = "```pycon\n>>> for n in 1, 2:\n...     pass\n>>> n\n```\n"
    assert errors_in(complaints(page, folder)) == ["SyntaxError"]


def test_a_command_that_trips_over_its_own_file_is_caught(folder):
    command = "piggyrules simulate whistle --bots smart,smart --games 1 --rows games.csv"
    page = f"```console\n$ {command}\n```\n"
    assert complaints(page, folder) != complaints(page, folder)


@pytest.fixture(scope="module")
def python_3_13(tmp_path_factory):
    """uv finds it on the path or through pyenv, and otherwise fetches it."""
    home, uv = tmp_path_factory.mktemp("python"), [sys.executable, "-m", "uv", "-q"]
    create = [*uv, "venv", "--python", "3.13", home]
    subprocess.run(create, env=os.environ | {"PYENV_VERSION": "3.13"}, check=True)
    library = f"{ROOT}[gymnasium,openspiel,pettingzoo,sql,testing]"
    subprocess.run([*uv, "pip", "install", "--python", home, "-e", library, "fastapi"], check=True)
    return home / "bin" / "python"


def wrong_outputs(page, python, folder):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    with prompt(python, folder) as paste:
        for kind, text in FENCE.findall(page):
            if saved := SAVED.match(text):
                (folder / saved[1]).write_text(text[saved.end() :], encoding="utf-8")
            elif kind == "{testcode}":
                paste(text)
            elif kind in SESSIONS:
                examples = doctest.DocTestParser().get_examples(text)
                want = "".join(f"...{e.exc_msg}" if e.exc_msg else e.want for e in examples)
                got = paste(typed(text))
                if not doctest.OutputChecker().check_output(want, got, flags):
                    yield want, got


@pytest.mark.parametrize("name", sorted(name for name in PAGES if ">>> " in PAGES[name]))
def test_each_block_pasted_into_python_3_13_shows_all_its_output(name, python_3_13, folder):
    assert list(wrong_outputs(PAGES[name], python_3_13, folder)) == []


def test_a_value_that_python_3_13_does_not_show_is_caught(python_3_13, folder):
    page = "```pycon\n>>> 1\n1\n>>> 2\n2\n```\n"
    assert list(wrong_outputs(page, python_3_13, folder)) == [("1\n2\n", "2\n")]
