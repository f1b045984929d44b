"""Solve a game for two: how often the first player wins, and how to open."""

import argparse
from collections.abc import Iterable
from typing import Any

from piggyrules import engine
from piggyrules.bots.whistle.solver.solution import Solution, require_solvable, solve
from piggyrules.cli.arguments import add_options, find_variant, given_options
from piggyrules.cli.console import say, say_json
from piggyrules.core.errors import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", metavar="VARIANT", help="a built-in's name or a path")
    add_options(parser)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> int:
    variant = find_variant(args.variant)
    require_solvable(variant)
    state: Any = engine.new_game(variant, 2, **given_options(args.options, variant))
    solution = solve(state)
    chance = 1 - solution.value(state) if state.active else solution.value(state)
    laid, _ = engine.apply(state, engine.legal_actions(state)[0])  # To the guesser, all are alike.
    lays, guesses = _mix(solution, state), _mix(solution, laid)
    if args.json:
        say_json(
            {
                "variant": variant.name,
                "first_player_wins": chance,
                "gap": solution.gap,
                "positions": solution.positions,
                "first_lay": {str(card): share for card, share in lays.items()},
                "first_guess": {str(number): share for number, share in guesses.items()},
            }
        )
        return 0
    positions = f"{solution.positions:,} positions in which a player is about to lay a card"
    say(f"{printable(variant.name)}, for 2 players, has {positions}.")
    say(f"With perfect play, the first player wins with probability {chance:.10f}.")
    say(f"Neither player can gain more than {solution.gap:.0e} by playing differently.")
    say()
    _row("Number", map(str, lays))
    _row("First lay", map("{:.1%}".format, lays.values()))
    _row("First guess", map("{:.1%}".format, guesses.values()))
    return 0


def _mix(solution: Solution, state: Any) -> dict[int, float]:
    """How often the seat that must act takes each number."""
    view = engine.view(state, *engine.to_act(state))
    return dict(zip(view.variant.cards, solution.policy(view).values(), strict=True))


def _row(title: str, cells: Iterable[str]) -> None:
    say(title.ljust(11) + "".join(cell.rjust(8) for cell in cells))
