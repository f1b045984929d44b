"""A slow solver that shares nothing with ours: plain ``apply`` on whole states, and SciPy."""

from functools import cache

import numpy as np
from scipy.optimize import linprog

import piggyrules as pr
from tests.playing import variant

TINY = variant("whistle", track=6, feed_boxes=[0, 3], piglets=3, apples_to_win=2, cards=[1, 2, 4])


def game_value(payoffs):
    """The value of a matrix game to its row player, who maximizes."""
    payoffs = np.array(payoffs, float)
    if payoffs.min(axis=1).max() == payoffs.max(axis=0).min():
        return payoffs.max(axis=0).min()
    rows, columns = payoffs.shape
    return -linprog(
        [0] * rows + [-1],
        np.hstack([-payoffs.T, np.ones((columns, 1))]),
        np.zeros(columns),
        [[1] * rows + [0]],
        [1],
        [(0, None)] * rows + [(None, None)],
    ).fun


def following(state):
    return [pr.apply(state, action)[0] for action in pr.legal_actions(state)]


def reachable(state):
    found = [state]
    known = {state}
    for state in found:
        fresh = [after for after in dict.fromkeys(following(state)) if after not in known]
        found += fresh
        known.update(fresh)
    return found


def one_step_value(state, value):
    """Seat 0's chance in a state to lay or decide in, given ``value`` for all later ones."""
    sign = 1 if pr.to_act(state) == (0,) else -1
    if state.phase == "decide":
        return sign * max(sign * value(after) for after in following(state))
    payoffs = [[sign * value(after) for after in following(laid)] for laid in following(state)]
    return sign * game_value(payoffs)


def best_response(start, seat, policy):
    """The chance that ``seat`` wins, at best, against a ``policy`` from views to mixes."""

    def mix(state):
        chances = policy(pr.view(state, 1 - seat))
        return [(chance, pr.apply(state, action)[0]) for action, chance in chances.items()]

    @cache
    def chance(state):
        if result := pr.result(state):
            return result.winners == (seat,)
        if pr.to_act(state) == (seat,):
            return max(map(chance, following(state)))
        if state.phase != "lay":
            return sum(p * chance(after) for p, after in mix(state))
        # One guess must do for whichever card was laid.
        rows = [[p * chance(after) for after in following(laid)] for p, laid in mix(state)]
        return max(map(sum, zip(*rows, strict=True)))

    return chance(start)
