"""Actions as numbers and views as arrays, the same in every adapter and in batches."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, SupportsIndex

from piggyrules.core.errors import IllegalAction, PiggyError, SetupError, show
from piggyrules.core.extra import from_extra
from piggyrules.core.game import GameVariant, GameView
from piggyrules.engine import new_game

with from_extra("pettingzoo", "openspiel", "gymnasium", "bots"):
    import numpy as np
    from numpy.typing import NDArray

    from piggyrules.encoding.layout import layout_of

__all__ = ["Encoding"]


class Encoding:
    """The action numbers and observations for one variant and number of players.

    It needs nothing but NumPy, so a trained model can play in any program that
    gives it views.

    :raises SetupError: For a bad name or player count.

    >>> from piggyrules.adapters.encoding import Encoding
    >>> encoding = Encoding("whistle", 2)
    >>> encoding.num_actions, encoding.wait, encoding.high.shape
    (15, 14, (96,))
    """

    num_actions: int
    """How many action numbers there are. They count from 0."""
    wait: int
    """The last number, which stands for doing nothing."""
    high: NDArray[np.float32]
    """The largest value that each entry of an observation can have. It is always 1 or more."""

    def __init__(self, variant: str | GameVariant, players: SupportsIndex) -> None:
        setup = new_game(variant, players, seed=0).setup
        self._layout = layout_of(setup.variant, setup.players)
        self.wait, self.high = self._layout.wait, self._layout.high
        self.num_actions = self.wait + 1

    def action(self, player: SupportsIndex, number: SupportsIndex) -> Any:
        """The action that the number stands for at that seat, or ``None`` for :attr:`wait`.

        :raises IllegalAction: With the code ``no_such_action``, for a number out of range.

        >>> from piggyrules.adapters.encoding import Encoding
        >>> Encoding("whistle", 2).action(1, 8)
        Guess(player=1, number=3)
        """
        return self._layout.action(player, number)

    def number(self, action: Any) -> int:
        """The inverse of :meth:`action`.

        :raises IllegalAction: With the code ``no_such_action``, if no state of this variant
            could allow the action.

        >>> import piggyrules as pr
        >>> from piggyrules.adapters.encoding import Encoding
        >>> Encoding("whistle", 2).number(pr.whistle.Guess(player=1, number=3))
        8
        """
        number = self._layout.numbers.get(action)
        if number is None:
            message = f"{action!r} is not an action of {self._describe()}"
            raise IllegalAction(message, "no_such_action", None, action)
        return number

    def mask(self, view: GameView) -> NDArray[np.int8]:
        """For each action number, 1 if the viewer may choose it and 0 if not.

        >>> import piggyrules as pr
        >>> from piggyrules.adapters.encoding import Encoding
        >>> Encoding("whistle", 2).mask(pr.view(pr.new_game("whistle", 2), 0))
        array([1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], dtype=int8)
        """
        self._check(view)
        return self._layout.mask(view)

    def observe(self, view: GameView, events: Iterable[Any] = ()) -> NDArray[np.float32]:
        """The view as a new flat array.

        :param events: The events so far, or at least those of this round. They fill the piece
            ``seen``, if the game has one. Without them, that piece is all zeros.

        >>> import piggyrules as pr
        >>> from piggyrules.adapters.encoding import Encoding
        >>> Encoding("pearls", 2).observe(pr.view(pr.new_game("pearls", 2), 0)).shape
        (879,)
        """
        self._check(view)
        return self._layout.observe(view, self._layout.remember({}, events))

    def pieces(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """The parts of an observation by name, each in its own shape. They are not copies.

        >>> import piggyrules as pr
        >>> from piggyrules.adapters.encoding import Encoding
        >>> encoding = Encoding("whistle", 2)
        >>> encoding.pieces(encoding.observe(pr.view(pr.new_game("whistle", 2), 0)))["boxes"]
        array([8., 8.], dtype=float32)
        """
        if np.shape(observation) != self.high.shape:
            raise PiggyError(
                f"an observation of {self._describe()} has the shape {self.high.shape}, "
                f"not {np.shape(observation)}"
            )
        return self._layout.split(observation)

    def _check(self, view: GameView) -> None:
        if not isinstance(view, GameView):
            raise TypeError(f"expected a view, not {show(view)}")
        if (view.variant, view.players) != (self._layout.variant, self._layout.players):
            raise SetupError(f"this view is not one of {self._describe()}")

    def _describe(self) -> str:
        return f"{show(self._layout.variant.name)} for {self._layout.players} players"
