"""Values to plain data."""

import re
from collections.abc import Mapping
from typing import Any

import attrs

from piggyrules.core.errors import show
from piggyrules.core.game import GameAction, GameEvent, GameState, GameVariant, GameView, Result
from piggyrules.core.values import shared

STATE_FORMAT = "piggyrules-state"
STATE_VERSION = 1


@shared
def tag(cls: type) -> str:
    """``EndTurn`` is ``end_turn``."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


def to_dict(value: object) -> dict[str, Any]:
    """JSON-ready data for a state, action, event, view, variant or result.

    A state's data holds every secret, the seed among them. A view's leaves out its variant.

    >>> import piggyrules as pr
    >>> pr.to_dict(pr.whistle.Lay(0, 3))
    {'action': 'lay', 'player': 0, 'card': 3}
    """
    match value:
        case GameAction():
            return {"action": tag(type(value)), **_fields(value)}
        case GameEvent():
            return {"event": tag(type(value)), **_fields(value)}
        case GameView():
            return {"game": value.game, **_fields(value, but="variant")}
        case GameVariant():
            return {"game": value.game, **_fields(value)}
        case Result():
            return _fields(value)
        case GameState():
            setup = value.setup
            return {
                "format": STATE_FORMAT,
                "version": STATE_VERSION,
                "game": value.game,
                "variant": to_dict(setup.variant),
                "players": setup.players,
                "seed": setup.seed,
                "options": plain(setup.options),
                **_fields(value, but="setup"),
            }
    raise TypeError(f"expected a state, action, event, view, variant or result, not {show(value)}")


def plain(value: Any) -> Any:
    """Plain data for a part of a value."""
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, GameAction):
        return to_dict(value)
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    # A default, which is a variant entry's count of 1, is left unsaid.
    data = _fields(value)
    return {f.name: data[f.name] for f in attrs.fields(type(value)) if data[f.name] != f.default}


def _fields(value: Any, but: str = "") -> dict[str, Any]:
    names = (field.name for field in attrs.fields(type(value)) if field.init)
    return {name: plain(getattr(value, name)) for name in names if name != but}
