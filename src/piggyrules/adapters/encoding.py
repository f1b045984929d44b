"""Actions as numbers and views as arrays, the same in PettingZoo and in OpenSpiel."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod
from typing import Any, SupportsIndex

import piggyrules as pr
from piggyrules.adapters.extras import from_extra
from piggyrules.core.errors import show
from piggyrules.core.game import seat_of
from piggyrules.core.values import whole

with from_extra("pettingzoo", "openspiel"):
    import numpy as np
    from numpy.typing import NDArray

    from piggyrules.adapters.layouts import LAYOUTS

__all__ = ["Encoding"]


class Encoding:
    """The action numbers and observations for one variant and number of players.

    It needs neither host, so a trained model can play wherever there are views.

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
    """The largest value of each entry of an observation, 1 or more. The smallest is 0."""

    def __init__(self, variant: str | pr.GameVariant, players: SupportsIndex) -> None:
        setup = pr.new_game(variant, players, seed=0).setup
        self._variant, self._players = setup.variant, setup.players
        self._layout = LAYOUTS[setup.variant.game](setup.variant, setup.players)
        self._actions = [(*self._layout.actions(seat), None) for seat in range(setup.players)]
        self._numbers = {
            action: number for actions in self._actions for number, action in enumerate(actions)
        }
        self.num_actions = len(self._actions[0])
        self.wait = self.num_actions - 1
        pieces = self._layout.pieces.values()
        highs = [np.full(piece.shape, piece.high, np.float32).ravel() for piece in pieces]
        self.high = np.concatenate(highs)
        self.high.flags.writeable = False

    def action(self, player: SupportsIndex, number: SupportsIndex) -> Any:
        """That seat's action of that number; ``None`` for :attr:`wait`.

        :raises IllegalAction: With the code ``no_such_action``, for a number out of range.

        >>> from piggyrules.adapters.encoding import Encoding
        >>> Encoding("whistle", 2).action(1, 8)
        Guess(player=1, number=3)
        """
        actions, number = self._actions[seat_of(player, self._players)], whole(number)
        if not 0 <= number < self.num_actions:
            message = f"there is no action {show(number)}: the numbers are 0 to {self.wait}"
            raise pr.IllegalAction(message, "no_such_action", None, number)
        return actions[number]

    def number(self, action: Any) -> int:
        """The inverse of :meth:`action`.

        :raises IllegalAction: With the code ``no_such_action``, if no state of this variant
            could allow the action.

        >>> import piggyrules as pr
        >>> from piggyrules.adapters.encoding import Encoding
        >>> Encoding("whistle", 2).number(pr.whistle.Guess(player=1, number=3))
        8
        """
        number = self._numbers.get(action)
        if number is None:
            message = f"{action!r} is not an action of {self._describe()}"
            raise pr.IllegalAction(message, "no_such_action", None, action)
        return number

    def mask(self, view: pr.GameView) -> NDArray[np.int8]:
        """For each action number, 1 if the viewer may choose it and 0 if not.

        >>> import piggyrules as pr
        >>> from piggyrules.adapters.encoding import Encoding
        >>> Encoding("whistle", 2).mask(pr.view(pr.new_game("whistle", 2), 0))
        array([1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], dtype=int8)
        """
        self._check(view)
        mask = np.zeros(self.num_actions, np.int8)
        mask[self._choices(view.phase, view.legal_actions)] = 1
        return mask

    def observe(self, view: pr.GameView, events: Iterable[Any] = ()) -> NDArray[np.float32]:
        """The view as a new flat array.

        :param events: In pearls, the events so far, or at least those of this round. They tell
            which tiles have been seen; without them, the piece ``seen`` is all zeros.

        >>> import piggyrules as pr
        >>> from piggyrules.adapters.encoding import Encoding
        >>> Encoding("pearls", 2).observe(pr.view(pr.new_game("pearls", 2), 0)).shape
        (879,)
        """
        self._check(view)
        observation = np.zeros_like(self.high)
        out = self.pieces(observation)
        if view.viewer is not None:
            out["seat"][view.viewer] = 1
        out["phase"][self._layout.PHASES.index(view.phase)] = 1
        self._layout.fill(out, view, events)
        return observation

    def pieces(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.float32]]:
        """The parts of an observation by name, in order and in shape. They share its memory.

        >>> import piggyrules as pr
        >>> from piggyrules.adapters.encoding import Encoding
        >>> encoding = Encoding("whistle", 2)
        >>> encoding.pieces(encoding.observe(pr.view(pr.new_game("whistle", 2), 0)))["boxes"]
        array([8., 8.], dtype=float32)
        """
        if np.shape(observation) != self.high.shape:
            raise pr.PiggyError(
                f"an observation of {self._describe()} has the shape {self.high.shape}, "
                f"not {np.shape(observation)}"
            )
        pieces, end = {}, 0
        for name, piece in self._layout.pieces.items():
            start, end = end, end + prod(piece.shape)
            pieces[name] = observation[start:end].reshape(piece.shape)
        return pieces

    def _choices(self, phase: str, legal: tuple[Any, ...]) -> list[int]:
        """The numbers of a seat's legal actions, and of waiting if it may, ascending."""
        numbers = [self._numbers[action] for action in legal]
        return [*numbers, self.wait] if _may_wait(phase, legal) else numbers

    def _play(self, state: pr.GameState, seat: int, number: SupportsIndex) -> tuple[Any, Any]:
        """What :func:`piggyrules.apply` does, for an action's number."""
        action = self.action(seat, number)
        if action is not None:
            return pr.apply(state, action)
        if not _may_wait(state.phase, pr.legal_actions(state, seat)):
            message = f"seat {seat} cannot wait: it must act in the phase {state.phase}"
            raise pr.IllegalAction(message, "cannot_wait", None, None)
        return state, ()

    def _check(self, view: pr.GameView) -> None:
        if not isinstance(view, pr.GameView):
            raise TypeError(f"expected a view, not {show(view)}")
        if (view.variant, view.players) != (self._variant, self._players):
            raise pr.SetupError(f"this view is not one of {self._describe()}")

    def _describe(self) -> str:
        return f"{show(self._variant.name)} for {self._players} players"


def _may_wait(phase: str, legal: tuple[Any, ...]) -> bool:
    """The search runs in real time. Were it not free to wait, a seat could be forced to claim."""
    return phase == "search" or not legal
