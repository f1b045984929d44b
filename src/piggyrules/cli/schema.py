"""List the JSON Schemas, or print one."""

import argparse
import json

from piggyrules.cli.console import say
from piggyrules.schemas.published import SCHEMAS, json_schema


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", nargs="?", metavar="NAME", help="the schema to print; without it, all are listed"
    )


def run(args: argparse.Namespace) -> int:
    say("\n".join(SCHEMAS) if args.name is None else json.dumps(json_schema(args.name), indent=2))
    return 0
