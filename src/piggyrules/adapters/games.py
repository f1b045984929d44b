"""What the adapters know of a game beyond its encoding, and what its result is worth."""

from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from piggyrules.adapters.trees import Tree
from piggyrules.core.game import Result
from piggyrules.encoding.layout import Draws, Indices
from piggyrules.registry import GAMES, part_of


class BatchBots(Protocol):
    """One of ``BOTS`` in each seat of a batch, whose games ``course.start(size)`` makes."""

    BOTS: ClassVar[tuple[str, ...]]
    course: Any

    def __init__(self, first: Any, bots: Sequence[str]) -> None: ...
    def choose(self, games: Any, draws: Draws, /) -> Indices: ...


class Adapter(NamedTuple):
    """The ``PART`` of a game's module in this package."""

    tree: type[Tree]
    batch_bots: type[BatchBots] | None = None
    """Without them, the game has no vector environment."""


def adapted_games() -> dict[str, Adapter]:
    return {game: part for game in GAMES if (part := part_of(__package__, game, Adapter))}


def payoffs(result: Result | None, players: int) -> list[float]:
    """They add up to 0. A sole winner gets 1, and a loser's loss does not depend on ties."""
    if result is None:
        return [0.0] * players
    winners = len(result.winners)
    gain, loss = (players - winners) / winners / (players - 1), -1 / (players - 1)
    return [gain if seat in result.winners else loss for seat in range(players)]
