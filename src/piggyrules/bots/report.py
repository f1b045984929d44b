"""What a simulation found."""

from collections.abc import Mapping
from math import sqrt

from attrs import frozen

from piggyrules.core.values import Value

_Z = 1.959963984540054  # 95% of a normal distribution lies within so many standard deviations.


@frozen
class Report(Value):
    """The outcome of :func:`simulate`."""

    seed: str
    """The run's seed, with which it can be repeated."""
    games: int
    """How many games were begun."""
    unfinished: int
    """How many of them ran into the move limit. Nobody wins those."""
    wins: tuple[float, ...]
    """The games won, by seat. A tie is split."""
    lengths: Mapping[int, int]
    """For each number of moves, ascending, how many finished games took that many."""

    @property
    def win_rates(self) -> tuple[float, ...]:
        """The share of all the games that each seat won."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """A 95% confidence interval for each win rate, by Wilson's method."""
        return tuple(_wilson(rate, self.games) for rate in self.win_rates)

    @property
    def mean_length(self) -> float | None:
        """The mean number of moves of a finished game; ``None`` if there is none."""
        moves = sum(length * games for length, games in self.lengths.items())
        return moves / (self.games - self.unfinished) if self.lengths else None


def _wilson(rate: float, games: int) -> tuple[float, float]:
    def lower(rate: float) -> float:
        # The usual formula, arranged to give exactly 0 for a rate of 0.
        prior = _Z**2 / games
        return rate**2 / (rate + prior / 2 + sqrt(prior * (rate * (1 - rate) + prior / 4)))

    return lower(rate), 1 - lower(1 - rate)
