"""Write the JSON Schemas beside this file, from the classes: ``python spec/schemas/generate.py``.

Keys, types and descriptions come from the classes themselves. Only the ranges are stated here, and
``tests/test_schemas.py`` holds them against the library's own checks.
"""

import ast
import inspect
import json
import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import attrs

import piggyrules as pr

Schema = dict[str, Any]

VARIANTS = [pr.builtin_variant(name) for name in pr.builtin_variants()]
GAMES = {variant.game: getattr(pr, variant.game) for variant in VARIANTS}


def number(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def array(item: Schema, low: int, high: int, **more: bool) -> Schema:
    return {"type": "array", "items": item, "minItems": low, "maxItems": high, **more}


def record(keys: Schema, optional: tuple[str, ...] = (), **more: Any) -> Schema:
    required = [key for key in keys if key not in optional]
    closed = {"properties": keys, "required": required, "additionalProperties": False}
    return {**more, "type": "object", **closed}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


PLAYERS = number(2, 8)
COLOR = {"type": "string", "minLength": 1, "maxLength": 24}
RANGES: dict[str, Schema] = {
    "whistle.Variant.track": number(2, 1000),
    "whistle.Variant.feed_boxes": array(number(0, 999), 1, 1000, uniqueItems=True),
    "whistle.Variant.piglets": PLAYERS,
    "whistle.Variant.apples_per_box": number(1, 1000),
    "whistle.Variant.apples_to_win": number(1, 100),
    "whistle.Variant.cards": array(number(1, 999), 2, 20, uniqueItems=True),
    "whistle.Variant.max_cards_per_turn": {"minimum": 1},
    "pearls.Variant.display": number(1, 10),
    "pearls.Variant.joker": {"minLength": 1, "maxLength": 24},
    "pearls.Variant.cards_in_play": {
        "propertyNames": {"pattern": "^[2-8]$"},
        "additionalProperties": number(1, 200),
        "minProperties": 1,
    },
    "pearls.Variant.colors": array(COLOR, 1, 12, uniqueItems=True),
    "pearls.Variant.tiles": {"minItems": 1, "maxItems": 500},
    "pearls.Variant.cards": {"minItems": 1, "maxItems": 200},
    "TileEntry.pearls": array(COLOR, 0, 4),
    "TileEntry.count": number(1, 500),
    "CardEntry.pearls": array(COLOR, 1, 12),
    "CardEntry.points": number(0, 1000),
    "CardEntry.count": number(1, 200),
    "whistle.View.players": PLAYERS,
    "pearls.View.players": PLAYERS,
}


def prose(doc: str) -> str:
    """A docstring's first paragraph, as one line for an editor's tooltip."""
    return " ".join(doc.split("\n\n")[0].replace("``None``", "null").replace("``", "`").split())


def field_docs(cls: type) -> dict[str, str]:
    """The docstrings that stand under the fields, which Python itself does not keep."""
    docs = {}
    for base in filter(attrs.has, cls.__mro__):
        definition = ast.parse(inspect.getsource(base)).body[0]
        for line, below in pairwise(ast.iter_child_nodes(definition)):
            match line, below:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(doc))):
                    docs[name] = prose(doc)
    return docs


class Document:
    """One schema file. It gathers the definitions that it needs, so it refers to no other file."""

    def __init__(self) -> None:
        self.defs: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:
        """The schema of what ``to_dict`` writes for a value of the type ``kind``."""
        origin, args = get_origin(kind), get_args(kind)
        if kind is int:
            return {"type": "integer", "minimum": 0}
        if kind in (bool, str):
            return {"type": "boolean" if kind is bool else "string"}
        if origin is Literal:
            return {"enum": list(args)}
        if origin is tuple:
            return {"type": "array", "items": self.of(args[0])}
        if origin is Mapping:
            return {"type": "object", "additionalProperties": self.of(args[1])}
        if NoneType in args:
            inner = self.of(args[0])
            if "type" in inner:
                return inner | {"type": [inner["type"], "null"]}
            return {"oneOf": [inner, {"type": "null"}]}
        if args:
            return {"oneOf": [self.of(member) for member in args]}
        return self.of_class(kind)

    def of_class(self, cls: Any) -> Schema:
        name = f"{cls.game}.{cls.__name__}" if hasattr(cls, "game") else cls.__name__
        keys: Schema = {}
        tag = re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower()
        for key, union in ("action", "Action"), ("event", "Event"):
            if any(cls in get_args(getattr(game, union)) for game in GAMES.values()):
                keys[key] = {"const": tag}
        if issubclass(cls, pr.GameVariant | pr.GameView):
            keys["game"] = {"const": cls.game}

        types, docs = get_type_hints(cls), field_docs(cls)
        fields = tuple(field.name for field in attrs.fields(cls) if field.name != "variant")
        for field in fields:
            said = {"description": docs[field]} if field in docs else {}
            keys[field] = said | self.of(types[field]) | RANGES.get(f"{name}.{field}", {})
        optional = fields if issubclass(cls, pr.GameVariant) else ("count",)
        self.defs[name] = record(keys, optional, description=prose(cls.__doc__))
        return ref(name)

    def of_each_game(self, name: str) -> list[Schema]:
        """The class or union of that name in each game, defined as ``whistle.Action`` and so on."""
        for game, package in GAMES.items():
            if "oneOf" in (schema := self.of(getattr(package, name))):
                self.defs[f"{game}.{name}"] = schema
        return [ref(f"{game}.{name}") for game in GAMES]

    def of_header(self, game: str) -> Schema:
        builtins = [variant.name for variant in VARIANTS if variant.game == game]
        setup = pr.new_game(builtins[0], 2).setup
        options = {
            name: self.of(tuple[int, ...] if isinstance(value, tuple) else type(value))
            for name, value in setup.options.items()
        }
        keys = {
            "format": {"const": "piggyrules-log"},
            "version": {"const": 1},
            "variant": {"oneOf": [{"enum": builtins}, self.of(GAMES[game].Variant)]},
            "players": PLAYERS,
            "seed": {"type": "string", "maxLength": 1024},
            "options": record(options, optional=tuple(options)),
            "names": array(self.of(str), 2, 8),
            "meta": {"type": "object"},
        }
        optional = ("options", "names", "meta", *(["seed"] if setup.seed is None else []))
        self.defs[f"{game}.Header"] = record(keys, optional, description="A log's first line.")
        return ref(f"{game}.Header")

    def text(self, title: str, choices: list[Schema]) -> str:
        schema = {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "$comment": "Written by generate.py. Do not edit.",
            "title": f"piggyrules {title}",
            "anyOf": choices,  # Not oneOf: both games have the event game_over.
            "$defs": dict(sorted(self.defs.items())),
        }
        return json.dumps(schema, indent=2) + "\n"


def schemas() -> dict[str, str]:
    """The text of each schema, by file name."""
    files = {}
    for name in "variant", "action", "event", "view":
        document = Document()
        files[f"{name}.schema.json"] = document.text(name, document.of_each_game(name.title()))
    log = Document()
    result = record({"result": log.of(pr.Result)}, description="A finished log's last line.")
    lines = [*map(log.of_header, GAMES), *log.of_each_game("Action"), result]
    return files | {"log-line.schema.json": log.text("log line", lines)}


if __name__ == "__main__":
    for file_name, text in schemas().items():
        Path(__file__).with_name(file_name).write_text(text, encoding="utf-8", newline="\n")
