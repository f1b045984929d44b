"""What users see of a batch. It checks their arguments, and the game's folder does the work."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from piggyrules.batch.checks import game_index, one_each
from piggyrules.core.errors import IllegalAction, SetupError, listing, show
from piggyrules.core.game import GameState
from piggyrules.core.values import Value, at_least_one, named, truth
from piggyrules.encoding.layout import Array, Codes, Flags, Indices, Layout
from piggyrules.registry import GAMES, part_of


class Games(Protocol):
    """What is behind a ``Batch``, with more to offer to a vector environment."""

    @property
    def layout(self) -> Layout: ...
    @property
    def mask(self) -> Flags: ...
    @property
    def actor(self) -> Indices: ...
    @property
    def over(self) -> Flags: ...
    @property
    def winner(self) -> Indices: ...
    def __len__(self) -> int: ...
    def step(self, numbers: Codes, *, restart: bool = False) -> Self: ...
    def observe(self, viewers: Indices) -> Array: ...
    def state(self, game: int) -> GameState: ...
    def take(self, games: Indices) -> Self: ...
    def put(self, games: Indices, others: Self) -> Self: ...
    def refusal(self, game: int, number: int) -> IllegalAction: ...
    def refusal_codes(self, numbers: Codes) -> Codes: ...


class Batcher(NamedTuple):
    """The ``PART`` of a game's folder in this package."""

    start: Callable[[Any, int], Games]
    """So many copies of a state."""


class Batch(Value):
    """Games that are stepped together. :func:`start` makes one, and ``len`` gives its size.

    It never changes, and its arrays are read-only. Their first axis is the game.
    """

    __slots__ = ("_games", "_size")
    _games: Games
    _size: int

    def __init__(self) -> None:
        raise TypeError("use piggyrules.batch.start")

    @property
    def mask(self) -> NDArray[np.bool_]:
        """Whether each action number is legal for the actor. A finished game can only wait."""
        return self._games.mask

    @property
    def actor(self) -> NDArray[np.intp]:
        """The seat that must act, or -1 if the game is over."""
        return self._games.actor

    @property
    def over(self) -> NDArray[np.bool_]:
        """Whether the game is over."""
        return self._games.over

    @property
    def winner(self) -> NDArray[np.intp]:
        """The seat that has won, or -1 while the game goes on."""
        return self._games.winner

    def step(self, numbers: NDArray[Any] | Sequence[int], *, restart: bool = False) -> Batch:
        """The batch after one action in each game.

        :param numbers: An action number for each game. A finished game ignores its number.
        :param restart: If true, each game that was already over begins again, from the state that
            was given to :func:`start`. If false, it stays as it is.
        :raises IllegalAction: For a number that :attr:`mask` rules out. The message names the first
            game that has one.
        :raises PiggyError: If there is not one number for each game.

        >>> import piggyrules as pr
        >>> from piggyrules import batch
        >>> races = batch.start(pr.new_game("whistle", 2), 3).step([0, 1, 2])
        >>> races.actor.tolist(), races.state(2).laid
        ([1, 1, 1], 3)
        """
        if type(restart) is not bool:
            named("restart", truth)(restart)
        numbers = one_each("numbers", numbers, self._size)
        return _holding(self._games.step(numbers, restart=restart), self._size)

    def observe(self) -> NDArray[np.float32]:
        """A new array with each actor's observation. For a finished game, it is a spectator's.

        :raises SetupError: If the array would not fit in this machine's memory.

        >>> import piggyrules as pr
        >>> from piggyrules import batch
        >>> batch.start(pr.new_game("whistle", 2), 3).observe().shape
        (3, 96)
        """
        return self._games.observe(self.actor)

    def state(self, i: SupportsIndex) -> Any:
        """The ``State`` of game ``i``, secrets included. A negative ``i`` counts from the end.

        :raises IndexError: If there is no such game.

        >>> import piggyrules as pr
        >>> from piggyrules import batch
        >>> batch.start(pr.new_game("whistle", 2), 3).state(1) == pr.new_game("whistle", 2)
        True
        """
        return self._games.state(game_index(i, len(self)))

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        name, over = show(self._games.layout.variant.name), np.count_nonzero(self.over)
        return f"<Batch of {name}, size {len(self):,}, with {over:,} over>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _holding, (self._games, self._size)


def start(state: GameState, size: SupportsIndex) -> Batch:
    """A batch of ``size`` copies of a state of whistle, which can be at any point of a game.

    :raises SetupError: For another game, a size below 1, or a size that does not fit in this
        machine's memory.

    >>> import piggyrules as pr
    >>> from piggyrules import batch
    >>> batch.start(pr.new_game("whistle", 4), 4096).mask.shape
    (4096, 15)
    """
    if not isinstance(state, GameState):
        raise TypeError(f"expected a game's state, not {show(state)}")
    if (part := part_of(__package__, state.game, Batcher)) is None:
        able = listing((game for game in GAMES if part_of(__package__, game, Batcher)), "and")
        raise SetupError(f"only {able} can be played in batches, not {state.game}")
    count = at_least_one("size", size)
    return _holding(part.start(state, count), count)


def _holding(games: Games, size: int) -> Batch:
    batch = Batch.__new__(Batch)
    batch._games, batch._size = games, size
    return batch
