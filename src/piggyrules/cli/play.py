"""Play in the terminal, against bots or each other."""

import argparse
import os
import shlex
import shutil
import tempfile
import warnings
from contextlib import suppress
from itertools import count
from pathlib import Path

import piggyrules as pr
from piggyrules.bots import Seat
from piggyrules.bots.catalog import BUILT_IN
from piggyrules.cli.console import UsageError, complain, find_variant
from piggyrules.cli.terminal_table import TerminalTable
from piggyrules.cli.typed_moves import Quit
from piggyrules.core.errors import printable, show

_HUMAN = "human"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", metavar="VARIANT", help="a built-in's name or a path")
    parser.add_argument(
        "--seats",
        type=_seats,
        metavar="human,BOT,...",
        help="for each seat human, random, smart, perfect or module:name (default: human,smart)",
    )
    parser.add_argument("--seed", metavar="S", help="for the shuffles and the bots")
    parser.add_argument(
        "--log", metavar="FILE", help="record the game, or go on with the one in it"
    )


def run(args: argparse.Namespace) -> int:
    variant = find_variant(args.variant)
    resuming = args.log is not None and os.path.exists(args.log)
    if resuming:
        log = pr.read_log(args.log, recover=True)
        seats = args.seats or _seats_in(log)
        _check_same_game(log, variant, seats, args.seed)
    else:
        seats = args.seats or _default_seats(2)
        log = pr.Log(pr.new_game(variant, len(seats), seed=args.seed).setup, ())
    bots = {
        seat: Seat(name, log.setup, seat, seed=args.seed)
        for seat, name in enumerate(seats)
        if name.lower() != _HUMAN
    }
    # Without --log the game is recorded all the same, in case it is broken off.
    path = Path(args.log if args.log is not None else Path(tempfile.mkdtemp(), variant.game))
    recorder = None
    try:
        with _open(path, log, seats, resuming) as recorder, suppress(Quit):
            TerminalTable(recorder, log, bots).play()
    finally:
        unfinished = recorder is not None and recorder.moves > 0 and not pr.result(recorder.state)
        if args.log is None:
            path = _clear_up(path, keep=unfinished)
        if unfinished:
            again = [
                "piggyrules",
                "play",
                args.variant,
                "--seats",
                ",".join(seats),
                "--log",
                str(path),
            ]
            complain(f"\nThe game is saved. To go on: {printable(shlex.join(again))}")
    return 0


def _seats(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _default_seats(players: int) -> list[str]:
    return [_HUMAN] + ["smart"] * (players - 1)


def _seats_in(log: pr.Log) -> list[str]:
    seats = (log.meta or {}).get("seats")
    if not isinstance(seats, list) or len(seats) != log.setup.players:
        return _default_seats(log.setup.players)
    for name in seats:
        if str(name).lower() not in (_HUMAN, *BUILT_IN):  # A file must never choose code to run.
            raise UsageError(f"the log has a seat for {show(name)}: name the seats with --seats")
    return seats


def _check_same_game(
    log: pr.Log, variant: pr.GameVariant, seats: list[str], seed: str | None
) -> None:
    setup = log.setup
    if setup.variant != variant:
        difference = f"is of another variant, {show(setup.variant.name)}"
    elif setup.players != len(seats):
        difference = f"has {setup.players} seats, not {len(seats)}"
    elif None not in (seed, setup.seed) and seed != setup.seed:
        difference = "has another seed"
    else:
        return
    raise pr.SetupError(f"{log.source}: the game in this log {difference}; is it the right --log?")


def _open(path: Path, log: pr.Log, seats: list[str], resuming: bool) -> pr.Recorder:
    if not resuming:
        return pr.Recorder.create(path, log.setup.start(), meta={"seats": seats})
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # read_log has told of a last line that is cut off.
        return pr.Recorder.resume(path)


def _clear_up(draft: Path, *, keep: bool) -> Path:
    """Remove the temporary folder. A log to keep moves to the current one, if that can be done."""
    path = draft
    if keep:
        names = (Path(f"{draft.name}-{number}.jsonl") for number in count(1))
        path = next(name for name in names if not os.path.lexists(name))
        try:
            shutil.move(draft, path)
        except OSError:
            return draft
    shutil.rmtree(draft.parent)
    return path
