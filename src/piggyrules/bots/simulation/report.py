"""What a simulation found."""

from collections.abc import Mapping
from math import sqrt
from typing import Any

from attrs import frozen

from piggyrules.core.values import Value

_Z = 1.959963984540054  # 95% of a normal distribution lies within so many standard deviations.


@frozen
class Report(Value):
    """The outcome of :func:`simulate`. :func:`piggyrules.to_dict` gives it as plain data."""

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
    bot_wins: tuple[float, ...] = ()
    """The games won by each bot, in the order given. It is empty unless the bots rotated."""

    @property
    def win_rates(self) -> tuple[float, ...]:
        """The share of all the games that each seat won."""
        return tuple(wins / self.games for wins in self.wins)

    @property
    def intervals(self) -> tuple[tuple[float, float], ...]:
        """A 95% confidence interval for each win rate, by Wilson's method."""
        return tuple(_wilson(rate, self.games) for rate in self.win_rates)

    @property
    def bot_win_rates(self) -> tuple[float, ...]:
        """As :attr:`win_rates`, but for each bot of :attr:`bot_wins`."""
        return tuple(wins / self.games for wins in self.bot_wins)

    @property
    def bot_intervals(self) -> tuple[tuple[float, float], ...]:
        """As :attr:`intervals`, but for each bot of :attr:`bot_wins`."""
        return tuple(_wilson(rate, self.games) for rate in self.bot_win_rates)

    @property
    def mean_length(self) -> float | None:
        """The mean number of moves of a finished game; ``None`` if there is none."""
        moves = sum(length * games for length, games in self.lengths.items())
        return moves / (self.games - self.unfinished) if self.lengths else None

    def _to_dict(self) -> dict[str, Any]:
        data = {
            "seed": self.seed,
            "games": self.games,
            "unfinished": self.unfinished,
            "wins": list(self.wins),
            "win_rates": list(self.win_rates),
            "intervals": list(map(list, self.intervals)),
            "mean_length": self.mean_length,
            "lengths": {str(moves): games for moves, games in self.lengths.items()},
        }
        by_bot = {
            "bot_wins": list(self.bot_wins),
            "bot_win_rates": list(self.bot_win_rates),
            "bot_intervals": list(map(list, self.bot_intervals)),
        }
        return data | by_bot if self.bot_wins else data


def _wilson(rate: float, games: int) -> tuple[float, float]:
    def lower(rate: float) -> float:
        # The usual formula, arranged to give exactly 0 for a rate of 0.
        prior = _Z**2 / games
        return rate**2 / (rate + prior / 2 + sqrt(prior * (rate * (1 - rate) + prior / 4)))

    return lower(rate), 1 - lower(1 - rate)
