"""Go through the games of a file one after another, holding only one of them."""

from array import array
from contextlib import suppress
from typing import Any, NamedTuple

from piggyrules.core.errors import LogError
from piggyrules.core.game import Result
from piggyrules.core.speed import shared
from piggyrules.formats.structure import BadData, field_types, fold
from piggyrules.logs.entries import Header, meta_in, read_entry, read_header
from piggyrules.logs.lines import other_kind_of_file, parse_line, unique
from piggyrules.logs.log import MAX_MOVES, TOO_MANY_MOVES, Log
from piggyrules.logs.splitting import Splitter, begins_a_game, is_header
from piggyrules.logs.stop import Stop
from piggyrules.registry import GAMES

_ENDS = (Result, Stop)
_LONG_GAME = 4 * 1024 * 1024  # In bytes. Real games have a few thousand.
_SHORT_LINE = 60  # Longer than any move that we write, and shorter than most with a timestamp.


class Reading(NamedTuple):
    log: Log
    cut_off: LogError | None
    """What is wrong with the end of the file, if the game is read only up to there."""


class Archive(Splitter):
    """A file of games, of which the current one can be read."""

    def __init__(self, file: Any, source: str | None) -> None:
        super().__init__(file, source)
        self._file, self._scout, self._scouted = file, Splitter(file, source), 0
        self._scout_at: int | None = None
        with suppress(AttributeError, OSError, TypeError):  # A pipe cannot be read twice.
            file.seek(start := file.tell())
            self._scout_at = start

    def is_empty(self) -> bool:
        if first := next(self.lines, None):
            self._put_back(*first)
        return not (first or self.cut_off)

    def read(self) -> Reading:
        """Read the current game. Call this at most once for each."""
        header, end, cut_off, number = None, None, None, None
        actions: list[Any] = []
        metas: dict[int, Any] = {}
        places = array("Q")
        try:
            number, line = next(self.lines, (None, ""))
            header = self._header(number, line)
            game = header.setup.variant.game
            for number, line in self.lines:
                if end and not is_header(line):
                    what = "the stop" if isinstance(end, Stop) else "the result"
                    raise LogError(
                        f"{what} must be the last line of a game, but this line follows it"
                    )
                entry, meta = (_short_entry if len(line) <= _SHORT_LINE else _entry)(game, line)
                if entry is None:
                    self._put_back(number, line)
                    break
                places.append(number)
                if type(entry) in _ENDS:
                    end = entry
                elif len(actions) < MAX_MOVES:
                    actions.append(entry)
                    if meta is not None:
                        metas[len(actions)] = meta
                else:
                    raise self._broken(TOO_MANY_MOVES, number)
            else:
                cut_off = self.cut_off
        except (LogError, BadData) as fault:
            error = fault if isinstance(fault, LogError) else LogError(str(fault))
            if header is None and (other := other_kind_of_file(self._start)):
                raise LogError(other, source=self.source) from None
            error.source, error.line = self.source, error.line or number
            error.move = None if header is None or end else len(actions) + 1
            raise error from None
        result, stop = (None, end) if isinstance(end, Stop) else (end, None)
        log = Log(header.setup, actions, header.names, header.meta, result, stop, metas)
        return Reading(log._located(self.source, places), cut_off)

    def _header(self, number: int | None, line: str) -> Header:
        self._has_begun = begins_a_game(line)
        if self.cut_off and number in (None, self.cut_off.line):
            message = "the header is cut off, so there is no game to recover"
            raise LogError(message, line=self.cut_off.line)
        if not line:
            raise LogError("the log is empty; it must begin with a header")
        return read_header(parse_line(line))

    def _count(self, piece: str, line_ends: int) -> None:
        """A second reader skips through a long game first, so that a huge one is refused early."""
        super()._count(piece, line_ends)
        if self._bytes < _LONG_GAME or self._scout_at is None or self._scouted == self.number:
            return
        self._scouted, resume_at = self.number, self._file.tell()
        try:
            self._file.seek(self._scout_at)
            while self._scout.number <= self.number and self._scout.advance():
                pass
            self._scout_at = self._file.tell()
        except OSError:  # A file that unpacks a pipe cannot go back.
            self._scout_at = None
        finally:
            self.is_broken = self._scout.is_broken
            self._file.seek(resume_at)


def _entry(game: str, line: str) -> tuple[Any, Any]:
    """The action, result or stop on a line, or ``None`` for a header; and the line's ``meta``."""
    if is_header(line):
        return None, None
    known, data = _known_keys(game), parse_line(line)
    pairs = [(name, value) for key, value in data.items() if (name := fold(key)) in known]
    meta = meta_in(data)
    for _, value in pairs:
        # 1, 1.0 and true are equal, but do not read alike.
        if not (value is None or type(value) is int or (type(value) is str and len(value) < 20)):
            return _read_entry(game, *pairs), meta
    return _shared_entry(game, *pairs), meta


@shared
def _known_keys(game: str) -> set[str]:
    return {"action", "result", "stopped"}.union(*map(field_types, GAMES[game].moves))


def _read_entry(game: str, *pairs: tuple[str, Any]) -> Any:
    return read_entry(game, unique(pairs))


# Logs repeat few different moves, so most are read once and share their action. The first cache
# knows whole lines; without it, a replay takes 1.7 times as long. The second knows their fields;
# without it, a log with timestamps takes 2.4 times as long.
_short_entry, _shared_entry = shared(_entry), shared(_read_entry)
