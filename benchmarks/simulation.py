"""How fast ``simulate`` is: batches beside seats, and seats beside a bare playout."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import piggyrules as pr
from benchmarks.footprint import peak_megabytes
from benchmarks.timing import cpu_seconds, interleave, ratios, spread
from piggyrules import bots
from piggyrules.bots.players.catalog import Uniform, name_of
from piggyrules.bots.whistle.players.perfect import Perfect

CLASSES = {"random": Uniform, "perfect": Perfect}  # A bot that is given by its class gets a seat.
# The bots of whistle, and how many games a timing has: in batches, and in seats.
BATCHED = [
    (["random", "random"], 16_384, 200),
    (["perfect", "random"], 16_384, 100),
    (["perfect", "perfect"], 8192, 30),
    (["random"] * 4, 8192, 100),
]
# The variant, the bots, and how many games a timing has.
SEATED: list[tuple[str, list[Any], int]] = [
    ("whistle", [Uniform, Uniform], 200),
    ("whistle", ["smart", "smart"], 100),
    ("whistle", ["smart"] * 4, 20),
    ("pearls", ["smart", "smart"], 10),
]
_seeds = count()


def run(variant: str, seats: list[Any], games: int, **more: Any) -> None:
    bots.simulate(variant, seats, games=games, seed=next(_seeds), **more)


def run_with_rows(variant: str, seats: list[Any], games: int) -> None:
    with TemporaryDirectory() as folder:
        run(variant, seats, games, rows=Path(folder, "rows.csv"))


def report(rounds: int) -> Iterator[str]:
    yield from in_batches(rounds)
    yield ""
    yield from in_seats(rounds)
    yield ""
    yield from memory()


def in_batches(rounds: int) -> Iterator[str]:
    yield "| In batches | Games a second | Speed-up over `Seat` | The same, with `--rows` |"
    yield "|---|---|---|---|"
    for names, games, seated_games in BATCHED:
        variant, classes = "whistle", [CLASSES[name] for name in names]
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


def in_seats(rounds: int) -> Iterator[str]:
    yield "| In seats | Games a second | Time for a move, as a multiple of a bare random one |"
    yield "|---|---|---|"
    for variant, seats, games in SEATED:
        yield seated_row(variant, seats, games, rounds)


def seated_row(variant: str, seats: list[Any], games: int, rounds: int) -> str:
    moves = round(games * (bots.simulate(variant, seats, games=games, seed=0).mean_length or 0))
    runs = {
        "ours": partial(run, variant, seats, games),
        "bare": partial(play_bare, pr.new_game(variant, len(seats), seed=0), moves),
    }
    ours, bare = interleave({n: cpu_seconds(r) for n, r in runs.items()}, rounds).values()
    speed, names = spread([games / time for time in ours], 0), ", ".join(map(name_of, seats))
    return f"| {variant}: {names} | {speed} | {spread(ratios(ours, bare), 1)} |"


def play_bare(first: pr.GameState, moves: int) -> None:
    state, rng = first, Random(0)
    for _ in range(moves):
        state, _ = pr.apply(state, rng.choice(pr.legal_actions(state)))
        state = first if state.phase == "over" else state


def memory() -> Iterator[str]:
    def peak(games: int) -> float:
        with TemporaryDirectory() as folder:
            more = "--bots", "random,random", "--games", str(games), "--rows", f"{folder}/rows.csv"
            return peak_megabytes("-m", "piggyrules", "simulate", "whistle", *more)

    few, many = peak(20_000), peak(1_000_000)
    yield "| A million games of whistle, with `--rows` | Measured | In comparison |"
    yield "|---|---|---|"
    yield f"| Peak memory | {many:.0f} MB | {many / few:.2f} times that of 20,000 games |"
