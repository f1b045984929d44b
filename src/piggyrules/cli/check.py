"""Check logs, score sheets and variants, and print a line for each file."""

import argparse
import warnings

from piggyrules import engine
from piggyrules.cli.arguments import expanded
from piggyrules.cli.console import complain, counted, describe, say
from piggyrules.cli.game_files import GameFile, add_variant, given_variant, open_file
from piggyrules.core.errors import LogError, PiggyError, listing, printable, show
from piggyrules.core.game import GameVariant
from piggyrules.formats.variant_files import read_variant


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a file of logs, a score sheet or a variant, or - for standard input",
    )
    add_variant(parser)


def run(args: argparse.Namespace) -> int:
    variant, status = given_variant(args), 0
    for name in expanded(args.files):
        try:
            with open_file(name) as file:
                is_variant = file.kind == "variant"
                verdict = _check_variant(file) if is_variant else _check_games(file, variant)
        except (PiggyError, OSError) as error:
            complain(describe(error))
            verdict = None
        if verdict is None:
            status = 1
        else:
            say(printable(f"{file.source}: ok: {verdict}"))
    return status


def _check_games(file: GameFile, variant: GameVariant | None) -> str | None:
    """What the file holds, or ``None`` if a game in it is bad. Each bad game gets a line."""
    games = bad = moves = finished = stopped = 0
    for found in file.games(variant, recover=False):
        games += 1
        if isinstance(found, LogError):
            bad += 1
            complain(describe(found))
        else:
            setup = found.log.setup
            moves += len(found.log.actions)
            finished += engine.result(found.last) is not None
            stopped += found.log.stopped is not None
    if bad and file.is_archive:
        verb = "is" if bad == 1 else "are"
        complain(printable(f"{file.source}: {bad:,} of {games:,} games {verb} bad"))
    if bad:
        return None
    if file.is_archive:
        ended = f"{finished:,} finished" + (f" and {stopped:,} stopped" if stopped else "")
        return f"{games:,} games, of which {ended}, with {counted(moves, 'move')}"
    _warn_about(setup.variant, file)
    return (
        f"a {'score sheet' if file.kind == 'sheet' else 'log'} of {show(setup.variant.name)}, "
        f"{setup.players} players, {counted(moves, 'move')}, "
        f"{'finished' if finished else 'stopped' if stopped else 'unfinished'}"
    )


def _check_variant(file: GameFile) -> str:
    variant, inherited = read_variant(file.file, file.source)
    _warn_about(variant, file)
    verdict = f"{show(variant.name)}, a variant of {variant.game}"
    return f"{verdict}; inherits {listing(inherited, 'and')}" if inherited else verdict


def _warn_about(variant: GameVariant, file: GameFile) -> None:
    for sentence in variant._warnings():
        warnings.warn(f"{file.source}: {sentence}", stacklevel=1)
