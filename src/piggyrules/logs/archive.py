"""Go through the games of a file one after another, holding only one of them."""

from array import array
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from piggyrules.core.errors import LogError
from piggyrules.core.game import Result
from piggyrules.core.speed import shared
from piggyrules.formats.decoding import Readable
from piggyrules.formats.structure import BadData, field_types, fold
from piggyrules.logs.batches import Batch, CutOff, OverLimit, batches
from piggyrules.logs.entries import read_entry, read_header
from piggyrules.logs.lines import parse_line, unique
from piggyrules.logs.log import MAX_MOVES, TOO_MANY_MOVES, Log
from piggyrules.registry import GAMES

EMPTY = "the log is empty; it must begin with a header"

_LONG_GAME = 4 * 1024 * 1024  # In characters. Real games have a few thousand.
_SHORT_LINE = 60  # Longer than any move that we write, and shorter than most with a timestamp.


class Reading(NamedTuple):
    log: Log
    cut_off: CutOff | None
    """What is wrong with the end of the file, if the game is read only up to there."""


class Archive:
    """A file of one or more games, and a position at one of them.

    A fault in a game does not keep :meth:`advance` from finding the next. But once a limit is
    passed, or the file is damaged as a whole, there is no next game.
    """

    def __init__(self, file: Readable, source: str | None) -> None:
        self.source = source
        self.number = 1
        """The number of the current game, from 1."""
        self.first_line: int | None = None
        """Where the current game begins, unless it is the first."""
        self.is_broken = False
        """Whether a fault has made the rest of the file unreadable."""
        self._scout = _Scout(file)
        self._batches = batches(file)
        self._ahead: Batch | None = None  # The first batch of the next game, once it is seen.

    def read(self) -> Reading:
        """Read the current game. Call this at most once for each."""
        header, result, cut_off, number = None, None, None, None
        actions: list[Any] = []
        places = array("Q")
        try:
            lines = chain.from_iterable(map(Batch.numbered, self._current()))
            number, line = next(lines, (None, ""))
            if not line:
                raise LogError(EMPTY)
            header = read_header(parse_line(line))
            game = header.setup.variant.game
            for number, line in islice(lines, MAX_MOVES + 1):
                entry = _short_entry(game, line) if len(line) <= _SHORT_LINE else _entry(game, line)
                places.append(number)
                if type(entry) is Result:
                    result = entry
                    break
                actions.append(entry)
            if len(actions) > MAX_MOVES:
                raise LogError(TOO_MANY_MOVES)
            for number, _ in lines:
                message = "the result must be the last line of a game, but this line follows it"
                raise LogError(message, line=number)
        except CutOff as error:
            if header is None:
                message = "the header is cut off, so there is no game to recover"
                raise LogError(message, source=self.source, line=error.line) from None
            cut_off = CutOff(error.args[0], source=self.source, line=error.line)
        except (LogError, BadData) as fault:
            at = fault if isinstance(fault, LogError) else LogError(str(fault))
            move = None if header is None or result else min(len(actions), MAX_MOVES) + 1
            raise LogError(
                at.args[0], source=self.source, line=at.line or number, column=at.column, move=move
            ) from None
        log = Log(header.setup, actions, header.names, header.meta, result)
        return Reading(log._located(self.source, places), cut_off)

    def advance(self) -> bool:
        """Skip what is left of the current game, and tell whether another follows."""
        if self.is_broken:
            return False
        try:
            with suppress(CutOff):
                for _ in self._current():
                    pass
        except LogError as error:
            raise LogError(
                error.args[0], source=self.source, line=error.line, column=error.column
            ) from None
        if self._ahead is None:
            return False
        self.number += 1
        self.first_line = self._ahead.first
        return True

    def _current(self) -> Iterator[Batch]:
        """The batches of the current game that have not been taken yet."""
        size = 0
        try:
            while batch := self._ahead or next(self._batches, None):
                self._ahead = batch if batch.game > self.number else None
                if self._ahead:
                    return
                if (size := size + sum(map(len, batch.lines))) > _LONG_GAME:
                    self._scout.check(self.number)
                yield batch
        except LogError as error:
            self.is_broken = not isinstance(error, CutOff)
            raise


class _Scout:
    """A second reader of the same file, which only looks whether a long game passes a limit.

    Counting lines is much quicker than parsing them, so a huge game is refused early.
    """

    def __init__(self, file: Any) -> None:
        self._file, self._batches, self._game = file, batches(file), 0
        self._position: int | None = None
        with suppress(AttributeError, OSError, TypeError):  # A pipe cannot be read twice.
            file.seek(start := file.tell())
            self._position = start

    def check(self, game: int) -> None:
        if self._position is None or self._game > game:
            return
        position, self._position, resume_at = self._position, None, self._file.tell()
        try:
            self._file.seek(position)
            self._game = next(batch.game for batch in self._batches if batch.game > game)
            self._position = self._file.tell()
        except OverLimit:
            raise
        except (StopIteration, LogError, OSError):
            pass  # There is no more to see. The first reader reports any fault, in its order.
        finally:
            self._file.seek(resume_at)


def _entry(game: str, line: str) -> Any:
    """The action or the result on a line."""
    known = _known_keys(game)
    pairs = [
        (name, value) for key, value in parse_line(line).items() if (name := fold(key)) in known
    ]
    for _, value in pairs:
        # 1, 1.0 and true are equal, but do not read alike.
        if not (value is None or type(value) is int or (type(value) is str and len(value) < 20)):
            return _read_entry(game, *pairs)
    return _shared_entry(game, *pairs)


@shared
def _known_keys(game: str) -> set[str]:
    return {"action", "result", "format"}.union(*map(field_types, GAMES[game].moves))


def _read_entry(game: str, *pairs: tuple[str, Any]) -> Any:
    return read_entry(game, unique(pairs))


# Logs repeat few different moves, so most are read once and share their action. The first cache
# knows whole lines; without it, a replay takes 1.7 times as long. The second knows their fields;
# without it, a log with timestamps takes 2.4 times as long.
_short_entry, _shared_entry = shared(_entry), shared(_read_entry)
