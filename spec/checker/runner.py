"""Runs checks side by side, and prints what they find."""

import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from textwrap import indent
from typing import NamedTuple

from .findings import Failure
from .tools import ToolError


class Check(NamedTuple):
    part: str
    subject: str
    run: Callable[[], list[str]]
    """Returns a line for each thing that it has shown, or raises ``Failure``."""

    @property
    def title(self) -> str:
        return f"{self.part}: {self.subject}"


class _Report(NamedTuple):
    passed: bool
    text: str


def run(checks: list[Check], processes: int) -> bool:
    """Tell whether all the checks pass."""
    began = time.monotonic()
    # The checks of one subject share a process, so that Rumur searches it once.
    jobs: dict[str, list[Check]] = {}
    for check in checks:
        jobs.setdefault(check.subject, []).append(check)

    passed = 0
    for reports in _run_jobs(jobs.values(), min(processes, len(jobs))):
        for report in reports:
            print(report.text, flush=True)
            passed += report.passed
    print(f"{passed} of {len(checks)} checks passed in {time.monotonic() - began:.0f} s")
    return passed == len(checks)


def _run_jobs(jobs: Iterable[list[Check]], processes: int) -> Iterator[list[_Report]]:
    if processes == 1:
        yield from map(_run_job, jobs)
        return
    pool = ProcessPoolExecutor(processes)
    try:
        for future in as_completed([pool.submit(_run_job, job) for job in jobs]):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _run_job(checks: list[Check]) -> list[_Report]:
    reports: list[_Report] = []
    for check in checks:
        # murphi2c's C has no range checks: a spec that Rumur has faulted could crash in it.
        if not all(report.passed for report in reports):
            reports.append(_Report(False, f"NOT RUN {check.title}"))
            continue
        try:
            passed, text = True, "\n".join(check.run())
        except (Failure, ToolError) as error:
            passed, text = False, str(error)
        except Exception:
            passed, text = False, traceback.format_exc()
        verdict = "ok" if passed else "FAILED"
        reports.append(_Report(passed, f"{verdict} {check.title}\n{indent(text, '    ')}"))
    return reports
