"""Open a file that an argument names, whatever it is, and give the games in it.

A command that takes one game calls :func:`add_one_game` and :func:`one_game`. One that goes through
all of them uses :func:`open_file` and :meth:`GameFile.games`.
"""

import argparse
import errno
import io
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Literal, NamedTuple

from piggyrules import engine
from piggyrules.cli.arguments import find_variant, positive
from piggyrules.cli.console import counted
from piggyrules.core.errors import FormatError, LogError
from piggyrules.core.game import GameState, GameVariant
from piggyrules.formats.decoding import (
    MAX_YAML_BYTES,
    Readable,
    Rewound,
    Text,
    Undecodable,
    first_bytes,
    read_whole,
)
from piggyrules.formats.from_plain import state_from_dict
from piggyrules.formats.to_plain import STATE_FORMAT
from piggyrules.logs import Log
from piggyrules.logs.archive import Archive
from piggyrules.logs.entries import LOG_FORMAT
from piggyrules.logs.lines import LOG_KEY, parse_line
from piggyrules.logs.reading import whole_log
from piggyrules.logs.replaying import last_state
from piggyrules.render.games import renderer
from piggyrules.render.words import Words
from piggyrules.sheets import has_made_up_moves, is_sheet, sheet_in

Kind = Literal["log", "sheet", "variant"]

_LOG_NAME = re.compile(r"\.(jsonl|ndjson)(\.gz)?\Z", re.IGNORECASE)


class Played(NamedTuple):
    """A game whose moves are all legal."""

    log: Log
    last: GameState


class GameFile:
    """An open file. Its ``kind`` is told by its name, or else by how it begins.

    Where a game is wanted, all that is no log goes to the reader of sheets, which says what it is.
    """

    def __init__(self, file: IO[bytes], source: str) -> None:
        self.source = source
        self.file: Readable = file
        self.is_archive = False
        """Whether :meth:`games` has found more than one game."""
        self.kind: Kind = "log"
        self.is_saved_state = False
        if not _LOG_NAME.search(source):
            text = self._peek(file)
            if is_sheet(text) or not text.strip():
                self.kind = "sheet"
            elif not LOG_KEY.search(text):
                self.kind = "variant"
            else:
                self.is_saved_state = STATE_FORMAT in text and LOG_FORMAT not in text

    def saved_state(self) -> GameState:
        try:
            return state_from_dict(parse_line(read_whole(self.file, "saved state", FormatError)))
        except FormatError as error:  # What parse_line says is about the lines of a log.
            is_json = not isinstance(error, LogError)
            cause = error.args[0] if is_json else "this saved state is not valid JSON"
            raise FormatError(cause, source=self.source, line=error.line) from None

    def game(
        self,
        number: int | None,
        variant: GameVariant | None,
        *,
        recover: bool,
        how: str = "--game N",
    ) -> Log:
        """The game of that number, or the only one. Its moves are not checked.

        ``how`` is what a user must type to choose one of several.
        """
        if self.kind != "log":
            if number not in (None, 1):
                raise self._no_such_game(number, 1)
            return sheet_in(self.file, self.source, variant)
        archive = self._archive(variant)
        while archive.number < (number or 1):
            if not archive.advance():
                raise self._no_such_game(number, archive.number)
        reading = archive.read()
        if number is None and archive.advance():
            message = f"a second game begins here; choose one with {how}, counting from 1"
            raise LogError(message, source=self.source, line=archive.first_line)
        return whole_log(reading, recover=recover)

    def games(self, variant: GameVariant | None, *, recover: bool) -> Iterator[Played | LogError]:
        """Replay each game, and yield it or its fault."""
        if self.kind != "log":
            yield played(sheet_in(self.file, self.source, variant))
            return
        archive, has_game = self._archive(variant), True
        while has_game:
            number, faults = archive.number, []
            try:
                game = played(whole_log(archive.read(), recover=recover))
            except LogError as fault:
                faults.append(fault)
            try:
                has_game = archive.advance()
            except LogError as fault:  # A limit was passed in the rest of a bad game.
                faults.append(fault)
                has_game = False
            self.is_archive |= has_game
            if not faults:
                yield game
                continue
            cause = faults[0].args[0]
            if faults[1:] and faults[1].args != faults[0].args:
                cause += f"; and at line {faults[1].line}, {faults[1].args[0]}"
            if self.is_archive:
                ending = "; the rest of the file was not read" if archive.is_broken else ""
                cause = f"game {number}: {cause}{ending}"
            yield LogError(cause, source=self.source, line=faults[0].line)

    def _peek(self, file: IO[bytes]) -> str:
        """Enough text to hold any sheet or variant. The file can still be read from its start."""
        position = file.tell() if file.seekable() else None
        start = first_bytes(file, 4 * MAX_YAML_BYTES)  # UTF-32 takes four bytes a character.
        if position is None:
            self.file = Rewound(start, file)
        else:
            file.seek(position)
        text = ""
        with suppress(Undecodable):  # The reader will report that.
            for piece in Text(io.BytesIO(start)):
                if len(text := text + piece) > MAX_YAML_BYTES:
                    return text[:10_000]  # It is too large for either, so spare us the parsing.
        return text

    def _archive(self, variant: GameVariant | None) -> Archive:
        if variant is not None:
            message = f"{self.source}: --variant is only for score sheets; a log keeps its own"
            warnings.warn(message, stacklevel=1)
        return Archive(self.file, self.source)

    def _no_such_game(self, number: int | None, games: int) -> LogError:
        message = f"there is no game {number}, as the file has only {counted(games, 'game')}"
        return LogError(message, source=self.source)


@contextmanager
def open_file(name: str) -> Iterator[GameFile]:
    """``-`` is standard input."""
    if name != "-":
        with open(name, "rb") as file:
            yield GameFile(file, name)
    elif sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    else:
        yield GameFile(sys.stdin.buffer, "<stdin>")


def played(log: Log) -> Played:
    return Played(log, last_state(log))


def warn_of_made_up_moves(log: Log) -> None:
    """For output that is data, and so has no place for such a note."""
    if has_made_up_moves(log):
        view = engine.view(log.setup.start(), None)
        warnings.warn(renderer(view).made_up(Words(view, None)), stacklevel=1)


def add_variant(parser: argparse.ArgumentParser) -> None:
    """Add ``--variant``. :func:`given_variant` reads it."""
    parser.add_argument(
        "--variant",
        metavar="VARIANT",
        help="for a score sheet: a built-in's name or a path, in place of the sheet's own variant",
    )


def given_variant(args: argparse.Namespace) -> GameVariant | None:
    return None if args.variant is None else find_variant(args.variant)


def add_one_game(parser: argparse.ArgumentParser) -> None:
    """Add ``FILE``, ``--game``, ``--variant`` and ``--recover``. :func:`one_game` reads them."""
    parser.add_argument(
        "file", metavar="FILE", help="a log or a score sheet, or - for standard input"
    )
    parser.add_argument(
        "--game", type=positive, metavar="N", help="take game N of a file of several, from 1"
    )
    add_variant(parser)
    parser.add_argument("--recover", action="store_true", help="drop a last line that is cut off")


def one_game(args: argparse.Namespace) -> Log:
    variant = given_variant(args)
    with open_file(args.file) as file:
        return file.game(args.game, variant, recover=args.recover)
