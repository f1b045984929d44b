"""What the subcommands share: output that is safe in any locale, and common arguments."""

import argparse
import codecs
import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from piggyrules.core.errors import SetupError, printable, show
from piggyrules.core.game import GameVariant
from piggyrules.formats import builtin_variant, builtin_variants, load_variant
from piggyrules.formats.json_text import json_line
from piggyrules.formats.structure import fold, suggestion


class UsageError(Exception):
    """The arguments do not fit together. The command exits with 2."""


def say(text: str = "") -> None:
    """Print a result. Text from a file must have been through ``printable``."""
    _write(sys.stdout, text)


def complain(text: str) -> None:
    """Print an error, a warning or progress."""
    _write(sys.stderr, text)


def flush() -> None:
    with _piping():
        sys.stdout.flush()


def say_json(data: object) -> None:
    say(json_line(data, ascii_only=not prints_unicode()))


def prints_unicode() -> bool:
    """If not, data is printed with its format's own escapes, so that no character is lost."""
    return codecs.lookup(sys.stdout.encoding or "utf-8").name == "utf-8"


def describe(error: Exception) -> str:
    """An error as one line: ``file:line: cause``."""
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


def _write(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    with _piping():
        stream.write(text.encode(encoding, "backslashreplace").decode(encoding) + "\n")


@contextmanager
def _piping() -> Iterator[None]:
    """Windows reports a closed pipe as an invalid argument."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise
