"""Our classes as pydantic field types, in our own plain form.

pydantic's schemas are plain dicts, so this needs no import of it.
"""

import sys
from functools import partial
from typing import Any

from piggyrules.core.errors import FormatError
from piggyrules.core.game import GameAction, GameEvent, GameVariant, GameView, Result
from piggyrules.core.speed import shared
from piggyrules.formats import action_from_dict, event_from_dict, to_dict, view_from_dict
from piggyrules.formats.structure import reader, reading
from piggyrules.formats.to_plain import tag
from piggyrules.formats.variant_files import embedded_variant
from piggyrules.hosting.update import Update, read_update
from piggyrules.logs.stop import Stop, read_stop
from piggyrules.registry import GAMES
from piggyrules.schemas.definitions import Definitions, builtins_of
from piggyrules.schemas.published import update_in


def core_schema(cls: type) -> dict[str, Any]:
    write = partial(_write, cls)
    return {
        "type": "function-plain",
        "function": {"type": "with-info", "function": _reader(cls)},
        "serialization": {"type": "function-wrap", "function": write, "schema": {"type": "dict"}},
        # Unlike pydantic_js_functions, these may give a reference, so that the type keeps its name.
        "metadata": {"pydantic_js_annotation_functions": [partial(_describe, cls)]},
    }


def _reader(cls: type) -> Any:
    def read(data: object, info: Any) -> object:
        value = data if isinstance(data, cls) else _read(cls, data, info.context)
        if not isinstance(value, cls):
            raise FormatError(f"expected {_label(cls)}, not {_label(type(value))}")
        return value

    read.__name__ = cls.__name__  # pydantic's errors name each member of a union by this.
    return read


def _read(cls: Any, data: object, context: Any) -> object:
    if issubclass(cls, GameAction):
        return action_from_dict(data, cls.game)
    if issubclass(cls, GameEvent):
        return event_from_dict(data, next(g.name for g in GAMES.values() if cls in g.events))
    if issubclass(cls, GameView):
        return view_from_dict(data, _variant(context))
    if cls is Update:
        return read_update(data, _variant(context))
    with reading(data):
        if cls is Stop:
            return read_stop(data)
        return embedded_variant(data) if issubclass(cls, GameVariant) else reader(Result)(data)


def _variant(context: Any) -> GameVariant:
    variant = context.get("variant") if isinstance(context, dict) else None
    if not isinstance(variant, GameVariant):
        raise FormatError(
            "a view's data leaves out its variant, so validate it with context={'variant': variant}"
        )
    return variant


def _label(cls: Any) -> str:
    if issubclass(cls, GameAction | GameEvent):
        return tag(cls)
    return f"a {cls.__name__.lower()} of {cls.game}"


def _write(cls: type, value: object, write_dict: Any) -> Any:
    """``write_dict`` applies include and exclude, and in a union turns down another's value."""
    return write_dict(to_dict(value) if isinstance(value, cls) else value)


@shared
def serializer(cls: type) -> Any:
    if (pydantic_core := sys.modules.get("pydantic_core")) is None:
        raise AttributeError("__pydantic_serializer__")
    return pydantic_core.SchemaSerializer(core_schema(cls))


def _describe(cls: type, _: object, handler: Any) -> Any:
    """The class's JSON Schema, with each of our definitions made into one of pydantic's."""
    definitions = Definitions()

    def define(name: str) -> Any:
        definition = definitions.defs[name]
        described = [lambda *_: adopt(definition)]
        named = {"type": "any", "ref": f"piggyrules.{definition['title']}"}
        named_and_described = named | {"metadata": {"pydantic_js_functions": described}}
        # The handler registers a definition only for a schema that is inside another.
        return handler({"type": "list", "items_schema": named_and_described})["items"]

    def adopt(part: Any) -> Any:
        if isinstance(part, list):
            return [adopt(item) for item in part]
        if not isinstance(part, dict):
            return part
        adopted = {key: adopt(value) for key, value in part.items() if key != "$ref"}
        if isinstance(adopted.get("type"), list):  # FastAPI 0.115 takes only one type here.
            adopted["anyOf"] = [{"type": kind} for kind in adopted.pop("type")]
        return adopted | define(part["$ref"].rpartition("/")[2]) if "$ref" in part else adopted

    if cls is Update:
        updates = [update_in(definitions, game) for game in GAMES.values()]
        return adopt(definitions.define("Update", {"oneOf": updates}))
    if issubclass(cls, GameVariant) and handler.mode == "validation":
        games = [game for game in GAMES.values() if issubclass(game.variant, cls)]
        names = [name for game in games for name in builtins_of(game)]
        return adopt({"anyOf": [{"type": "string", "enum": names}, definitions.of(cls)]})
    return adopt(definitions.of(cls))
