"""What a search does: random playouts that keep the old state, in one loop for every engine."""

import copy
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import chess
import pyspiel
from open_spiel.python.games import tic_tac_toe  # noqa: F401 (registers the game)
from pettingzoo.classic.tictactoe.tictactoe import raw_env

import piggyrules as pr
from benchmarks.timing import cpu_seconds, interleave, ratios, spread
from piggyrules import bots


def whistle(steps: int, rng: Random) -> None:
    state = start = pr.new_game("whistle", 2)
    for _ in range(steps):
        state, _events = pr.apply(state, rng.choice(pr.legal_actions(state)))
        if state.phase == "over":
            state = start


def pearls(steps: int, rng: Random) -> None:
    state = start = pr.new_game("pearls", 4, seed=rng.getrandbits(64))
    seats = cycle(range(4))
    for _ in range(steps):
        while not (actions := pr.legal_actions(state, next(seats))):
            pass
        state, _events = pr.apply(state, rng.choice(actions))
        if state.phase == "over":
            state = start


def sensible_pearls(steps: int, rng: Random) -> None:
    """The moves of a game between ``smart`` bots. The random choice is made only for its cost.

    These moves are mostly digs. Random players do little but claim wrongly, so their heap is
    shuffled about every ninth step.
    """
    game = smart_game()
    state = start = game.setup.start()
    for action in islice(cycle(game.actions), steps):
        rng.choice(pr.legal_actions(state, action.player))
        state, _events = pr.apply(state, action)
        if state.phase == "over":
            state = start


@cache
def smart_game() -> pr.Log:
    with TemporaryDirectory() as folder:
        bots.simulate("pearls", ["smart"] * 4, games=1, seed=1, logs=folder)
        return pr.read_log(next(Path(folder).iterdir()))


def openspiel(name: str, steps: int, rng: Random) -> None:
    state = start = pyspiel.load_game(name).new_initial_state()
    for _ in range(steps):
        state = state.child(rng.choice(state.legal_actions()))
        if state.is_terminal():
            state = start


def python_chess(steps: int, rng: Random) -> None:
    board = start = chess.Board()
    for _ in range(steps):
        if not (moves := list(board.legal_moves)) or board.halfmove_clock >= 100:
            board, moves = start, list(start.legal_moves)
        board = board.copy(stack=False)
        board.push(rng.choice(moves))


def pettingzoo(steps: int, rng: Random) -> None:
    """An environment cannot be cloned, so only its board is kept: this flatters it."""
    env = raw_env()
    env.reset()
    for _ in range(steps):
        _old = copy.copy(env.board.squares)
        mask = env.observe(env.agent_selection)["action_mask"]
        env.step(rng.choice(mask.nonzero()[0].tolist()))
        if any(env.terminations.values()):
            env.reset()


YARDSTICK = "OpenSpiel pig (C++)"
ENGINES: dict[str, tuple[Callable[[int, Random], None], int]] = {
    "piggyrules whistle, 2 players": (whistle, 50_000),
    YARDSTICK: (partial(openspiel, "pig"), 50_000),
    "piggyrules pearls, 4 players": (pearls, 20_000),
    "piggyrules pearls, 4 sensible players": (sensible_pearls, 20_000),
    "OpenSpiel python_tic_tac_toe": (partial(openspiel, "python_tic_tac_toe"), 1_000),
    "PettingZoo tic-tac-toe": (pettingzoo, 2_000),
    "python-chess": (python_chess, 1_000),
}


def report(rounds: int) -> Iterator[str]:
    runs = {
        name: cpu_seconds(partial(play, steps, Random(1)))
        for name, (play, steps) in ENGINES.items()
    }
    seconds = interleave(runs, rounds)
    rates = {name: [ENGINES[name][1] / time for time in seconds[name]] for name in ENGINES}
    yield "| Engine (the peers play other games) | Thousand steps a second | Times pig |"
    yield "|---|---|---|"
    for name, rate in rates.items():
        thousands = spread([steps / 1000 for steps in rate], 0)
        yield f"| {name} | {thousands} | {spread(ratios(rate, rates[YARDSTICK]))} |"
