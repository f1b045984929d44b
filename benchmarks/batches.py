"""Batches beside OpenSpiel's ``pig``, and the vector environment beside the PettingZoo loop.

Each contender replays moves that were drawn beforehand, so no timing includes choosing them. It
does include asking for the legal moves, and checking each move.
"""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from random import Random
from typing import Any, NamedTuple

import attrs
import numpy as np
import pyspiel

import piggyrules as pr
from benchmarks.timing import cpu_seconds, interleave, ratios, spread
from piggyrules import batch
from piggyrules.adapters import gymnasium, pettingzoo

GAMES = 4096


class Replay(NamedTuple):
    run: Callable[[], object]
    steps: int


def any_numbers(mask: Any, rng: np.random.Generator) -> Any:
    return (rng.random(mask.shape) + mask).argmax(axis=-1)


def races(
    state: pr.GameState, size: int = GAMES, steps: int = 200, observe: bool = False
) -> Replay:
    """The first steps are left out, so that the games are at all stages and not in step."""
    rng, moves, games = np.random.default_rng(1), [], batch.start(state, size)
    for _ in range(150):
        games = games.step(any_numbers(games.mask, rng), restart=True)
    first, restarts = games, 0
    for _ in range(steps):
        # As bytes, or the timing would include fetching megabytes of moves from main memory.
        moves.append(any_numbers(games.mask, rng).astype(np.int8))
        restarts += int(games.over.sum())
        games = games.step(moves[-1], restart=True)

    def run() -> None:
        games = first
        for numbers in moves:
            games = games.step(numbers, restart=True)
            _mask = games.mask
            if observe:
                games.observe()

    return Replay(run, size * steps - restarts)


def pig(steps: int = 50_000) -> Replay:
    rng, game, moves = Random(1), pyspiel.load_game("pig"), []
    state = game.new_initial_state()
    for _ in range(steps):
        moves.append(rng.choice(state.legal_actions()))
        state.apply_action(moves[-1])
        state = game.new_initial_state() if state.is_terminal() else state

    def run() -> None:
        state = game.new_initial_state()
        for move in moves:
            state.legal_actions()
            state.apply_action(move)
            if state.is_terminal():
                state = game.new_initial_state()

    return Replay(run, steps)


def pettingzoo_loop(steps: int = 1000) -> Replay:
    table, rng, moves = pettingzoo.env("whistle", 2), np.random.default_rng(1), []

    def run() -> None:
        table.reset(seed=1)
        for step in range(steps):
            observation, _, terminated, _, _ = table.last()
            if terminated:
                table.reset()
                observation = table.last()[0]
            if step == len(moves):
                moves.append(any_numbers(observation["action_mask"], rng))
            table.step(moves[step])

    run()
    return Replay(run, steps)


def vector_loop(opponents: str, players: int = 2, steps: int = 80) -> Replay:
    tables = gymnasium.vector_env(
        "whistle", players, num_envs=GAMES, opponents=opponents, strict=True
    )
    rng, moves, restarts = np.random.default_rng(1), [], 0
    observations, _ = tables.reset(seed=1)
    for _ in range(steps):
        moves.append(any_numbers(observations["action_mask"], rng))
        observations, _, terminated, _, _ = tables.step(moves[-1])
        restarts += int(terminated.sum())

    def run() -> None:
        tables.reset(seed=1)
        for numbers in moves:
            tables.step(numbers)

    return Replay(run, GAMES * steps - restarts)


def beside_the_last(
    replays: dict[str, Replay], rounds: int, timer: Callable[..., Any] = cpu_seconds
) -> Iterator[str]:
    seconds = interleave({name: timer(r.run) for name, r in replays.items()}, rounds)
    rates = {name: [replays[name].steps / t for t in seconds[name]] for name in replays}
    *_, yardstick = rates.values()
    yield "|---|---|---|"
    for name, rate in rates.items():
        thousands = spread([steps / 1000 for steps in rate], 0)
        yield f"| {name} | {thousands} | {spread(ratios(rate, yardstick), 1)} |"


def growth(players: int, size: int) -> str:
    """A step's time and the peak of memory, for each game."""
    state, rng = pr.new_game("whistle", players), np.random.default_rng(1)
    some = batch.start(state, GAMES)
    moves = []
    for _ in range(30):
        moves.append(any_numbers(some.mask, rng))
        some = some.step(moves[-1], restart=True)

    def play(copies: list[Any]) -> None:
        games = batch.start(state, size)
        for numbers in copies:
            games = games.step(numbers, restart=True)
            _mask = games.mask

    copies = [np.resize(numbers, size) for numbers in moves]
    start = time.process_time()
    for _ in range(repeats := 2**20 // size):
        play(copies)
    nanoseconds = (time.process_time() - start) / (repeats * size * len(moves)) * 1e9
    tracemalloc.start()
    play(copies)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return f"{nanoseconds:.0f} ns, {peak / size:.0f} bytes"


def report(rounds: int) -> Iterator[str]:
    twenty = attrs.evolve(pr.builtin_variant("whistle"), cards=range(1, 21))
    yield f"| A batch of {GAMES:,} games | Thousand steps a second | Times pig |"
    yield from beside_the_last(
        {
            "2 players, in tables": races(pr.new_game("whistle", 2), steps=1000),
            "The same, with `observe()`": races(pr.new_game("whistle", 2), observe=True),
            "4 players, with the boards computed": races(pr.new_game("whistle", 4)),
            "4 players and 20 cards, all computed": races(pr.new_game(twenty, 4), steps=50),
            "OpenSpiel pig (C++), one game in place": pig(),
        },
        rounds,
    )
    yield ""
    yield "| Environment for whistle | Thousand steps a second | Times PettingZoo |"
    yield from beside_the_last(
        {
            "`vector_env` against `random`": vector_loop("random"),
            "`vector_env` against `perfect`": vector_loop("perfect"),
            "`vector_env` against three of `random`": vector_loop("random", 4, steps=30),
            "PettingZoo's `env`, one game": pettingzoo_loop(),
        },
        rounds,
    )
    yield ""
    yield "| Size | A step of one game, with 2 players | With 4 players |"
    yield "|---|---|---|"
    for size in GAMES, 2**16, 2**20:
        yield f"| {size:,} | {growth(2, size)} | {growth(4, size)} |"
