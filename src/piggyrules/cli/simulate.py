"""Play many games between bots, and count the wins."""

import argparse
import sys
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec

from piggyrules.bots.players.catalog import BUILT_IN
from piggyrules.bots.simulation.report import Report
from piggyrules.bots.simulation.running import MAX_MOVES, simulate
from piggyrules.cli.arguments import add_options, given_options, positive
from piggyrules.cli.beginning import add_beginning, given_moment, named_variant
from piggyrules.cli.console import counted, say, say_json
from piggyrules.core.errors import printable
from piggyrules.engine import options_at
from piggyrules.formats.to_plain import to_dict


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_beginning(parser)
    add(
        "--bots",
        required=True,
        metavar="BOT,BOT,...",
        help=f"a bot for each seat: {', '.join(BUILT_IN)} or module:name",
    )
    add_options(parser)
    add("--games", type=positive, default=1000, metavar="N", help="games to play (default: 1000)")
    add("--seed", metavar="S", help="the same seed repeats a run (default: a new one, printed)")
    add("--jobs", type=positive, default=1, metavar="J", help="worker processes (default: 1)")
    add(
        "--max-moves",
        type=positive,
        default=MAX_MOVES,
        metavar="M",
        help="a game with more moves counts as unfinished (default: %(default)s)",
    )
    add(
        "--rotate",
        action="store_true",
        help="seat the bots in every order, and count by bot too",
    )
    add("--logs", metavar="DIR", help="write each game's log to this folder")
    add("--rows", metavar="FILE", help="write a row for each game to this new .csv or .jsonl file")
    add("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> int:
    bots = [bot.strip() for bot in args.bots.split(",")]
    if moment := given_moment(args, len(bots)):
        setup = moment.state.setup
        # Each game gets a seed of its own, which must not deal the cards of that moment again.
        variant = setup.variant
        options = setup.options if setup.seed is None else options_at(moment.state)
    else:
        variant = named_variant(args)
        options = given_options(args.options, variant)
    with _workers(min(args.jobs, args.games), args.logs) as executor:
        report = simulate(
            variant,
            bots,
            games=args.games,
            seed=args.seed,
            options=options,
            max_moves=args.max_moves,
            executor=executor,
            logs=args.logs,
            progress=sys.stderr.isatty() and find_spec("tqdm") is not None,
            rotate=args.rotate,
            rows=args.rows,
        )
    if args.json:
        say_json({"variant": variant.name, "bots": bots, **to_dict(report)})
    else:
        _print_text(variant.name, bots, report)
    return 0


def _workers(jobs: int, logs: str | None) -> AbstractContextManager[Executor | None]:
    if jobs == 1:
        return nullcontext()
    from piggyrules.cli.workers import Workers  # Slow to import.

    return Workers(jobs, logs)


def _print_text(variant: str, bots: list[str], report: Report) -> None:
    games = counted(report.games, "game")
    say(printable(f"{games} of {variant}, with the seed {report.seed}"))
    names = [printable(name) for name in bots]
    seated = ["all" for _ in names] if report.bot_wins else names
    width = max(map(len, ["Bot", *names]))
    say(f"Seat  {'Bot':{width}}  {'Wins':>11}    Rate  95% interval")

    def line(seat: int | str, bot: str, wins: float, interval: tuple[float, float]) -> None:
        won, (low, high) = f"{wins:,.1f}".removesuffix(".0"), interval
        rate = f"{wins / report.games:6.1%}  {low:.1%} to {high:.1%}"
        say(f"{seat:>4}  {bot:{width}}  {won:>11}  {rate}")

    for bot, wins in enumerate(report.bot_wins):
        line("all", names[bot], wins, report.bot_intervals[bot])
    for seat, wins in enumerate(report.wins):
        line(seat, seated[seat], wins, report.intervals[seat])
    if report.lengths:
        shortest, longest = min(report.lengths), max(report.lengths)
        say(f"Moves a game: {report.mean_length:,.1f} on average, from {shortest:,} to {longest:,}")
    say(f"Unfinished at the move limit: {report.unfinished:,}")
