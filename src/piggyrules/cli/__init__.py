"""The command: arguments in, text out. A subcommand is a module with ``configure`` and ``run``."""

import argparse
import signal
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from math import inf
from typing import Any, NoReturn

from piggyrules.bots.players.seat import culprit
from piggyrules.bots.simulation.signals import STOP_SIGNALS, can_handle_signals
from piggyrules.cli.console import UsageError, complain, describe, is_bad_input, say, sturdy_output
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
# Signals often come in pairs, as from `timeout`. The second must not break off the tidying up.
_DEAF_SECONDS = 1


class _Signalled(KeyboardInterrupt):
    """A signal has asked the command to stop. Its number is the argument."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation would be a promise that a later flag could break.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def print_help(self, file: object = None) -> None:
        say(self.format_help().rstrip("\n"))  # argparse would hide a failure to write.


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
    try:
        with _stoppable(), sturdy_output():
            return _run(build_parser().parse_args(argv))
    except KeyboardInterrupt as interrupt:  # 128 and the signal's number, as a shell gives it.
        return 128 + int(interrupt.args[0] if isinstance(interrupt, _Signalled) else signal.SIGINT)
    except BaseException as error:
        if not (is_bad_input(error) or culprit(error)):
            raise
        with suppress(OSError), sturdy_output():  # The exit code tells, if the message cannot.
            complain(describe(error))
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


@contextmanager
def _stoppable() -> Iterator[None]:
    """Let Ctrl-C, ``kill`` and a closed terminal all end the command tidily.

    A signal that is ignored, or that somebody else handles, is left alone.
    """
    last = -inf

    def stop(number: int, _: object) -> None:
        nonlocal last
        if time.monotonic() > last + _DEAF_SECONDS:
            last = time.monotonic()
            raise _Signalled(number)

    with ExitStack() as stack:
        for number in STOP_SIGNALS if can_handle_signals() else ():
            handler = signal.getsignal(number)
            if handler in (signal.SIG_DFL, signal.default_int_handler):
                stack.callback(signal.signal, number, handler)
                signal.signal(number, stop)
        yield
