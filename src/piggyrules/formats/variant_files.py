"""Variants from files, YAML text and plain data, and back to YAML."""

import io
import os
import re
from collections.abc import Container, Iterable
from functools import partial
from typing import IO, Any

from piggyrules.core.errors import SetupError, VariantError, listing, show
from piggyrules.core.game import GameVariant
from piggyrules.core.values import shared
from piggyrules.core.values import text as _text
from piggyrules.formats.builtins import builtin_variant, builtin_variants, standard_values
from piggyrules.formats.decoding import Undecodable, read_text
from piggyrules.formats.near_misses import stray_character
from piggyrules.formats.structure import (
    BadData,
    Path,
    field_types,
    fields,
    mapping,
    one_of,
    reading,
    take,
)
from piggyrules.formats.to_plain import to_dict
from piggyrules.formats.yaml_text import dump_yaml, parse_yaml
from piggyrules.registry import GAMES

MAX_BYTES = 256 * 1024
_TOO_LARGE = "the variant is larger than 256 KiB, which is the limit"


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
        return read_variant(file, os.fsdecode(path))[0]


def parse_variant(text: str) -> GameVariant:
    """The variant in YAML text. A key that is left out has the game's standard value.

    :raises VariantError: If it is malformed or invalid.

    >>> import piggyrules as pr
    >>> variant = pr.parse_variant("game: pearls\\nkeep: all")
    >>> variant.name, variant.keep, variant.display
    ('custom', 'all', 3)
    """
    return read_variant(io.StringIO(_text(text)[: 2 * MAX_BYTES + 2], newline=""), None)[0]


def variant_from_dict(data: object) -> GameVariant:
    """The variant that plain data describes, with the keys and defaults of the YAML form.

    :raises VariantError: If it is malformed or invalid.

    >>> import piggyrules as pr
    >>> pr.variant_from_dict({"game": "whistle", "cards": [3, 1, 2]}).cards
    (1, 2, 3)
    """
    with reading(data, VariantError):
        return _build(data)[0]


def dump_variant(variant: GameVariant) -> str:
    """YAML text with every key, which :func:`parse_variant` reads back.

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
    text = dump_yaml(data, ascii_only=ascii_only)
    if len(text.encode()) > MAX_BYTES:
        raise VariantError(_TOO_LARGE)
    return text


def read_variant(file: IO[Any], source: str | None) -> tuple[GameVariant, list[str]]:
    """The variant in an open file, and the keys that it inherits."""
    try:
        text = _read_all(file)
        document = parse_yaml(text)
        try:
            if not isinstance(document.data, dict):
                raise BadData(_not_a_mapping(document.data))
            return _build(document.data)
        except BadData as fault:
            line, column = document.place(fault.path + fault.at, is_key=bool(fault.at))
            raise VariantError(str(fault), line=line, column=column) from None
    except VariantError as error:
        error.source = source
        raise


def embedded_variant(data: object) -> GameVariant:
    """The variant in a log's header or a saved state: a built-in's name, or a mapping."""
    if not isinstance(data, str):
        return _embedded_mapping(mapping(data))
    try:
        return builtin_variant(data)
    except SetupError as error:
        raise BadData(str(error)) from None


def _embedded_mapping(data: dict[str, Any]) -> GameVariant:
    """Skip what is a built-in's, since reading every tile takes longer than a game's moves do."""
    name, game = data.get("name"), data.get("game")
    if name in builtin_variants() and _keys_as_in(name, data) == {*data, *_spellings(name)}:
        return builtin_variant(_text(name))
    return _build(data, _keys_as_in(game, data) - {"name"} if game in tuple(GAMES) else ())[0]


def _keys_as_in(builtin: str, data: dict[str, Any]) -> set[str]:
    # Equality alone would let true pass for 1, and repr alone would choke on a huge number.
    return {
        key
        for key, (value, spelling) in _spellings(builtin).items()
        if key in data and data[key] == value and repr(data[key]) == spelling
    }


@shared
def _spellings(builtin: str) -> dict[str, tuple[Any, str]]:
    return {key: (value, repr(value)) for key, value in to_dict(builtin_variant(builtin)).items()}


def _read_all(file: IO[Any]) -> str:
    text, size = "", 0
    try:
        for piece in read_text(file):
            text, size = text + piece, size + len(piece.encode(errors="replace"))
            if size > MAX_BYTES:
                raise VariantError(_TOO_LARGE)
    except Undecodable as error:
        raise VariantError(str(error), line=text.count("\n") + 1) from None
    return text


def _not_a_mapping(data: object) -> str:
    found = "nothing" if data is None else show(data)
    stray = stray_character(data) if isinstance(data, str) else None
    lines = listing(f"'game: {game}'" for game in GAMES)
    return f"expected lines of 'key: value', such as {lines}, but found {found}" + (
        f", with {stray}" if stray else ""
    )


def _build(data: object, standard: Container[str] = ()) -> tuple[GameVariant, list[str]]:
    """The keys in ``standard`` are known to hold the standard values, and need no reading."""
    rest = mapping(data)
    game = GAMES[take(rest, "game", partial(one_of, choices=GAMES))]
    types = field_types(game.variant)
    given = fields({key: rest[key] for key in rest if key not in standard}, types, optional=types)
    inherited = [key for key in types if key not in rest and key != "name"]
    try:
        return game.variant(**standard_values(game.name) | {"name": "custom"} | given), inherited
    except VariantError as error:
        message = _mark(str(error), set(error._keys).intersection(inherited))
        raise BadData(message, at=_blame(error, given)) from None


def _mark(message: str, inherited: Iterable[str]) -> str:
    """Who changes one key may have forgotten the others, so say which ones were inherited."""
    for key in sorted(inherited):
        message = re.sub(rf"\b{key}\b", f"{key} (standard value)", message, count=1)
    return message


def _blame(error: VariantError, given: dict[str, Any]) -> Path:
    """The first of the keys at fault that was written down."""
    key = next((key for key in error._keys if key in given), None)
    if key is None:
        return ()
    return (key, error._entry) if key == error._keys[0] and error._entry is not None else (key,)
