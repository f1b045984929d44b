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
from piggyrules.logs.entries import meta_in, read_action, read_header
from piggyrules.logs.log import Log
from piggyrules.logs.replaying import Step, last_state, replay
from piggyrules.logs.stop import Stop, read_stop
from piggyrules.logs.writing import header_line, last_line, move_line
from piggyrules.sql import tables
from piggyrules.sql.calls import Call
from piggyrules.sql.tables import STATE_EVERY

_ID = re.compile("[0-9a-f]{32}")

# Each stored state repeats the set-up, and the deal of a sheet grows with its moves. So if a game's
# states are larger than this, it keeps only its last two. Release 1.0 needs no more to play on.
_LARGE_STATE = 16 * 1024
_KEPT = 2 * STATE_EVERY

LineRow = tuple[Any, Any]
"""A move's line, and its state if that is stored. For line 0, both are ``None``."""


class Overtaken(Exception):
    """Another connection has rewound or deleted the game while it was being read."""


class Tail(NamedTuple):
    """A game's rows from the last stored state before its last move, and what follows from them.

    So a tail is true whenever the database has the same rows, whatever has happened in between.
    """

    first: int
    rows: tuple[LineRow, ...]
    state: Any
    events: tuple[tuple[Any, ...], ...] = ()
    """Those of each row but the first."""

    def then(self, row: LineRow, state: Any, events: tuple[Any, ...]) -> "Tail":
        if len(self.events) == STATE_EVERY:
            return Tail(self.first + STATE_EVERY, (self.rows[-1], row), state, (events,))
        return Tail(self.first, (*self.rows, row), state, (*self.events, events))


class StoredGame(NamedTuple):
    """A game as it was when its row was read."""

    call: Call
    id: str
    serial: int
    counts: Counts

    @classmethod
    def find(cls, call: Call, id: str, statement: sa.Executable = tables.GET_GAME) -> Self:
        # Other text is nobody's id, and may be more than a database can take, as NUL is.
        if not (found := _ID.fullmatch(id) and call.select(statement, game_id=id)):
            raise LookupError(f"no game has the id {show(id)}")
        serial, *counts = found[0]
        return cls(call, id, serial, Counts(*counts))

    @classmethod
    def lock(cls, call: Call, id: str) -> Self:
        """The game, which no other transaction can change before this one ends."""
        return cls.find(call, id, tables.LOCK_GAME)

    def match(self) -> Match:
        lines = self._select(tables.GET_LINES, 0, self.counts.moves)
        with self._trusting():
            return restore(_log(lines), self.counts)

    def progress(self, tail: Tail) -> Progress:
        return Progress(tail.state, self.counts, _stop(tail.rows[-1][0]))

    def is_stopped(self) -> bool:
        """This replays nothing, so that a damaged game can still be rewound."""
        last, rewound_at = self.counts.moves, self.counts.rewound_at
        which = {"game_id": self.id, "rewound_at": rewound_at, "first": last, "last": last}
        return any(_is_stop(line) for line, _ in self.call.select(tables.GET_ROWS, **which))

    def tail(self, known: Tail | None = None) -> Tail:
        """The game's tail. One that is ``known`` saves work, if its rows are still there."""
        moves = self.counts.moves
        if known and 0 <= moves - known.first - len(known.events) < STATE_EVERY:
            rows = self._rows(known.first)
            if rows[: len(known.rows)] == known.rows:
                return self._follow(known, rows[len(known.rows) :])
        return self._follow(*self._stored_state(max(0, moves - 1)))

    def events_after(self, tail: Tail, moves: int) -> Iterator[Any]:
        first, events = tail.first, tail.events
        if moves < first:
            start, rows = self._stored_state(moves)
            first, events = start.first, tuple(e for _, _, e in self._replay(start.state, rows))
        return (event for move in events[moves - first :] for event in move)

    def append(self, tail: Tail, step: Step, progress: Progress) -> Tail:
        row = _move_row(step)
        self.call.change(tables.ADD_LINE, row | {"game": self.serial})
        if len(row["state"] or "") > _LARGE_STATE:
            self._set_state(step.number - _KEPT, None)
        self._set(progress)
        return tail.then((row["line"], row["state"]), step.state, step.events)

    def append_stop(self, progress: Progress) -> None:
        self.call.change(tables.ADD_LINE, _stop_row(progress) | {"game": self.serial})
        self._set(progress)

    def cut_back(self, counts: Counts) -> None:
        shorter = self._replace(counts=self.counts._replace(moves=counts.moves))
        for moves in max(0, counts.moves - STATE_EVERY), counts.moves:
            start, rows = shorter._stored_state(moves)
            if start.first and not start.rows[0][1]:  # It is one of the last two again.
                self._set_state(start.first, _saved(start.state))
        state = self._follow(start, rows).state
        self.call.change(tables.DELETE_LINES, {"serial": self.serial, "first": counts.moves + 1})
        self._set(Progress(state, counts))

    def delete(self) -> None:
        self.call.change(tables.DELETE_LINES, {"serial": self.serial, "first": 0})
        self.call.change(tables.DELETE_GAME, {"game_id": self.id})

    def _set(self, progress: Progress) -> None:
        self.call.change(tables.SET_GAME, {"game_id": self.id, **_game_row(progress)})

    def _set_state(self, number: int, saved: str | None) -> None:
        self.call.change(tables.SET_STATE, {"serial": self.serial, "at": number, "state": saved})

    def _stored_state(self, moves: int) -> tuple[Tail, Sequence[LineRow]]:
        """The state at the last 32nd move of the first ``moves``, and all the rows after it."""
        first = moves - moves % STATE_EVERY
        rows = self._rows(first)
        saved = rows[0][1]
        lines = () if saved else self._select(tables.GET_LINES, 0, first)
        with self._trusting():
            state = state_from_dict(json.loads(saved)) if saved else last_state(_log(lines))
        return Tail(first, rows[:1], state), rows[1:]

    def _follow(self, tail: Tail, rows: Sequence[LineRow]) -> Tail:
        for row, state, events in self._replay(tail.state, rows):
            tail = tail.then(row, state, events)
        return tail

    def _replay(self, state: Any, rows: Sequence[LineRow]) -> Iterator[tuple[LineRow, Any, Any]]:
        with self._trusting():
            for row in rows:
                if row is rows[-1] and _stop(row[0]):
                    yield row, state, ()
                else:
                    state, events = engine.apply(state, _move(state.game, row[0])[0])
                    yield row, state, events

    def _rows(self, first: int) -> tuple[LineRow, ...]:
        return tuple(map(tuple, self._select(tables.GET_ROWS, first, self.counts.moves)))

    def _select(self, statement: sa.Executable, first: int, last: int) -> Sequence[Any]:
        rewound_at = self.counts.rewound_at
        found = self.call.select(
            statement, game_id=self.id, rewound_at=rewound_at, first=first, last=last
        )
        if len(found) == last - first + 1:
            return found
        if self.find(self.call, self.id).counts.rewound_at != rewound_at:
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
        steps, progress = replay(log), Progress(log.setup.start())
        # Only the form in UTF-8 has to keep to the limit for a line.
        header = json_line(json.loads(header_line(log)), ascii_only=True)
        lines = [{"number": 0, "line": header, "state": None}]
        is_large = len(log.actions) > _KEPT and len(_saved(progress.state)) > _LARGE_STATE
        for step in steps:
            progress = progress.moved_to(step.state)
            is_dropped = is_large and step.number <= len(log.actions) - _KEPT
            lines.append(_move_row(step, with_state=not is_dropped))
        if log.stopped:
            progress = progress.stopped_by(log.stopped)
            lines.append(_stop_row(progress))
        return cls(progress, lines)

    def insert(self, call: Call, id: str) -> None:
        call.change(tables.ADD_GAME, {"id": id, **_game_row(self.progress)})
        game = {"game": StoredGame.find(call, id).serial}
        call.change(tables.ADD_LINE, *(line | game for line in self.lines))


def _game_row(progress: Progress) -> dict[str, Any]:
    is_finished = bool(progress.stopped or engine.result(progress.state))
    return {"finished": is_finished, **progress.counts._asdict()}


def _move_row(step: Step, *, with_state: bool = True) -> dict[str, Any]:
    state = _saved(step.state) if with_state and step.number % STATE_EVERY == 0 else None
    line = move_line(step.action, step.meta).decode().rstrip()
    return {"number": step.number, "line": line, "state": state}


def _stop_row(progress: Progress) -> dict[str, Any]:
    """It never has a state, from which release 1.0 could play on without reading the line."""
    line = last_line(progress.stopped).decode().rstrip()
    return {"number": progress.counts.moves, "line": line, "state": None}


def _is_stop(line: str | None) -> bool:
    return line is not None and line.startswith('{"stopped"')


def _stop(line: str | None) -> Stop | None:
    return read_stop(json.loads(line)["stopped"]) if line and _is_stop(line) else None


def _saved(state: Any) -> str:
    return json_line(to_dict(state), ascii_only=True)


def _log(rows: Sequence[tuple[str]]) -> Log:
    header, *lines = (line for (line,) in rows)
    setup, names, meta = read_header(json.loads(header))
    stop = _stop(lines[-1]) if lines else None
    moves = [_move(setup.variant.game, line) for line in (lines[:-1] if stop else lines)]
    metas = {number: noted for number, (_, noted) in enumerate(moves, 1) if noted is not None}
    return Log(setup, [action for action, _ in moves], names, meta, None, stop, metas)


@shared
def _move(game: str, line: str) -> tuple[Any, Any]:
    """The action on a line, and its ``meta``."""
    data = mapping(json.loads(line))
    return read_action(game, data), meta_in(data)
