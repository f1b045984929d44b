"""The exact solution of two-player whistle."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from piggyrules import engine, whistle
from piggyrules.bots.extra import require
from piggyrules.core.errors import SetupError, show
from piggyrules.core.game import GameView

if TYPE_CHECKING:
    from piggyrules.bots.solver.strategy import Strategy


class Solution:
    """Perfect play in every position that can follow a state. :func:`solve` makes one."""

    _start: whistle.View
    _strategy: "Strategy"

    def __init__(self) -> None:
        raise TypeError("use piggyrules.bots.solve")

    def value(self, state: whistle.State) -> float:
        """Seat 0's chance of winning if both play perfectly from here on.

        In the phase ``guess``, it is the chance given the card that lies face down.

        :raises SetupError: If the state is of another race, or an earlier part of this one.
        """
        view = engine.view(state, None)
        if view.result and self._is_same_race(view):
            return float(view.result.winners == (0,))
        position = self._position(view)
        if view.phase == "guess":
            guesses = self.policy(whistle.view(state, *whistle.to_act(state)))
            return sum(p * self.value(whistle.apply(state, g)[0]) for g, p in guesses.items())
        return float(self._strategy.values[position])

    def policy(self, view: whistle.View) -> Mapping[whistle.Action, float]:
        """The probability of each of the viewer's legal actions; empty if there are none.

        :raises SetupError: If the view is of another race, or an earlier part of this one.
        """
        if not isinstance(view, GameView):
            raise TypeError(f"expected a view, not {show(view)}")
        if not view.legal_actions:
            return {}
        mix = self._strategy.mix(*self._position(view), view.phase)
        return dict(zip(view.legal_actions, map(float, mix), strict=True))

    @cached_property
    def gap(self) -> float:
        """The most that either player could add to their chance by deviating, in any position.

        It comes from a best response to :meth:`policy`, computed on first use.
        """
        return self._strategy.gap()

    @cached_property
    def positions(self) -> int:
        """How many positions to lay a card in can be reached from the state that was solved.

        If a card lay face down in that state, they are counted from just before it was laid.
        """
        return self._strategy.count_lays(self._position(self._start)[1])

    def _is_same_race(self, view: whistle.View) -> bool:
        start = self._start
        return (view.variant, view.players) == (start.variant, 2) and view.spares == start.spares

    def _covers(self, view: whistle.View) -> bool:
        return self._is_same_race(view) and self._strategy.boards.find(view) is not None

    def _position(self, view: whistle.View) -> tuple[int, int]:
        if self._is_same_race(view):
            board, stage = self._strategy.boards.find(view), self._strategy.stages.find(view)
            if board is not None and stage is not None:
                return board, stage
        raise SetupError("this position cannot follow the state that was solved: solve it anew")


def solve(state: whistle.State) -> Solution:
    """Solve a two-player game of whistle from ``state`` on. It needs the extra ``bots``.

    :raises SetupError: For another game, more players, a finished game, or too large a variant.

    >>> import piggyrules as pr
    >>> from piggyrules import bots
    >>> state = pr.new_game("whistle-quick", 2)
    >>> round(bots.solve(state).value(state), 10)
    0.5742805004
    """
    view = engine.view(state, None)
    if view.game != "whistle" or view.players != 2:
        raise SetupError(
            f"perfect play is known for whistle with 2 players only, "
            f"not for {view.game} with {view.players}"
        )
    if view.result:
        raise SetupError("the game is over, so there is nothing to solve")
    require("numpy", "solving a game")
    from piggyrules.bots.solver.strategy import Strategy

    solution = Solution.__new__(Solution)
    solution._start, solution._strategy = view, Strategy(view)
    return solution
