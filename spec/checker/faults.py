"""Proof that the checks can fail: each fault in ``spec/faults`` must be caught in a copy.

No fault builds anything. Lean reads one file, with the faulty module and those that depend on it.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import tomllib
from functools import partial
from pathlib import Path
from typing import NamedTuple

import piggyrules

from . import lean, plan, proofs, runner
from .findings import CRASHED, Failure
from .program import Program
from .runner import Check
from .tables import GAMES
from .tools import SPEC

ROOTS = {"spec": SPEC, "piggyrules": Path(piggyrules.__file__).parent}
TOPICS = ("events", "views", "refusals")
"""What needs a fault on both sides of each game, beside the rules."""


class Fault(NamedTuple):
    """In ``file``, the one place that reads ``old`` is made to read ``new``."""

    game: str
    rule: str
    """A rule's number, or one of the ``TOPICS``."""
    what: str
    file: str
    """A path that starts with ``spec/`` or ``piggyrules/``."""
    old: str
    new: str
    check: str = ""
    """The title of a comparison that must fail."""
    says: str = ""
    """What its report must hold."""
    refutes: dict[str, str] | None = None
    """Theorems that the fault makes false, so that no proof of them can be mended. Each has a Lean
    term that derives ``False`` from its statement, which it calls ``claim``. The Lean files in
    ``spec/faults`` hold what these terms are written with."""

    @property
    def side(self) -> str:
        return "the model" if self.file.startswith("spec/") else "the reducer"


def load() -> list[Fault]:
    return [
        Fault(game=path.stem.partition("-")[0], **entry)
        for path in sorted((SPEC / "faults").glob("*.toml"))
        for entry in tomllib.loads(path.read_text(encoding="utf-8"))["fault"]
    ]


def checks() -> list[Check]:
    faults = load()
    return [
        Check("faults", "the list", partial(check_list, faults)),
        *(
            Check("faults", f"{f.rule} in {f.file}, {f.what}", partial(catch, f), _needs(f))
            for f in faults
        ),
    ]


def _needs(fault: Fault) -> tuple[str, ...]:
    return "model", *([f"Rules.{fault.game.capitalize()}"] if fault.refutes else [])


def check_list(faults: list[Fault]) -> list[str]:
    """Check that no rule and no theorem is left out."""
    gaps, rule_count, theorem_count = [], 0, 0
    for game in GAMES:
        own = [fault for fault in faults if fault.game == game]
        paths = sorted(SPEC.glob(f"Rules/{game.capitalize()}/*.lean"))
        cited = re.findall(r"\b([WP])(\d+)\b", "".join(p.read_text("utf-8") for p in paths))
        rules = [f"{cited[0][0]}{n}" for n in range(1, max(int(n) for _, n in cited) + 1)]
        for side in "the model", "the reducer":
            met = {fault.rule for fault in own if fault.side == side}
            gaps += [f"{game} {rule} in {side}" for rule in [*rules, *TOPICS] if rule not in met]
        refuted = {name for fault in own for name in fault.refutes or ()}
        claims = proofs.statements(game).claims
        gaps += [f"{game} {name}" for name in claims if name not in refuted]
        rule_count, theorem_count = rule_count + len(rules), theorem_count + len(claims)
    if gaps:
        raise Failure(f"there is no seeded fault for {', '.join(gaps)}")
    return [
        f"{len(faults)} faults: for each of {rule_count} rules and for {', '.join(TOPICS)} "
        f"in the model and in the reducer, and against each of {theorem_count} theorems"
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


def catch(fault: Fault) -> list[str]:
    """Check that the fault makes its theorems false, or its comparison fail with a difference."""
    if fault.refutes:
        return proofs.refute(fault.game, _changed_module(fault), fault.refutes)
    report = report_with(fault)
    if report.startswith("ok "):
        raise Failure(f"the fault was not caught:\n{report}")
    # A fault that only breaks the syntax, or trips over a name, shows nothing about the checks.
    if "and the reducer differ\n" not in report or CRASHED in report or fault.says not in report:
        raise Failure(f"the check failed, but not as it should:\n{report}")
    difference = next(line for line in report.splitlines() if " in the reducer" in line)
    return [f"caught by {fault.check}: {textwrap.shorten(difference, 160, placeholder=' ...')}"]


def report_with(fault: Fault) -> str:
    """The report of the fault's comparison, on a copy of the model or the package that has it."""
    with tempfile.TemporaryDirectory() as folder:
        if fault.side == "the model":
            path = Path(folder, "Faulty.lean")
            path.write_text(lean.joined("Driver.Main", _changed_module(fault)), encoding="utf-8")
            return report_on(fault.check, lean.interpreted(path))
        shutil.copytree(ROOTS["piggyrules"], Path(folder, "piggyrules"))
        Path(folder, fault.file).write_text(seeded(fault), encoding="utf-8")
        return _report_with_package(fault.check, folder)


def report_on(title: str, model: Program = lean.MODEL) -> str:
    for check in [*plan.walks(model), *plan.random_games(model)]:
        if check.title == title:
            return runner.report_on(check).text
    raise Failure(f"there is no comparison with the title {title!r}")


def _report_with_package(title: str, folder: str) -> str:
    script = f"from checker import faults; print(faults.report_on({title!r}))"
    search_path = filter(None, [folder, str(SPEC), os.environ.get("PYTHONPATH")])
    try:
        return subprocess.run(
            [sys.executable, "-X", "utf8", "-P", "-c", script],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(search_path)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=lean.PATIENCE,
            check=False,
        ).stdout
    except subprocess.TimeoutExpired:
        raise Failure(f"its check has not ended after {lean.PATIENCE} s") from None


def _changed_module(fault: Fault) -> dict[str, str]:
    return {".".join(Path(fault.file).with_suffix("").parts[1:]): seeded(fault)}
