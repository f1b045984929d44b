"""The JSON Schemas of the keys that only a sheet of whistle has."""

from piggyrules.schemas.definitions import Definitions, Schema
from piggyrules.schemas.sheet import SEAT, SheetKeys, by_seat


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


def _situation(definitions: Definitions) -> dict[str, Schema]:
    numbers = by_seat(definitions.of(int))
    return {"active": SEAT, "positions": numbers, "apples": numbers}


PART = SheetKeys(_schemas, _situation)
