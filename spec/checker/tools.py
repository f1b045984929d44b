"""What the checks need beside Python. This module must import without any of it."""

import importlib.util
import os
import shutil
from pathlib import Path

SPEC = Path(__file__).resolve().parent.parent


def missing(lean: bool) -> list[str]:
    """Say, for each thing that is not installed, how to get it."""
    advice = []
    if os.name != "posix":
        advice.append("the checks need Linux or macOS: on Windows, run them in WSL")
    if importlib.util.find_spec("piggyrules") is None:
        advice.append('piggyrules is not installed: run pip install ".[spec]" in the checkout')
    if lean and shutil.which("lake") is None:
        version = (SPEC / "lean-toolchain").read_text(encoding="utf-8").strip().rpartition("v")[2]
        advice.append(
            f"lake is not on the PATH: install Lean {version}, "
            f"with elan or as lean4={version} from conda-forge"
        )
    return advice
