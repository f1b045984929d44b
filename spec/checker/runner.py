"""Runs checks side by side, and prints what they find."""

import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from textwrap import indent
from typing import NamedTuple

from . import lean
from .findings import Failure


class Check(NamedTuple):
    part: str
    subject: str
    run: Callable[[], list[str]]
    """Returns a line for each thing that it has shown, or raises ``Failure``."""
    needs: tuple[str, ...] = ()
    """What Lean must have built."""

    @property
    def title(self) -> str:
        return f"{self.part}: {self.subject}"


class Report(NamedTuple):
    passed: bool
    text: str


def run(checks: list[Check], processes: int) -> bool:
    """Tell whether all the checks pass."""
    began, passed = time.monotonic(), 0
    for report in _reports(checks, min(processes, len(checks))):
        print(report.text, flush=True)
        passed += report.passed
    print(f"{passed} of {len(checks)} checks passed in {time.monotonic() - began:.0f} s")
    return passed == len(checks)


def _reports(checks: list[Check], processes: int) -> Iterator[Report]:
    if targets := sorted({target for check in checks for target in check.needs}):
        print(f"Building {', '.join(targets)} with Lean", flush=True)
    # A broken proof leaves the comparisons to run, since they may show the cause as moves.
    broken = lean.build(targets)
    for target, messages in broken.items():
        print(f"FAILED to build {target}\n{indent(messages, '    ')}", flush=True)
    ready = [check for check in checks if broken.keys().isdisjoint(check.needs)]
    yield from (Report(False, f"NOT RUN {check.title}") for check in checks if check not in ready)

    if processes == 1:
        yield from map(report_on, ready)
        return
    pool = ProcessPoolExecutor(processes)
    try:
        for future in as_completed([pool.submit(report_on, check) for check in ready]):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def report_on(check: Check) -> Report:
    try:
        passed, text = True, "\n".join(check.run())
    except Failure as error:
        passed, text = False, str(error)
    except Exception:
        passed, text = False, traceback.format_exc()
    return Report(passed, f"{'ok' if passed else 'FAILED'} {check.title}\n{indent(text, '    ')}")
