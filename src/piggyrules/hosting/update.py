"""What a host sends to one client."""

from functools import partial
from typing import Any, Generic

from attrs import fields_dict, frozen

from piggyrules import engine
from piggyrules.core.errors import show
from piggyrules.core.game import EventT, GameVariant, ViewT
from piggyrules.core.hooks import FieldType
from piggyrules.formats import event_from_dict, to_dict, view_from_dict
from piggyrules.formats.structure import BadData, mapping, reader, reading, refuse_unknown, take
from piggyrules.logs.stop import Stop, read_stop


@frozen
class Update(FieldType, Generic[ViewT, EventT]):
    """All that one seat needs to catch up with a game, and nothing that it may not know.

    Get one from :meth:`Match.update`, and make it into JSON with :func:`to_dict`.
    """

    version: int
    """The game's version. Send it back as ``seen`` with a move, or as ``since`` to ask for more."""
    view: ViewT
    """The game as the seat sees it now."""
    events: tuple[EventT, ...]
    """What has happened since the version that was asked for, as the seat may know it."""
    reset: bool
    """Whether the events begin at the game's start, and replace all those received before."""
    stopped: Stop | None = None
    """Why the game was stopped, if it was. The view then lists no legal actions.

    .. versionadded:: 1.1
    """

    def _to_dict(self) -> dict[str, Any]:
        return {
            "version": self.version,
            "view": to_dict(self.view),
            "events": [to_dict(event) for event in self.events],
            "reset": self.reset,
            **({"stopped": to_dict(self.stopped)} if self.stopped else {}),
        }


def read_update(data: object, variant: GameVariant) -> Update:
    """The update that ``to_dict`` gave, in a game of ``variant``."""
    with reading(data):
        rest = mapping(data)
        refuse_unknown(rest, fields_dict(Update))
        update: Update = Update(
            take(rest, "version", reader(int)),
            take(rest, "view", partial(view_from_dict, variant=variant)),
            take(rest, "events", partial(_read_events, game=variant.game)),
            take(rest, "reset", reader(bool)),
            None if rest.get("stopped") is None else take(rest, "stopped", read_stop),
        )
        if not _actions_fit(update.view, update.stopped):
            raise BadData("these do not fit the rest of the update", "view", "legal_actions")
        return update


def _actions_fit(view: Any, stop: Stop | None) -> bool:
    """A view checks the actions that it lists, but cannot tell whether it lacks them for a stop."""
    if view.legal_actions:
        return stop is None
    if stop or view.result:
        return True
    return not engine.view(engine.sample_state(view, 0), view.viewer).legal_actions


def _read_events(data: object, game: str) -> tuple[Any, ...]:
    if not isinstance(data, list | tuple):
        raise BadData(f"expected a list, not {show(data)}")
    return tuple(event_from_dict(event, game) for event in data)
