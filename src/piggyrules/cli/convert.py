"""Print a score sheet, a log or a file of several logs as clean logs."""

import argparse

from piggyrules.cli.console import complain, describe, prints_unicode, say
from piggyrules.cli.game_files import (
    add_one_game,
    given_variant,
    one_game,
    open_file,
    played,
    warn_of_made_up_moves,
)
from piggyrules.core.errors import LogError
from piggyrules.logs import Log, dump_log
from piggyrules.logs.writing import dump_ascii


def configure(parser: argparse.ArgumentParser) -> None:
    add_one_game(parser)


def run(args: argparse.Namespace) -> int:
    if args.game is not None:
        _print(played(one_game(args)).log)
        return 0
    variant, status = given_variant(args), 0
    with open_file(args.file) as file:
        for found in file.games(variant, recover=args.recover):
            if isinstance(found, LogError):
                complain(describe(found))
                status = 1
                continue
            if file.kind == "sheet":
                warn_of_made_up_moves(found.log)
            _print(found.log)
    return status


def _print(log: Log) -> None:
    say((dump_log(log) if prints_unicode() else dump_ascii(log)).removesuffix("\n"))
