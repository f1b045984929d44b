"""Memory, the time to import, and the cost of refusing what is far too large. POSIX only."""

import gzip
import os
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import chess

import piggyrules as pr
from benchmarks.logs import random_log, stamped
from benchmarks.oversized import FAR_OUTSIDE, write_far_outside
from benchmarks.timing import interleave, ratios, spread

KEPT = 50_000
PACKED_GAMES = 10_000
# A child's peak memory starts from its parent's, so a small process stands between.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def whistle_states() -> list[Any]:
    rng, states = Random(1), [pr.new_game("whistle", 2)]
    while len(states) < KEPT:
        state = states[0] if states[-1].phase == "over" else states[-1]
        states.append(pr.apply(state, rng.choice(pr.legal_actions(state)))[0])
    return states


def chess_boards() -> list[Any]:
    rng, boards = Random(1), [chess.Board()]
    while len(boards) < KEPT // 50:
        board = (boards[0] if boards[-1].is_game_over() else boards[-1]).copy(stack=False)
        board.push(rng.choice(list(board.legal_moves)))
        board.clear_stack()
        boards.append(board)
    return boards


def bytes_each(build: Callable[[], list[Any]]) -> float:
    build()  # Fills the tables that all states share.
    tracemalloc.start()
    kept = build()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def seconds_to_run(code: str, cache: str) -> float:
    """Bytecode is kept in ``cache`` whatever the environment says, or this would time compiling."""
    timed = f"from time import process_time as now; start = now(); {code}; print(now() - start)"
    flags = ["-E", "-X", f"pycache_prefix={cache}"]
    return float(subprocess.check_output([sys.executable, *flags, "-c", timed]))


def peak_megabytes(*command: str | Path) -> float:
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, sys.executable, *command]))
    return peak / 1e6 * (1 if sys.platform == "darwin" else 1024)


def peak_for_archive(path: Path, games: int) -> float:
    """Both games in turn. Each game of pearls has a seed of its own, so none repeats."""
    with gzip.open(path, "wb") as file:
        for number in range(games):
            start = pr.new_game("whistle" if number % 2 else "pearls", 3, seed=number)
            pr.write_log(random_log(start, 40), file)
    return peak_megabytes("-m", "piggyrules", "check", path)


def seconds_to_refuse(path: Path) -> float:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (512_000_000, 512_000_000))

    command, start = [sys.executable, "-m", "piggyrules", "check", str(path)], time.perf_counter()
    done = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, check=False)
    if FAR_OUTSIDE[path.name].says not in done.stderr:
        raise RuntimeError(f"{path.name} was not refused by name: {done.stderr}")
    os.unlink(path)
    return time.perf_counter() - start


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def report(rounds: int) -> Iterator[str]:
    yield "| Measure | Ours | Beside |"
    yield "|---|---|---|"
    state, board = bytes_each(whistle_states), bytes_each(chess_boards)
    yield row(
        "A whistle state in a list",
        f"{state:.0f} bytes",
        f"{state / board:.2f} times the memory of a python-chess board",
    )

    programs = [
        "import attrs",
        "import piggyrules",
        "import piggyrules as pr; pr.new_game('whistle', 2)",
    ]
    with tempfile.TemporaryDirectory() as cache:
        runs = {program: partial(seconds_to_run, program, cache) for program in programs}
        peer, *ours = interleave(runs, rounds).values()
    for name, seconds in zip(["`import piggyrules`", "That, and a first game"], ours, strict=True):
        milliseconds = spread([1000 * time for time in seconds], 0)
        yield row(
            name, f"{milliseconds} ms", f"{spread(ratios(seconds, peer))} times `import attrs`"
        )

    with tempfile.TemporaryDirectory() as folder:
        longest = Path(folder, "longest.jsonl")
        pr.write_log(random_log(pr.new_game("pearls", 4, seed=1), 1_000_000), longest)
        longest = stamped(longest)
        peak = peak_megabytes("-m", "piggyrules", "check", longest)
        load = "import json, sys; list(map(json.loads, open(sys.argv[1], 'rb')))"
        beside = (
            f"{peak / peak_megabytes('-c', load, longest):.2f} times the memory of its parsed lines"
        )
        yield row("`check` of a million moves, at its peak", f"{peak:.0f} MB", beside)

        one, many = (peak_for_archive(Path(folder, "all.jsonl.gz"), n) for n in (1, PACKED_GAMES))
        beside = f"{many / one:.2f} times the peak for one game"
        yield row(f"`check` of {PACKED_GAMES:,} packed games", f"{many:.0f} MB", beside)

        times = {
            name: seconds_to_refuse(write_far_outside(name, Path(folder))) for name in FAR_OUTSIDE
        }
        slowest, quickest = max(times.values()), min(times.values())
        beside = f"{slowest / quickest:.1f} times the quickest, which is mostly start-up"
        yield row(
            f"The slowest of {len(times)} refusals far outside a limit", f"{slowest:.2f} s", beside
        )
