"""The JSON Schema of a score sheet, with which an editor completes and checks its keys."""

from typing import Any

from piggyrules.core.game import PLAYERS, Game
from piggyrules.registry import GAMES, own_module
from piggyrules.schemas.definitions import Definitions, Schema, builtins_of, record
from piggyrules.sheets.parts import LONGEST_WORD
from piggyrules.sheets.reading import SHEET_VERSION, game_modules


def sheet_schema() -> Schema:
    definitions = Definitions()
    sheets = [_sheet(definitions, GAMES[game], module) for game, module in game_modules().items()]
    return definitions.whole("score sheet", sheets)


def _sheet(definitions: Definitions, game: Game, module: Any) -> Schema:
    name = definitions.define("Name", {"type": "string", "minLength": 1, "maxLength": LONGEST_WORD})
    names = {"type": "array", "items": name, "uniqueItems": True, "maxItems": PLAYERS[1]}
    options = {option: definitions.of(game.options[option]) for option in module.OPTIONS}
    own = own_module(__package__, game.name).schemas(definitions)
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
