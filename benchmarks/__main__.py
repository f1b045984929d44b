"""Print each figure as a median with its quartiles, in Markdown tables."""

import argparse
import platform
from importlib.metadata import version

from benchmarks import batches, footprint, logs, match, playouts, simulation, solver, store

PARTS = {
    "playouts": playouts.report,
    "batches": batches.report,
    "logs": logs.report,
    "footprint": footprint.report,
    "solver": solver.report,
    "simulation": simulation.report,
    "match": match.report,
    "store": store.report,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--rounds", type=int, default=31, help="timings of each contender")
    args = parser.parse_args()
    if args.rounds < 2:
        parser.error("a spread needs at least 2 rounds")
    peers = ", ".join(f"{n} {version(n)}" for n in ("attrs", "open_spiel", "pettingzoo", "chess"))
    print(f"Python {platform.python_version()} on {platform.machine()}; {peers}")
    for name in [args.only] if args.only else PARTS:
        print()
        for line in PARTS[name](args.rounds):
            print(line, flush=True)


if __name__ == "__main__":
    main()
