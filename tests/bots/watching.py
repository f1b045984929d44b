from collections import Counter

import piggyrules as pr
from piggyrules import bots


def choices(bot, seat, state, *actions, tries=20):
    """How often a bot that has watched the actions answers with what."""
    heard = []
    for action in actions:
        state, events = pr.apply(state, action)
        heard += events
    seats = [bots.Seat(bot, state.setup, seat, seed=seed) for seed in range(tries)]
    for each in seats:
        each.observe(heard)
    return Counter(each.act(state) for each in seats)
