"""Train a small agent at whistle by self-play, and plot its worst case as it learns.

Wins against itself say nothing of an agent's progress, since it always wins half. Its worst case
does: that is how often it beats an opponent who knows its habits and makes the most of them.
"""

import argparse
from collections import defaultdict
from random import Random

import attrs
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import piggyrules as pr
from piggyrules import bots
from piggyrules.whistle import Action, State, View

SMALL = attrs.evolve(
    pr.builtin_variant("whistle"),
    name="small",
    track=8,
    feed_boxes=[0, 4],
    cards=[1, 2, 3],
    piglets=2,
    apples_to_win=1,
)

Weights = dict[Action, float]


def mix(view: View, weights: Weights) -> Weights:
    """Probabilities in proportion to the weights, or equal ones if there are none."""
    total = sum(weights.values())
    if not total:
        return dict.fromkeys(view.legal_actions, 1 / len(view.legal_actions))
    return {action: weights[action] / total for action in view.legal_actions}


def own_view(state: State) -> View:
    return pr.view(state, *pr.to_act(state))


def following(state: State) -> dict[Action, State]:
    return {action: pr.apply(state, action)[0] for action in pr.legal_actions(state)}


class Agent:
    """Learns by regret matching: it favors the actions that it wishes it had taken."""

    def __init__(self) -> None:
        self.chances: dict[State, float] = {}
        self.regrets: dict[View, Weights] = defaultdict(lambda: defaultdict(float))
        self.habits: dict[View, Weights] = defaultdict(lambda: defaultdict(float))

    def policy(self, view: View) -> Weights:
        """The average of how it has played, with more weight on recent games."""
        return mix(view, self.habits[view])

    def practice(self, state: State, rng: Random) -> None:
        """Play a game at random, and then think it over from the end back."""
        states = []
        while actions := pr.legal_actions(state):
            states.append(state)
            state, _ = pr.apply(state, rng.choice(actions))
        for state in reversed(states):
            if state.phase == "lay":
                self.learn_to_bluff(state)
            elif state.phase == "decide":
                chances = {action: self.chance(new) for action, new in following(state).items()}
                self.chances[state] = self.learn(own_view(state), chances)

    def learn_to_bluff(self, state: State) -> None:
        """A card is weighed against the mix of guesses, and a guess against the mix of cards."""
        laid = following(state)
        layer, guesser = own_view(state), own_view(next(iter(laid.values())))
        table = {
            lay: {guess: self.chance(new) for guess, new in following(hidden).items()}
            for lay, hidden in laid.items()
        }
        guesses = mix(guesser, self.regrets[guesser])
        by_lay = {lay: sum(p * table[lay][g] for g, p in guesses.items()) for lay in laid}
        self.chances[state] = self.learn(layer, by_lay)
        lays = mix(layer, self.regrets[layer])
        self.learn(guesser, {g: sum(p * table[lay][g] for lay, p in lays.items()) for g in guesses})

    def learn(self, view: View, chances: Weights) -> float:
        """Take in seat 0's chance after each action, and give its chance as things stand."""
        regrets, habits = self.regrets[view], self.habits[view]
        now = mix(view, regrets)
        expected = sum(now[action] * chance for action, chance in chances.items())
        for action, chance in chances.items():
            gain = chance - expected if view.viewer == 0 else expected - chance
            regrets[action] = max(0, regrets[action] + gain)
            habits[action] = 0.98 * habits[action] + now[action]
        return expected

    def chance(self, state: State) -> float:
        """What it takes seat 0's chance to be."""
        result = pr.result(state)
        return float(result.winners == (0,)) if result else self.chances.get(state, 0.5)


def plot(worst_cases: dict[int, tuple[float, float]], value: float) -> Figure:
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    for seat, (name, perfect) in enumerate([("first", value), ("second", 1 - value)]):
        wins = [worst_case[seat] for worst_case in worst_cases.values()]
        axes.plot(list(worst_cases), wins, ".-", color=f"C{seat}", label=f"The agent, going {name}")
        axes.axhline(perfect, color=f"C{seat}", linestyle=":", label=f"Perfect play, going {name}")
    axes.set(xscale="log", xlabel="Games of practice", ylabel="Wins against the best reply")
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="how many to practice")
    parser.add_argument("--out", default="worst_case.png", help="where to save the plot")
    args = parser.parse_args()
    start, agent, rng = pr.new_game(SMALL, 2), Agent(), Random(1)
    solution = bots.solve(start)
    checks = {round(args.games ** (step / 16)) for step in range(4, 17)}
    worst_cases = {}
    for game in range(1, args.games + 1):
        agent.practice(start, rng)
        if game in checks:
            first, second = worst_cases[game] = solution.worst_case(agent.policy)
            print(f"After {game:6,} games: {first:5.1%} going first, {second:5.1%} going second")
    plot(worst_cases, solution.value(start)).savefig(args.out)
    print(f"The plot is in {args.out}.")


if __name__ == "__main__":
    main()
