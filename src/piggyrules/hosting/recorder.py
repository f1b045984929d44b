"""A game in progress, with its log on disk."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from typing import Any, Generic, Self, SupportsIndex, TypeVar
from weakref import WeakSet

from piggyrules import engine
from piggyrules.core.errors import IllegalAction, PiggyError, show
from piggyrules.core.game import ActionT, GameState, StateT
from piggyrules.core.values import named, whole_or_none
from piggyrules.hosting.log_file import LogFile
from piggyrules.hosting.match import Match
from piggyrules.logs.reading import warn_dropped
from piggyrules.logs.replaying import Step
from piggyrules.logs.stop import Reason, Stop
from piggyrules.logs.writing import header_line, last_line, move_line

S = TypeVar("S")
A = TypeVar("A")

_CLOSED = "the recorder is closed; Recorder.resume opens its log again"
_FORKED = (
    "the recorder belongs to the process that opened it, and this one is a fork of that; "
    "close it there, and call Recorder.resume here"
)


class Recorder(Generic[StateT, ActionT]):
    """Plays a game and keeps its log on disk. Get one from :meth:`create` or :meth:`resume`.

    Use it in a ``with`` block. Threads can share it, and while it is open no other recorder can
    write to its file. It works only in the process that opened it.

    >>> import piggyrules as pr
    >>> from tempfile import mkdtemp
    >>> path = f"{mkdtemp()}/game.jsonl"
    >>> with pr.Recorder.create(path, pr.new_game("whistle", 2)) as recorder:
    ...     step = recorder.apply(pr.whistle.Lay(0, 3))
    ...
    >>> with pr.Recorder.resume(path) as recorder:
    ...     recorder.moves, recorder.state.phase
    ...
    (1, 'guess')
    """

    _match: Match
    _meta: dict[str, Any] | None
    _file: LogFile | None
    _why_no_file: str = _CLOSED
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

        :raises SetupError: If moves have been made in ``state``; see :func:`start_from`.
        :raises LogError: If the header could not be read back, or the path ends in ``.gz``.
        :raises OSError: If the file exists, which is never overwritten, or cannot be written.
        """
        match = Match.start(state, names=names, meta=meta)
        return cls._open(match, LogFile.create(path, header_line(match.log)))

    @classmethod
    def resume(cls, path: str | os.PathLike[str]) -> Recorder[Any, Any]:
        """Go on with the game in a log.

        A last line that is cut off is dropped, with a warning. A file with another encoding, other
        line ends or blank lines is first rewritten in UTF-8 with LF; the text of its lines is kept.

        :raises LogError: If the log is malformed or packed, or has an illegal move. The file is
            then left alone.
        :raises OSError: If the file is missing, or another writer has it open.
        """
        with ExitStack() as on_failure:
            file = on_failure.enter_context(closing(LogFile(path)))
            log, cut_off = file.read()
            match = Match.from_log(log)
            if cut_off:
                warn_dropped(cut_off)
            file.tidy(log)
            if log.result is None and (result := engine.result(match.state)):
                file.append(last_line(result), is_move=False)
            on_failure.pop_all()
        return cls._open(match, file)

    @classmethod
    def _open(cls, match: Match, file: LogFile) -> Recorder[Any, Any]:
        self = cls.__new__(cls)
        self._match, self._meta = match, match.meta
        self._file, self._mutex = file, threading.Lock()
        _recorders.add(self)
        return self

    @property
    def match(self) -> Match[StateT, ActionT, Any, Any]:
        """The game so far. A log keeps no rewinds, so :meth:`resume` counts the version anew."""
        with self._mutex:
            return self._match

    @property
    def state(self) -> StateT:
        """The state after the last move."""
        return self.match.state

    @property
    def moves(self) -> int:
        """How many moves have been made."""
        return self.match.moves

    @property
    def names(self) -> tuple[str, ...] | None:
        """The names in the log's header."""
        return self._match.names

    @property
    def meta(self) -> dict[str, Any] | None:
        """The ``meta`` of the log's header. Changing it does not change the file."""
        return self._meta

    def apply(
        self,
        action: ActionT,
        *,
        after: SupportsIndex | None = None,
        seat: SupportsIndex | None = None,
        seen: SupportsIndex | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> Step:
        """Play a move. If this returns, the move is in the log. If it raises, nothing has changed.

        After an interrupt such as Ctrl-C, :attr:`moves` tells whether the move was made. ``seat``,
        ``seen`` and ``meta`` are as in :meth:`Match.play`.

        :param after: How many moves the sender has seen. If that is not the number that were made,
            the move is refused with the code ``stale``.
        :raises IllegalAction: If the move is refused.
        :raises OSError: If the move cannot be written, or another program has changed, moved or
            deleted the log.

        .. versionadded:: 1.1
           The arguments ``seat``, ``seen`` and ``meta``.
        """
        expected = named("after", whole_or_none)(after)
        with self._mutex:
            file, moves = self._open_file(), self._match.moves
            if expected not in (None, moves) and not self._match.stopped:
                message = f"the move was to follow move {show(expected)}, but {moves} are made"
                raise IllegalAction(message, "stale", None, action)
            match, step = self._match.play(action, seat=seat, seen=seen, meta=meta)
            lines = move_line(action, step.meta) + last_line(engine.result(step.state))
            self._go_to(match, file, lambda: file.append(lines))
            return step

    def stop(
        self,
        reason: Reason,
        player: SupportsIndex | None = None,
        *,
        seen: SupportsIndex | None = None,
    ) -> Stop:
        """Stop the game as :meth:`Match.stop` does. If this returns, the stop is in the log.

        :raises IllegalAction: If the stop is refused.
        :raises OSError: As :meth:`apply` does.

        .. versionadded:: 1.1
        """
        with self._mutex:
            file, match = self._open_file(), self._match.stop(reason, player, seen=seen)
            self._go_to(match, file, lambda: file.append(last_line(match.stopped)))
        assert match.stopped
        return match.stopped

    def rewind(self, n: SupportsIndex, *, seen: SupportsIndex | None = None) -> None:
        """Undo all but the first ``n`` moves as :meth:`Match.rewind` does, here and in the file.

        :raises IllegalAction: With the code ``stale``, if ``seen`` is not the current version.
        :raises SetupError: If there are not that many moves.
        :raises OSError: As :meth:`apply` does.

        .. versionadded:: 1.1
           The argument ``seen``.
        """
        with self._mutex:
            file, match = self._open_file(), self._match.rewind(n, seen=seen)
            self._go_to(match, file, lambda: file.keep(match.moves))

    def close(self) -> None:
        """Let go of the file. ``match``, ``state`` and ``moves`` can still be read."""
        with self._mutex:
            file, self._file = self._file, None
            if file:
                file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _go_to(self, match: Match, file: LogFile, write: Callable[[], None]) -> None:
        """Wherever an interrupt comes, the match and the file have the same moves afterwards."""
        try:
            write()
            self._match = match
        except BaseException:
            if file.moves == match.moves + bool(match.stopped):
                self._match = match
            raise

    def _open_file(self) -> LogFile:
        if self._file is None:
            raise PiggyError(self._why_no_file)
        return self._file


def _leave_files_to_the_parent() -> None:
    """A forked child must neither write to its parent's logs nor keep their locks alive."""
    for recorder in _recorders:
        recorder._mutex = threading.Lock()  # A thread that the child lacks may hold the old one.
        if recorder._file:
            recorder._file.disown()
            recorder._file, recorder._why_no_file = None, _FORKED


_recorders: WeakSet[Recorder[Any, Any]] = WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_files_to_the_parent)
