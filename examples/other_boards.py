"""How much does the advice for perfect play depend on the assumed track of 24 spaces?"""

import argparse
from collections import defaultdict
from math import sqrt
from random import Random
from statistics import fmean, stdev

import attrs

import piggyrules as pr
from piggyrules import bots, whistle

STANDARD = pr.builtin_variant("whistle")
HABITS = ["Guesses that are 1", "Cards laid that are the 1", "Whistles with 3 or more", "With 2"]


class Board:
    """A race with its two feed boxes opposite each other, and its solution."""

    def __init__(self, track: int) -> None:
        self.start = pr.new_game(attrs.evolve(STANDARD, track=track, feed_boxes=[0, track // 2]), 2)
        self.solution = bots.solve(self.start)
        self.chance = self.solution.value(self.start)


def chance_with_the_one(board: Board) -> float:
    """The first player's chance after opening with the 1, against a perfect guesser."""
    return board.solution.action_values(pr.view(board.start, 0))[whistle.Lay(0, 1)]


def habits_in_a_game(board: Board, rng: Random) -> dict[str, list[float]]:
    """For each habit, how likely perfect play was to show it, each time that it could."""
    state, found = board.start, defaultdict(list)
    while due := pr.to_act(state):
        view = pr.view(state, due[0])
        policy, hand = board.solution.policy(view), len(STANDARD.cards) - len(view.revealed)
        if view.phase == "guess":
            found[HABITS[0]].append(policy[whistle.Guess(view.viewer, 1)])
        elif view.phase == "lay":
            found[HABITS[1]].append(policy.get(whistle.Lay(view.viewer, 1), 0))
        elif hand > 1:
            found[HABITS[2 if hand > 2 else 3]].append(policy[whistle.Whistle(view.viewer)])
        state, _ = pr.apply(state, rng.choices(list(policy), policy.values())[0])
    return found


def share(games: list[list[float]]) -> str:
    """With a 95% interval. The moves of a game hang together, so each game is one sample."""
    mean = sum(map(sum, games)) / sum(map(len, games))
    error = stdev(sum(game) - mean * len(game) for game in games) / fmean(map(len, games))
    return f"{mean:.1%} ± {196 * error / sqrt(len(games)):.1f}"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tracks", type=int, nargs="+", default=range(20, 33))
    parser.add_argument("--games", type=int, default=300, help="for the habits on each track")
    args = parser.parse_args()
    header = "Track", *HABITS, "First player wins", "After laying the 1"
    print_row(*header)
    print_row(*["---"] * len(header))
    for track in args.tracks:
        board = Board(track)
        games = [habits_in_a_game(board, Random(game)) for game in range(args.games)]
        habits = (share([game[habit] for game in games]) for habit in HABITS)
        print_row(track, *habits, f"{board.chance:.1%}", f"{chance_with_the_one(board):.1%}")


if __name__ == "__main__":
    main()
