"""A log's header, moves and last line as plain data, in both directions."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from piggyrules.core.errors import LogError, show
from piggyrules.core.game import GameAction, Result, Setup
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
from piggyrules.formats.to_plain import plain
from piggyrules.logs.stop import Stop, read_stop
from piggyrules.registry import GAMES

LOG_FORMAT = "piggyrules-log"
LOG_VERSION = 1

_HEADER_KEYS = ("variant", "players", "seed", "options", "names", "meta", "format", "version")


class Header(NamedTuple):
    setup: Setup
    names: tuple[str, ...] | None
    meta: dict[str, Any] | None


def header_data(
    setup: Setup, names: Sequence[str] | None, meta: dict[str, Any] | None
) -> dict[str, Any]:
    header = {"format": LOG_FORMAT, "version": LOG_VERSION, **entry_data(setup)}
    header["options"] = header["options"] or None
    header |= {"names": None if names is None else list(names), "meta": meta}
    return {key: value for key, value in header.items() if value is not None}


def entry_data(entry: Setup | GameAction | Result | Stop) -> dict[str, Any]:
    """``plain`` refuses what could not be read back. In a log that is a ``LogError``."""
    key = "result" if isinstance(entry, Result) else "stopped" if isinstance(entry, Stop) else None
    try:
        return {key: plain(entry)} if key else plain(entry)
    except BadData as fault:
        what = "the result" if key else "the game"
        raise LogError(f"cannot write {what}: {fault}, so it could not be read back") from None


def read_header(written: object) -> Header:
    # A data frame gives every line every key, and null for the keys that a line lacks.
    data = {k: v for k, v in mapping(written).items() if v is not None or k in _HEADER_KEYS}
    if "moves" in data and "format" in data:
        raise LogError(
            "this header has the key moves, but a log needs each move on a line of its own; "
            "log_from_dict reads what to_dict gave"
        )
    if "action" in data or "result" in data or "stopped" in data:
        raise LogError(f'the header is missing: a log begins with {{"format": "{LOG_FORMAT}", ...')
    take_format(data, LOG_FORMAT, LOG_VERSION)
    refuse_unknown(data, _HEADER_KEYS)
    setup: Setup = take_setup(data)
    names = None if data.get("names") is None else take(data, "names", reader(tuple[str, ...]))
    check_names(names, setup.players)
    if not isinstance(meta := data.get("meta"), Mapping | None):
        raise LogError(f"meta: expected an object, not {show(meta)}")
    return Header(setup, names, None if meta is None else dict(meta))


def check_names(names: Sequence[str] | None, players: int) -> None:
    if names is not None and len(names) != players:
        raise LogError(f"names: expected one for each of the {players} seats, not {len(names)}")


def read_entry(game: str, data: dict[str, Any]) -> Any:
    """The action, the result or the stop on a line whose keys are folded."""
    if data.get("action") is None:
        if data.get("result") is not None:
            return take(data, "result", reader(Result))
        if data.get("stopped") is not None:
            return take(data, "stopped", read_stop)
        if "action" not in data and "result" in data:
            raise LogError("result: expected the winners and the scores, not null")
    return read_action(game, data)


def meta_in(line: Mapping[Any, Any]) -> dict[str, Any] | None:
    """A move's ``meta``. One that is no object is a key of the user's own, and so is ignored."""
    for key, value in line.items():
        if isinstance(value, dict) and fold(key) == "meta":
            return value
    return None


def read_action(game: str, data: dict[str, Any]) -> Any:
    """Keys that the action does not have, such as a timestamp, are ignored."""
    kinds = by_tag(tuple(GAMES[game].moves))
    cls = kinds[take(data, "action", partial(one_of, choices=kinds))]
    types = field_types(cls)
    return cls(**fields({key: data[key] for key in types if key in data}, types))
