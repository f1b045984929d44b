"""The JSON Schemas by name, and those for a log's lines and an update."""

from collections.abc import Callable
from functools import partial
from typing import Any

from piggyrules.core.errors import SetupError, show
from piggyrules.core.game import PLAYERS, Game, Result
from piggyrules.core.shuffle import MAX_SEED_LENGTH
from piggyrules.core.values import named, text
from piggyrules.formats.structure import fold, suggestion
from piggyrules.hosting.update import Update
from piggyrules.logs import Step, Stop
from piggyrules.logs.entries import LOG_FORMAT, LOG_VERSION
from piggyrules.registry import GAMES
from piggyrules.schemas.definitions import (
    PLAYER_COUNT,
    Definitions,
    Schema,
    builtins_of,
    description,
    field_docs,
    record,
    schema_of,
)
from piggyrules.schemas.sheet import sheet_schema


def json_schema(name: str) -> dict[str, Any]:
    """The :ref:`JSON Schema <json-schemas>` of that name, such as ``"action"`` or ``"variant"``.

    :raises SetupError: If there is none of that name.

    >>> import piggyrules as pr
    >>> pr.json_schema("action")["$defs"]["whistle.Lay"]["required"]
    ['action', 'player', 'card']
    """
    wanted = fold(named("name", text)(name))
    if wanted not in SCHEMAS:
        raise SetupError(f"no schema is called {show(name)}; {suggestion(wanted, SCHEMAS)}")
    return SCHEMAS[wanted]()


def _log_line() -> Schema:
    definitions = Definitions()
    headers = [_header(definitions, game) for game in GAMES.values()]
    moves = [definitions.of_kind("action", game) for game in GAMES.values()]
    for keys in (each.get("properties", {}) for each in definitions.defs.values()):
        if "action" in keys:
            keys["meta"] = {"description": field_docs(Step)["meta"], "type": "object"}
    result = record({"result": definitions.of(Result)}, description="A finished log's last line.")
    stop = record({"stopped": definitions.of(Stop)}, description="A stopped log's last line.")
    return definitions.whole("log line", [*headers, *moves, result, stop])


def _header(definitions: Definitions, game: Game) -> Schema:
    options = {name: definitions.of(kind) for name, kind in game.options.items()}
    keys = {
        "format": {"const": LOG_FORMAT},
        "version": {"const": LOG_VERSION},
        "variant": {"oneOf": [{"enum": builtins_of(game)}, definitions.of(game.variant)]},
        "players": {**PLAYER_COUNT},
        "seed": {"type": "string", "maxLength": MAX_SEED_LENGTH},
        "options": record(options, optional=options),
        "names": definitions.of(tuple[str, ...]) | {"minItems": PLAYERS[0], "maxItems": PLAYERS[1]},
        "meta": {"type": "object"},
    }
    optional = ["options", "names", "meta", *([] if game.seeded else ["seed"])]
    header = record(keys, optional, description="A log's first line.")
    return definitions.define(f"{game.name}.Header", header)


def update_in(definitions: Definitions, game: Game) -> Schema:
    """The schema of an update of that game, as one of the definitions."""
    keys = {
        "version": definitions.of(int),
        "view": definitions.of_kind("view", game),
        "events": {"type": "array", "items": definitions.of_kind("event", game)},
        "reset": definitions.of(bool),
        "stopped": definitions.of(Stop),
    }
    said = field_docs(Update)
    keys = {key: {"description": said[key]} | schema for key, schema in keys.items()}
    return definitions.define(
        f"{game.name}.Update", record(keys, ["stopped"], **description(Update))
    )


def _update() -> Schema:
    definitions = Definitions()
    return definitions.whole("update", [update_in(definitions, game) for game in GAMES.values()])


SCHEMAS: dict[str, Callable[[], Schema]] = {
    **{kind: partial(schema_of, kind) for kind in ("variant", "action", "event", "view")},
    "update": _update,
    "log-line": _log_line,
    "sheet": sheet_schema,
}
