"""Play in the terminal, against bots or each other."""

import argparse
import os
import re
import shlex
import sys
import tempfile
import warnings
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from attrs import evolve

from piggyrules import engine
from piggyrules.bots import Seat
from piggyrules.bots.advice.reviews import Finding, JudgedMove
from piggyrules.bots.players.catalog import BUILT_IN, default_bot, importing_from_here
from piggyrules.cli.arguments import add_language, add_options, given_options
from piggyrules.cli.beginning import Moment, add_beginning, given_moment, named_variant
from piggyrules.cli.console import UsageError, complain
from piggyrules.cli.terminal_game import TerminalGame
from piggyrules.cli.typed_moves import Quit
from piggyrules.core.errors import SetupError, printable, show
from piggyrules.core.game import Setup
from piggyrules.hosting import Recorder
from piggyrules.logs import Log, read_log
from piggyrules.render.language import ENGLISH, language_of
from piggyrules.sheets import has_made_up_moves

_HUMAN = "human"


def configure(parser: argparse.ArgumentParser) -> None:
    add_beginning(parser, "; not needed to go on with a log")
    parser.add_argument(
        "--seats",
        type=lambda text: [name.strip() for name in text.split(",")],
        metavar="human,BOT,...",
        help=f"who has each seat: {', '.join([_HUMAN, *BUILT_IN])} or module:name (default: "
        "human,smart in a new game; in a log, people, except for the bots that it names)",
    )
    parser.add_argument("--seed", metavar="S", help="the seed for the shuffles, bots and hints")
    parser.add_argument(
        "--log", metavar="FILE", help="record the game in this file, or go on with the game in it"
    )
    add_options(parser)
    add_language(parser)


def run(args: argparse.Namespace) -> int:
    resuming = args.log is not None and os.path.exists(args.log)
    moment = given_moment(args, args.seats and len(args.seats), needed=False)
    if resuming:
        log = _saved_game(args, moment)
        # A log that does not name its bots may be a real game, in which no bot must move.
        seats = args.seats or _seats_in(log) or [_HUMAN] * log.setup.players
    else:
        log = _new_game(args, moment)
        seats = args.seats or (moment and _seats_in(moment.log)) or _one_person(log, 0)
    bots = {
        seat: Seat(name, log.setup, seat, seed=args.seed)
        for seat, name in enumerate(seats)
        if name.lower() != _HUMAN
    }
    if resuming:
        with warnings.catch_warnings(action="ignore"):  # read_log has told of a cut-off line.
            recorder, path = Recorder.resume(args.log), args.log
    else:
        recorder, path = _begin(args.log, log, seats)
    try:
        with recorder, importing_from_here(seats), suppress(Quit):
            seed = engine.given_or_drawn(args.seed)
            TerminalGame(recorder, log, bots, args.language, seed).play()
    finally:
        if recorder.moves > 0 and not (engine.result(recorder.state) or log.stopped):
            with suppress(OSError):  # The terminal may be gone.
                complain("\n" + _how_to_go_on(path, seats, args.language))
        elif args.log is None:
            Path(path).unlink(missing_ok=True)
    return 0


def _new_game(args: argparse.Namespace, moment: Moment | None) -> Log:
    if moment:
        return Log(moment.state.setup, (), moment.log.names)
    if args.variant is None:
        absent = "" if args.log is None else f"there is no file {show(args.log)}: "
        raise UsageError(f"{absent}name a VARIANT to begin a game, or a --log to go on with")
    variant = named_variant(args)
    options = given_options(args.options, variant)
    players = len(args.seats) if args.seats else 2
    return Log(engine.new_game(variant, players, seed=args.seed, **options).setup, ())


def _saved_game(args: argparse.Namespace, moment: Moment | None) -> Log:
    log = read_log(args.log, recover=True)
    if difference := _difference(log.setup, args, moment):
        raise SetupError(f"{args.log}: the game in this log {difference}; is it the right --log?")
    return log


def _difference(setup: Setup, args: argparse.Namespace, moment: Moment | None) -> str | None:
    """How a game does not fit the arguments. No seed or value is quoted, as it can be a secret."""
    if moment:
        given = moment.state.setup
        if has_made_up_moves(moment.log):  # Its seed was drawn afresh.
            given = evolve(given, seed=setup.seed or "")
        return None if given == setup else "does not begin where --from says"
    if args.variant is not None and named_variant(args) != setup.variant:
        return f"is of another variant, {show(setup.variant.name)}"
    if args.seats and len(args.seats) != setup.players:
        return f"has {setup.players} seats, not {len(args.seats)}"
    if None not in (args.seed, setup.seed) and args.seed != setup.seed:
        return "has another seed"
    options = given_options(args.options, setup.variant)
    in_same_form = engine.new_game(setup.variant, setup.players, **options).setup.options
    for name in options:
        if in_same_form.get(name) != setup.options.get(name):
            return f"has another value for the option {name}"
    return None


def _named_seats(log: Log) -> list[Any]:
    seats = (log.meta or {}).get("seats")
    return seats if isinstance(seats, list) and len(seats) == log.setup.players else []


def _one_person(log: Log, seat: int) -> list[str]:
    """A person in that seat, and in the others the log's built-in bots or else the usual one."""
    named = [str(name).lower() for name in _named_seats(log)] or [_HUMAN] * log.setup.players
    seats = [name if name in BUILT_IN else default_bot(log.setup) for name in named]
    return [*seats[:seat], _HUMAN, *seats[seat + 1 :]]


def _seats_in(log: Log) -> list[str]:
    seats = _named_seats(log)
    for name in seats:
        if str(name).lower() not in (_HUMAN, *BUILT_IN):  # A file must never choose code to run.
            raise UsageError(f"the log has a seat for {show(name)}: name the seats with --seats")
    return seats


def _begin(path: str | None, log: Log, seats: list[str]) -> tuple[Recorder, str]:
    """Without a path the game is recorded all the same, in case it is broken off.

    It goes where the player will find it from the first move on, since a process that is being
    ended cannot count on moving it there.
    """
    if path is not None:
        first = log.setup.start()
        return Recorder.create(path, first, names=log.names, meta={"seats": seats}), path
    for folder in "", os.path.expanduser("~"):
        with suppress(OSError):
            return _begin_in(folder, log, seats)
    return _begin_in(tempfile.gettempdir(), log, seats)


def _begin_in(folder: str, log: Log, seats: list[str]) -> tuple[Recorder, str]:
    game = log.setup.variant.game
    paths = (os.path.join(folder, f"{game}-{number}.jsonl") for number in count(1))
    while True:
        if not os.path.lexists(path := next(paths)):
            with suppress(FileExistsError, BlockingIOError):  # Another game was quicker.
                return _begin(path, log, seats)


def _how_to_go_on(path: str, seats: list[str], language: str) -> str:
    """The command has no variant, so it cannot begin a second game if the path is mistyped."""
    command = _command(["--seats", ",".join(seats), "--log", _no_flag(path)], language)
    return language_of(language).say("The game is saved. To go on: {command}", command=command)


def how_to_try_again(
    log: Log, lost: JudgedMove | Finding, path: str, box: str | None, language: str
) -> str:
    """The command that lets a person make that move again, from the file that has the log."""
    again = ["--from", _no_flag(path)]
    again += "--upto", str(lost.move - 1), "--seats", ",".join(_one_person(log, lost.player))
    command = _command([box, *again] if box else again, language)
    return language_of(language).say(
        "To try again from move {number}: {command}", number=lost.move, command=command
    )


def _no_flag(path: str) -> str:
    return os.path.join(".", path) if path.startswith("-") else path


def _command(arguments: list[str], language: str) -> str:
    told = [] if language == ENGLISH else ["--language", language]
    return printable(" ".join(map(_quoted, ["piggyrules", "play", *arguments, *told])))


def _quoted(word: str) -> str:
    """On Windows, ``cmd`` knows only double quotes, and no file's name can hold one."""
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"'
    return shlex.quote(word)
