"""The arguments that several subcommands take, each with the function that acts on it."""

import argparse
import errno
import glob
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from piggyrules.cli.console import UsageError, say
from piggyrules.core.errors import FormatError, SetupError, show
from piggyrules.core.game import GameVariant
from piggyrules.formats import builtin_variant, builtin_variants, load_variant
from piggyrules.formats.from_plain import read_options
from piggyrules.formats.structure import BadData, Unquoted, field_types, fold, suggestion
from piggyrules.formats.yaml_text import ParsedYaml
from piggyrules.logs.files import plain_file, write_atomically
from piggyrules.registry import GAMES
from piggyrules.render.language import ENGLISH, languages
from piggyrules.render.page import SIGNATURE


def count(text: str, least: int = 0) -> int:
    """An argument that is a whole number from 0."""
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) >= least):
        raise argparse.ArgumentTypeError(f"expected a whole number from {least}, not {show(text)}")
    return int(text)


def positive(text: str) -> int:
    return count(text, least=1)


def expanded(patterns: Iterable[str]) -> Iterator[str]:
    """The files' names. Windows' shells leave ``*`` and ``?`` to us, and no name can hold them."""
    for pattern in patterns:
        found = glob.glob(pattern.replace("[", "[[]")) if sys.platform == "win32" else []
        yield from sorted(found) or [pattern]


def find_variant(name_or_path: str) -> GameVariant:
    """A built-in's name means the built-in; ``./whistle`` means the file."""
    names = builtin_variants()
    if fold(name_or_path) in names:
        return builtin_variant(name_or_path)
    if os.path.exists(name_or_path) or "." in name_or_path or os.path.dirname(name_or_path):
        return load_variant(name_or_path)
    hint = suggestion(fold(name_or_path), names)
    raise SetupError(f"{show(name_or_path)} is neither a file nor a built-in variant; {hint}")


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        choices=languages(),
        default=ENGLISH,
        help=f"the language in which the game is told (default: {ENGLISH})",
    )


def add_options(parser: argparse.ArgumentParser) -> None:
    """Add ``--option``. Hand ``args.options`` to :func:`given_options` once the game is known."""
    parser.add_argument(
        "--option",
        dest="options",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a set-up option with its value in YAML, such as first_player=1; can be repeated",
    )


def given_options(given: Iterable[str], variant: GameVariant) -> dict[str, Any]:
    """The keyword arguments for ``new_game``, which checks that they fit the variant."""
    options: dict[str, Any] = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not (equals and re.fullmatch(r"[\w-]+", name := fold(name))):  # A value can be a secret.
            raise UsageError("argument --option: expected NAME=VALUE, such as first_player=1")
        if name in options:
            raise UsageError(f"argument --option: {name} is given twice")
        options |= _read_option(name, value, variant)
    return options


def _read_option(name: str, value: str, variant: GameVariant) -> dict[str, Any]:
    game = GAMES[variant.game]
    if name not in game.options:
        hint = suggestion(name, game.options)
        if name in field_types(game.variant):
            hint = "that is a key of the variant, so set it in a variant file"
        raise SetupError(f"--option: {game.name} has no option {show(name)}; {hint}")
    try:
        data = ParsedYaml(value).data
        return read_options({name: Unquoted() if data is None else data}, game)
    except FormatError:  # Its message may quote a secret.
        check = "its brackets, commas and quotes, and that no key is given twice"
        raise SetupError(f"--option {name}: this is not valid YAML; check {check}") from None
    except BadData as fault:
        raise SetupError(f"--option {fault}") from None


def add_page(form: argparse._MutuallyExclusiveGroup) -> None:
    """Add ``--html``. Hand ``args.html`` to :func:`write_page`."""
    form.add_argument(
        "--html",
        metavar="OUT",
        help="write a web page, or with - print it; only an earlier replay page is overwritten",
    )


def write_page(page: str, out: str) -> None:
    if out == "-":
        say(page.rstrip("\n"))
        return
    if not _is_replaceable(plain_file(out)):
        reason = "exists and is not a replay page, so it is left as it is; choose another name"
        raise FileExistsError(errno.EEXIST, reason, out)
    write_atomically(out, [page.encode()], overwrite=True)


def _is_replaceable(target: Path) -> bool:
    """A page can be made again from its log. Any other file, the log above all, would be lost."""
    if not target.exists():
        return True
    with open(target, "rb") as file:
        start = file.read(200)
    return not start or (start.startswith(b"<!DOCTYPE") and SIGNATURE.encode() in start)
