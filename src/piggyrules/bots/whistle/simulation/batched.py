"""Play many races of a simulation to their ends together. It needs NumPy."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from piggyrules.bots.simulation.outcomes import Order, Outcome
from piggyrules.bots.whistle.simulation.draws import draw, key_of
from piggyrules.bots.whistle.simulation.lineup import Lineup


def play_together(order: Order) -> list[Outcome]:
    lineup, size = Lineup(order.begin(order.seeds[0]), order.bots), len(order.seeds)
    races, running = lineup.course.start(size), np.arange(size)
    keys = np.array([key_of(seed) for seed in order.seeds], np.uint64)
    winner, moves = np.full(size, -1), np.full(size, order.max_moves)
    scores = np.zeros((size, len(order.bots)), np.intp)
    actions: Sequence[Any] = [[] for _ in running] if order.wants_actions else [()] * size

    for move in range(order.max_moves):
        numbers = lineup.choose(races, draw(keys, move))
        if order.wants_actions:
            choices = zip(running.tolist(), races.actor.tolist(), numbers.tolist(), strict=True)
            for game, seat, number in choices:
                actions[game].append(races.layout.action(seat, number))
        races = races.step(numbers)
        if races.over.any():  # The longest race takes twice as many moves as most do.
            (over,), (others,) = races.over.nonzero(), (~races.over).nonzero()
            ended, games = races.take(over), running[over]
            winner[games], scores[games], moves[games] = ended.winner, ended.apples(), move + 1
            races, running, keys = races.take(others), running.take(others), keys.take(others)
            if not len(races):
                break
    scores[running] = races.apples()

    winners = [() if seat < 0 else (seat,) for seat in winner.tolist()]
    return list(map(Outcome, winners, scores.tolist(), moves.tolist(), actions))
