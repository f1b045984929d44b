"""A move log as a value."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import field, frozen

from piggyrules.core.errors import LogError, show
from piggyrules.core.game import GameAction, Result, Setup
from piggyrules.core.values import FrozenMap, is_null, name_type_errors, sequence, text, whole
from piggyrules.formats.structure import MAX_DEPTH, TOO_DEEP
from piggyrules.formats.to_plain import joined
from piggyrules.logs.entries import check_names, entry_data, header_data
from piggyrules.logs.stop import Stop
from piggyrules.registry import GAMES

MAX_MOVES = 1_000_000
TOO_MANY_MOVES = f"the log has more than {MAX_MOVES:,} moves, which is the limit"


def _actions(actions: Iterable[Any]) -> tuple[Any, ...]:
    return sequence(actions)


def _names(names: Iterable[str] | None) -> tuple[str, ...] | None:
    return None if is_null(names) else tuple(joined(text(name)) for name in sequence(names))


def own_meta(meta: Mapping[str, Any] | None) -> dict[str, Any] | None:
    if not (is_null(meta) or isinstance(meta, Mapping)):
        raise TypeError(f"expected a mapping, not {show(meta)}")
    copy: dict[str, Any] | None = _json_copy(meta, depth=2)  # The header is the first level.
    return copy


def _move_meta(metas: Mapping[int, Mapping[str, Any]]) -> dict[int, Any]:
    if not isinstance(metas, Mapping):
        raise TypeError(f"expected a mapping, not {show(metas)}")
    numbers = sorted(map(whole, metas))
    if numbers and numbers[0] < 1:
        raise LogError(f"move_meta: the moves are numbered from 1, not from {show(numbers[0])}")
    return {n: own_meta(metas[n]) for n in numbers if not is_null(metas[n])}


def _json_copy(data: Any, depth: int) -> Any:
    """A copy that JSON gives back as it is. Keys are sorted, so equal data gives equal bytes."""
    if isinstance(data, Mapping | list | tuple) and depth > MAX_DEPTH:
        raise LogError(f"meta: {TOO_DEEP}")
    if isinstance(data, Mapping):
        keys = {joined(text(key)): key for key in data}
        if len(keys) < len(data):
            raise LogError("meta: two keys would be the same in JSON")
        return {key: _json_copy(data[keys[key]], depth + 1) for key in sorted(keys)}
    if isinstance(data, list | tuple):
        return [_json_copy(item, depth + 1) for item in data]
    if is_null(data):
        return None
    if not isinstance(data, str | int | float):
        raise TypeError(f"expected JSON data, not {show(data)}")
    try:
        return json.loads(json.dumps(data, allow_nan=False))
    except ValueError:
        raise LogError(f"meta: JSON cannot hold {show(data)}") from None


@frozen(field_transformer=name_type_errors)
class Log:
    """A game as its set-up and its moves. It holds every secret of the game.

    >>> import piggyrules as pr
    >>> log = pr.Log(pr.new_game("whistle", 2).setup, [pr.whistle.Lay(0, 3)], names=["Ada", "Bo"])
    >>> log.actions
    (Lay(player=0, card=3),)
    """

    setup: Setup[Any]
    """What the game began with; ``setup.start()`` is the state before move 1."""
    actions: tuple[Any, ...] = field(converter=_actions)
    """The moves. Only :func:`replay` checks that they are legal."""
    names: tuple[str, ...] | None = field(default=None, converter=_names)
    """A name for each seat."""
    # Compared as JSON, in which 1, 1.0 and true differ.
    meta: dict[str, Any] | None = field(default=None, converter=own_meta, eq=json.dumps, hash=False)
    """Any JSON object, for your own use. The log keeps a copy, in which the keys are sorted."""
    result: Result | None = None
    """What the log's result line says, if it has one."""
    stopped: Stop | None = None
    """Why a host stopped the game, if one did.

    .. versionadded:: 1.1
    """
    move_meta: Mapping[int, dict[str, Any]] = field(
        default=FrozenMap({}), converter=_move_meta, eq=json.dumps, hash=False
    )
    """The ``meta`` of each move that has one, by the move's number.

    .. versionadded:: 1.1
    """
    source: str | None = field(default=None, init=False, eq=False, repr=False)
    """The name of the file that the log was read from. Equality ignores it."""
    # The line of each move, and then of the result or the stop.
    _lines: Sequence[int] = field(default=(), init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.setup, Setup):
            raise TypeError(f"Log.setup: expected a state's setup, not {show(self.setup)}")
        if not isinstance(self.result, Result | None):
            raise TypeError(f"Log.result: expected a Result, not {show(self.result)}")
        if not isinstance(self.stopped, Stop | None):
            raise TypeError(f"Log.stopped: expected a Stop, not {show(self.stopped)}")
        if self.result and self.stopped:
            raise LogError("a log ends with a result or with a stop, but not with both")
        # A log that is evolved to fewer moves loses the others' meta with them.
        kept = {n: meta for n, meta in self.move_meta.items() if 1 <= n <= len(self.actions)}
        object.__setattr__(self, "move_meta", kept)
        check_names(self.names, self.setup.players)
        if len(self.actions) > MAX_MOVES:
            raise LogError(TOO_MANY_MOVES)
        game = GAMES[self.setup.variant.game]
        for kind in set(map(type, self.actions)).difference(game.moves):
            error = LogError if issubclass(kind, GameAction) else TypeError
            raise error(f"Log.actions: {kind.__name__} is not an action of {game.name}")

    def _header(self) -> dict[str, Any]:
        # A caller may have changed the dict since the log copied it.
        return header_data(self.setup, self.names, own_meta(self.meta))

    def _to_dict(self) -> dict[str, Any]:
        data = self._header()
        distinct = {action: entry_data(action) for action in set(self.actions)}
        data["moves"] = [distinct[action].copy() for action in self.actions]
        for number, meta in self.move_meta.items():
            data["moves"][number - 1]["meta"] = own_meta(meta)
        return data | entry_data(end) if (end := self.result or self.stopped) else data

    def _located(self, source: str | None, lines: Sequence[int]) -> "Log":
        object.__setattr__(self, "source", source)
        object.__setattr__(self, "_lines", lines)
        return self
