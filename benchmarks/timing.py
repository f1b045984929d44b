"""Interleaved timing: a slow spell of the machine hits every contender alike."""

import statistics
import time
from collections.abc import Callable, Mapping, Sequence


def cpu_seconds(work: Callable[[], object]) -> Callable[[], float]:
    return seconds(work, time.process_time)


def seconds(
    work: Callable[[], object], clock: Callable[[], float] = time.perf_counter
) -> Callable[[], float]:
    def measure() -> float:
        start = clock()
        work()
        return clock() - start

    return measure


def interleave(measures: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, list[float]]:
    """Take each measure in turn, ``rounds`` times, after one round to warm up."""
    table = [[measure() for measure in measures.values()] for _ in range(rounds + 1)]
    return {name: [row[column] for row in table[1:]] for column, name in enumerate(measures)}


def ratios(these: Sequence[float], those: Sequence[float]) -> list[float]:
    return [this / that for this, that in zip(these, those, strict=True)]


def spread(values: Sequence[float], digits: int = 2) -> str:
    """The median, and the first and third quartile."""
    low, median, high = statistics.quantiles(values, n=4, method="inclusive")
    return f"{median:,.{digits}f} ({low:,.{digits}f} to {high:,.{digits}f})"
