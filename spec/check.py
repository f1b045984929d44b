"""Model-check the Murphi specs, and hold the reducer to them. README.md says what that proves.

Exits with 0 if all holds, with 1 if a check fails, and with 2 if the checks cannot run.
"""

import argparse
import os
import sys

from checker import tools

PARTS = {
    "model": "Rumur checks the specs' properties in every reachable state",
    "induction": "Z3 proves the standard whistle board safe for 2 to 4 players",
    "lockstep": "spec and reducer agree in every reachable state",
    "games": "spec and reducer agree along random full-size games",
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
    if missing := tools.missing():
        parser.exit(2, "".join(f"{line}\n" for line in missing))

    # Only now is it known that these imports can succeed.
    from checker import plan, runner

    from piggyrules import PiggyError

    if args.variant:
        table = plan.Table(args.variant, 2 if args.players is None else args.players)
        try:
            model = plan.model_of(table)
        except (PiggyError, OSError) as error:
            parser.exit(2, f"{error}\n")
        if args.print:
            print(model.prelude() + model.text, end="")
            return 0
        checks = plan.checks_for(table)
    else:
        checks = plan.all_checks()

    parts = args.parts or PARTS
    checks = [check for check in checks if check.part in parts and args.only in check.title]
    if not checks:
        parser.error("no check matches")
    return 0 if runner.run(checks, args.jobs) else 1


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
    add("--variant", help="check this built-in or YAML file; model and lockstep need a small one")
    add("--players", type=int, metavar="N", help="players for --variant (default: 2)")
    add("--print", action="store_true", help="print the whole Murphi model of --variant, and stop")
    return parser


if __name__ == "__main__":
    sys.exit(main())
