"""The stored files that tests share, and whole games made on the spot."""

import random
from pathlib import Path

import piggyrules as pr

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
CASES = sorted(path for path in (DATA / "cases").glob("*.jsonl") if "expected" not in path.name)
HEADER = '{"format": "piggyrules-log", "version": 1, "variant": "whistle", "players": 2}'
LAY = '{"action": "lay", "player": 0, "card": 3}'


def case(name):
    return pr.read_log(DATA / "cases" / f"{name}.jsonl")


def states_of(log):
    return [log.setup.start(), *(step.state for step in pr.replay(log))]


def random_moves(state, limit, seed=0):
    """Yield random legal moves, each with the state after it, until the end or the limit."""
    rng = random.Random(seed)
    for _ in range(limit):
        if pr.result(state):
            return
        action = rng.choice(pr.legal_actions(state, rng.choice(pr.to_act(state))))
        state, _ = pr.apply(state, action)
        yield action, state
