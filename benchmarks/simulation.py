"""``simulate`` beside the same bots in a ``Seat`` each, which is how it plays a user's bots."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import piggyrules as pr
from benchmarks.footprint import peak_megabytes
from benchmarks.timing import cpu_seconds, interleave, ratios, spread
from piggyrules import bots
from piggyrules.bots.players.catalog import bots_for

# The variant, the bots, and how many games a timing has: as they are played, and in seats.
TABLES = [
    ("whistle", ["random", "random"], 16_384, 200),
    ("whistle", ["perfect", "random"], 16_384, 100),
    ("whistle", ["perfect", "perfect"], 8192, 30),
    ("whistle", ["random"] * 4, 8192, 100),
    ("whistle", ["smart", "smart"], 100, 100),
    ("whistle", ["smart", "random"], 200, 200),
    ("pearls", ["smart", "smart"], 20, 10),
    ("pearls", ["smart", "random"], 6, 3),
]
_seeds = count()


def run(variant: str, seats: list[Any], games: int, **more: Any) -> None:
    bots.simulate(variant, seats, games=games, seed=next(_seeds), **more)


def run_with_rows(variant: str, seats: list[Any], games: int) -> None:
    with TemporaryDirectory() as folder:
        run(variant, seats, games, rows=Path(folder, "rows.csv"))


def report(rounds: int) -> Iterator[str]:
    yield "| Simulation | Games a second | Speed-up over `Seat` | The same, with `--rows` |"
    yield "|---|---|---|---|"
    for variant, names, games, seated_games in TABLES:
        # A bot that is given by its class always gets a seat.
        classes = [bots_for(pr.new_game(variant, len(names)).setup)[name] for name in names]
        runs = {
            "ours": partial(run, variant, names, games),
            "rows": partial(run_with_rows, variant, names, games),
            "seated": partial(run, variant, classes, seated_games),
        }
        ours, rows, seated = interleave(
            {n: cpu_seconds(r) for n, r in runs.items()}, rounds
        ).values()
        seated = [time * games / seated_games for time in seated]
        speedups = " | ".join(spread(ratios(seated, times), 1) for times in (ours, rows))
        speed = spread([games / time for time in ours], 0)
        yield f"| {variant}: {', '.join(names)} | {speed} | {speedups} |"
    yield ""
    yield from memory()


def memory() -> Iterator[str]:
    def peak(games: int) -> float:
        with TemporaryDirectory() as folder:
            more = "--bots", "random,random", "--games", str(games), "--rows", f"{folder}/rows.csv"
            return peak_megabytes("-m", "piggyrules", "simulate", "whistle", *more)

    few, many = peak(20_000), peak(1_000_000)
    yield "| A million games of whistle, with `--rows` | Measured | In comparison |"
    yield "|---|---|---|"
    yield f"| Peak memory | {many:.0f} MB | {many / few:.2f} times that of 20,000 games |"
