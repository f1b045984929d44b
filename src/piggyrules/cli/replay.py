"""Tell a logged game move by move, and show the table at its end."""

import argparse
import errno
import sys
import warnings
from pathlib import Path
from typing import Literal

from piggyrules.cli.console import UsageError, count, say, say_json
from piggyrules.core.errors import SetupError
from piggyrules.core.game import seat_of
from piggyrules.formats import to_dict
from piggyrules.logs import Log, read_log
from piggyrules.logs.files import plain_file, write_atomically
from piggyrules.render import to_html, to_text
from piggyrules.render.games import renderer
from piggyrules.render.moves import Following
from piggyrules.render.page import SIGNATURE
from piggyrules.render.views import wrapped
from piggyrules.render.words import Words, counted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a move log, or - for standard input")
    viewer = parser.add_mutually_exclusive_group()
    viewer.add_argument(
        "--as", dest="seat", type=count, metavar="SEAT", help="show only what this seat may know"
    )
    viewer.add_argument("--spectator", action="store_true", help="show only what everybody knows")
    parser.add_argument("--upto", type=count, metavar="N", help="stop after move N")
    parser.add_argument("--recover", action="store_true", help="drop a last line that is cut off")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print a line of JSON for each event")
    form.add_argument(
        "--html",
        metavar="OUT",
        help="write a web page (- for standard output); it replaces only an earlier such page",
    )


def run(args: argparse.Namespace) -> int:
    if args.file == "-" and sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    log = read_log(sys.stdin.buffer if args.file == "-" else args.file, recover=args.recover)
    viewer = _viewer(args, log)
    if args.upto is not None and args.upto > len(log.actions):
        warnings.warn(f"the log has only {counted(len(log.actions), 'move')}", stacklevel=1)
    if args.html is not None:
        _write_page(to_html(log, viewer=viewer, upto=args.upto), args.html)
    elif args.json:
        _print_json(Following(log, viewer, args.upto))
    else:
        _print_story(Following(log, viewer, args.upto), log)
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


def _print_story(moves: Following, log: Log) -> None:
    first = moves.view()
    game, words = renderer(first), Words(first, log.names)
    for paragraph in f"{words.heading()}.", game.goal(first), *game.opening(first, words):
        say(wrapped(paragraph, indent=0))
    width = len(str(moves.count))
    for number, events in moves:
        sentences = ("\n" + " " * (width + 2)).join(game.tell(events, moves.view(), words))
        gap = "\n" if number == 1 else ""
        say(f"{gap}{number:{width}}. {sentences}")
    say(f"\nThe table after {counted(moves.count, 'move')}:")
    say(to_text(moves.view(), names=log.names))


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
