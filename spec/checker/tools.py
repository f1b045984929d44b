"""What the checks need beside Python. This module must import without any of it."""

import importlib.util
import os
import shlex
import shutil
import subprocess
from pathlib import Path

SPEC = Path(__file__).resolve().parent.parent
COMPILER = shlex.split(os.environ.get("CC") or "cc")


class ToolError(Exception):
    """Rumur, murphi2c or the C compiler refused its input."""


def missing() -> list[str]:
    """Say, for each thing that is not installed, how to get it."""
    modules = {"piggyrules": "piggyrules", "z3": "Z3"}
    programs = {
        "rumur": "install Rumur (on Debian: apt-get install rumur)",
        "murphi2c": "it comes with Rumur",
        COMPILER[0]: "install a C compiler (on Debian: apt-get install gcc), or name one in CC",
    }
    return [
        f'{name} is not installed: run pip install ".[spec]" in the checkout'
        for module, name in modules.items()
        if importlib.util.find_spec(module) is None
    ] + [
        f"{program} is not on the PATH: {advice}"
        for program, advice in programs.items()
        if shutil.which(program) is None
    ]


def run(*command: str, folder: Path) -> str:
    """Run a tool in the folder, and return what it prints."""
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise ToolError(f"{command[0]} failed:\n{done.stderr.strip()}")
    return done.stdout
