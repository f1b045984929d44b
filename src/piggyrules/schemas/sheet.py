"""The JSON Schema of a score sheet, with which an editor completes and checks its keys."""

from collections.abc import Callable
from typing import get_type_hints

from attrs import frozen

from piggyrules.core.game import PLAYERS, Game
from piggyrules.formats.near_misses import LONGEST_WORD
from piggyrules.registry import GAMES, part_of
from piggyrules.schemas.definitions import Definitions, Schema, builtins_of, record
from piggyrules.sheets.reading import SHEET_VERSION, sheet_readers


@frozen
class SheetKeys:
    """What this layer knows of a game: the schemas of the keys that only its sheets have."""

    schemas: Callable[[Definitions], dict[str, Schema]]
    situation: Callable[[Definitions], dict[str, Schema]]
    """The keys of a situation that a sheet writes in a way of its own."""


SEAT = {"description": "A name, or a seat's number.", "type": ["string", "integer"]}


def by_seat(value: Schema) -> Schema:
    """In the order of the players, or by name."""
    forms = [{"type": "array", "items": value}, {"type": "object", "additionalProperties": value}]
    return {"oneOf": forms}


def sheet_schema() -> Schema:
    definitions = Definitions()
    sheets = [_sheet(definitions, GAMES[game]) for game in sheet_readers()]
    return definitions.whole("score sheet", sheets)


def _sheet(definitions: Definitions, game: Game) -> Schema:
    name = definitions.define("Name", {"type": "string", "minLength": 1, "maxLength": LONGEST_WORD})
    names = {"type": "array", "items": name, "uniqueItems": True, "maxItems": PLAYERS[1]}
    reader, part = sheet_readers()[game.name], part_of(__package__, game.name, SheetKeys)
    own = part.schemas(definitions) if part else {}
    options = {
        key: _situation(definitions, game, part)
        if part and key == "situation"
        else definitions.of(game.options[key])
        for key in reader.options
    }
    keys = {
        "variant": {
            "description": "What was played: a built-in's name, or a variant's keys.",
            "oneOf": [{"enum": builtins_of(game)}, definitions.of(game.variant)],
        },
        "players": {"description": "The names, clockwise.", **names, "minItems": PLAYERS[0]},
        **own,
        "winner": {"description": "Who won. It is checked.", "oneOf": [name, names]},
        "options": record(options, optional=options, description="How the table was set up."),
        "meta": {"description": "Keys and values of your own.", "type": "object"},
        "version": {"const": SHEET_VERSION},
    }
    optional = [key for key in keys if key != "players" and key not in own]
    sheet = record(keys, [*optional, *reader.spared], description=f"A score sheet of {game.name}.")
    if reader.spared:
        sheet["anyOf"] = [{"required": [*reader.spared]}, {"required": ["options"]}]
    return definitions.define(f"{game.name}.Sheet", sheet)


def _situation(definitions: Definitions, game: Game, part: SheetKeys) -> Schema:
    own, types = part.situation(definitions), get_type_hints(game.options["situation"])
    keys = {key: own.get(key) or definitions.of(kind) for key, kind in types.items()}
    situation = record(keys, keys, description="The table where the sheet begins.")
    return definitions.define(f"{game.name}.WrittenSituation", situation)
