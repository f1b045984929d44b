"""The argument ``--html``, and where its page goes."""

import argparse
import errno
from pathlib import Path

from piggyrules.cli.console import say
from piggyrules.logs.files import plain_file, write_atomically
from piggyrules.render.page import SIGNATURE


def add_page(form: argparse._MutuallyExclusiveGroup) -> None:
    form.add_argument(
        "--html",
        metavar="OUT",
        help="write a web page, or with - print it; only an earlier replay page is overwritten",
    )


def write_page(page: str, out: str) -> None:
    if out == "-":
        say(page.rstrip("\n"))
        return
    if not _is_replaceable(plain_file(out)):
        reason = "exists and is not a replay page, so it is left as it is; choose another name"
        raise FileExistsError(errno.EEXIST, reason, out)
    write_atomically(out, [page.encode()], overwrite=True)


def _is_replaceable(target: Path) -> bool:
    """A page can be made again from its log. Any other file, the log above all, would be lost."""
    if not target.exists():
        return True
    with open(target, "rb") as file:
        start = file.read(200)
    return not start or (start.startswith(b"<!DOCTYPE") and SIGNATURE.encode() in start)
