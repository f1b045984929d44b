"""A game with its history, as a value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Generic, SupportsIndex, TypeVar

from attrs import evolve

from piggyrules import engine
from piggyrules.core.errors import SetupError, show
from piggyrules.core.game import ActionT, EventT, GameState, StateT, ViewT
from piggyrules.core.values import Value
from piggyrules.hosting.progress import Counts, Progress
from piggyrules.hosting.update import Update
from piggyrules.logs.log import Log, own_meta
from piggyrules.logs.replaying import Step, replay
from piggyrules.logs.stop import Reason, Stop

S = TypeVar("S")
A = TypeVar("A")
E = TypeVar("E")
V = TypeVar("V")

# The history is a chain of links, each (the link before, action, events, state or None, meta), so
# that a move copies nothing. They are plain tuples because Python frees any depth of those without
# recursion. It would compare, print and pickle them with it, so Match does those things itself.
_Link = tuple[Any, Any, tuple[Any, ...], Any, Any]

_STATE_EVERY = 64  # A rewind replays from the last state that was kept.


class Match(Value, Generic[StateT, ActionT, EventT, ViewT]):
    """A game with its history. Get one from :meth:`start` or :meth:`from_log`.

    Like a state, it is immutable and holds every secret. It adds what a host needs: it refuses
    moves that come late or from the wrong seat, and tells each client what it has missed.

    >>> import piggyrules as pr
    >>> match = pr.Match.start(pr.new_game("whistle", 2))
    >>> match, step = match.play(pr.whistle.Lay(0, 3), seat=0, seen=0)
    >>> match.version, match.update(1).events
    (1, (CardLaid(player=0, card=None),))
    """

    __slots__ = ("__weakref__", "_header", "_last", "_progress")

    _header: Log
    _last: _Link
    _progress: Progress

    def __init__(self) -> None:
        raise TypeError("use Match.start or Match.from_log")

    @staticmethod
    def start(
        state: GameState[S, A, E, V],
        *,
        names: Iterable[str] | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> Match[S, A, E, V]:
        """A match that begins with a game's first state. ``names`` and ``meta`` go into its log.

        :raises SetupError: If moves have been made in ``state``; see :func:`start_from`.
        :raises LogError: If there is not one name for each seat, or JSON cannot hold ``meta``.
        """
        if not isinstance(state, GameState):
            raise TypeError(f"expected a state, not {show(state)}")
        first: Any = state.setup.start()
        if first != state:
            raise SetupError(
                "a log begins with a game's first state, as new_game gives it; "
                "to begin in this one, pass start_from(state)"
            )
        return _match(
            Log(first.setup, (), names, meta), (None, None, (), state, None), Progress(state)
        )

    @staticmethod
    def from_log(log: Log) -> Match:
        """The match after a log's moves. A log keeps no rewinds, so the version counts its lines.

        :raises LogError: If the log has an illegal move or a false result.
        """
        steps = replay(log)
        start: Match = Match.start(log.setup.start(), names=log.names, meta=log.meta)
        last, progress = start._last, start._progress
        for step in steps:
            last, progress = _link(last, step), progress.moved_to(step.state)
        return _match(start._header, last, progress.stopped_by(log.stopped))

    @property
    def state(self) -> StateT:
        """The state after the last move."""
        state: StateT = self._progress.state
        return state

    @property
    def moves(self) -> int:
        """How many moves have been made, and not undone."""
        return self._progress.moves

    @property
    def version(self) -> int:
        """A number that begins at 0, and grows by one with each move, stop and rewind."""
        return self._progress.counts.version

    @property
    def stopped(self) -> Stop | None:
        """Why the game was stopped, if it was.

        .. versionadded:: 1.1
        """
        return self._progress.stopped

    @property
    def names(self) -> tuple[str, ...] | None:
        """A name for each seat, if any were given."""
        return self._header.names

    @property
    def meta(self) -> dict[str, Any] | None:
        """A copy of the ``meta`` that was given."""
        return evolve(self._header).meta

    @property
    def log(self) -> Log:
        """The game as a log, with its result or its stop. It is built anew each time."""
        links = list(self._links_after(0))
        return evolve(
            self._header,
            actions=[action for _, action, _, _, _ in links],
            result=engine.result(self._progress.state),
            stopped=self.stopped,
            move_meta={n: link[-1] for n, link in enumerate(links, 1) if link[-1] is not None},
        )

    def play(
        self,
        action: ActionT,
        *,
        seat: SupportsIndex | None = None,
        seen: SupportsIndex | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> tuple[Match[StateT, ActionT, EventT, ViewT], Step]:
        """The match after a move, and the move's step. This match stays as it was.

        :param seat: The seat of whoever sent the move. ``None`` lets the move be any seat's.
        :param seen: The version on which the sender acted. ``None`` lets no move be late.
        :param meta: A JSON object of your own, such as the time. The log keeps it with the move,
            and no update has it.
        :raises IllegalAction: With the code ``not_your_seat`` if the action is another seat's, else
            with ``game_over`` if the game is stopped, else with ``stale`` if the move is
            :ref:`late <late-moves>`, and else as :func:`apply` does.
        :raises LogError: If the game has as many moves as a log can hold, or a line of it cannot
            hold ``meta``.

        .. versionadded:: 1.1
           The argument ``meta``.
        """
        progress, step = self._progress.play(action, seat, seen, meta)
        return _match(self._header, _link(self._last, step), progress), step

    def stop(
        self,
        reason: Reason,
        player: SupportsIndex | None = None,
        *,
        seen: SupportsIndex | None = None,
    ) -> Match[StateT, ActionT, EventT, ViewT]:
        """The match, stopped, with the next version. Only a rewind lets the game go on.

        :param reason: ``"resigned"`` or ``"timed_out"``, with that seat as ``player``, or
            ``"abandoned"``, without one.
        :param seen: The version on which the sender acted.
        :raises IllegalAction: With the code ``game_over`` if the game is over or stopped, and else
            with ``stale`` if a move would be :ref:`late <late-moves>`.
        :raises SetupError: For an unknown reason, or a player that does not fit it.

        .. versionadded:: 1.1

        >>> import piggyrules as pr
        >>> pr.Match.start(pr.new_game("whistle", 2)).stop("resigned", 1).stopped
        Stop(reason='resigned', player=1, result=Result(winners=(0,), scores=(0, 0)))
        """
        progress, _ = self._progress.stop(reason, player, seen)
        return _match(self._header, self._last, progress)

    def rewind(
        self, n: SupportsIndex, *, seen: SupportsIndex | None = None
    ) -> Match[StateT, ActionT, EventT, ViewT]:
        """The match after its first ``n`` moves, with the next version. This undoes a stop too.

        :param seen: The version on which the sender acted. With it, a rewind that comes late or
            twice cannot undo newer moves.
        :raises IllegalAction: With the code ``stale``, if ``seen`` is not the current version.
        :raises SetupError: If there are not that many moves.

        .. versionadded:: 1.1
           The argument ``seen``.
        """
        counts, last = self._progress.counts.rewound(n, seen, bool(self.stopped)), self._last
        for _ in range(self.moves - counts.moves):
            last = last[0]
        actions, (before, action, _, state, _) = [], last
        while state is None:
            actions.append(action)
            before, action, _, state, _ = before
        for action in reversed(actions):
            state, _ = engine.apply(state, action)
        return _match(self._header, last, Progress(state, counts))

    def update(
        self, seat: SupportsIndex | None, *, since: SupportsIndex = 0
    ) -> Update[ViewT, EventT]:
        """What to send to a seat that has version ``since``. The seat ``None`` is a spectator.

        The update has the events after that version. If a rewind came after it, or there is no
        such version, the update has all the game's events instead, and its ``reset`` is true.

        :raises SetupError: If there is no such seat.
        """
        return self._progress.update(seat, since, self._events_after)

    def _events_after(self, moves: int) -> Iterator[Any]:
        return (event for _, _, events, _, _ in self._links_after(moves) for event in events)

    def _links_after(self, moves: int) -> Iterator[_Link]:
        links, link = [], self._last
        for _ in range(self.moves - moves):
            links.append(link)
            link = link[0]
        return reversed(links)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        return self._progress == other._progress and self.log == other.log

    def __hash__(self) -> int:
        return hash(self._progress)

    def __repr__(self) -> str:
        state = self._progress.state
        return (
            f"<Match of {state.setup.variant.name!r}: players={state.setup.players}, "
            f"phase={state.phase!r}, moves={self.moves}, version={self.version}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, (self.log, self._progress.counts)


def restore(log: Log, counts: Counts) -> Match:
    """The match with this log, and with the count of rewinds that the log lacks."""
    match = Match.from_log(log)
    return _match(match._header, match._last, match._progress._replace(counts=counts))


def _match(header: Log, last: _Link, progress: Progress) -> Match:
    match: Match = Match.__new__(Match)
    match._header, match._last, match._progress = header, last, progress
    return match


def _link(before: _Link, step: Step) -> _Link:
    state = None if step.number % _STATE_EVERY else step.state
    meta = None if step.meta is None else own_meta(step.meta)  # The step's is the caller's.
    return before, step.action, step.events, state, meta
