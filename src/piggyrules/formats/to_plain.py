"""Values to plain data, and that to a line of JSON."""

import json
import re
from collections.abc import Mapping
from typing import Any

import attrs

from piggyrules.core.errors import FormatError, VariantError, show
from piggyrules.core.game import GameAction, GameEvent, GameState, GameVariant, GameView, Result
from piggyrules.core.speed import shared
from piggyrules.formats.structure import (
    HUGE_NUMBER,
    LONGEST_LIST,
    BadData,
    defaults,
    field_types,
    under,
)
from piggyrules.registry import GAMES

STATE_FORMAT = "piggyrules-state"
STATE_VERSION = 1

# Controls, line separators, direction overrides and surrogates. The set is spelled out, and not
# left to str.isprintable, so that every Python version writes the same bytes.
_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


@shared
def tag(cls: type) -> str:
    """``EndTurn`` is ``end_turn``."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


def to_dict(value: object) -> dict[str, Any]:
    """JSON-ready data for one of the library's values.

    That is a state, action, event, view, variant, result, stop, log, update, report, review or
    hint.

    The data of a state or a log holds every secret, the seed among them. A view's data leaves out
    its variant. Keys for house rules are left out while those rules are off.

    :raises FormatError: If the data could not be read back, as with a number of 2,000 digits, or
        a subclass of a ``Variant`` that has a field of its own.

    >>> import piggyrules as pr
    >>> pr.to_dict(pr.whistle.Lay(0, 3))
    {'action': 'lay', 'player': 0, 'card': 3}
    """
    try:
        return _data(value)
    except BadData as fault:
        error = VariantError if isinstance(value, GameVariant) else FormatError
        raise error(f"{fault}, so it could not be read back") from None


def _data(value: object) -> dict[str, Any]:
    match value:
        case GameAction():
            return {"action": tag(_read_back_as(type(value))), **_fields(value)}
        case GameEvent():
            return {"event": tag(_read_back_as(type(value))), **_fields(value)}
        case GameView():
            return {"game": value.game, **_fields(value, but="variant")}
        case GameVariant():
            return {"game": value.game, **_fields(value)}
        case Result():
            return _fields(value)
        case GameState():
            head = {"format": STATE_FORMAT, "version": STATE_VERSION, "game": value.game}
            return head | _fields(value.setup) | _fields(value, but="setup")
    if hasattr(type(value), "_to_dict"):  # The values of upper layers, such as a log.
        data: dict[str, Any] = value._to_dict()  # type: ignore[attr-defined]
        return data
    raise TypeError(f"expected a state, an action or another of our values, not {show(value)}")


def plain(value: Any) -> Any:
    """Plain data for a part of a value. It refuses what our readers would."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int):
        if abs(value) >= HUGE_NUMBER:
            raise BadData("a number has too many digits")
        return value
    if isinstance(value, tuple | list):
        if len(value) > LONGEST_LIST:
            raise BadData(f"a list has more than {LONGEST_LIST:,} entries")
        return [plain(item) for item in value]
    if isinstance(value, GameAction | GameVariant):
        return _data(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return _fields(value)


def _fields(value: Any, but: str = "") -> dict[str, Any]:
    cls = _read_back_as(type(value))
    unsaid, data = defaults(cls), {}
    for name in field_types(cls):
        if name != but and (item := getattr(value, name)) != unsaid.get(name, attrs.NOTHING):
            data[name] = under(name, plain, item)
    return data


@shared
def _read_back_as(cls: type) -> type:
    """The class of ours that a reader would build. A user's subclass must have no more fields."""
    packages = ("piggyrules.", *(f"{game.package}." for game in GAMES.values()))
    ours = next((c for c in cls.__mro__ if f"{c.__module__}.".startswith(packages)), cls)
    for field in attrs.fields(cls):
        if field.init and field.name not in field_types(ours):
            raise BadData(f"the subclass {cls.__name__} has a field of its own, {field.name}")
    return ours


def json_line(data: object, *, ascii_only: bool = False) -> str:
    """One line of JSON that is safe in a file and on a terminal."""
    line = json.dumps(data, ensure_ascii=ascii_only, allow_nan=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)


def joined(text: str) -> str:
    """Text as JSON gives it back: the two halves of a surrogate pair become one character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
