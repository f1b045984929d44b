"""The sweeps over all positions: for the best mixes, for the best responses, and to count."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from piggyrules import whistle
from piggyrules.bots.whistle.solver.matrix_games import (
    Floats,
    column_values,
    equilibria,
    row_values,
)
from piggyrules.bots.whistle.solver.positions import WON_BY, Bluffs, Boards, Stages
from piggyrules.encoding.layout import Indices

# By seat: what turns seat 0's chance into something that this seat wants to be large.
_SIGN = np.array([1.0, -1.0])


class Mixes(NamedTuple):
    """How to play some bluffs: probabilities by board, the bluff's index and action."""

    bluffs: Bluffs
    lays: Floats
    guesses: Floats


class Play(NamedTuple):
    """How both seats play in every position, well or badly."""

    mixes: list[Mixes]
    choices: Floats
    """The probability of the second of the two actions, by board and decision."""


class Strategy:
    """Perfect play for both seats, from a view on."""

    values: Floats
    """Seat 0's chance of winning, by board and stage."""
    play: Play

    def __init__(self, start: whistle.View) -> None:
        self.boards = Boards(start)
        self.stages = Stages(start.variant)
        self.values = self._finish_only()
        self.play = self.empty_play()
        for level in self.boards.levels:
            self._solve(level)

    def empty_play(self) -> Play:
        boards, mixes = len(self.boards), []
        for bluffs in self.stages.bluffs:
            count, cards, numbers = bluffs.after.shape
            mixes.append(Mixes(bluffs, *(np.zeros((boards, count, n)) for n in (cards, numbers))))
        return Play(mixes, np.zeros((boards, self.stages.decisions.shape[1])))

    def mix(self, board: int, stage: int, phase: str) -> Floats:
        """The probability of each legal action."""
        if phase == "decide":
            choice = self.play.choices[board, self._decision(stage)]
            return np.array([1 - choice, choice])
        (_, lays, guesses), index = self._bluff(stage)
        mix: Floats = (lays if phase == "lay" else guesses)[board, index]
        return mix

    def action_values(self, board: int, stage: int, phase: str) -> Floats:
        """Seat 0's chance after each legal action, on average over the other half of a bluff."""
        if phase == "decide":
            options: Floats = self.values[board, self.stages.decisions[2:, self._decision(stage)]]
            return options
        (bluffs, lays, guesses), index = self._bluff(stage)
        payoffs = self.values.take(self._outcomes(np.array([board]), bluffs)[0, index])
        if phase == "lay":
            return row_values(payoffs, guesses[board, index]).clip(0, 1)
        return column_values(payoffs, lays[board, index]).clip(0, 1)

    def size(self) -> int:
        """About how many bytes it takes. Each board and stage has a key in a dictionary too."""
        mixes = sum(lays.nbytes + guesses.nbytes for _, lays, guesses in self.play.mixes)
        tables = mixes + self.play.choices.nbytes + self.values.nbytes
        return tables + 500 * (len(self.boards) + len(self.stages))

    def gap(self) -> float:
        """The most that a seat could gain by deviating, from any position on."""
        first, second = self.best_responses(self.play)
        return float(max((first - self.values).max(), (self.values - second).max()))

    def best_responses(self, play: Play) -> tuple[Floats, Floats]:
        """Seat 0's chances if seat 0, or else seat 1, makes the most of how the other plays."""
        tables = self._finish_only(), self._finish_only()
        decisions, deciders = self.stages.decisions[:2]
        for level in self.boards.levels:
            for bluffs, lays, guesses in play.mixes:
                outcomes, lay, guess = self._outcomes(level, bluffs), lays[level], guesses[level]
                for seat, best in enumerate((np.maximum, np.minimum)):
                    payoffs = tables[seat].take(outcomes)
                    # With the action first, NumPy finds the best of them several times as fast.
                    laying = best.reduce(np.einsum("bscg,bsg->cbs", payoffs, guess, order="C"))
                    guessing = best.reduce(np.einsum("bscg,bsc->gbs", payoffs, lay, order="C"))
                    replies = np.where(bluffs.active == seat, laying, guessing)
                    tables[seat][level[:, None], bluffs.stages] = replies
            for seat, best in enumerate((np.maximum, np.minimum)):
                first, second = self._options(level, tables[seat]).swapaxes(0, 1)
                mixed = first + play.choices[level] * (second - first)
                replies = np.where(deciders == seat, best(first, second), mixed)
                tables[seat][level[:, None], decisions] = replies
        return tables

    def reachable(self, stage: int) -> NDArray[np.bool_]:
        """Which positions can follow ``stage`` of the first board, by board and stage."""
        reached = np.zeros(self.values.shape, bool)
        reached[0, stage] = True
        decisions, _, *options = self.stages.decisions
        for level in reversed(self.boards.levels):
            boards, index = reached[np.ix_(level, decisions)].nonzero()
            for after in options:
                reached[level[boards], after[index]] = True
            for bluffs in self.stages.bluffs:
                here = reached[np.ix_(level, bluffs.stages)]
                reached.put(self._outcomes(level, bluffs)[here], True)
        return reached[: len(self.boards)]

    def count_lays(self, stage: int) -> int:
        """How many of those are positions in which a card is laid."""
        reached = self.reachable(stage)
        return sum(int(reached[:, bluffs.stages].sum()) for bluffs in self.stages.bluffs)

    def _bluff(self, stage: int) -> tuple[Mixes, int]:
        """The mixes that have a stage of the phase ``lay``, and its index in them."""
        mixes = next(mixes for mixes in self.play.mixes if stage in mixes.bluffs.stages.tolist())
        return mixes, int(mixes.bluffs.stages.searchsorted(stage))

    def _decision(self, stage: int) -> int:
        return int(self.stages.decisions[0].searchsorted(stage))

    def _solve(self, level: Indices) -> None:
        for bluffs, lays, guesses in self.play.mixes:
            payoffs = self.values.take(self._outcomes(level, bluffs))
            games = payoffs * _SIGN[bluffs.active, None, None]
            rows, columns = equilibria(games.reshape(-1, *games.shape[2:]))
            lays[level] = rows.reshape(*games.shape[:2], -1)
            guesses[level] = columns.reshape(*games.shape[:2], -1)
            values = (lays[level] * row_values(payoffs, guesses[level])).sum(axis=-1)
            self.values[np.ix_(level, bluffs.stages)] = values.clip(0, 1)
        decisions, deciders = self.stages.decisions[:2]
        options = self._options(level, self.values)
        self.play.choices[level] = choices = (options * _SIGN[deciders]).argmax(axis=1)
        self.values[np.ix_(level, decisions)] = choices.choose(options.swapaxes(0, 1))

    def _finish_only(self) -> Floats:
        values = np.zeros((len(self.boards) + len(WON_BY), len(self.stages)))
        values[WON_BY[0]] = 1
        return values

    def _outcomes(self, level: Indices, bluffs: Bluffs) -> Indices:
        """The next position, by board, bluff, card laid and guess, as an index for ``take``."""
        rows = self.boards.moves[level].astype(np.intp) * len(self.stages)
        positions: Indices = rows[:, bluffs.mover, bluffs.number] + bluffs.after
        return positions

    def _options(self, level: Indices, values: Floats) -> Floats:
        """The values after a decision, by board, action and decision. The board stays."""
        return values[level][:, self.stages.decisions[2:]]
