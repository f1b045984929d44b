"""The reducer's answers to the requests of PROTOCOL.md. They use the public API only."""

from functools import lru_cache
from typing import Any

import piggyrules as pr

from .findings import Plain

_SETUP_KEYS = ("format", "version", "game", "variant", "players", "seed", "options")


class Reducer:
    """Holds the game in progress, as the model and a port do."""

    state: Any = None

    def apply(self, action: Any) -> Plain:
        try:
            self.state, events = pr.apply(self.state, action)
        except pr.IllegalAction as refusal:
            return {"refused": refusal.code}
        return position(self.state) | news(events, viewers(self.state))

    def new_game(self, request: Plain) -> Plain:
        try:
            self.state = start(request)
        except pr.VariantError:
            return {"refused": "variant"}
        except pr.SetupError:
            return {"refused": "setup"}
        saved = pr.to_dict(self.state)
        return {"variant": saved["variant"], "options": saved["options"]} | position(self.state)


def start(request: Plain) -> Any:
    variant = pr.variant_from_dict(request["variant"])
    return pr.new_game(variant, request["players"], seed=request["seed"], **request["options"])


def viewers(state: Any) -> list[int | None]:
    """Each seat, and then a spectator."""
    return [*range(state.setup.players), None]


def fields(state: Any) -> Plain:
    """A saved state without its set-up."""
    return {key: value for key, value in pr.to_dict(state).items() if key not in _SETUP_KEYS}


def prospects(state: Any) -> Plain:
    result = pr.result(state)
    return {
        "legal_actions": _plain(pr.legal_actions(state)),
        "to_act": list(pr.to_act(state)),
        "result": None if result is None else pr.to_dict(result),
    }


def position(state: Any) -> Plain:
    views = [pr.to_dict(pr.view(state, viewer)) for viewer in viewers(state)]
    return {"state": fields(state), **prospects(state), "views": views}


def news(events: tuple, viewers: list[int | None]) -> Plain:
    redacted = [_plain(pr.redact(events, viewer)) for viewer in viewers]
    return {"events": _plain(events), "redacted": redacted}


def _plain(values: Any) -> list[Plain]:
    return [*map(_to_dict, values)]


_to_dict = lru_cache(maxsize=8192)(pr.to_dict)  # The same actions and events keep coming up.
