"""A whistle bot that tries each action in random games, from states that fit its view.

Play against it, from this folder: piggyrules play whistle --seats human,monte_carlo_bot:MonteCarlo
"""

from random import Random

import piggyrules as pr
from piggyrules import bots, whistle

PLAYOUTS = 20


class MonteCarlo:
    def act(
        self, view: whistle.View, events: tuple[whistle.Event, ...], rng: Random
    ) -> whistle.Action:
        # The bot cannot see a face-down card, so it tries its actions on many that could lie there.
        states = [pr.sample_state(view, rng.getrandbits(64)) for _ in range(PLAYOUTS)]

        def total_lead(action: whistle.Action) -> int:
            return sum(lead(pr.apply(state, action)[0], action.player, rng) for state in states)

        return max(view.legal_actions, key=total_lead)


def lead(state: whistle.State, seat: int, rng: Random) -> int:
    """How many apples the seat is ahead of the best other, after random moves to the end."""
    while (result := pr.result(state)) is None:
        state, _ = pr.apply(state, rng.choice(pr.legal_actions(state)))
    others = result.scores[:seat] + result.scores[seat + 1 :]
    return result.scores[seat] - max(others)


if __name__ == "__main__":
    report = bots.simulate("whistle-quick", ["random", MonteCarlo], games=20, seed=1)
    print(f"MonteCarlo won {report.wins[1]:.0f} of {report.games} games against random.")
