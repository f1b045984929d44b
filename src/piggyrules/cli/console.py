"""Results and errors as text, safe in any locale and on a pipe that is closed."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from traceback import format_exception
from typing import Any, TextIO

from piggyrules.bots.players.seat import culprit
from piggyrules.core.errors import PiggyError, printable
from piggyrules.formats.to_plain import json_line


class UsageError(Exception):
    """The arguments do not fit together. The command exits with 2."""


class Failure(Exception):
    """An error that is already put into words, which are safe to print. The exit code is 1."""


def say(text: str = "") -> None:
    """Print a result. Text from a file must have been through ``printable``."""
    sys.stdout.write(text + "\n")


def complain(text: str) -> None:
    """Print an error, a warning or progress."""
    sys.stderr.write(text + "\n")


def counted(number: int, thing: str) -> str:
    """``1 game``, ``2 games``: for messages that are only ever in English."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def say_json(data: object) -> None:
    say(json_line(data, ascii_only=not prints_unicode()))


def prints_unicode() -> bool:
    """If not, data is printed with its format's own escapes, so that no character is lost."""
    return codecs.lookup(sys.stdout.encoding or "utf-8").name == "utf-8"


def is_bad_input(error: BaseException) -> bool:
    """Whether the error is one that we expect, so that its message says all there is to say."""
    expected = PiggyError | OSError | ModuleNotFoundError | Failure
    return isinstance(error, expected) and not culprit(error)


def describe(error: BaseException) -> str:
    """Bad input as one line, ``file:line: cause``. A bug, as in a bot, gets its traceback."""
    if not is_bad_input(error):
        return "\n".join(map(printable, "".join(format_exception(error)).splitlines()))
    if isinstance(error, Failure):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        if error.filename is None:
            return printable(error.strerror)
        if error.errno == errno.EINVAL and {"*", "?"} & {*str(error.filename)}:
            return printable(f"{error.filename}: No file has such a name")  # Nor can, on Windows.
        return printable(f"{error.filename}: {error.strerror}")
    return printable(str(error))


@contextmanager
def sturdy_output() -> Iterator[None]:
    """Inside the block, all that is printed, by bots too, goes through a ``_SturdyStream``."""
    with (
        redirect_stdout(_SturdyStream(sys.stdout)) as out,
        redirect_stderr(_SturdyStream(sys.stderr)) as err,
    ):
        try:
            yield
        finally:
            out.flush()
            err.flush()


def reader_has_left() -> bool:
    """Whether the results go to a closed pipe, so that nobody would see a question."""
    sys.stdout.flush()
    return isinstance(sys.stdout, _SturdyStream) and sys.stdout.has_failed


class _SturdyStream:
    """It escapes what the locale cannot show, and drops what a closed pipe cannot take.

    Were the command to stop at a closed pipe, its exit code would hide any failure still to come.
    """

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream or io.StringIO()  # It may have been closed before the start.
        self.has_failed = False

    def write(self, text: str) -> int:
        encoding = self._stream.encoding or "utf-8"
        with self._giving_up():
            self._stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        return len(text)

    def flush(self) -> None:
        with self._giving_up():
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _giving_up(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Python flushes once more as it exits, and would report the same failure again.
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self.has_failed = True
            # Windows reports a closed pipe as an invalid argument.
            if not (isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL):
                raise
