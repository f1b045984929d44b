"""Where ``play``, ``simulate`` and ``solve`` begin: with a variant, or at a moment of a game."""

import argparse
import os
from itertools import islice
from typing import Any, NamedTuple

from attrs import evolve

from piggyrules import engine
from piggyrules.cli.arguments import count, find_variant
from piggyrules.cli.console import UsageError, counted
from piggyrules.cli.game_files import open_file
from piggyrules.core.errors import SetupError, VariantError
from piggyrules.core.game import GameVariant
from piggyrules.logs import Log, replay
from piggyrules.sheets import has_made_up_moves


class Moment(NamedTuple):
    state: Any
    """The first state of a game that begins there."""
    log: Log
    """The game that it is taken from. Of a saved state, it has only the set-up."""


def add_beginning(parser: argparse.ArgumentParser, more: str = "") -> None:
    """Add ``VARIANT``, ``--from`` and ``--upto``. :func:`given_moment` reads those."""
    add = parser.add_argument
    add("variant", nargs="?", metavar="VARIANT", help=f"a built-in's name or a path{more}")
    add(
        "--from",
        dest="source",
        metavar="FILE",
        help="in place of a variant: begin where this saved state, log or score sheet ends",
    )
    add("--upto", type=count, metavar="N", help="with --from: begin after move N")


def named_variant(args: argparse.Namespace) -> GameVariant:
    """What ``VARIANT`` names. It is an easy slip to give a game's file there."""
    try:
        return find_variant(name := args.variant)
    except VariantError:
        if os.path.isfile(name) and os.path.getsize(name):
            with open_file(name) as file:
                if file.kind != "variant":
                    cause = (
                        "this is a game, and not a variant; to begin there, put --from before it"
                    )
                    raise SetupError(f"{name}: {cause}") from None
        raise


def given_moment(
    args: argparse.Namespace, players: int | None = None, *, needed: bool = True
) -> Moment | None:
    """What ``--from`` names, if it is given. Without it, a variant is ``needed``."""
    if args.source is None:
        if args.upto is not None:
            raise UsageError("argument --upto: it needs --from")
        if needed and args.variant is None:
            raise UsageError("name a VARIANT, or a game to begin --from")
        return None
    if args.options:
        raise UsageError("argument --option: not allowed with --from, whose game has its own")
    state, log = _read(args)
    if engine.result(state):
        advice = "; choose an earlier moment with --upto N" if log.actions else ""
        raise SetupError(f"{args.source}: this game is over{advice}")
    if players not in (None, has := log.setup.players):
        raise SetupError(f"{args.source}: this game has {has} seats, not {players}")
    first = engine.start_from(state)
    if has_made_up_moves(log):  # The new game's moves are real, and its seed must be a secret.
        first = evolve(first.setup, seed=engine.given_or_drawn(args.seed)).start()
    return Moment(first, log)


def _read(args: argparse.Namespace) -> tuple[Any, Log]:
    with open_file(args.source) as file:
        if args.variant is not None and file.kind != "sheet":
            raise UsageError("argument --from: only a score sheet can be given another VARIANT")
        if file.is_saved_state:
            if args.upto is not None:
                raise UsageError(f"{args.source} is a saved state, which takes no --upto")
            state = file.saved_state()
            return state, Log(state.setup, ())
        variant = None if args.variant is None else find_variant(args.variant)
        log = file.game(None, variant, recover=args.upto is not None, how="'convert --game N'")
    if args.upto is not None and args.upto > len(log.actions):
        has = counted(len(log.actions), "move")
        raise SetupError(f"{args.source}: there is no move {args.upto}, as the game has {has}")
    state = log.setup.start()
    for step in islice(replay(log), args.upto):
        state = step.state
    return state, log
