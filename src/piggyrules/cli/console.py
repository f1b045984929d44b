"""What the subcommands share: output that is safe in any locale, and common arguments."""

import argparse
import codecs
import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NamedTuple, TextIO
from weakref import WeakSet

from piggyrules.bots.players.seat import culprit
from piggyrules.core.errors import FormatError, PiggyError, SetupError, printable, show
from piggyrules.core.game import GameVariant
from piggyrules.formats import builtin_variant, builtin_variants, load_variant
from piggyrules.formats.json_text import json_line
from piggyrules.formats.structure import BadData, Unquoted, field_types, fields, fold, suggestion
from piggyrules.registry import GAMES

_abandoned: WeakSet[TextIO] = WeakSet()


class UsageError(Exception):
    """The arguments do not fit together. The command exits with 2."""


class Failure(Exception):
    """An error that is already put into words, which are safe to print. The exit code is 1."""


def say(text: str = "") -> None:
    """Print a result. Text from a file must have been through ``printable``.

    If the reader has closed the pipe, the text is dropped and the command goes on. Were it to stop
    there, its exit code would hide any failure that was still to come.
    """
    _write(sys.stdout, text)


def complain(text: str) -> None:
    """Print an error, a warning or progress."""
    _write(sys.stderr, text)


def flush() -> None:
    for stream in sys.stdout, sys.stderr:
        with _writing(stream):
            stream.flush()


def reader_has_left() -> bool:
    """Whether the results go to a closed pipe, so that nobody would see a question."""
    flush()
    return sys.stdout in _abandoned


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
        from traceback import format_exception  # Slow to import.

        return "\n".join(map(printable, "".join(format_exception(error)).splitlines()))
    if isinstance(error, Failure):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        place = "" if error.filename is None else f"{error.filename}: "
        return printable(place + error.strerror)
    return printable(str(error))


def find_variant(name_or_path: str) -> GameVariant:
    """A built-in's name means the built-in; ``./whistle`` means the file."""
    names = builtin_variants()
    if fold(name_or_path) in names:
        return builtin_variant(name_or_path)
    if os.path.exists(name_or_path) or "." in name_or_path or os.sep in name_or_path:
        return load_variant(name_or_path)
    hint = suggestion(fold(name_or_path), names)
    raise SetupError(f"{show(name_or_path)} is neither a file nor a built-in variant; {hint}")


class Option(NamedTuple):
    """One ``--option``. Its value is YAML, which is read once the game is known."""

    name: str
    value: str


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add ``--option``. Hand ``args.options`` to :func:`read_options`."""
    parser.add_argument(
        "--option",
        dest="options",
        action="append",
        default=[],
        type=_option,
        metavar="NAME=VALUE",
        help="a set-up option with its value in YAML, such as first_player=1; can be repeated",
    )


def read_options(given: Iterable[Option], variant: GameVariant) -> dict[str, Any]:
    """The keyword arguments for ``new_game``, which checks that they fit the variant."""
    options: dict[str, Any] = {}
    for name, value in given:
        if name in options:
            raise UsageError(f"argument --option: {name} is given twice")
        options |= _read_option(name, value, variant)
    return options


def _option(text: str) -> Option:
    name, equals, value = text.partition("=")
    if not (equals and fold(name)):
        raise argparse.ArgumentTypeError(
            f"expected NAME=VALUE, such as first_player=1, not {show(text)}"
        )
    return Option(fold(name), value)


def _read_option(name: str, value: str, variant: GameVariant) -> dict[str, Any]:
    from piggyrules.formats.yaml_text import parse_yaml  # Slow to import.

    game = GAMES[variant.game]
    if name not in game.options:
        hint = suggestion(name, game.options)
        if name in field_types(game.variant):
            hint = "that is a key of the variant, so set it in a variant file"
        raise SetupError(f"--option: {game.name} has no option {show(name)}; {hint}")
    try:
        data = parse_yaml(value).data
        return fields({name: Unquoted() if data is None else data}, game.options, game.options)
    except FormatError as error:
        raise SetupError(f"--option {name}: {error.args[0]}") from None
    except BadData as fault:
        hint = "; a list goes in square brackets" if "expected a list" in str(fault) else ""
        raise SetupError(f"--option {fault}{hint}") from None


def count(text: str) -> int:
    """An argument that is a whole number from 0."""
    return _at_least(0, text)


def positive(text: str) -> int:
    """An argument that is a whole number from 1."""
    return _at_least(1, text)


def _at_least(low: int, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) >= low):
        raise argparse.ArgumentTypeError(f"expected a whole number from {low}, not {show(text)}")
    return int(text)


@contextmanager
def printing_bots() -> Iterator[None]:
    """Let a bot's own ``print`` outlast a closed pipe, as ``say`` does."""
    with redirect_stdout(_Outlasting(sys.stdout)), redirect_stderr(_Outlasting(sys.stderr)):
        try:
            yield
        finally:
            sys.stdout.flush()


class _Outlasting:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with _writing(self._stream):
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with _writing(self._stream):
            self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _write(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    with _writing(stream):
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding) + "\n")


@contextmanager
def _writing(stream: TextIO) -> Iterator[None]:
    """Give up a stream that fails. That is an error, unless the stream is a closed pipe."""
    try:
        yield
    except OSError as error:
        # Python flushes once more as it exits, and would report the same failure again.
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())
        _abandoned.add(stream)
        # Windows reports a closed pipe as an invalid argument.
        if not (isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL):
            raise
