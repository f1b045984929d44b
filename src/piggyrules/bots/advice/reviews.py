"""Look back on a game: which moves cost something, and what was luck."""

from collections.abc import Callable
from typing import Any, NamedTuple

from attrs import asdict, frozen

from piggyrules.bots.protocol import part_for
from piggyrules.core.errors import SetupError, show
from piggyrules.core.game import GameAction, Result
from piggyrules.core.values import Value
from piggyrules.formats import to_dict
from piggyrules.logs import Log
from piggyrules.render.commentary import Commentary
from piggyrules.render.words import Words

FEW = 5
"""How many moves a review dwells on."""
NOTABLE = 0.01
"""A smaller loss is not worth a word."""


@frozen
class JudgedMove(Value):
    """A move beside perfect play, judged by what its player could know."""

    move: int
    """The number of the move, from 1."""
    player: int
    """The seat that made it."""
    action: Any
    """What was played."""
    value: float
    """The player's chance of winning with this action, as :meth:`Solution.action_values` has it."""
    loss: float
    """The best action's value, less this one's."""
    better: Any
    """The action that perfect play takes most often here; ``None`` if nothing was lost."""
    chance: float
    """Seat 0's chance of winning after the move, given any card that lies face down."""


@frozen
class Finding(Value):
    """Something that is certain about a game, even without its solution."""

    kind: str
    """``"wrong_claim"``, ``"missed_claim"``, ``"near_miss"`` or ``"known_mud"``."""
    move: int
    """The number of the move at which it happened, from 1."""
    round: int
    """The round, from 1."""
    player: int
    """The seat that it is about."""
    action: Any
    """The action that was taken, or the claim that would have been right."""
    points: int
    """The points that were forfeited, or that the claim would have won."""


@frozen
class Review(Value):
    """The outcome of :func:`review`.

    A race that could be solved has the four numbers, with ``start + skill + luck == end`` but for
    rounding, and ``moves``. A game of pearls has ``findings``.
    """

    game: str
    """``"whistle"`` or ``"pearls"``."""
    result: Result | None
    """``None`` if the game is not over."""
    start: float | None = None
    """Seat 0's chance of winning before the first move."""
    skill: float | None = None
    """What the moves of seat 1 lost, less what those of seat 0 lost."""
    luck: float | None = None
    """How much better for seat 0 the cards and guesses met than could be expected."""
    end: float | None = None
    """Seat 0's chance after the last move, which is 1 or 0 if the game is over."""
    moves: tuple[JudgedMove, ...] = ()
    """Every move, in order."""
    findings: tuple[Finding, ...] = ()
    """All that is certain, in the order of the moves."""
    unsolved: str | None = None
    """Why this race cannot be solved, if it cannot. Its moves are then not judged."""

    @property
    def costliest(self) -> tuple[JudgedMove, ...]:
        """Up to five moves that lost 0.01 or more, with the greatest loss first."""
        costly = (move for move in self.moves if move.loss >= NOTABLE)
        return tuple(sorted(costly, key=lambda move: -move.loss)[:FEW])

    def _to_dict(self) -> dict[str, Any]:
        def plain(value: Any) -> Any:
            if isinstance(value, tuple):
                return [plain(item) for item in value]
            if isinstance(value, Review | JudgedMove | Finding):
                return {key: plain(item) for key, item in asdict(value, recurse=False).items()}
            return to_dict(value) if isinstance(value, GameAction | Result) else value

        return {**plain(self), "costliest": [move.move for move in self.costliest]}


def where_it_was_lost(review: Review, log: Log) -> JudgedMove | Finding | None:
    """The costliest mistake of those who did not win, or failing that of a winner."""
    claims = (found for found in review.findings if found.kind in ("wrong_claim", "missed_claim"))
    mistakes: list[JudgedMove | Finding] = [
        *sorted((move for move in review.moves if move.loss >= NOTABLE), key=lambda m: -m.loss),
        *sorted(claims, key=lambda found: -found.points),
    ]
    result = log.stopped.result if log.stopped else review.result
    winners = result.winners if result else ()
    return min(mistakes, key=lambda mistake: mistake.player in winners, default=None)


class Reviewer(NamedTuple):
    judge: Callable[[Log], Review]
    coach: Callable[[Review, Log, Words], Commentary]
    """Puts the review of that log into words, for a parent and a child."""


def reviewer(log: Log) -> Reviewer:
    if not isinstance(log, Log):
        raise TypeError(f"expected a Log (read_log reads a file), not {show(log)}")
    game = log.setup.variant.game
    if (found := part_for(game).reviewer) is None:
        raise SetupError(f"there is no review for {game}")
    return found


def review(log: Log) -> Review:
    """Review a game, finished or not. A race for two needs the extra ``bots``.

    :raises LogError: For an illegal move or a false result.

    >>> import piggyrules as pr
    >>> from piggyrules import bots
    >>> log = pr.Log(pr.new_game("whistle-quick", 2).setup, [pr.whistle.Lay(0, 1)])
    >>> [move] = bots.review(log).costliest
    >>> round(move.loss, 2), move.better
    (0.17, Lay(player=0, card=6))
    """
    return reviewer(log).judge(log)
