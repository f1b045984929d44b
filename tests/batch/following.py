"""Play a batch at random, and the reducer beside it."""

from contextlib import suppress

import numpy as np
import pytest

import piggyrules as pr
from piggyrules.adapters.encoding import Encoding
from piggyrules.batch.batch import _holding
from piggyrules.batch.whistle.board_table import BoardTable, TooManyBoards
from piggyrules.batch.whistle.races import Course
from piggyrules.batch.whistle.turn_table import TurnTable

WAYS = ["tables", "computed", "turns in a table", "boards in a table"]


def start_in(way, state, size, most_boards=100):
    """A batch that is made to use that way, as long as its boards are few enough for a test."""
    turns = boards = None
    if way in ("tables", "turns in a table"):
        turns = TurnTable(state.setup.variant, state.setup.players)
    if way in ("tables", "boards in a table") and not pr.result(state):
        with suppress(TooManyBoards):
            boards = BoardTable(state, most_boards)
    return _holding(Course(state, turns, boards).start(size), size)


def any_numbers(mask, rng):
    return (rng.random(mask.shape) + mask).argmax(axis=1)


def follow(races, first, seed, *, steps, restart):
    """Compare all that a batch tells after each step, and try an illegal number too."""
    rng = np.random.default_rng(seed)
    encoding = Encoding(first.setup.variant, first.setup.players)
    states = [first] * len(races)
    for _ in range(steps):
        compare(races, states, encoding)
        numbers = any_numbers(races.mask, rng)
        numbers[races.over] = rng.integers(-3, 50)
        game = rng.integers(len(races))
        if not races.over[game]:
            wrong = numbers.copy()
            wrong[game] = rng.choice(np.flatnonzero(~races.mask[game]))
            with pytest.raises(pr.IllegalAction, match=f"^game {game}: "):
                races.step(wrong)
        for game, state in enumerate(states):
            if seats := pr.to_act(state):
                states[game], _ = pr.apply(state, encoding.action(*seats, numbers[game]))
            elif restart:
                states[game] = first
        races = races.step(numbers, restart=restart)
    return races


def compare(races, states, encoding):
    views = [pr.view(state, next(iter(pr.to_act(state)), None)) for state in states]
    assert [races.state(game) for game in range(len(races))] == states
    assert races.actor.tolist() == [-1 if view.result else view.viewer for view in views]
    assert races.over.tolist() == [view.result is not None for view in views]
    assert races.winner.tolist() == [v.result.winners[0] if v.result else -1 for v in views]
    assert np.array_equal(races.mask, [encoding.mask(view) for view in views])
    assert np.array_equal(races.observe(), [encoding.observe(view) for view in views])
