"""Check logs and variants, and print a line for each."""

import argparse
import io
import re
from contextlib import suppress
from pathlib import Path

from piggyrules import engine
from piggyrules.cli.console import complain, describe, say
from piggyrules.core.errors import PiggyError, listing, printable, show
from piggyrules.formats.decoding import Undecodable, read_text
from piggyrules.formats.variant_files import read_variant
from piggyrules.logs import read_log
from piggyrules.logs.replaying import last_state
from piggyrules.render.words import counted

_IS_LOG = {".jsonl": True, ".ndjson": True, ".yaml": False, ".yml": False}
# No variant has these keys, and every line of a log has one.
_LOG_KEY = re.compile(r"""[{,]\s*["'\u201c]\s*(format|action)\s*["'\u201d]\s*:""", re.IGNORECASE)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a log (.jsonl) or a variant (.yaml); any other file is told by its content",
    )


def run(args: argparse.Namespace) -> int:
    status = 0
    for name in args.files:
        try:
            with open(name, "rb", buffering=1 << 16) as file:
                assert isinstance(file, io.BufferedReader)
                verdict = _check_log(file) if _is_log(name, file) else _check_variant(name, file)
        except (PiggyError, OSError) as error:
            complain(describe(error))
            status = 1
        else:
            say(printable(f"{name}: ok: {verdict}"))
    return status


def _is_log(name: str, file: io.BufferedReader) -> bool:
    if (known := _IS_LOG.get(Path(name).suffix.lower())) is not None:
        return known
    start = ""
    with suppress(Undecodable):  # Either reader will report that.
        for piece in read_text(io.BytesIO(file.peek())):
            start += piece
    return bool(_LOG_KEY.search(start))


def _check_log(file: io.BufferedReader) -> str:
    log = read_log(file)
    setup = log.setup
    progress = "finished" if engine.result(last_state(log)) else "unfinished"
    return (
        f"a log of {show(setup.variant.name)}, {setup.players} players, "
        f"{counted(len(log.actions), 'move')}, {progress}"
    )


def _check_variant(name: str, file: io.BufferedReader) -> str:
    variant, inherited = read_variant(file, name)
    verdict = f"{show(variant.name)}, a variant of {variant.game}"
    keys = [f"{key} (standard value)" for key in inherited]
    return f"{verdict}; inherits {listing(keys, 'and')}" if keys else verdict
