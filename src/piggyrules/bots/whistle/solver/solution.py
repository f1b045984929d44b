"""The exact solution of two-player whistle."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING

from attrs import fields_dict

from piggyrules import engine, whistle
from piggyrules.core.errors import SetupError, show
from piggyrules.core.extra import require
from piggyrules.core.game import GameVariant, GameView
from piggyrules.core.known_keys import KnownKeys

if TYPE_CHECKING:
    from piggyrules.bots.whistle.solver.strategy import Strategy

KNOWN_KEYS = KnownKeys(
    "the solver",
    whistle.Variant,
    "name track feed_boxes piglets apples_per_box apples_to_win cards guess_revealed "
    "max_cards_per_turn head_start spare_piglets jump",
)

Race = Hashable

# These keys only name a variant or set its board up, and a position shows all that they did.
_SETUP_KEYS = {"name", "piglets", "spare_piglets", "apples_per_box", "head_start"}
_rules_of = attrgetter(*(key for key in fields_dict(whistle.Variant) if key not in _SETUP_KEYS))


def race_of(view: whistle.View) -> Race:
    """All that decides what can follow a position. Games that agree in it can share a solution."""
    return _rules_of(view.variant), view.players, view.spares


class Solution:
    """Perfect play in every position that can follow a state. :func:`solve` makes one.

    It also serves a variant that has the same rules under another name.
    """

    _start: whistle.View
    _race: Race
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
        if not _has_actions(view):
            return {}
        mix = self._strategy.mix(*self._position(view), view.phase)
        return dict(zip(view.legal_actions, mix.tolist(), strict=True))

    def action_values(self, view: whistle.View) -> Mapping[whistle.Action, float]:
        """The viewer's chance of winning after each legal action; empty if there are none.

        The opponent is taken to follow :meth:`policy`, and both to play perfectly afterwards.
        Nothing is used that the viewer cannot know, so the value of a guess is an average over the
        cards that may lie face down.

        :raises SetupError: If the view is of another race, or an earlier part of this one.
        """
        if not _has_actions(view):
            return {}
        values = self._strategy.action_values(*self._position(view), view.phase)
        own = values if view.viewer == 0 else 1 - values
        return dict(zip(view.legal_actions, own.tolist(), strict=True))

    def worst_case(
        self, policy: Callable[[whistle.View], Mapping[whistle.Action, float]]
    ) -> tuple[float, float]:
        """How often a policy wins as seat 0, and as seat 1, against the best reply to it.

        The race begins in the state that was solved. If a card lay face down there, it begins just
        before that card was laid.

        :param policy: Gives the probabilities of a view's actions, as :meth:`policy` does. It may
            leave out those that it never takes. It is called once for each view in which a player
            can come to act, in no particular order.
        :raises SetupError: If the policy takes an illegal action, or its probabilities are
            negative or do not add up to 1.
        :raises TypeError: If it gives something other than a mapping to numbers.
        """
        from piggyrules.bots.whistle.solver.policies import tabulate

        if not callable(policy):
            expected = "a function from a view to its actions' probabilities"
            raise TypeError(f"policy: expected {expected}, not {show(policy)}")
        strategy, start = self._strategy, self._position(self._start)
        play = tabulate(policy, strategy, self._start, strategy.reachable(start[1]))
        second, first = (float(values[start]) for values in strategy.best_responses(play))
        return max(0.0, first), max(0.0, 1 - second)  # Rounding can leave a trace below 0.

    @cached_property
    def gap(self) -> float:
        """The most that either player could add to their chance by deviating, in any position.

        It comes from a best response to :meth:`policy`, computed on first use.
        """
        return self._strategy.gap()

    @cached_property
    def positions(self) -> int:
        """The number of positions in which a player is about to lay a card.

        It counts those that can be reached from the state that was solved. If a card lay face down
        in that state, the count starts just before the card was laid.
        """
        return self._strategy.count_lays(self._position(self._start)[1])

    def _is_same_race(self, view: whistle.View) -> bool:
        return isinstance(view, whistle.View) and race_of(view) == self._race

    def _covers(self, view: whistle.View) -> bool:
        return self._is_same_race(view) and self._strategy.boards.find(view) is not None

    def _position(self, view: whistle.View) -> tuple[int, int]:
        if self._is_same_race(view):
            board, stage = self._strategy.boards.find(view), self._strategy.stages.find(view)
            if board is not None and stage is not None:
                return board, stage
        raise SetupError("this position cannot follow the state that was solved: solve it anew")


def _has_actions(view: whistle.View) -> bool:
    if not isinstance(view, GameView):
        raise TypeError(f"expected a view, not {show(view)}")
    return bool(view.legal_actions)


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
    require_solvable(view.variant, view.players)
    if view.result:
        raise SetupError("the game is over, so there is nothing to solve")
    require("numpy", "solving a game")
    from piggyrules.bots.whistle.solver.strategy import Strategy

    solution = Solution.__new__(Solution)
    solution._start, solution._race, solution._strategy = view, race_of(view), Strategy(view)
    return solution


def require_solvable(variant: GameVariant, players: int = 2) -> None:
    if not isinstance(variant, whistle.Variant):
        raise SetupError(f"only whistle can be solved, not {variant.game}")
    if players != 2:
        raise SetupError(f"whistle can be solved for 2 players only, not for {players}")
    KNOWN_KEYS.check(variant)
