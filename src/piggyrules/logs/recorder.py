"""A game in progress, with its log on disk."""

from __future__ import annotations

import os
import threading
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Generic, Self, SupportsIndex, TypeVar

from piggyrules import engine
from piggyrules.core.errors import IllegalAction, LogError, PiggyError, SetupError, show
from piggyrules.core.game import ActionT, GameState, StateT
from piggyrules.core.values import named, whole, whole_or_none
from piggyrules.logs.files import Tail, locked, write_atomically
from piggyrules.logs.lines import MAX_LINE_BYTES, CutOff, numbered_lines
from piggyrules.logs.log import MAX_MOVES, TOO_MANY_MOVES, Log
from piggyrules.logs.reading import parse_log, warn_dropped
from piggyrules.logs.replaying import Step, last_state
from piggyrules.logs.writing import header_line, move_line, result_line

S = TypeVar("S")
A = TypeVar("A")


class Recorder(Generic[StateT, ActionT]):
    """Plays a game and keeps its log on disk. Get one from :meth:`create` or :meth:`resume`.

    It is the library's one mutable object: a context manager, safe across threads, and the only
    writer of its file for as long as it is open.

    >>> import piggyrules as pr
    >>> with pr.Recorder.create("game.jsonl", pr.new_game("whistle", 2)) as recorder:
    ...     recorder.apply(pr.whistle.Lay(0, 3)).events
    (CardLaid(player=0, card=3),)
    >>> with pr.Recorder.resume("game.jsonl") as recorder:
    ...     recorder.moves, recorder.state.phase
    (1, 'guess')
    """

    _header: Log
    _state: Any
    _actions: list[Any]
    _offsets: array[int]  # Where the line of each move begins.
    _tail: Tail | None
    _resources: ExitStack
    _mutex: threading.Lock

    def __init__(self) -> None:
        raise TypeError("use Recorder.create or Recorder.resume")

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        state: GameState[S, A, Any, Any],
        *,
        names: Iterable[str] | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> Recorder[S, A]:
        """Begin a log for a game's first state.

        :raises SetupError: If moves have been made in ``state``.
        :raises OSError: If the file exists, which is never overwritten, or cannot be written.
        """
        if not isinstance(state, GameState):
            raise TypeError(f"expected a state, not {show(state)}")
        first: Any = state.setup.start()
        if first != state:
            raise SetupError("a log begins with a game's first state, as new_game gives it")
        log = Log(first.setup, (), names, meta)
        header = header_line(log)
        with ExitStack() as resources:
            target = resources.enter_context(locked(path))
            write_atomically(target, [header], overwrite=False)
            tail = resources.enter_context(closing(Tail(target)))
            return cls._open(log, state, (), tail, resources)

    @classmethod
    def resume(cls, path: str | os.PathLike[str]) -> Recorder[Any, Any]:
        """Go on with the game in a log.

        A last line that is cut off is dropped, with a warning. A file with another encoding, other
        line ends or blank lines is first rewritten in UTF-8 with LF, each line's text unchanged.

        :raises LogError: If the log is malformed or has an illegal move. The file is left alone.
        :raises OSError: If the file is missing, or another writer has it open.
        """
        with ExitStack() as resources:
            target = resources.enter_context(locked(path))
            with open(path, "rb") as file:
                log, cut_off = parse_log(file, os.fsdecode(path))
            state = last_state(log)
            if cut_off:
                warn_dropped(cut_off)
            starts = _line_starts(target, log) or _rewrite(target)
            tail = resources.enter_context(closing(Tail(target)))
            if log.result is None and (result := engine.result(state)):
                tail.append(result_line(result))
            return cls._open(log, state, starts[1 : len(log.actions) + 1], tail, resources)

    @classmethod
    def _open(
        cls,
        log: Log,
        state: Any,
        offsets: Iterable[int],
        tail: Tail,
        resources: ExitStack,
    ) -> Recorder[Any, Any]:
        self = cls.__new__(cls)
        self._header = Log(log.setup, (), log.names, log.meta)
        self._state, self._actions, self._offsets = state, list(log.actions), array("Q", offsets)
        self._tail, self._resources, self._mutex = tail, resources.pop_all(), threading.Lock()
        return self

    @property
    def state(self) -> StateT:
        """The state after the last move."""
        with self._mutex:
            state: StateT = self._state
            return state

    @property
    def moves(self) -> int:
        """How many moves have been made."""
        with self._mutex:
            return len(self._actions)

    @property
    def names(self) -> tuple[str, ...] | None:
        """The names in the log's header."""
        return self._header.names

    @property
    def meta(self) -> dict[str, Any] | None:
        """The ``meta`` of the log's header. Changing it does not change the file."""
        return self._header.meta

    def apply(self, action: ActionT, *, after: SupportsIndex | None = None) -> Step:
        """Play a move. It is on disk when this returns; if this raises, nothing has changed.

        :param after: Refuse the move, with the code ``stale``, unless just so many were made.
        :raises IllegalAction: If the move is refused.
        :raises OSError: If the move cannot be written.
        """
        expected = named("after", whole_or_none)(after)
        with self._mutex:
            tail, moves = self._open_tail(), len(self._actions)
            if expected is not None and expected != moves:
                message = f"the move was to follow move {show(expected)}, but {moves} are made"
                raise IllegalAction(message, "stale", None, action)
            state, events = engine.apply(self._state, action)
            if moves == MAX_MOVES:
                raise LogError(TOO_MANY_MOVES, move=moves + 1)
            offset = tail.size
            tail.append(move_line(action) + result_line(engine.result(state)))
            self._state = state
            self._actions.append(action)
            self._offsets.append(offset)
            return Step(moves + 1, action, state, events)

    def rewind(self, n: SupportsIndex) -> None:
        """Undo: keep the first ``n`` moves, here and in the file.

        :raises SetupError: If there are not that many.
        """
        keep = whole(n)
        with self._mutex:
            tail, moves = self._open_tail(), len(self._actions)
            if not 0 <= keep <= moves:
                raise SetupError(f"can keep 0 to {moves} moves, not {show(keep)}")
            if keep < moves:
                state = last_state(Log(self._state.setup, self._actions[:keep]))
                tail.cut(self._offsets[keep])
                self._state = state
                del self._actions[keep:], self._offsets[keep:]
                tail.sync()

    def close(self) -> None:
        """Let go of the file. ``state`` and ``moves`` can still be read."""
        with self._mutex:
            self._tail = None
            self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_tail(self) -> Tail:
        if self._tail is None:
            raise PiggyError("the recorder is closed; Recorder.resume opens its log again")
        return self._tail


def _line_starts(target: Path, log: Log) -> array[int] | None:
    """Where each line begins, if the file is just the log's lines, in UTF-8 with LF."""
    starts = array("Q", [0])
    with open(target, "rb") as file:
        for line in iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""):
            if not line.endswith(b"\n") or b"\r" in line or b"\0" in line:
                return None
            starts.append(starts[-1] + len(line))
    return starts if len(starts) == len(log._lines) + 2 else None


def _rewrite(target: Path) -> array[int]:
    """Keep every whole line as it is, in a form that ours can follow. Gives where each begins."""
    starts = array("Q", [0])

    def lines() -> Iterator[bytes]:
        with open(target, "rb") as file, suppress(CutOff):
            for _, text in numbered_lines(file):
                line = f"{text}\n".encode()
                starts.append(starts[-1] + len(line))
                yield line

    write_atomically(target, lines(), overwrite=True)
    return starts
