"""How strong is each level of opponent, and what head start makes a game between two even?"""

import argparse
import json
from itertools import combinations
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import attrs

import piggyrules as pr
from piggyrules import bots

LEVELS = "beginner", "easy", "medium", "smart"


def in_whistle(pair: tuple[str, str], games: int) -> list[float]:
    """The first bot's share of the wins with a head start of 0, 1, 2 or 3 apples."""
    standard, shares = pr.builtin_variant("whistle"), []
    for apples in range(standard.apples_to_win):
        # A head start belongs to a seat, so the bots stay where they are and take turns to begin.
        variant = attrs.evolve(standard, head_start=[apples])
        halves = [
            bots.simulate(variant, pair, games=games // 2, seed=n, options={"first_player": n})
            for n in (0, 1)
        ]
        shares.append(fmean(report.win_rates[0] for report in halves))
    return shares


def in_pearls(pair: tuple[str, str], games: int) -> list[float]:
    """The same for points. They change no bot's play, so one run serves for every head start."""
    with TemporaryDirectory() as folder:
        rows = Path(folder, "rows.jsonl")
        bots.simulate("pearls", pair, games=games, seed=1, rows=rows)
        scores = [json.loads(row)["scores"] for row in rows.read_text("utf-8").splitlines()]
    gaps = [second - first for first, second in scores]
    return [fmean((lead > gap) + (lead == gap) / 2 for gap in gaps) for lead in range(30)]


def with_interval(share: float, games: int) -> str:
    [(low, high)] = bots.Report("", games, 0, wins=(share * games,), lengths={}).intervals
    return f"{share:.0%} ({low:.0%} to {high:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="for each figure")
    games = parser.parse_args().games
    for game, unit, play in ("whistle", "apples", in_whistle), ("pearls", "points", in_pearls):
        print(f"| In {game} | Against | Wins | Fairest head start, in {unit} | Wins with it |")
        print("|---|---|---|---|---|")
        for pair in combinations(LEVELS, 2):
            shares = play(pair, games)
            best = min(shares, key=lambda share: abs(share - 0.5))
            cells = with_interval(shares[0], games), shares.index(best), with_interval(best, games)
            print("| `{}` | `{}` | {} | {} | {} |".format(*pair, *cells), flush=True)
        print()


if __name__ == "__main__":
    main()
