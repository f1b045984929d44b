"""The argument of the commands that tell a game to its players."""

import argparse

from piggyrules.render.language import ENGLISH, languages


def add_language(parser: argparse.ArgumentParser) -> None:
    """Add ``--language``, which gives ``args.language``."""
    parser.add_argument(
        "--language",
        choices=languages(),
        default=ENGLISH,
        help=f"the language in which the game is told (default: {ENGLISH})",
    )
