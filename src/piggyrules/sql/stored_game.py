"""One game's rows, and what they mean."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from piggyrules import engine
from piggyrules.core.errors import LogError, show
from piggyrules.core.speed import shared
from piggyrules.formats import state_from_dict, to_dict
from piggyrules.formats.structure import BadData, mapping
from piggyrules.formats.to_plain import json_line
from piggyrules.hosting.match import Match, restore
from piggyrules.hosting.progress import Counts, Progress
from piggyrules.logs.entries import read_action, read_header
from piggyrules.logs.log import Log
from piggyrules.logs.replaying import Step, replay
from piggyrules.logs.writing import header_line, move_line
from piggyrules.sql import tables
from piggyrules.sql.tables import STATE_EVERY

_ID = re.compile("[0-9a-f]{32}")


class Overtaken(Exception):
    """Another connection has rewound or deleted the game while it was being read."""


class Tail(NamedTuple):
    """A game's progress, and the events of its last few moves, with one tuple for each move."""

    progress: Progress
    events: tuple[tuple[Any, ...], ...] = ()

    def then(self, progress: Progress, *events: tuple[Any, ...]) -> "Tail":
        return Tail(progress, (*self.events, *events)[-STATE_EVERY:])


class Replayed(NamedTuple):
    state: Any
    events: list[tuple[Any, ...]]


class StoredGame(NamedTuple):
    """A game as it was when its row was read."""

    connection: sa.Connection
    id: str
    serial: int
    counts: Counts

    @classmethod
    def find(cls, connection: sa.Connection, id: str) -> Self:
        return cls._by(tables.GET_GAME, connection, id)

    @classmethod
    def lock(cls, connection: sa.Connection, id: str) -> Self:
        """The game, which no other transaction can now change.

        To save a statement, the lock is taken by counting one more move in the game's row. So the
        caller must either add that move, or set the counts, or roll back.
        """
        if connection.dialect.update_returning:
            game = cls._by(tables.COUNT_A_MOVE_AND_GET_GAME, connection, id)
        else:  # SQLite before 3.35.
            connection.execute(tables.COUNT_A_MOVE, {"game_id": cls.find(connection, id).id})
            game = cls.find(connection, id)
        moves, version, *rest = game.counts
        return cls(connection, id, game.serial, Counts(moves - 1, version - 1, *rest))

    @classmethod
    def _by(cls, statement: sa.Executable, connection: sa.Connection, id: str) -> Self:
        # Other text is nobody's id, and may be more than a database can take, as NUL is.
        row = _ID.fullmatch(id) and connection.execute(statement, {"game_id": id}).one_or_none()
        if not row:
            raise LookupError(f"no game has the id {show(id)}")
        return cls(connection, id, row[0], Counts(*row[1:]))

    def match(self) -> Match:
        lines = self._lines(0, self.counts.moves)
        with self._trusting():
            setup, names, meta = read_header(json.loads(lines[0][0]))
            actions = [_action(setup.variant.game, line) for line, _ in lines[1:]]
            return restore(Log(setup, actions, names, meta), self.counts)

    def tail(self, earlier: Tail | None) -> Tail:
        """The game's tail. An ``earlier`` one saves work, unless a rewind has come between."""
        moves = self.counts.moves
        if earlier and earlier.progress.counts == self.counts:
            return earlier
        first = earlier and self.counts.moves_at(earlier.progress.counts.version)
        if earlier and first is not None and moves - first < STATE_EVERY:
            state, events = self._replay(earlier.progress.state, self._lines(first + 1, moves))
            return earlier.then(Progress(state, self.counts), *events)
        state, events = self._replay_after(moves)
        return Tail(Progress(state, self.counts), tuple(events))

    def events_after(self, tail: Tail, moves: int) -> Iterator[Any]:
        wanted, events = self.counts.moves - moves, list(tail.events)
        if wanted > len(events):
            events = self._replay_after(moves).events
        return (event for move in events[len(events) - wanted :] for event in move)

    def append(self, step: Step, progress: Progress) -> None:
        self.connection.execute(tables.ADD_LINES, _move_row(step) | {"game": self.serial})
        if progress.counts.round_at != self.counts.round_at or engine.result(step.state):
            self._set(progress)

    def cut_back(self, counts: Counts) -> None:
        self.connection.execute(
            tables.DELETE_LINES, {"serial": self.serial, "first": counts.moves + 1}
        )
        shorter = self._replace(counts=self.counts._replace(moves=counts.moves))
        self._set(Progress(shorter.tail(None).progress.state, counts))

    def delete(self) -> None:
        self.connection.execute(tables.DELETE_LINES, {"serial": self.serial, "first": 0})
        self.connection.execute(tables.DELETE_GAME, {"game_id": self.id})

    def _set(self, progress: Progress) -> None:
        self.connection.execute(tables.SET_GAME, {"game_id": self.id, **_game_row(progress)})

    def _replay_after(self, moves: int) -> Replayed:
        """Replay to the end, from the last stored state that is not after that many moves."""
        first = moves - moves % STATE_EVERY
        (line, saved), *lines = self._lines(first, self.counts.moves)
        with self._trusting():
            if first:
                state = state_from_dict(json.loads(saved or "null"))
            else:
                state = read_header(json.loads(line)).setup.start()
        return self._replay(state, lines)

    def _replay(self, state: Any, lines: Sequence[Any]) -> Replayed:
        all_events = []
        with self._trusting():
            for line, _ in lines:
                state, events = engine.apply(state, _action(state.game, line))
                all_events.append(events)
        return Replayed(state, all_events)

    def _lines(self, first: int, last: int) -> Sequence[Any]:
        """Those lines, each as ``(line, state)``. Only the first has its state, if it has one."""
        which = {"game_id": self.id, "rewound_at": self.counts.rewound_at}
        lines = self.connection.execute(tables.GET_LINES, which | {"first": first, "last": last})
        if len(found := lines.all()) == last - first + 1:
            return found
        if self.find(self.connection, self.id).counts.rewound_at != self.counts.rewound_at:
            raise Overtaken
        raise self._damaged(f"some of the lines {first} to {last} are missing")

    @contextmanager
    def _trusting(self) -> Iterator[None]:
        """A stored move that is refused must not pass for a refusal of the player's move."""
        try:
            yield
        except (ValueError, BadData) as fault:
            raise self._damaged(str(fault)) from fault

    def _damaged(self, how: str) -> LogError:
        return LogError(f"the stored game {self.id} is damaged: {how}")


class NewGame(NamedTuple):
    """A game's rows, made ready before any lock is taken."""

    progress: Progress
    lines: list[dict[str, Any]]

    @classmethod
    def of(cls, log: Log) -> Self:
        steps = replay(log)
        header = json_line(json.loads(header_line(log)), ascii_only=True)
        progress, lines = (
            Progress(log.setup.start()),
            [{"number": 0, "line": header, "state": None}],
        )
        for step in steps:
            progress = progress.moved_to(step.state)
            lines.append(_move_row(step))
        return cls(progress, lines)

    def insert(self, connection: sa.Connection, id: str) -> None:
        added = connection.execute(tables.ADD_GAME, {"id": id, **_game_row(self.progress)})
        assert added.inserted_primary_key
        game = {"game": added.inserted_primary_key[0]}
        connection.execute(tables.ADD_LINES, [line | game for line in self.lines])


def _game_row(progress: Progress) -> dict[str, Any]:
    return {"finished": engine.result(progress.state) is not None, **progress.counts._asdict()}


def _move_row(step: Step) -> dict[str, Any]:
    state = None if step.number % STATE_EVERY else json_line(to_dict(step.state), ascii_only=True)
    return {"number": step.number, "line": move_line(step.action).decode().rstrip(), "state": state}


@shared
def _action(game: str, line: str) -> Any:
    return read_action(game, mapping(json.loads(line)))
