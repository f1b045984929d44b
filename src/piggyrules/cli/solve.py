"""Solve two-player whistle: the first player's chance, and how to open."""

import argparse
from collections.abc import Iterable

import piggyrules as pr
from piggyrules.bots import solve
from piggyrules.cli.console import find_variant, say, say_json
from piggyrules.core.errors import SetupError, printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", metavar="VARIANT", help="a built-in's name or a path")
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def run(args: argparse.Namespace) -> int:
    variant = find_variant(args.variant)
    if not isinstance(variant, pr.whistle.Variant):
        raise SetupError(f"only whistle can be solved, not {variant.game}")
    state = pr.new_game(variant, 2)
    solution = solve(state)
    laid, _ = pr.apply(state, pr.legal_actions(state)[0])  # The guesser cannot tell which.
    lays, guesses = (
        dict(zip(variant.cards, solution.policy(view).values(), strict=True))
        for view in (pr.view(state, 0), pr.view(laid, 1))
    )
    if args.json:
        say_json(
            {
                "variant": variant.name,
                "first_player_wins": solution.value(state),
                "gap": solution.gap,
                "positions": solution.positions,
                "first_lay": {str(card): chance for card, chance in lays.items()},
                "first_guess": {str(number): chance for number, chance in guesses.items()},
            }
        )
        return 0
    say(f"{printable(variant.name)}, for 2 players: {solution.positions:,} positions to lay in")
    say(f"With perfect play, the first player wins with probability {solution.value(state):.10f}.")
    say(f"Neither player can gain more than {solution.gap:.0e} by deviating.")
    say()
    _row("Number", map(str, variant.cards))
    _row("First lay", map("{:.1%}".format, lays.values()))
    _row("First guess", map("{:.1%}".format, guesses.values()))
    return 0


def _row(title: str, cells: Iterable[str]) -> None:
    say(title.ljust(11) + "".join(cell.rjust(8) for cell in cells))
