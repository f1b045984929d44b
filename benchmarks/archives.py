"""What ``check`` takes for many games in one file, and for a packed file that is far too large."""

import gzip
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import piggyrules as pr
from benchmarks.footprint import peak_megabytes, row, seconds_to_refuse
from benchmarks.logs import random_log
from benchmarks.oversized import FAR_OUTSIDE, UNPACKED, write_far_outside

GAMES = 10_000


def archive(path: Path, games: int) -> Path:
    """Both games in turn. Each game of pearls has a seed of its own, so none repeats."""
    with gzip.open(path, "wb") as file:
        for number in range(games):
            start = pr.new_game("whistle" if number % 2 else "pearls", 3, seed=number)
            pr.write_log(random_log(start, 40), file)
    return path


def seconds_to_unpack(path: Path) -> float:
    start = time.perf_counter()
    with gzip.open(path) as file:
        while file.read(1 << 20):
            pass
    return time.perf_counter() - start


def report(rounds: int) -> Iterator[str]:
    yield "| `check` of | Takes | Beside |"
    yield "|---|---|---|"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        one, many = (
            peak_megabytes("-m", "piggyrules", "check", archive(folder / f"{n}.jsonl.gz", n))
            for n in (1, GAMES)
        )
        beside = f"{many / one:.2f} times the peak for one game"
        yield row(f"{GAMES:,} games in a packed file", f"{many:.0f} MB at its peak", beside)

        times = {
            name: statistics.median(
                seconds_to_refuse(write_far_outside(name, folder)) for _ in range(min(rounds, 5))
            )
            for name in FAR_OUTSIDE
            if name.endswith(".gz")
        }
        slowest = max(times, key=times.__getitem__)
        unpacking = seconds_to_unpack(write_far_outside(slowest, folder))
        yield row(
            f"The slowest of {len(times)} files that unpack to {UNPACKED / 1e9:.0f} GB",
            f"{times[slowest]:.2f} s to refuse it",
            f"{times[slowest] / unpacking:.2f} times as long as unpacking it with `gzip.open`",
        )
