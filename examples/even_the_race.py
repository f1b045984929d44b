"""What head start lets the bot random win half of its races against smart?"""

import argparse

import attrs

import piggyrules as pr
from piggyrules import bots

STANDARD = pr.builtin_variant("whistle")


def share_of_random(apples: int, first_player: int, games: int) -> str:
    # A head start belongs to a seat, so the bots stay where they are and take turns to begin.
    report = bots.simulate(
        attrs.evolve(STANDARD, head_start=[apples]),
        ["random", "smart"],
        games=games,
        seed=f"{apples}/{first_player}",
        options={"first_player": first_player},
    )
    low, high = report.intervals[0]
    return f"{report.win_rates[0]:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000, help="for each cell of the table")
    games = parser.parse_args().games
    print("| Apples ahead | `random` begins | `smart` begins |")
    print("|---|---|---|")
    for apples in range(STANDARD.apples_to_win):
        begins, follows = (share_of_random(apples, first, games) for first in (0, 1))
        print(f"| {apples} | {begins} | {follows} |", flush=True)


if __name__ == "__main__":
    main()
