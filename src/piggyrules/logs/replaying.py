"""Play a log's moves through the reducer."""

from collections.abc import Iterator
from typing import Any

from attrs import field, frozen

from piggyrules.core.errors import IllegalAction, LogError, SetupError, show
from piggyrules.core.game import GameState, Result
from piggyrules.core.speed import unfrozen
from piggyrules.core.values import Value
from piggyrules.logs.log import Log
from piggyrules.logs.stop import Stop, stop_in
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
    meta: dict[str, Any] | None = field(default=None, hash=False)
    """What the host noted with the move, such as its time.

    .. versionadded:: 1.1
    """


_UnfrozenStep = unfrozen(Step)


def replay(log: Log) -> Iterator[Step]:
    """Yield a step for each move, and then check the log's result or stop. It never repairs a log.

    :raises LogError: On reaching a false result or stop, or an illegal move. For a move, the
        error's ``__cause__`` is the :class:`IllegalAction`.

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
    apply, state, meta_of = game.apply, log.setup.start(), log.move_meta.get
    for number, action in enumerate(log.actions, 1):
        try:
            state, events = apply(state, action)
        except IllegalAction as refusal:
            line = log._lines[number - 1] if log._lines else None
            message = f"move {number} is illegal: {refusal}"
            raise LogError(message, source=log.source, line=line, move=number) from refusal
        step = _UnfrozenStep()
        step.number, step.action, step.state, step.events = number, action, state, events
        step.meta = meta_of(number)
        step.__class__ = Step
        yield step
    if (end := log.result or log.stopped) and (fault := _why_false(end, state)):
        raise LogError(fault, source=log.source, line=log._lines[-1] if log._lines else None)


def _why_false(end: Result | Stop, state: GameState) -> str | None:
    actual = GAMES[state.game].result(state)
    if isinstance(end, Stop):
        if actual:
            return "false stop: the log says that the game was stopped, but it is over"
        try:
            actual = stop_in(state, end.reason, end.player).result
        except SetupError as error:
            return f"false stop: {error}"
        end = end.result
    found = "the game is not over" if actual is None else f"the moves give {_tell(actual)}"
    return None if end == actual else f"false result: the log says {_tell(end)}, but {found}"


def _tell(result: Result) -> str:
    winners, scores = (", ".join(map(show, n[:9])) for n in (result.winners, result.scores))
    return f"winners [{winners}] and scores [{scores}]"
