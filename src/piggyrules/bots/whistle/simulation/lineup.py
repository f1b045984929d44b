"""The bots ``random`` and ``perfect`` for a whole batch of races at once. It needs NumPy."""

from collections.abc import Sequence
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from piggyrules import whistle
from piggyrules.batch.whistle.races import Course, Races
from piggyrules.bots.whistle.solver.cache import solution_for
from piggyrules.bots.whistle.solver.strategy import Strategy
from piggyrules.core.values import Value
from piggyrules.encoding.layout import Draws, Indices


class Lineup(Value):
    """One of ``BOTS`` in each seat of the races that begin with an unfinished state."""

    BOTS: ClassVar[tuple[str, ...]] = ("random", "perfect")

    def __init__(self, first: whistle.State, bots: Sequence[str]) -> None:
        assert set(bots) <= set(self.BOTS), "any other bot would be played as random"
        # The last entry is for the actor of a finished game.
        self._is_perfect = np.array([*(bot == "perfect" for bot in bots), False])
        if "perfect" in bots:
            strategy = solution_for(whistle.view(first, None))._strategy
            if strategy not in _odds:
                _odds[strategy] = _Odds(strategy)
            self._odds = _odds[strategy]
            # On the solver's own tables, a race's codes say where its mix is.
            self.course = Course(first, strategy.stages.table, strategy.boards.table)
        else:
            self.course = Course.of(first)

    def choose(self, races: Races, draws: Draws) -> Indices:
        """An action number for each race of ``course``, from a number for each from 0 up to 1.

        A race's choice depends on nothing but its own draw and what its actor may know.
        """
        numbers = races.course.turns.any_action(races.turns, draws)
        (games,) = self._is_perfect.take(races.actor).nonzero()
        if len(games):
            numbers[games] = self._odds.choose(races.take(games), draws[games])
        return numbers


class _Odds:
    """A strategy in one array: by board, the running sums of all its mixes, side by side."""

    def __init__(self, strategy: Strategy) -> None:
        stages, play = strategy.stages, strategy.play
        self._table = table = stages.table
        self._boards = strategy.boards.table
        self._columns = np.zeros(len(table.keys), np.intp)  # Where each turn's mix begins.
        sums, width = [], 0
        choices = np.stack([1 - play.choices, play.choices], axis=-1)
        groups = [(stages.turns[stages.decisions[0], None], choices)]
        for bluffs, lays, guesses in play.mixes:
            turns = stages.turns[bluffs.stages, None]
            # Whichever card lies face down, the guesser has the same mix.
            laid = table.after[turns, table.nth_action(turns, np.arange(lays.shape[2]))]
            groups += [(turns, lays), (laid, guesses)]
        for turns, mixes in groups:
            boards, count, actions = mixes.shape
            self._columns[turns] = width + actions * np.arange(count)[:, None]
            running = mixes.cumsum(axis=-1)
            # The division makes each mix end with exactly 1, which no draw reaches.
            sums.append((running / running[..., -1:]).astype(np.float32).reshape(boards, -1))
            width += count * actions
        self._sums = np.hstack(sums)
        self._most_choices = int(table.choices.max())

    def choose(self, races: Races, draws: Draws) -> Indices:
        first = self._boards.rows(races.boards) * self._sums.shape[1] + self._columns.take(
            races.turns
        )
        cells = first.copy()
        for _ in range(self._most_choices - 1):
            cells += self._sums.take(cells) <= draws
        return self._table.nth_action(races.turns, cells - first)


_odds: WeakKeyDictionary[Strategy, _Odds] = WeakKeyDictionary()
