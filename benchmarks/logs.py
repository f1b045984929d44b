"""Reading and replaying a log, beside ``json.loads`` of its lines."""

import json
import tempfile
from collections import deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import piggyrules as pr
from benchmarks.timing import cpu_seconds, interleave, ratios, spread

EXAMPLES = Path(__file__).parent.parent / "examples"


def random_log(state: pr.GameState, most: int) -> pr.Log:
    """Random moves. In pearls nearly every claim is wrong, so the game goes on and on."""
    rng, setup, actions = Random(1), state.setup, []
    for _ in range(most):
        action = rng.choice(pr.legal_actions(state, rng.choice(pr.to_act(state))))
        after, _ = pr.apply(state, action)
        if pr.result(after) is None:
            state = after
            actions.append(action)
    return pr.Log(setup, actions)


def read_and_replay(path: Path, times: int = 1) -> None:
    for _ in range(times):
        deque(pr.replay(pr.read_log(path)), maxlen=0)


def parse_json(path: Path, times: int) -> None:
    for _ in range(times):
        with open(path, encoding="utf-8") as file:
            deque(map(json.loads, file), maxlen=0)


def stamped(path: Path) -> Path:
    """A copy with a timestamp on each move, so that no two lines are alike."""
    header, *moves = path.read_text(encoding="utf-8").splitlines()
    lines = (f'{move[:-1]}, "at": {1_800_000_000 + n / 8}}}' for n, move in enumerate(moves))
    copy = path.with_name(f"stamped-{path.name}")
    copy.write_text("\n".join([header, *lines, ""]), encoding="utf-8")
    return copy


def report(rounds: int) -> Iterator[str]:
    marathon = pr.parse_variant(
        "game: whistle\ntrack: 1000\napples_to_win: 100\napples_per_box: 200"
    )
    with tempfile.TemporaryDirectory() as folder:

        def saved(name: str, log: pr.Log) -> Path:
            pr.write_log(log, path := Path(folder, f"{name}.jsonl"))
            return path

        pearls = random_log(pr.new_game("pearls", 4, seed=1), 200_000)
        short = saved("short", pr.Log(pearls.setup, pearls.actions[:20_000]))
        logs = {
            "whistle, the example game": saved("w", pr.read_log(EXAMPLES / "whistle.jsonl")),
            "pearls, the example game": saved("p", pr.read_log(EXAMPLES / "pearls.jsonl")),
            "whistle, random moves": saved("m", random_log(pr.new_game(marathon, 2), 20_000)),
            "pearls, random moves": short,
            "pearls, random moves with timestamps": stamped(short),
        }
        yield "| `read_log` and `replay` of | Moves | Times `json.loads` |"
        yield "|---|---|---|"
        for name, path in logs.items():
            moves = len(pr.read_log(path).actions)
            times = max(1, 10_000 // moves)
            runs = {
                f.__name__: cpu_seconds(partial(f, path, times))
                for f in (read_and_replay, parse_json)
            }
            yield f"| {name} | {moves:,} | {spread(ratios(*interleave(runs, rounds).values()))} |"

        # The short log is read ten times, so that both timings are equally exposed to noise.
        runs = {
            "long": cpu_seconds(partial(read_and_replay, saved("long", pearls))),
            "short": cpu_seconds(partial(read_and_replay, short, 10)),
        }
        growth = spread([10 * ratio for ratio in ratios(*interleave(runs, rounds).values())], 1)
        yield f"\nA log ten times as long takes {growth} times as long."
