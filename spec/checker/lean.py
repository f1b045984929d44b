"""Builds and runs Lean, and joins modules into one file."""

import fcntl
import re
import subprocess
from collections.abc import Collection, Mapping
from pathlib import Path

from .program import Program
from .tools import SPEC

PATIENCE = 300
MODEL = Program("the model", (str(SPEC / ".lake" / "build" / "bin" / "model"),), PATIENCE)

_IMPORT = re.compile(r"^import (\S+)\n", re.MULTILINE)


def build(targets: Collection[str]) -> dict[str, str]:
    """Bring targets of ``lakefile.toml`` up to date. Give Lean's messages on those that fail."""
    if not targets:
        return {}
    with (SPEC / "lakefile.toml").open("rb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two builds at once would spoil each other.
        if _lake("build", *targets).returncode == 0:
            return {}
        builds = {target: _lake("build", "--quiet", target) for target in sorted(targets)}
    return {
        target: re.sub(r"(?m)^trace: .*\n", "", done.stdout).strip()
        for target, done in builds.items()
        if done.returncode != 0
    }


def run(text: str) -> subprocess.CompletedProcess[str]:
    """Have Lean read a file that may import whatever has been built."""
    return _lake("env", "lean", "--stdin", text=text)


def interpreted(path: Path) -> Program:
    """The model in a file. It runs slower than a compiled one, but starts much sooner."""
    quiet = "-Dlinter.unusedVariables=false"  # Lean would print a warning among the answers.
    command = "lake", "env", "lean", quiet, "--run", str(path)
    return MODEL._replace(command=command, folder=SPEC)


def _lake(*arguments: str, text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["lake", *arguments],
        cwd=SPEC,  # where elan finds the version of Lean
        input=text,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )


def path_of(module: str) -> Path:
    return SPEC.joinpath(*module.split(".")).with_suffix(".lean")


def joined(root: str, changed: Mapping[str, str] | None = None) -> str:
    """One file that does what the module ``root`` does.

    ``changed`` gives new texts for some modules. The file holds those and the modules that depend
    on them, and imports what is built. Without it, the file holds all of the spec's modules.
    """
    imports: dict[str, None] = {}
    sections: dict[str, str] = {}

    def include(module: str) -> bool:
        if module in sections or module in imports:
            return module in sections
        if path_of(module).is_file():
            text = (changed or {}).get(module) or path_of(module).read_text(encoding="utf-8")
            affected = [include(imported) for imported in _IMPORT.findall(text)]
            is_built = changed is not None and not module.startswith("faults.")
            if not is_built or module in changed or any(affected):
                sections[module] = f"section\n{_IMPORT.sub('', text)}\nend\n"
                return True
        imports[module] = None
        return False

    include(root)
    return "\n".join([*(f"import {module}" for module in imports), *sections.values()])
