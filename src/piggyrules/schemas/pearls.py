"""The JSON Schemas of the keys that only a sheet of pearls has."""

from piggyrules.schemas.definitions import Definitions, Schema, record
from piggyrules.schemas.sheet import SEAT, SheetKeys, by_seat
from piggyrules.sheets.pearls.rounds import MAX_ROUNDS, ROUND_KEYS

_TILE = "pearls.WrittenTile", "Colors, as in `blue+red`."
_CARD = "pearls.WrittenCard", "Colors, and maybe points: `blue+red (2)`."


def _schemas(definitions: Definitions) -> dict[str, Schema]:
    tile, card = _colors(definitions, *_TILE), _colors(definitions, *_CARD)
    keys = {
        "troughs": _by_name(
            {"type": "array", "items": tile},
            "Each player's tiles at the end of the round, with the kept ones.",
        ),
        "claim": _by_name(card, "Who claimed which card. A round that stalled has no claim.")
        | {"maxProperties": 1},
        "slot": {"description": "The claimed slot, from 0, if two show that card."}
        | definitions.of(int),
        "dealt": {"description": "The card that refilled the slot.", **card},
        "keep": _by_name(tile, "The tile that each player kept."),
    }
    round = definitions.define("pearls.Round", record(keys, optional=ROUND_KEYS))
    return {
        "display": {"description": "The first cards on show.", "type": "array", "items": card},
        "rounds": {
            "description": "How each round ended.",
            "type": "array",
            "items": round,
            "maxItems": MAX_ROUNDS,
        },
    }


def _situation(definitions: Definitions) -> dict[str, Schema]:
    def list_of(*forms: Schema) -> Schema:
        return {"type": "array", "items": {"anyOf": [*forms]}}

    tile, card, null = _colors(definitions, *_TILE), _colors(definitions, *_CARD), {"type": "null"}
    cards = list_of(card, null)
    return {
        "heap": list_of(tile, null, {"const": []}),
        "held": by_seat(definitions.of(int | None)),
        "troughs": by_seat(list_of(tile)),
        "piles": list_of(cards, card, null),
        "draw_pile": cards,
        "stacks": by_seat(cards),
        "waiting": list_of(SEAT),
        "may_keep": list_of(SEAT),
        "active": SEAT,
    }


def _colors(definitions: Definitions, name: str, description: str) -> Schema:
    text = {"type": "string", "minLength": 1}
    forms = [text, {"type": "array", "items": text, "minItems": 1}]
    return definitions.define(name, {"description": description, "oneOf": forms})


def _by_name(value: Schema, description: str) -> Schema:
    return {"description": description, "type": "object", "additionalProperties": value}


PART = SheetKeys(_schemas, _situation)
