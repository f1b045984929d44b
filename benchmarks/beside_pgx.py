"""Batches beside pgx's tic-tac-toe on the CPU. It needs ``pip install pgx``, which brings JAX.

These are times by the clock, so that JAX may use every core. Both sides replay moves that were
drawn beforehand, and both begin a finished game again.
"""

from importlib.metadata import version

import jax
import numpy as np
import pgx
from pgx.experimental import auto_reset

import piggyrules as pr
from benchmarks.batches import GAMES, Replay, any_numbers, beside_the_last, races
from benchmarks.timing import seconds

ROUNDS = 31


def tic_tac_toe(steps: int = 100) -> Replay:
    game, rng, moves = pgx.make("tic_tac_toe"), np.random.default_rng(1), []
    step = jax.jit(jax.vmap(auto_reset(game.step, game.init)))
    keys = jax.random.split(jax.random.key(1), GAMES)
    state = first = jax.vmap(game.init)(keys)
    for _ in range(steps):
        moves.append(jax.numpy.asarray(any_numbers(np.asarray(state.legal_action_mask), rng)))
        state = step(state, moves[-1], keys)

    def run() -> None:
        state = first
        for numbers in moves:
            state = step(state, numbers, keys)
        jax.block_until_ready(state)

    return Replay(run, GAMES * steps)


def main() -> None:
    jax.config.update("jax_platforms", "cpu")
    race = pr.new_game("whistle", 2)
    replays = {
        "whistle, 2 players": races(race, steps=1000),
        "The same, with an observation of 96 entries": races(race, steps=100, observe=True),
        "pgx tic-tac-toe, with an observation of 18": tic_tac_toe(),
    }
    print(f"pgx {version('pgx')}, JAX {version('jax')}\n")
    print(f"| A batch of {GAMES:,} games | Thousand steps a second | Times pgx |")
    print(*beside_the_last(replays, ROUNDS, seconds), sep="\n")


if __name__ == "__main__":
    main()
