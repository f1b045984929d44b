"""The command: arguments in, text out. A subcommand is a module with ``configure`` and ``run``."""

import argparse
import io
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from piggyrules.bots.players.seat import culprit
from piggyrules.cli.console import UsageError, complain, describe, flush, is_bad_input, say
from piggyrules.cli.stopping import exit_code, stoppable
from piggyrules.core.errors import printable

__all__ = ["main"]

_COMMANDS = (
    "replay",
    "review",
    "check",
    "convert",
    "variants",
    "schema",
    "play",
    "simulate",
    "solve",
)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation would be a promise that a later flag could break.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def print_help(self, file: object = None) -> None:
        say(self.format_help().rstrip("\n"))


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import version  # Slow to import.

        say(f"piggyrules {version('piggyrules')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="piggyrules", description="Replay, check, play and study two piglet games."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in _COMMANDS:
        module = import_module(f"{__name__}.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=summary)
        module.configure(command)
        command.set_defaults(run=module.run, parser=command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. Returns its exit code, except that bad usage raises ``SystemExit(2)``."""
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # It was closed before the start.
            setattr(sys, name, io.StringIO())
    try:
        with stoppable():
            try:
                return _run(build_parser().parse_args(argv))
            finally:
                flush()  # What was told so far comes before any error.
    except KeyboardInterrupt as interrupt:
        return exit_code(interrupt)
    except BaseException as error:
        if not (is_bad_input(error) or culprit(error)):
            raise
        with suppress(OSError):  # The exit code tells, even if the message cannot be written.
            complain(describe(error))
            flush()
        return 1


def _run(args: argparse.Namespace) -> int:
    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = _show_warning
        try:
            status: int = args.run(args)
        except UsageError as error:
            args.parser.error(str(error))
    return status


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    complain(f"warning: {printable(str(message))}")
