"""Solve a game for two: how often the first player wins, and how to open."""

import argparse
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from piggyrules import engine
from piggyrules.bots.whistle.solver.solution import Solution, require_solvable, solve
from piggyrules.cli.arguments import add_options, given_options
from piggyrules.cli.beginning import add_beginning, given_moment, named_variant
from piggyrules.cli.console import say, say_json
from piggyrules.core.errors import printable
from piggyrules.whistle import Whistle


def configure(parser: argparse.ArgumentParser) -> None:
    add_beginning(parser)
    add_options(parser)
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.set_defaults(seed=None)


def run(args: argparse.Namespace) -> int:
    state = _first_state(args)
    solution, variant = solve(state), state.setup.variant
    # A laid card is a secret, so all figures are those from just before it was laid.
    laying = evolve(state, phase="lay", laid=None)
    value = solution.value(laying if state.laid else state)
    chance = 1 - value if state.active else value
    # To the guesser, all cards are alike.
    laid, _ = engine.apply(laying, engine.legal_actions(laying)[0])
    lays, guesses = _mix(solution, laying, "card"), _mix(solution, laid, "number")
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
    where, who = "for 2 players", "the first player"
    if "situation" in state.setup.options:
        where, who = "from this situation", f"seat {state.active}, which has the cards,"
    positions = f"{solution.positions:,} positions in which a player is about to lay a card"
    say(f"{printable(variant.name)}, {where}, has {positions}.")
    say(f"With perfect play, {who} wins with probability {chance:.10f}.")
    say(f"Neither player can gain more than {solution.gap:.0e} by playing differently.")
    if state.laid:
        say("A card lies face down. The figures are from just before it was laid.")
    if state.phase == "decide":
        whistles = solution.policy(engine.view(state, state.active))[Whistle(state.active)]
        say(f"It is best to {'whistle' if whistles else 'stop'}. After a whistle, play goes on so:")
    say()
    _row("Number", map(str, lays))
    _row("First lay", map("{:.1%}".format, lays.values()))
    _row("First guess", map("{:.1%}".format, guesses.values()))
    return 0


def _first_state(args: argparse.Namespace) -> Any:
    if moment := given_moment(args):
        return moment.state
    variant = named_variant(args)
    require_solvable(variant)
    return engine.new_game(variant, 2, **given_options(args.options, variant))


def _mix(solution: Solution, state: Any, field: str) -> dict[int, float]:
    """How often the seat that must act takes each number."""
    policy = solution.policy(engine.view(state, *engine.to_act(state)))
    shares = {getattr(action, field): share for action, share in policy.items()}
    return {number: shares.get(number, 0.0) for number in state.setup.variant.cards}


def _row(title: str, cells: Iterable[str]) -> None:
    say(title.ljust(11) + "".join(cell.rjust(8) for cell in cells))
