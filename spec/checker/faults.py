"""Proof that the checks can fail: each fault in ``spec/faults`` must be caught in a copy."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from functools import partial
from pathlib import Path
from typing import NamedTuple

import piggyrules

from .findings import Failure
from .lockstep import CRASHED
from .model import names_in
from .runner import Check
from .tools import SPEC

ROOTS = {"spec": SPEC, "piggyrules": Path(piggyrules.__file__).parent}
_SECONDS = 300


class Fault(NamedTuple):
    """In ``file``, the one place that reads ``old`` is made to read ``new``."""

    rule: str
    what: str
    file: str
    """A path that starts with ``spec/`` or ``piggyrules/``."""
    old: str
    new: str
    check: str
    """The start of the title of the check that must fail."""
    says: str = ""
    """What its report must hold."""


def load() -> list[Fault]:
    return [
        Fault(**entry)
        for path in sorted((SPEC / "faults").glob("*.toml"))
        for entry in tomllib.loads(path.read_text(encoding="utf-8"))["fault"]
    ]


def checks() -> list[Check]:
    faults = load()
    return [
        Check("faults", "the list", partial(check_list, faults)),
        *(Check("faults", f"{f.rule} in {f.file}, {f.what}", partial(catch, f)) for f in faults),
    ]


def check_list(faults: list[Fault]) -> list[str]:
    """Check that no rule and no property is left out."""
    specs = "".join(path.read_text(encoding="utf-8") for path in sorted(SPEC.glob("*.m")))
    rules = sorted(set(re.findall(r"\b[WP]\d+\b", specs)))
    properties = names_in(specs, "assert", "invariant", "liveness")
    sides = {
        "the spec": {fault.rule for fault in faults if fault.file.endswith(".m")},
        "the reducer": {fault.rule for fault in faults if fault.file.startswith("piggyrules/")},
    }
    tripped = [fault.says for fault in faults if fault.says and fault.check.startswith("model")]
    gaps = [f"{rule} in {side}" for side, met in sides.items() for rule in rules if rule not in met]
    gaps += [f'"{name}"' for name in properties if not any(map(name.startswith, tripped))]
    if gaps:
        raise Failure(f"there is no seeded fault for {', '.join(gaps)}")
    return [
        f"{len(faults)} faults: for each of {len(rules)} rules in the spec and in the reducer, "
        f"and for each of {len(properties)} properties"
    ]


def seeded(fault: Fault) -> str:
    """Return the text of the fault's file, with the fault in it."""
    root, _, rest = fault.file.partition("/")
    path = ROOTS[root] / rest
    text = path.read_text(encoding="utf-8") if path.is_file() else ""
    if (found := text.count(fault.old)) != 1:
        raise Failure(
            f"{fault.file} should hold this text once, but holds it {found} times. "
            f"Bring spec/faults up to date:\n{fault.old}"
        )
    return text.replace(fault.old, fault.new)


def run_with(fault: Fault) -> subprocess.CompletedProcess[str]:
    """Run the fault's check on a copy of the spec and the package that has the fault."""
    text = seeded(fault)
    with tempfile.TemporaryDirectory() as name:
        for root, source in ROOTS.items():
            shutil.copytree(source, Path(name, root))
        Path(name, fault.file).write_text(text, encoding="utf-8")
        search_path = os.pathsep.join(filter(None, [name, os.environ.get("PYTHONPATH")]))
        return subprocess.run(
            [sys.executable, Path(name, "spec", "check.py"), "--jobs=1", "--only", fault.check],
            env=os.environ | {"PYTHONPATH": search_path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=_SECONDS,
            check=False,
        )


def catch(fault: Fault) -> list[str]:
    """Check that the fault's check fails, and with a counterexample."""
    try:
        done = run_with(fault)
    except subprocess.TimeoutExpired:
        raise Failure(f"its check has not ended after {_SECONDS} s") from None
    report = done.stdout
    if done.returncode == 0:
        raise Failure(f"the fault was not caught:\n{report}")
    # A fault that only breaks the syntax, or trips over a name, shows nothing about the checks.
    if "Counterexample:" not in report or CRASHED in report or fault.says not in report:
        raise Failure(f"the check failed, but not as it should:\n{report}")
    title, problem = report.partition("FAILED ")[2].splitlines()[:2]
    return [f"caught by {title}: {problem.strip()}"]
