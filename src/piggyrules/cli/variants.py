"""List the built-in variants, or print one with every key."""

import argparse

from piggyrules.cli.arguments import find_variant
from piggyrules.cli.console import prints_unicode, say, say_json
from piggyrules.formats import builtin_variants, to_dict
from piggyrules.formats.variant_files import variant_yaml


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("variant", nargs="?", metavar="VARIANT", help="a built-in's name or a path")
    parser.add_argument(
        "--json", action="store_true", help="print one line of JSON, as for a log's header"
    )


def run(args: argparse.Namespace) -> int:
    if args.variant is None and args.json:
        say_json(builtin_variants())
    elif args.variant is None:
        say("\n".join(builtin_variants()))
    elif args.json:
        say_json(to_dict(find_variant(args.variant)))
    else:
        say(variant_yaml(find_variant(args.variant), ascii_only=not prints_unicode()).rstrip("\n"))
    return 0
