"""Lines to a log."""

import os
import warnings
from array import array
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import IO, Any

import attrs

from piggyrules.core.errors import LogError, show
from piggyrules.core.game import Result, Setup
from piggyrules.core.values import shared
from piggyrules.formats.from_plain import by_tag, take_format, take_setup
from piggyrules.formats.structure import (
    BadData,
    field_types,
    fields,
    fold,
    mapping,
    one_of,
    reader,
    refuse_unknown,
    take,
)
from piggyrules.logs.lines import CutOff, numbered_lines, parse_line, unique
from piggyrules.logs.log import LOG_FORMAT, LOG_VERSION, MAX_MOVES, TOO_MANY_MOVES, Log
from piggyrules.registry import GAMES

_HEADER_KEYS = ("variant", "players", "seed", "options", "names", "meta", "format", "version")
_SHORTEST_MOVE = len('{"action":"stow","player":0}')
_SHORT_LINE = 60  # Longer than any move that we write, and shorter than most with a timestamp.


def read_log(path_or_file: str | os.PathLike[str] | IO[Any], *, recover: bool = False) -> Log:
    """Parse a log from a path, or from a file that is open for bytes or text.

    It does not check that the moves are legal; :func:`replay` does.

    :param recover: Drop a last line that is cut off, with a warning, and do not refuse it.
    :raises LogError: If the log is malformed; the error has the file and the line.
    :raises OSError: If the file cannot be read.

    >>> import io, piggyrules as pr
    >>> text = '''{"format": "piggyrules-log", "version": 1, "variant": "whistle", "players": 2}
    ... {"action": "lay", "player": 0, "card": 3}'''
    >>> pr.read_log(io.StringIO(text)).actions
    (Lay(player=0, card=3),)
    """
    if isinstance(path_or_file, str | os.PathLike):
        with open(path_or_file, "rb") as file:
            log, cut_off = parse_log(file, os.fsdecode(path_or_file))
    elif hasattr(path_or_file, "read"):
        name = getattr(path_or_file, "name", None)
        log, cut_off = parse_log(path_or_file, name if isinstance(name, str) else None)
    else:
        raise TypeError(f"expected a path or an open file, not {show(path_or_file)}")
    if cut_off and not recover:
        advice = "to drop it, use recover=True, or replay --recover"
        raise LogError(f"{cut_off.args[0]}; {advice}", source=log.source, line=cut_off.line)
    if cut_off:
        warn_dropped(cut_off)
    return log


def warn_dropped(cut_off: CutOff) -> None:
    warnings.warn(f"{cut_off}, and was dropped", stacklevel=3)


def parse_log(file: IO[Any], source: str | None) -> tuple[Log, CutOff | None]:
    """The log in an open file, and the fault of its last line if that is cut off."""
    header, result, cut_off = None, None, None
    actions: list[Any] = []
    places = array("Q")
    number = None
    try:
        _refuse_too_many_lines(file)
        lines = numbered_lines(file)
        number, line = next(lines, (None, ""))
        header = _header(line)
        game = header.setup.variant.game
        for number, line in islice(lines, MAX_MOVES + 1):
            entry = _short_entry(game, line) if len(line) <= _SHORT_LINE else _entry(game, line)
            places.append(number)
            if type(entry) is Result:
                result = entry
                break
            actions.append(entry)
        if len(actions) > MAX_MOVES:
            raise LogError(TOO_MANY_MOVES)
        for number, _ in lines:
            raise LogError("the result must be the last line, but this one follows it", line=number)
    except CutOff as error:
        if header is None:
            message = "the header is cut off, so there is no game to recover"
            raise LogError(message, source=source, line=error.line) from None
        cut_off = CutOff(error.args[0], source=source, line=error.line)
    except (LogError, BadData) as fault:
        at = fault if isinstance(fault, LogError) else LogError(str(fault))
        move = None if header is None or result else min(len(actions), MAX_MOVES) + 1
        raise LogError(
            at.args[0], source=source, line=at.line or number, column=at.column, move=move
        ) from None
    return attrs.evolve(header, actions=actions, result=result)._located(source, places), cut_off


def _refuse_too_many_lines(file: IO[Any]) -> None:
    """Counting lines is much quicker than parsing them, so count a large file's first."""
    try:
        start = file.tell()
        size = file.seek(0, os.SEEK_END) - start
        file.seek(start)
    except (AttributeError, OSError, TypeError):  # A pipe or the like cannot be read twice.
        return
    if size > _SHORTEST_MOVE * MAX_MOVES:
        beyond = []
        with suppress(LogError):  # Parsing reports other faults, in their order.
            beyond = list(islice(numbered_lines(file), MAX_MOVES + 1, MAX_MOVES + 3))
        if len(beyond) == 2:  # The first might be the result.
            raise LogError(TOO_MANY_MOVES, line=beyond[0][0])
        file.seek(start)


def _header(line: str) -> Log:
    if not line:
        raise LogError("the log is empty; it must begin with a header")
    data = mapping(parse_line(line))
    if "action" in data or "result" in data:
        raise LogError(f'the header is missing: a log begins {{"format": "{LOG_FORMAT}", ...')
    take_format(data, LOG_FORMAT, LOG_VERSION)
    refuse_unknown(data, _HEADER_KEYS)
    setup: Setup = take_setup(data)
    names = None if data.get("names") is None else take(data, "names", reader(tuple[str, ...]))
    if not isinstance(meta := data.get("meta"), dict | None):
        raise LogError(f"meta: expected an object, not {show(meta)}")
    return Log(setup, (), names, meta)


def _entry(game: str, line: str) -> Any:
    """The action or the result on a line. Other keys, such as a timestamp, are ignored."""
    known = _known_keys(game)
    pairs = [
        (name, value) for key, value in parse_line(line).items() if (name := fold(key)) in known
    ]
    for _, value in pairs:
        if not (value is None or type(value) is int or (type(value) is str and len(value) < 20)):
            return _read_entry(game, *pairs)
    return _shared_entry(game, *pairs)


@shared
def _known_keys(game: str) -> set[str]:
    return {"action", "result", "format"}.union(*map(field_types, GAMES[game].moves))


def _read_entry(game: str, *pairs: tuple[str, Any]) -> Any:
    data = unique(pairs)
    if "action" not in data and "result" in data:
        return take(data, "result", reader(Result))
    if "action" not in data and "format" in data:
        raise LogError("a second header; a log holds one game")
    kinds = by_tag(tuple(GAMES[game].moves))
    cls = kinds[take(data, "action", partial(one_of, choices=kinds))]
    types = field_types(cls)
    return cls(**fields({key: data[key] for key in types if key in data}, types))


# Logs repeat few different moves, so most are read once and share their action.
_short_entry, _shared_entry = shared(_entry), shared(_read_entry)
