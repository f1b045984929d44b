"""Variants from files, YAML text and plain data, and back to YAML."""

import io
import json
import os
from functools import partial
from typing import Any, Literal, NamedTuple, get_args, get_origin

from piggyrules.core.errors import SetupError, VariantError, listing, show
from piggyrules.core.game import GameVariant
from piggyrules.core.speed import shared
from piggyrules.core.values import text as _text
from piggyrules.formats.builtins import builtin_variant, builtin_variants, changed, take_base
from piggyrules.formats.decoding import MAX_YAML_BYTES, Readable, read_whole, too_large
from piggyrules.formats.near_misses import plain_spaces, read_tidily
from piggyrules.formats.structure import (
    BadData,
    Path,
    defaults,
    field_types,
    mapping,
    reading,
)
from piggyrules.formats.to_plain import plain, to_dict
from piggyrules.formats.yaml_text import ParsedYaml, dump_yaml
from piggyrules.registry import GAMES


class ReadVariant(NamedTuple):
    variant: GameVariant
    inherited: list[str]
    """Each key that was left out, with the source of its value: ``track (standard value)``."""


def load_variant(path: str | os.PathLike[str]) -> GameVariant:
    """The variant in a YAML file.

    :raises VariantError: If it is malformed or invalid; the error has the file and the line.
    :raises OSError: If the file cannot be read.

    >>> import pathlib, piggyrules as pr
    >>> _ = pathlib.Path("short.yaml").write_text("game: whistle\\napples_to_win: 3")
    >>> pr.load_variant("short.yaml").apples_to_win
    3
    """
    with open(os.fspath(path), "rb") as file:
        return read_variant(file, os.fsdecode(path)).variant


def parse_variant(text: str) -> GameVariant:
    """The variant in YAML text.

    A key that is left out has the game's standard value, or that of the built-in that ``extends``
    names.

    :raises VariantError: If it is malformed or invalid.

    >>> import piggyrules as pr
    >>> variant = pr.parse_variant("game: pearls\\nkeep: all")
    >>> variant.name, variant.keep, variant.display
    ('custom', 'all', 3)
    """
    file = io.StringIO(_text(text)[: 2 * MAX_YAML_BYTES + 2], newline="")
    return read_variant(file, None).variant


def variant_from_dict(data: object) -> GameVariant:
    """The variant that plain data describes, with the keys and defaults of the YAML form.

    :raises VariantError: If it is malformed or invalid.

    >>> import piggyrules as pr
    >>> pr.variant_from_dict({"game": "whistle", "cards": [3, 1, 2]}).cards
    (1, 2, 3)
    """
    with reading(data, VariantError):
        return _build(data).variant


def dump_variant(variant: GameVariant) -> str:
    """YAML text with every key, which :func:`parse_variant` reads back.

    The keys of house rules that are off are there as comments.

    >>> import piggyrules as pr
    >>> print(pr.dump_variant(pr.builtin_variant("whistle")))
    game: whistle
    name: whistle
    track: 24
    feed_boxes: [0, 12]
    ...
    """
    return variant_yaml(variant, ascii_only=False)


def variant_yaml(variant: GameVariant, *, ascii_only: bool) -> str:
    if not isinstance(variant, GameVariant):
        raise TypeError(f"expected a Variant, not {show(variant)}")
    data = to_dict(variant)
    for key, value in data.items():
        if isinstance(value, dict):  # JSON needs its keys to be text; YAML does not.
            data[key] = {int(number): item for number, item in value.items()}
    text = dump_yaml(data, ascii_only=ascii_only) + _rules_that_are_off(type(variant), data)
    if len(text.encode()) > MAX_YAML_BYTES:
        raise VariantError(too_large("variant"))
    return text


def _rules_that_are_off(cls: type, data: dict[str, Any]) -> str:
    lines = []
    for key, value in defaults(cls).items():
        if key not in data:
            line = f"# {key}: {value if isinstance(value, str) else json.dumps(plain(value))}"
            if get_origin(kind := field_types(cls)[key]) is Literal:
                line += f"  # or {listing(word for word in get_args(kind) if word != value)}"
            lines.append(f"{line}\n")
    heading = "# To use a house rule, delete the '# ' in front of it, and change its value.\n"
    return "".join([heading, *lines]) if lines else ""


def read_variant(file: Readable, source: str | None) -> ReadVariant:
    """The variant in an open file, and the keys that it inherits."""
    try:
        text = read_whole(file, "variant", VariantError)
        return read_tidily(partial(_parse, source=source), text, plain_spaces)
    except VariantError as error:
        error.source = source
        raise


def _parse(text: str, source: str | None) -> ReadVariant:
    parsed = ParsedYaml(text)
    if not isinstance(parsed.data, dict):
        lines = listing(f"'game: {game}'" for game in GAMES)
        found = "nothing" if parsed.data is None else show(parsed.data)
        raise VariantError(f"expected lines of 'key: value', such as {lines}, but found {found}")
    try:
        read = _build(parsed.data)
    except BadData as fault:
        line, column = parsed.place(fault.path + fault.at, is_key=bool(fault.at))
        raise VariantError(str(fault), line=line, column=column) from None
    parsed.warn_of_comments(["name"], source)
    return read


def embedded_variant(data: object) -> GameVariant:
    """The variant in a log's header or a saved state: a built-in's name, or a mapping."""
    if not isinstance(data, str):
        given = mapping(data)
        name = given.get("name")
        is_builtin = name in builtin_variants() and _is_same(given, _written(name))
        return builtin_variant(given["name"]) if is_builtin else _build(data).variant
    try:
        return builtin_variant(data)
    except SetupError as error:
        raise BadData(str(error)) from None


def _is_same(data: object, builtin: object) -> bool:
    """What is a built-in's is not read again, as its tiles take longer than a game's moves do."""
    # Equality alone would let true pass for 1, and repr alone would choke on a huge number.
    return data == builtin and repr(data) == repr(builtin)


@shared
def _written(builtin: str) -> dict[str, Any]:
    return to_dict(builtin_variant(builtin))


def _build(data: object) -> ReadVariant:
    given = mapping(data)
    base = take_base(given)
    source = "standard value" if base.name == base.game else f"from {base.name}"
    left_out = [key for key in _written(base.name) if key not in (*given, "game", "name")]
    inherited = {key: f"{key} ({source})" for key in left_out}
    same = [key for key, value in _written(base.name).items() if _is_same(given.get(key), value)]
    changes = {key: value for key, value in given.items() if key == "name" or key not in same}
    try:
        return ReadVariant(changed(base, {"name": "custom"} | changes), [*inherited.values()])
    except VariantError as error:
        # Who changes one key may have forgotten the others, so say which ones were inherited.
        keys = [inherited[key] for key in error._keys if key in inherited]
        note = f"; the variant inherits {listing(keys, 'and')}" if keys else ""
        raise BadData(f"{error}{note}", at=_blame(error, given)) from None


def _blame(error: VariantError, given: dict[str, Any]) -> Path:
    """The first of the keys at fault that was written down."""
    key = next((key for key in error._keys if key in given), None)
    if key is None:
        return ()
    return (key, error._entry) if key == error._keys[0] and error._entry is not None else (key,)
