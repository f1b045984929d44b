"""A log to bytes, in the one clean form."""

import os
from collections.abc import Iterator
from typing import Any

from piggyrules.core.errors import LogError, show
from piggyrules.core.game import Result
from piggyrules.core.values import shared
from piggyrules.formats.json_text import json_line
from piggyrules.formats.to_plain import plain, to_dict
from piggyrules.logs.files import locked, write_atomically
from piggyrules.logs.lines import LINE_TOO_LONG, MAX_LINE_BYTES
from piggyrules.logs.log import LOG_FORMAT, LOG_VERSION, Log


def write_log(log: Log, path: str | os.PathLike[str]) -> None:
    """Write a log atomically: the file is either as it was, or whole. Equal logs give equal bytes.

    :raises OSError: If writing fails, or a :class:`Recorder` has the file open.

    >>> import piggyrules as pr
    >>> log = pr.Log(pr.new_game("whistle", 2).setup, [pr.whistle.Lay(0, 3)])
    >>> pr.write_log(log, "game.jsonl")
    >>> pr.read_log("game.jsonl") == log
    True
    """
    if not isinstance(log, Log):
        raise TypeError(f"expected a Log, not {show(log)}")
    with locked(path) as target:
        write_atomically(target, _lines(log), overwrite=True)


def header_line(log: Log) -> bytes:
    setup = log.setup
    header = {
        "format": LOG_FORMAT,
        "version": LOG_VERSION,
        "variant": to_dict(setup.variant),
        "players": setup.players,
        "seed": setup.seed,
        "options": plain(setup.options) or None,
        "names": log.names,
        "meta": log.meta,
    }
    return _line({key: value for key, value in header.items() if value is not None})


@shared
def move_line(action: Any) -> bytes:
    return _line(to_dict(action))


def result_line(result: Result | None) -> bytes:
    return b"" if result is None else _line({"result": to_dict(result)})


def _lines(log: Log) -> Iterator[bytes]:
    yield header_line(log)
    yield from map(move_line, log.actions)
    yield result_line(log.result)


def _line(data: dict[str, Any]) -> bytes:
    line = json_line(data).encode()
    if len(line) > MAX_LINE_BYTES:  # It could not be read back.
        raise LogError(f"cannot write the header with these names and meta: {LINE_TOO_LONG}")
    return line + b"\n"
