"""Makes the doctest builder run the manual's shell examples and read its YAML, too.

Each page runs, top down, in a temporary folder that holds a copy of ``examples/``.

- A code block whose caption is a file's name is saved under that name.
- Any other ``yaml`` block must be a valid variant.
- In a ``console`` block, ``piggyrules``, ``cat`` and ``python`` with a saved file are run. They
  must print what is shown, or succeed if nothing is.
"""

import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, chdir
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

_EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
_FILE_NAME = re.compile(r"[\w-]+\.\w+")
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
_RUNNABLE = re.compile(r"piggyrules |cat |python \w+\.py$")


def enter_folder() -> ExitStack:
    stack = ExitStack()
    stack.enter_context(chdir(stack.enter_context(tempfile.TemporaryDirectory())))
    shutil.copytree(_EXAMPLES, "examples")
    return stack


def save(name: str, text: str) -> None:
    Path(name).write_text(text + "\n", encoding="utf-8")


def run(command: str) -> subprocess.CompletedProcess[str]:
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return subprocess.run(
        command,
        shell=True,
        env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def shell(command: str, *, show: bool) -> None:
    done = run(command)
    if show or done.returncode:
        print(done.stdout or f"exit status {done.returncode}")


def commands(text: str) -> Iterator[tuple[str, str]]:
    """The commands of a ``console`` block that can be run, each with the output that is shown."""
    _, *parts = _COMMAND.split(text + "\n")
    for command, output in zip(parts[::2], parts[1::2], strict=True):
        if _RUNNABLE.match(command):
            yield command, output


def _session(text: str) -> Iterator[str]:
    for command, output in commands(text):
        lines = [line for line in output.splitlines() if line.strip()]
        yield f">>> _examples.shell({command!r}, show={bool(lines)})"
        if lines and lines[0].lstrip().startswith("..."):  # Or doctest would take it for code.
            lines[0] = f"<BLANKLINE>\n{lines[0]}"
        yield from lines


def _test(block: nodes.literal_block) -> str:
    text, first = block.astext(), block.parent[0]
    if isinstance(first, nodes.caption) and _FILE_NAME.fullmatch(first.astext()):
        return f">>> _examples.save({first.astext()!r}, {text!r})"
    if block.get("language") == "yaml":
        return f">>> _ = __import__('piggyrules').parse_variant({text!r})"
    return "\n".join(_session(text)) if block.get("language") == "console" else ""


def add_tests(app: Sphinx, doctree: nodes.document) -> None:
    for block in doctree.findall(nodes.literal_block):
        if "testnodetype" not in block and (test := _test(block)):
            block["testnodetype"], block["test"] = "doctest", test


def setup(app: Sphinx) -> None:
    app.config.doctest_global_setup = (
        "import manual.examples as _examples\n_folder = _examples.enter_folder()"
    )
    app.config.doctest_global_cleanup = "_folder.close()"
    app.connect("doctree-read", add_tests)
