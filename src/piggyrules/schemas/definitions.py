"""JSON Schemas for what ``to_dict`` writes, from the classes' fields, limits and docstrings."""

import ast
import inspect
from collections.abc import Iterable, Mapping
from itertools import pairwise
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

import attrs

from piggyrules.core.game import PLAYERS, Game, GameAction, GameEvent, GameVariant, GameView
from piggyrules.core.limits import Key, Limits, Span, limits_of
from piggyrules.formats.builtins import builtin_variant, builtin_variants
from piggyrules.formats.structure import defaults, field_types
from piggyrules.formats.to_plain import tag
from piggyrules.registry import GAMES

Schema = dict[str, Any]

PLAYER_COUNT = {"type": "integer", "minimum": PLAYERS[0], "maximum": PLAYERS[1]}


def record(keys: Schema, optional: Iterable[str] = (), **more: Any) -> Schema:
    """An object with these keys and no others."""
    required = [key for key in keys if key not in set(optional)]
    closed = {"properties": keys, "required": required, "additionalProperties": False}
    return {**more, "type": "object", **closed}


def builtins_of(game: Game) -> list[str]:
    return [name for name in builtin_variants() if builtin_variant(name).game == game.name]


class Definitions:
    """The definitions that one schema needs, so that it refers to no other file."""

    def __init__(self) -> None:
        self.defs: dict[str, Schema] = {}

    def define(self, name: str, schema: Schema) -> Schema:
        """Keep a definition, and give a reference to it."""
        # Generators name a type by its title, and would make Whistle1 of whistle.Lay.
        title = "".join(part[0].upper() + part[1:] for part in name.split("."))
        self.defs[name] = {"title": title} | schema
        return {"$ref": f"#/$defs/{name}"}

    def of(self, kind: Any) -> Schema:
        """The schema of a value of the type ``kind``."""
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
        if is_typeddict(kind):
            keys = {key: self.of(each) for key, each in get_type_hints(kind).items()}
            name = f"{kind.__module__.split('.')[1]}.{kind.__name__}"
            return self.define(name, record(keys, keys, **description(kind)))
        if kind in (GameVariant, GameView):
            name = "variant" if kind is GameVariant else "view"
            return {"oneOf": [self.of_kind(name, game) for game in GAMES.values()]}
        return self._one_of(args) if args else self._of_class(kind)

    def of_kind(self, kind: str, game: Game) -> Schema:
        """The schema of a game's ``variant``, ``view``, ``action`` or ``event``."""
        if kind in ("variant", "view"):
            return self.of(game.variant if kind == "variant" else game.view_type)
        classes = game.moves if kind == "action" else game.events
        return self.define(f"{game.name}.{kind.title()}", self._one_of(classes))

    def whole(self, title: str, choices: list[Schema]) -> Schema:
        """The finished schema, which accepts what any of the choices does."""
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"piggyrules {title}",
            "anyOf": choices,  # Not oneOf: every game has the event game_over.
            "$defs": dict(sorted(self.defs.items())),
        }

    def _one_of(self, kinds: Iterable[Any]) -> Schema:
        return {"oneOf": [self.of(kind) for kind in kinds]}

    def _of_class(self, cls: Any) -> Schema:
        keys, docs, limits = _tags(cls), field_docs(cls), limits_of(cls)
        for name, kind in field_types(cls).items():
            if name != "variant":  # A view's data leaves it out.
                allowed = f" Allowed: {limits[name]}." if name in limits else ""
                said = {"description": docs[name] + allowed} if name in docs else {}
                keys[name] = said | _limited(self.of(kind), limits.get(name, Limits()), cls)
        if issubclass(cls, GameView):
            keys["players"] |= PLAYER_COUNT
        is_variant = issubclass(cls, GameVariant)
        schema = record(keys, keys if is_variant else defaults(cls), **description(cls))
        if is_variant:  # Said with anyOf, this would make generated types as wide as "unknown".
            schema |= {"if": {"required": ["extends"]}, "else": {"required": ["game"]}}
        prefix = f"{cls.game}." if hasattr(cls, "game") else ""
        return self.define(prefix + cls.__name__, schema)


def schema_of(kind: str) -> Schema:
    """The whole schema of any game's ``variant``, ``view``, ``action`` or ``event``."""
    definitions = Definitions()
    return definitions.whole(kind, [definitions.of_kind(kind, game) for game in GAMES.values()])


def _tags(cls: Any) -> Schema:
    """The keys that say what an object is."""
    if issubclass(cls, GameAction | GameEvent):
        return {"action" if issubclass(cls, GameAction) else "event": {"const": tag(cls)}}
    if issubclass(cls, GameVariant):
        said = "The built-in variant that supplies the keys that are left out."
        extends = {"description": said, "enum": builtins_of(GAMES[cls.game])}
        return {"game": {"const": cls.game}, "extends": extends}
    return {"game": {"const": cls.game}} if issubclass(cls, GameView) else {}


def _limited(schema: Schema, limits: Limits, cls: type) -> Schema:
    each = _bounds(limits.value, "imum", cls) | _bounds(limits.text, "Length", cls)
    if keys := limits.keys:
        words = [str(number) for number in range(keys.low, (_highest(keys, cls) or 0) + 1)]
        values = {"additionalProperties": schema["additionalProperties"] | each}
        return schema | values | {"propertyNames": {"enum": words}, "minProperties": 1}
    if "items" not in schema:
        return schema | each
    unique = {"uniqueItems": True} if limits.different else {}
    sizes = _bounds(limits.length, "Items", cls)
    return schema | {"items": schema["items"] | each} | sizes | unique


def _bounds(span: Span | None, suffix: str, cls: type) -> Schema:
    if span is None:
        return {}
    high = _highest(span, cls)
    return {f"min{suffix}": span.low} | ({} if high is None else {f"max{suffix}": high})


def _highest(span: Span, cls: type) -> int | None:
    """A schema cannot follow another key, so it allows what that key's highest value does."""
    if not isinstance(span.high, Key):
        return span.high
    other = limits_of(cls)[span.high.name].value
    assert other and isinstance(other.high, int)
    return other.high - span.high.less


def description(cls: type) -> Schema:
    return {"description": _prose(cls.__doc__)} if cls.__doc__ else {}


def _prose(doc: str) -> str:
    """A docstring's first paragraph, as one line for an editor's tooltip."""
    return " ".join(doc.split("\n\n")[0].replace("``None``", "null").replace("``", "`").split())


def field_docs(cls: type) -> dict[str, str]:
    """The docstrings that stand under the fields, which Python itself does not keep."""
    docs = {}
    for base in filter(attrs.has, cls.__mro__):
        try:
            definition = ast.parse(inspect.getsource(base)).body[0]
        except OSError:  # A packed program may have no source, and then does without.
            continue
        for line, below in pairwise(ast.iter_child_nodes(definition)):
            match line, below:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(doc))):
                    docs[name] = _prose(doc)
    return docs
