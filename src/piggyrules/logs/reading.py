"""Logs from files, text and plain data."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from piggyrules.core.errors import LogError, show
from piggyrules.core.game import Result
from piggyrules.core.values import named
from piggyrules.core.values import text as _text
from piggyrules.formats.decoding import Readable
from piggyrules.formats.structure import (
    BadData,
    check_depth,
    mapping,
    reader,
    under,
    unexpected,
)
from piggyrules.logs.archive import Archive, Reading
from piggyrules.logs.entries import meta_in, read_action, read_header
from piggyrules.logs.log import MAX_MOVES, TOO_MANY_MOVES, Log, own_meta
from piggyrules.logs.stop import read_stop


def read_log(path_or_file: str | os.PathLike[str] | IO[Any], *, recover: bool = False) -> Log:
    """Read a log from a path, or from a file that is open for bytes or text.

    The file may be packed with gzip. Only :func:`replay` checks that the moves are legal.

    :param recover: If the last line is cut off, drop it with a warning instead of refusing it.
    :raises LogError: If the log is malformed; the error has the file and the line.
    :raises OSError: If the file cannot be read.

    >>> import io, piggyrules as pr
    >>> text = '''{"format": "piggyrules-log", "version": 1, "variant": "whistle", "players": 2}
    ... {"action": "lay", "player": 0, "card": 3}'''
    >>> pr.read_log(io.StringIO(text)).actions
    (Lay(player=0, card=3),)
    """
    with opened(path_or_file) as (file, source):
        return whole_log(read_only_game(file, source), recover=recover)


def parse_log(text: str, *, recover: bool = False) -> Log:
    """Read a log from text, as :func:`read_log` does from a file.

    :raises LogError: If the log is malformed; the error has the line.

    >>> import piggyrules as pr
    >>> log = pr.Log(pr.new_game("whistle", 2).setup, [pr.whistle.Lay(0, 3)])
    >>> pr.parse_log(pr.dump_log(log)) == log
    True
    """
    file = io.StringIO(named("parse_log", _text)(text), newline="")
    return whole_log(read_only_game(file, None), recover=recover)


def read_logs(path_or_file: str | os.PathLike[str] | IO[Any]) -> Iterator[Log]:
    """Yield each game of a file that holds several logs, one after another.

    Only one game is in memory at a time. The file may be packed with gzip, and may be empty.

    :raises LogError: On reaching a malformed game; the error has the file and the line.
    :raises OSError: If the file cannot be read.

    >>> import io, piggyrules as pr
    >>> logs = [pr.Log(pr.new_game("whistle", players).setup, []) for players in (2, 3)]
    >>> file = io.StringIO("".join(map(pr.dump_log, logs)))
    >>> [log.setup.players for log in pr.read_logs(file)]
    [2, 3]
    """
    with opened(path_or_file) as (file, source):
        archive = Archive(file, source)
        has_game = not archive.is_empty()
        while has_game:
            log, cut_off = archive.read()
            if cut_off:
                raise cut_off
            yield log
            has_game = archive.advance()


def log_from_dict(data: object) -> Log:
    """The log that :func:`to_dict` gave as plain data.

    :raises LogError: If the data is malformed; for a move, the error has its number.

    >>> import piggyrules as pr
    >>> log = pr.Log(pr.new_game("whistle", 2).setup, [pr.whistle.Lay(0, 3)])
    >>> data = pr.to_dict(log)
    >>> print(data["moves"])
    [{'action': 'lay', 'player': 0, 'card': 3}]
    >>> pr.log_from_dict(data) == log
    True
    """
    try:
        rest = mapping(data)
        missing = "moves" not in rest
        moves, result, stop = (rest.pop(key, None) for key in ("moves", "result", "stopped"))
        check_depth(rest)
        header = read_header(rest)
        if missing:
            raise BadData("the key moves is missing")
        actions = list(_read_moves(header.setup.variant.game, moves))
        if result is not None:
            result = under("result", reader(Result), result)
        if stop is not None:
            stop = under("stopped", read_stop, stop)
        meta = named("meta", own_meta)(header.meta)
        metas: dict[int, Any] = {}
        for number, move in enumerate(moves, 1):
            if (noted := meta_in(move)) is not None:
                with suppress(TypeError, LogError):  # What JSON cannot hold is the user's own too.
                    metas[number] = own_meta(noted)
        return Log(header.setup, actions, header.names, meta, result, stop, metas)
    except (BadData, TypeError) as fault:  # The second is for a meta that is not JSON.
        raise LogError(str(fault)) from None


def _read_moves(game: str, moves: object) -> Iterator[Any]:
    if not isinstance(moves, list | tuple):
        raise unexpected("a list", moves, "moves")
    if len(moves) > MAX_MOVES:
        raise LogError(TOO_MANY_MOVES)
    for number, move in enumerate(moves, 1):
        try:
            yield read_action(game, mapping(move))
        except BadData as fault:
            raise LogError(f"move {number}: {fault}", move=number) from None


@contextmanager
def opened(path_or_file: str | os.PathLike[str] | IO[Any]) -> Iterator[tuple[IO[Any], str | None]]:
    """An open file, and its name for messages. A file that came in open stays open."""
    if isinstance(path_or_file, str | os.PathLike):
        with open(path_or_file, "rb") as file:
            yield file, os.fsdecode(path_or_file)
    elif hasattr(path_or_file, "read"):
        name = getattr(path_or_file, "name", None)
        yield path_or_file, name if isinstance(name, str) else None
    else:
        raise TypeError(f"expected a path or an open file, not {show(path_or_file)}")


def read_only_game(file: Readable, source: str | None) -> Reading:
    archive = Archive(file, source)
    reading = archive.read()
    if archive.advance():
        move = None if reading.log.result or reading.log.stopped else len(reading.log.actions) + 1
        cause = "a second header begins another game here; read_logs reads a file of several games"
        raise LogError(cause, source=source, line=archive.first_line, move=move)
    return reading


def whole_log(reading: Reading, *, recover: bool) -> Log:
    """The log that was read. If it is cut off, ``recover`` chooses a warning over an error."""
    log, cut_off = reading
    if cut_off and not recover:
        ways = "give --recover to replay, review or convert, or recover=True"
        advice = f"to drop the unfinished part, {ways}"
        raise LogError(f"{cut_off.args[0]}; {advice}", source=log.source, line=cut_off.line)
    if cut_off:
        warn_dropped(cut_off, stacklevel=4)
    return log


def warn_dropped(cut_off: LogError, stacklevel: int = 3) -> None:
    warnings.warn(f"{cut_off}, so the unfinished part was dropped", stacklevel=stacklevel)
