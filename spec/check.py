"""Check the Lean spec's proofs, and hold the reducer to the spec. README.md says what that shows.

Exits with 0 if all holds, with 1 if a check fails, and with 2 if the checks cannot run.
"""

import argparse
import os
import shlex
import shutil
import sys

from checker import tools

PARTS = {
    "model": "the model has the built-in variants, and the known numbers of states",
    "induction": "Lean accepts the theorems, which hold for every valid variant",
    "lockstep": "model and reducer agree in every reachable state",
    "games": "model and reducer agree along random games, and on what is valid",
    "faults": "the parts above catch each seeded fault",
}


def main() -> int:
    parser = _parser()
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")
    if args.jobs < 1:
        parser.error("--jobs must be 1 or more")
    if not args.variant and (args.print or args.players is not None):
        parser.error("--print and --players need --variant")
    if args.port and (args.print or set(args.parts) - {"games"}):
        parser.error("--port goes with the part games only")
    if not args.timeout > 0:
        parser.error("--timeout must be more than 0")
    if missing := tools.missing(lean=not (args.port or args.print)):
        parser.exit(2, "".join(f"{line}\n" for line in missing))

    # Only now is it known that these imports can succeed.
    from checker import faults, model, plan, reducer, runner
    from checker.program import Program
    from checker.tables import Table

    from piggyrules import PiggyError

    parts = args.parts or PARTS
    port = Program("the port", args.port, args.timeout) if args.port else None
    if args.variant:
        table = Table(args.variant, 2 if args.players is None else args.players)
        try:
            reducer.start(table.request(""))
        except (PiggyError, OSError) as error:
            parser.exit(2, f"{error}\n")
        if args.print:
            sys.stdout.buffer.write(model.as_text(table).encode())
            return 0
        checks = plan.checks_for(table, port)
    else:
        checks = plan.random_games(port) if port else [*plan.checks(parts), *faults.checks()]

    checks = [check for check in checks if check.part in parts and args.only in check.title]
    if not checks:
        parser.error("no check matches")
    return 0 if runner.run(checks, args.jobs) else 1


def _command(text: str) -> tuple[str, ...]:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"cannot split the command: {error}") from None
    if not words or shutil.which(words[0]) is None:
        raise argparse.ArgumentTypeError(f"there is no program {''.join(words[:1])!r} to run")
    return tuple(words)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {part:11} {text}" for part, text in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help="run these parts only")
    add("--only", default="", metavar="TEXT", help="run the checks with this text in their title")
    add("--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="processes to use")
    add("--variant", help="check this built-in or YAML file; lockstep needs a small one")
    add("--players", type=int, metavar="N", help="players for --variant (default: 2)")
    add("--print", action="store_true", help="print the Lean model with --variant, and stop")
    add(
        "--port",
        type=_command,
        metavar="COMMAND",
        help="play the games against this program, not the model; see PROTOCOL.md",
    )
    add(
        "--timeout",
        type=float,
        default=30,
        metavar="SECONDS",
        help="how long a port may take to answer (default: 30)",
    )
    return parser


if __name__ == "__main__":
    sys.exit(main())
