"""Tell the game in a log or a score sheet move by move, and show the table at its end."""

import argparse
import warnings
from typing import Literal

from piggyrules.cli.arguments import add_language, add_page, count, write_page
from piggyrules.cli.console import UsageError, counted, say, say_json
from piggyrules.cli.game_files import add_one_game, one_game, warn_of_made_up_moves
from piggyrules.core.errors import listing, show
from piggyrules.formats import to_dict
from piggyrules.formats.near_misses import loosely
from piggyrules.logs import Log
from piggyrules.render import to_html
from piggyrules.render.story import SeenMoves, story


def configure(parser: argparse.ArgumentParser) -> None:
    add_one_game(parser)
    viewer = parser.add_mutually_exclusive_group()
    viewer.add_argument(
        "--as",
        dest="seat",
        metavar="SEAT",
        help="show only what this seat may know; give its number or its player's name",
    )
    viewer.add_argument("--spectator", action="store_true", help="show only what everybody knows")
    parser.add_argument("--upto", type=count, metavar="N", help="stop after move N")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print a line of JSON for each event")
    add_page(form)
    add_language(parser)


def run(args: argparse.Namespace) -> int:
    log = one_game(args)
    viewer = _viewer(args, log)
    if args.upto is not None and args.upto > len(log.actions):
        warnings.warn(f"the log has only {counted(len(log.actions), 'move')}", stacklevel=1)
    if args.html is not None:
        write_page(to_html(log, viewer=viewer, upto=args.upto, language=args.language), args.html)
    elif args.json:
        warn_of_made_up_moves(log)  # The story and the page say so themselves.
        _print_json(SeenMoves(log, viewer, args.upto))
    else:
        for text in story(log, viewer, args.upto, args.language):
            say(text)
    return 0


def _viewer(args: argparse.Namespace, log: Log) -> int | Literal["all"] | None:
    if args.seat is None:
        return None if args.spectator else "all"
    seats, names = range(log.setup.players), log.names or ()
    if args.seat.isdecimal() and len(args.seat) < 19 and int(args.seat) in seats:
        return int(args.seat)
    for spelling in str, loosely:
        found = [seat for seat, name in enumerate(names) if spelling(name) == spelling(args.seat)]
        if len(found) == 1:
            return found[0]
    choices = f"the seats are 0 to {seats[-1]}"
    if names:
        choices += f", for {listing(map(show, names), 'and')}"
    fault = "is the name of several seats" if found else "is no seat"
    raise UsageError(f"argument --as: {show(args.seat)} {fault}: {choices}")


def _print_json(moves: SeenMoves) -> None:
    for number, events in moves:
        for event in events:
            say_json({"move": number, **to_dict(event)})
    view = to_dict(moves.view())
    stop = {"stopped": to_dict(moves.stop)} if moves.stop else {}
    say_json({"moves": moves.count, "result": view["result"], **stop, "view": view})
