"""Model checking: Rumur visits every reachable state of a spec."""

import platform
import re
import signal
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from .findings import Counterexample, Failure
from .model import Model, Move, names_in
from .tools import COMPILER, ToolError, run

_CPU_SECONDS = 90  # standard whistle takes a tenth of this
_OPTIONS = (
    "--deadlock-detection=off",  # a finished game has no move; `liveness` finds real dead ends
    "--output-format=machine-readable",
    "--value-type=int32_t",
    "--threads=1",  # breadth first, so that an invariant's counterexample is a shortest one
)
_C_FLAGS = (
    "-O3",
    "-finline-limit=2000",  # inlining its bit-field accessors triples the verifier's speed
    "--param=inline-unit-growth=1000",
    "-pthread",
    "-mcx16" if platform.machine() == "x86_64" else "-latomic",  # for a 16-byte compare-and-swap
)


class Size(NamedTuple):
    states: int
    transitions: int

    def __str__(self) -> str:
        return f"{self.states:,} states, {self.transitions:,} transitions"


def check(model: Model, shows: tuple[str, ...]) -> list[str]:
    """Check the spec's properties, and that each of the ``cover`` points in ``shows`` is met."""
    states = search(model, shows).states
    properties = names_in(model.text, "assert", "invariant", "liveness")
    lines = [f"{name}: {states:,} states" for name in properties]
    return [*lines, f"it shows {', '.join(shows)}"] if shows else lines


@cache
def search(model: Model, shows: tuple[str, ...]) -> Size:
    """Run Rumur, and raise the first counterexample that it finds."""
    # If any cover point is missed, Rumur skips the liveness check. So the others have to go.
    source = re.sub(
        r'^ *cover .*"(.+)";',
        lambda point: point[0] if point[1] in shows else "",
        model.source(),
        flags=re.MULTILINE,
    )
    done = _verify(f"{model.game}.m", source)
    if done.returncode == -signal.SIGXCPU:
        raise Failure(
            f"too many states to search in {_CPU_SECONDS} s; the part `games` suits any size"
        )
    try:
        report = ElementTree.fromstring(done.stdout)
    except ElementTree.ParseError:
        raise ToolError(f"Rumur's verifier stopped ({done.returncode}): {done.stderr}") from None

    if (error := report.find("error")) is not None:
        moves = [model.tell(_move(step)) for step in error.findall("transition")[1:]]
        raise Counterexample(error.findtext("message", ""), moves)
    met = [point.get("message") for point in report.findall("cover_result[@count!='0']")]
    if missed := [point for point in shows if point not in met]:
        raise Failure(f"this variant is meant to show {' and '.join(missed)}, but never does")
    if done.returncode != 0:
        raise ToolError(f"Rumur's verifier failed ({done.returncode}): {done.stderr}")
    (summary,) = report.findall("summary")
    return Size(int(summary.attrib["states"]), int(summary.attrib["rules_fired"]))


def _verify(spec: str, source: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / spec).write_text(source, encoding="utf-8")
        run("rumur", *_OPTIONS, "--output=verifier.c", spec, folder=folder)
        run(*COMPILER, "-o", "verifier", "verifier.c", *_C_FLAGS, folder=folder)
        command = ["sh", "-c", f"ulimit -c 0; ulimit -S -t {_CPU_SECONDS}; exec ./verifier"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def _move(transition: ElementTree.Element) -> Move:
    """Read ``<transition>Rule "lay (W5)"<parameter>0</parameter>…``."""
    name = (transition.text or "").split('"')[1]
    return Move(name.split()[0], tuple(int(parameter.text or "") for parameter in transition))
