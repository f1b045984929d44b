"""Play a log's moves through the reducer."""

from collections.abc import Iterator
from typing import Any

from attrs import frozen

from piggyrules.core.errors import IllegalAction, LogError, show
from piggyrules.core.game import GameState, Result
from piggyrules.core.speed import unfrozen
from piggyrules.core.values import Value
from piggyrules.logs.log import Log
from piggyrules.registry import GAMES


@frozen
class Step(Value):
    """One move of a game, and what came of it."""

    number: int
    """The number of the move, from 1."""
    action: Any
    """What was played."""
    state: GameState
    """The state after the move."""
    events: tuple[Any, ...]
    """What happened, with every secret. :func:`redact` takes those out for a seat."""


_UnfrozenStep = unfrozen(Step)


def replay(log: Log) -> Iterator[Step]:
    """Yield a step for each move, and then check the log's result. It never repairs a log.

    :raises LogError: On reaching a false result, or an illegal move. For a move, the error's
        ``__cause__`` is the :class:`IllegalAction`.

    >>> import piggyrules as pr
    >>> log = pr.Log(pr.new_game("whistle", 2).setup, [pr.whistle.Lay(0, 3)])
    >>> [(step.number, step.state.phase) for step in pr.replay(log)]
    [(1, 'guess')]
    """
    if not isinstance(log, Log):
        raise TypeError(f"expected a Log (read_log reads a file), not {show(log)}")
    return _steps(log)


def last_state(log: Log) -> GameState:
    state: GameState = log.setup.start()
    for step in replay(log):
        state = step.state
    return state


def _steps(log: Log) -> Iterator[Step]:
    game = GAMES[log.setup.variant.game]
    apply, state = game.apply, log.setup.start()
    for number, action in enumerate(log.actions, 1):
        try:
            state, events = apply(state, action)
        except IllegalAction as refusal:
            line = log._lines[number - 1] if log._lines else None
            message = f"move {number} is illegal: {refusal}"
            raise LogError(message, source=log.source, line=line, move=number) from refusal
        step = _UnfrozenStep()
        step.number, step.action, step.state, step.events = number, action, state, events
        step.__class__ = Step
        yield step
    if log.result is not None and log.result != (actual := game.result(state)):
        found = "the game is not over" if actual is None else f"the moves give {_tell(actual)}"
        message = f"false result: the log says {_tell(log.result)}, but {found}"
        raise LogError(message, source=log.source, line=log._lines[-1] if log._lines else None)


def _tell(result: Result) -> str:
    winners, scores = (", ".join(map(show, n[:9])) for n in (result.winners, result.scores))
    return f"winners [{winners}] and scores [{scores}]"
