"""The JSON Schema of a score sheet, with which an editor completes and checks its keys."""

from collections.abc import Callable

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


def sheet_schema() -> Schema:
    definitions = Definitions()
    sheets = [_sheet(definitions, GAMES[game]) for game in sheet_readers()]
    return definitions.whole("score sheet", sheets)


def _sheet(definitions: Definitions, game: Game) -> Schema:
    name = definitions.define("Name", {"type": "string", "minLength": 1, "maxLength": LONGEST_WORD})
    names = {"type": "array", "items": name, "uniqueItems": True, "maxItems": PLAYERS[1]}
    options = {key: definitions.of(game.options[key]) for key in sheet_readers()[game.name].options}
    part = part_of(__package__, game.name, SheetKeys)
    own = part.schemas(definitions) if part else {}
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
    sheet = record(keys, optional, description=f"A score sheet of {game.name}.")
    return definitions.define(f"{game.name}.Sheet", sheet)
