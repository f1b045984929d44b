"""How much does the advice for perfect play depend on the assumed track of 24 spaces?"""

import argparse
from collections import defaultdict
from itertools import product
from math import dist, sqrt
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


class Copycat:
    """A policy for another board, which looks each position up on the assumed one."""

    def __init__(self, assumed: Board) -> None:
        self._solution, self._like = assumed.solution, pr.view(assumed.start, None)
        self._spaces = {}

    def __call__(self, view: whistle.View) -> dict:
        key = view.positions, view.apples
        if key not in self._spaces:
            self._spaces[key] = next(s for s in nearest_spaces(view) if self._is_known(view, s))
        return self._ask(view, self._spaces[key])

    def _ask(self, view: whistle.View, spaces: tuple[int, ...]) -> dict:
        there = attrs.evolve(view, variant=STANDARD, spares=self._like.spares, positions=spaces)
        return self._solution.policy(there)

    def _is_known(self, view: whistle.View, spaces: tuple[int, ...]) -> bool:
        try:
            self._ask(view, spaces)
        except pr.SetupError:  # A piglet would stand on another one, for example.
            return False
        return True


def nearest_spaces(view: whistle.View) -> list[tuple[int, ...]]:
    """Spaces of the assumed board for both piglets, the best first: as far from the next box."""
    track, half = view.variant.track, view.variant.feed_boxes[1]
    wanted = [12 - half + p if p < half else 24 - track + p for p in view.positions]
    stretches = [range(12) if p < half else range(12, 24) for p in view.positions]
    return sorted(product(*stretches), key=lambda spaces: dist(spaces, wanted))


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


def print_table(header: list[str], rows: list[list[object]]) -> None:
    for row in header, ["---"] * len(header), *rows:
        print("|", " | ".join(map(str, row)), "|")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tracks", type=int, nargs="+", default=range(20, 33))
    parser.add_argument("--games", type=int, default=300, help="for the habits on each track")
    args = parser.parse_args()
    assumed, habits, exact = Board(STANDARD.track), [], []
    for track in args.tracks:
        board = assumed if track == STANDARD.track else Board(track)
        games = [habits_in_a_game(board, Random(game)) for game in range(args.games)]
        habits.append([track, *(share([game[habit] for game in games]) for habit in HABITS)])
        worst = fmean(board.solution.worst_case(Copycat(assumed)))
        exact.append(
            [track, *(f"{p:.1%}" for p in (board.chance, chance_with_the_one(board), worst))]
        )
    print_table(["Track", *HABITS], habits)
    print_table(["Track", "First player wins", "After laying the 1", "Copycat's worst case"], exact)


if __name__ == "__main__":
    main()
