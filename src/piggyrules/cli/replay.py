"""Tell the game in a log or a score sheet move by move, and show the table at its end."""

import argparse
import errno
import warnings
from pathlib import Path
from typing import Literal

from piggyrules.cli.console import UsageError, count, say, say_json
from piggyrules.cli.game_files import add_one_game, one_game, warn_of_made_up_moves
from piggyrules.cli.language import add_language
from piggyrules.core.errors import SetupError
from piggyrules.core.game import seat_of
from piggyrules.formats import to_dict
from piggyrules.logs import Log
from piggyrules.logs.files import plain_file, write_atomically
from piggyrules.render import to_html
from piggyrules.render.moves import Following
from piggyrules.render.page import SIGNATURE
from piggyrules.render.story import story
from piggyrules.render.words import counted


def configure(parser: argparse.ArgumentParser) -> None:
    add_one_game(parser)
    viewer = parser.add_mutually_exclusive_group()
    viewer.add_argument(
        "--as", dest="seat", type=count, metavar="SEAT", help="show only what this seat may know"
    )
    viewer.add_argument("--spectator", action="store_true", help="show only what everybody knows")
    parser.add_argument("--upto", type=count, metavar="N", help="stop after move N")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print a line of JSON for each event")
    form.add_argument(
        "--html",
        metavar="OUT",
        help="write a web page, or with - print it; only an earlier replay page is overwritten",
    )
    add_language(parser)


def run(args: argparse.Namespace) -> int:
    log = one_game(args)
    viewer = _viewer(args, log)
    if args.upto is not None and args.upto > len(log.actions):
        warnings.warn(f"the log has only {counted(len(log.actions), 'move')}", stacklevel=1)
    if args.html is not None:
        _write_page(to_html(log, viewer=viewer, upto=args.upto, language=args.language), args.html)
    elif args.json:
        warn_of_made_up_moves(log)  # The story and the page say so themselves.
        _print_json(Following(log, viewer, args.upto))
    else:
        for text in story(log, viewer, args.upto, args.language):
            say(text)
    return 0


def _viewer(args: argparse.Namespace, log: Log) -> int | Literal["all"] | None:
    if args.seat is None:
        return None if args.spectator else "all"
    try:
        return seat_of(args.seat, log.setup.players)
    except SetupError as error:
        raise UsageError(f"argument --as: {error}") from None


def _print_json(moves: Following) -> None:
    for number, events in moves:
        for event in events:
            say_json({"move": number, **to_dict(event)})
    view = to_dict(moves.view())
    say_json({"moves": moves.count, "result": view["result"], "view": view})


def _write_page(page: str, out: str) -> None:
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
