"""The JSON Schemas of the keys that only a sheet of whistle has."""

from piggyrules.schemas.definitions import Definitions, Schema
from piggyrules.schemas.sheet import SheetKeys


def _schemas(definitions: Definitions) -> dict[str, Schema]:
    pairs = {"type": "string", "pattern": "^[0-9]+/[0-9]+([ ,]+[0-9]+/[0-9]+)*$"}
    turn = {
        "description": "A name, and for each card what was laid and guessed: `Ann: 3/6 2/2`.",
        "type": "object",
        "additionalProperties": pairs,
        "minProperties": 1,
        "maxProperties": 1,
    }
    turns = {"type": "array", "items": definitions.define("whistle.Turn", turn)}
    return {"turns": {"description": "An entry for each turn.", **turns}}


PART = SheetKeys(_schemas)
