"""Play in the terminal, against bots or each other."""

import argparse
import os
import shlex
import tempfile
import warnings
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from piggyrules import engine
from piggyrules.bots import Seat
from piggyrules.bots.players.catalog import BUILT_IN, default_bot
from piggyrules.cli.arguments import add_language, add_options, find_variant, read_options
from piggyrules.cli.console import UsageError, complain
from piggyrules.cli.terminal_game import TerminalGame
from piggyrules.cli.typed_moves import Quit
from piggyrules.core.errors import SetupError, printable, show
from piggyrules.core.game import GameVariant, Setup
from piggyrules.hosting import Recorder
from piggyrules.logs import Log, read_log
from piggyrules.render.language import ENGLISH, language_of

_HUMAN = "human"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", metavar="VARIANT", help="a built-in's name or a path")
    parser.add_argument(
        "--seats",
        type=_seats,
        metavar="human,BOT,...",
        help="who has each seat: human, random, smart, perfect or module:name "
        "(default: human,smart)",
    )
    parser.add_argument("--seed", metavar="S", help="the seed for the shuffles and the bots")
    parser.add_argument(
        "--log", metavar="FILE", help="record the game in this file, or go on with the game in it"
    )
    add_options(parser)
    add_language(parser)


class _Recording(NamedTuple):
    recorder: Recorder
    path: str


def run(args: argparse.Namespace) -> int:
    variant = find_variant(args.variant)
    options = read_options(args.options, variant)
    resuming = args.log is not None and os.path.exists(args.log)
    if resuming:
        log = read_log(args.log, recover=True)
        seats = args.seats or _seats_in(log)
        _check_same_game(log, variant, len(seats), args.seed, options)
    else:
        players = len(args.seats) if args.seats else 2
        log = Log(engine.new_game(variant, players, seed=args.seed, **options).setup, ())
        seats = args.seats or _default_seats(log.setup)
    bots = {
        seat: Seat(name, log.setup, seat, seed=args.seed)
        for seat, name in enumerate(seats)
        if name.lower() != _HUMAN
    }
    recorder, path = _resume(args.log) if resuming else _begin(args.log, log.setup, seats)
    try:
        with recorder, suppress(Quit):
            TerminalGame(recorder, log, bots, args.language).play()
    finally:
        if recorder.moves > 0 and not engine.result(recorder.state):
            with suppress(OSError):  # The terminal may be gone.
                complain("\n" + _how_to_go_on(args, seats, path))
        elif args.log is None:
            Path(path).unlink(missing_ok=True)
    return 0


def _how_to_go_on(args: argparse.Namespace, seats: list[str], path: str) -> str:
    again = ["piggyrules", "play", args.variant, "--seats", ",".join(seats), "--log", path]
    if args.language != ENGLISH:
        again += "--language", args.language
    return language_of(args.language).say(
        "The game is saved. To go on: {command}", command=printable(shlex.join(again))
    )


def _seats(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _default_seats(setup: Setup) -> list[str]:
    return [_HUMAN] + [default_bot(setup)] * (setup.players - 1)


def _seats_in(log: Log) -> list[str]:
    seats = (log.meta or {}).get("seats")
    if not isinstance(seats, list) or len(seats) != log.setup.players:
        return _default_seats(log.setup)
    for name in seats:
        if str(name).lower() not in (_HUMAN, *BUILT_IN):  # A file must never choose code to run.
            raise UsageError(f"the log has a seat for {show(name)}: name the seats with --seats")
    return seats


def _check_same_game(
    log: Log, variant: GameVariant, players: int, seed: str | None, options: Mapping[str, Any]
) -> None:
    """The message quotes no seed and no option's value, since those can be secrets."""
    setup = log.setup
    if setup.variant != variant:
        difference = f"is of another variant, {show(setup.variant.name)}"
    elif setup.players != players:
        difference = f"has {setup.players} seats, not {players}"
    elif None not in (seed, setup.seed) and seed != setup.seed:
        difference = "has another seed"
    elif name := _other_option(setup, options):
        difference = f"has another value for the option {name}"
    else:
        return
    raise SetupError(f"{log.source}: the game in this log {difference}; is it the right --log?")


def _other_option(setup: Setup, options: Mapping[str, Any]) -> str | None:
    """The first of the options that differs from the set-up's, once both are in the same form."""
    wanted = engine.new_game(setup.variant, setup.players, **options).setup.options
    return next((name for name in options if wanted.get(name) != setup.options.get(name)), None)


def _resume(path: str) -> _Recording:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # read_log has told of a last line that is cut off.
        return _Recording(Recorder.resume(path), path)


def _begin(path: str | None, setup: Setup, seats: list[str]) -> _Recording:
    """Without a path the game is recorded all the same, in case it is broken off.

    It goes where the player will find it from the first move on, since a process that is being
    ended cannot count on moving it there.
    """
    if path is not None:
        return _Recording(Recorder.create(path, setup.start(), meta={"seats": seats}), path)
    for folder in "", os.path.expanduser("~"):
        with suppress(OSError):
            return _begin_in(folder, setup, seats)
    return _begin_in(tempfile.gettempdir(), setup, seats)


def _begin_in(folder: str, setup: Setup, seats: list[str]) -> _Recording:
    paths = (os.path.join(folder, f"{setup.variant.game}-{number}.jsonl") for number in count(1))
    while True:
        if not os.path.lexists(path := next(paths)):
            with suppress(FileExistsError, BlockingIOError):  # Another game was quicker.
                return _begin(path, setup, seats)
