"""The sweeps over all positions: for the best mixes, for the best responses, and to count."""

from typing import NamedTuple

import numpy as np

from piggyrules import whistle
from piggyrules.bots.whistle.solver.boards import WON_BY, Boards, Indices
from piggyrules.bots.whistle.solver.matrix_games import (
    Floats,
    column_values,
    equilibria,
    row_values,
)
from piggyrules.bots.whistle.solver.size import Size
from piggyrules.bots.whistle.solver.stages import Bluffs, Stages

# By seat: what turns seat 0's chance into something that this seat wants to be large.
_SIGN = np.array([1.0, -1.0])


class Mixes(NamedTuple):
    """How to play some bluffs: probabilities by board, the bluff's index and action."""

    bluffs: Bluffs
    lays: Floats
    guesses: Floats


class Strategy:
    """Perfect play for both seats, from a view on."""

    values: Floats
    """Seat 0's chance of winning, by board and stage."""
    choices: Indices
    """The index of the action to take, by board and decision."""

    def __init__(self, start: whistle.View) -> None:
        self.boards = Boards(start, Size(start))
        self.stages = Stages(start.variant)
        self.values = self._finish_only()
        self.choices = np.zeros((len(self.boards), self.stages.decisions.shape[1]), np.int8)
        self.mixes = []
        for bluffs in self.stages.bluffs:
            count, cards, numbers = bluffs.after.shape
            lays, guesses = (np.zeros((len(self.boards), count, n)) for n in (cards, numbers))
            self.mixes.append(Mixes(bluffs, lays, guesses))
        for level in self.boards.levels:
            self._solve(level)

    def mix(self, board: int, stage: int, phase: str) -> list[float]:
        """The probability of each legal action."""
        for bluffs, lays, guesses in self.mixes:
            if stage in (stages := bluffs.stages.tolist()):
                return list((lays if phase == "lay" else guesses)[board, stages.index(stage)])
        choice = self.choices[board, self.stages.decisions[0].searchsorted(stage)]
        return [1 - choice, choice]

    def size(self) -> int:
        """About how many bytes it takes. Each board and stage has a key in a dictionary too."""
        mixes = sum(lays.nbytes + guesses.nbytes for _, lays, guesses in self.mixes)
        return mixes + self.values.nbytes + 500 * (len(self.boards) + len(self.stages))

    def gap(self) -> float:
        """The most that a seat could gain by deviating, from any position on."""
        gains = (_SIGN[seat] * (self.best_response(seat) - self.values) for seat in (0, 1))
        return max(float(gain.max()) for gain in gains)

    def best_response(self, seat: int) -> Floats:
        """Seat 0's chances if ``seat`` knows the other's mixes and makes the most of them."""
        values, sign = self._finish_only(), _SIGN[seat]
        decisions, deciders = self.stages.decisions[:2]
        for level in self.boards.levels:
            for bluffs, lays, guesses in self.mixes:
                payoffs = sign * values[self._outcomes(level, bluffs)]
                laying = row_values(payoffs, guesses[level]).max(axis=-1)
                guessing = column_values(payoffs, lays[level]).max(axis=-1)
                best = np.where(bluffs.active == seat, laying, guessing)
                values[np.ix_(level, bluffs.stages)] = sign * best
            options = self._options(level, values)
            choices = np.where(deciders == seat, (sign * options).argmax(1), self.choices[level])
            values[np.ix_(level, decisions)] = choices.choose(options.swapaxes(0, 1))
        return values

    def count_lays(self, stage: int) -> int:
        """How many positions to lay in can be reached from ``stage`` of the first board."""
        reached = np.zeros(self.values.shape, bool)
        reached[0, stage] = True
        (decisions, _, *options), count = self.stages.decisions, 0
        for level in reversed(self.boards.levels):
            boards, index = reached[np.ix_(level, decisions)].nonzero()
            for after in options:
                reached[level[boards], after[index]] = True
            for bluffs in self.stages.bluffs:
                here = reached[np.ix_(level, bluffs.stages)]
                boards, stages = np.broadcast_arrays(*self._outcomes(level, bluffs))
                reached[boards[here], stages[here]] = True
                count += int(here.sum())
        return count

    def _solve(self, level: Indices) -> None:
        for bluffs, lays, guesses in self.mixes:
            payoffs = self.values[self._outcomes(level, bluffs)]
            games = payoffs * _SIGN[bluffs.active, None, None]
            rows, columns = equilibria(games.reshape(-1, *games.shape[2:]))
            lays[level] = rows.reshape(*games.shape[:2], -1)
            guesses[level] = columns.reshape(*games.shape[:2], -1)
            values = (lays[level] * row_values(payoffs, guesses[level])).sum(axis=-1)
            self.values[np.ix_(level, bluffs.stages)] = values.clip(0, 1)
        decisions, deciders = self.stages.decisions[:2]
        options = self._options(level, self.values)
        self.choices[level] = choices = (options * _SIGN[deciders]).argmax(axis=1)
        self.values[np.ix_(level, decisions)] = choices.choose(options.swapaxes(0, 1))

    def _finish_only(self) -> Floats:
        values = np.zeros((len(self.boards) + len(WON_BY), len(self.stages)))
        values[WON_BY[0]] = 1
        return values

    def _outcomes(self, level: Indices, bluffs: Bluffs) -> tuple[Indices, Indices]:
        """The next board and stage, by board, bluff, card laid and guess."""
        return self.boards.moves[level][:, bluffs.mover, bluffs.number], bluffs.after

    def _options(self, level: Indices, values: Floats) -> Floats:
        """The values after a decision, by board, action and decision. The board stays."""
        return values[level][:, self.stages.decisions[2:]]
