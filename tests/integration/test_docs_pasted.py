"""The examples work at a real prompt, which, unlike doctest, needs an empty line after a block."""

import ast
import code
import os
import re
import subprocess
import sys

import pytest

from tests.integration.manual import DOCS
from tests.samples import ROOT

PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
FENCE = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)


def typed(example):
    """What is left of an example without its prompts and its output."""
    return re.findall(r"^ *(?:>>> |\.\.\. |\.\.\.$)(.*)", example, re.MULTILINE)


def keystrokes(page):
    """The page's Python, with lines between that save its files and run its commands."""
    yield "import manual.examples as _examples; _folder = _examples.enter_folder()"
    for kind, text in FENCE.findall(page):
        if saved := re.match(r":caption: ([\w-]+\.\w+)\n\n", text):
            yield f"_examples.save({saved[1]!r}, {text[saved.end() :]!r})"
        elif kind == "console":
            yield f"[exec(x[4:]) for x in _examples.session({text!r}) if x.startswith('>>> ')]"
        elif kind in ("{doctest}", "pycon"):
            yield from typed(text)
        elif kind == "{testcode}":  # It has no prompts, and is pasted as it is.
            yield text
    yield "_folder.close()"


def errors_on_pasting(page):
    done = subprocess.run(
        [sys.executable, "-i", "-q"],
        input="\n".join(keystrokes(page)) + "\n",
        env=os.environ | {"PYTHONPATH": str(DOCS / "_ext"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    return errors_in(done.stderr)


def errors_in(text):
    return re.findall(
        r"^(?:\w+\.)*(\w*Error|IllegalAction|InvariantViolation):", text, re.MULTILINE
    )


@pytest.mark.parametrize(
    "path",
    [path for path in PAGES if ">>> " in path.read_text("utf-8")],
    ids=lambda path: path.stem,
)
def test_a_page_pasted_into_python_raises_only_the_errors_that_it_shows(path):
    page = path.read_text(encoding="utf-8")
    shown = [text for kind, text in FENCE.findall(page) if kind in ("{doctest}", "pycon")]
    assert errors_on_pasting(page) == errors_in("".join(shown))


def test_a_loop_without_its_empty_line_is_caught():
    page = "```pycon\n>>> for n in 1, 2:\n...     pass\n>>> n\n```\n"
    assert errors_on_pasting(page) == ["SyntaxError"]


class DryPrompt(code.InteractiveConsole):
    """It reads lines as the prompt does, but runs nothing."""

    def runcode(self, code):
        pass

    def showsyntaxerror(self, *args, **kwargs):
        raise AssertionError("\n".join(self.buffer))


def test_every_docstrings_example_can_be_pasted():
    kinds = ast.Module | ast.ClassDef | ast.FunctionDef
    trees = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "src").rglob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree) if isinstance(node, kinds)]
    examples = [doc for node in nodes if ">>> " in (doc := ast.get_docstring(node) or "")]
    assert examples
    for example in examples:
        prompt = DryPrompt()
        assert not [prompt.push(line) for line in typed(example)][-1], example
