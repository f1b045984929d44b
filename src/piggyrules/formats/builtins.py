"""The built-in variants. Logs name them, so their files never change."""

from __future__ import annotations

from functools import partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any, get_args, overload

import attrs

from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.game import GameVariant
from piggyrules.core.speed import shared
from piggyrules.core.values import text
from piggyrules.formats.near_misses import loosely
from piggyrules.formats.structure import (
    BadData,
    field_types,
    fields,
    fold,
    mapping,
    misspelling,
    one_of,
    reader,
    refuse_unknown,
    suggestion,
    take,
)
from piggyrules.formats.yaml_text import ParsedYaml
from piggyrules.registry import GAMES

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from piggyrules import pearls, whistle
    from piggyrules.registry import PearlsName, WhistleName


def builtin_variants() -> tuple[str, ...]:
    """The names of the built-in variants, sorted.

    >>> import piggyrules as pr
    >>> [name for name in pr.builtin_variants() if name.startswith("pearls")]
    ['pearls', 'pearls-gentle', 'pearls-jokers', 'pearls-turns']
    """
    return tuple(_files(*GAMES))


@overload
def builtin_variant(name: WhistleName) -> whistle.Variant: ...
@overload
def builtin_variant(name: PearlsName) -> pearls.Variant: ...
@overload
def builtin_variant(name: str) -> GameVariant: ...
def builtin_variant(name: str) -> GameVariant:
    """The built-in variant of that name.

    :raises SetupError: If there is none.

    >>> import piggyrules as pr
    >>> pr.builtin_variant("whistle-quick").apples_to_win
    2
    """
    names = builtin_variants()
    if fold(text(name)) not in names:
        hint = suggestion(fold(name), names)
        if name.lower().endswith((".yaml", ".yml")):
            hint = f"expected {listing(names)} (load_variant reads a file)"
        raise SetupError(f"no built-in variant is called {show(name)}; {hint}")
    return _load(fold(name))


def take_base(data: dict[str, Any]) -> GameVariant:
    """Remove ``game`` and ``extends``, and give the built-in that supplies the missing keys."""
    if "extends" not in data:
        if "game" not in data and data.keys() >= {"variant", "players"}:
            raise BadData("the key game is missing; this looks like a score sheet or a saved game")
        if "game" not in data and (typo := misspelling("extends", data)):
            raise BadData(f"the key extends or game is missing{typo}")
        return _load(take(data, "game", partial(one_of, choices=GAMES)))
    name = take(data, "extends", reader(str))
    try:
        base: GameVariant = builtin_variant(name)
    except SetupError:
        hint = suggestion(fold(name), builtin_variants())
        reason = f"{show(name)} is not a built-in variant, and no file can be extended; {hint}"
        raise BadData(reason, "extends") from None
    game = take(data, "game", partial(one_of, choices=GAMES)) if "game" in data else base.game
    if game != base.game:
        raise BadData(f"{base.name} is a variant of {base.game}, but game is {game}", "extends")
    return base


@shared
def _files(*games: str) -> dict[str, Traversable]:
    found = (file for game in games for file in (files(GAMES[game].package) / "variants").iterdir())
    named = {file.name.removesuffix(".yaml"): file for file in found if file.name.endswith(".yaml")}
    return dict(sorted(named.items()))


@shared
def _load(name: str) -> GameVariant:
    data = mapping(ParsedYaml(_files(*GAMES)[name].read_text(encoding="utf-8")).data)
    if name in GAMES:  # A game's standard variant has its name, and all the keys.
        variant: GameVariant = reader(GAMES[data.pop("game")].variant)(data)
        return variant
    return changed(take_base(data), data)


def changed(base: Any, data: dict[str, Any]) -> GameVariant:
    """The variant ``base``, with the keys that the data has."""
    types = field_types(type(base))
    for key in GAMES[base.game].options:
        if key in data:
            raise BadData(f"{key} is a set-up option, and not a key of a variant", at=(key,))
    refuse_unknown(data, [*types, "extends"])  # So that a misspelling of it is recognized.
    given = fields(data | _spelt_out(base, data), types, optional=types)
    variant: GameVariant = attrs.evolve(base, **given)
    return variant


def _spelt_out(base: Any, data: dict[str, Any]) -> dict[str, Any]:
    """The data's lists of entries, such as ``tiles``, with a list for each ``blue+red``."""
    types = field_types(type(base))
    entry_types = {key: kind for key in types for kind in get_args(types[key]) if attrs.has(kind)}
    names: set[str] = set()  # A color can have a + in its name.
    for key in types.keys() - entry_types.keys():
        value = data.get(key, getattr(base, key))
        words = value if isinstance(value, list | tuple) else [value]
        names |= {loosely(word) for word in words if isinstance(word, str) and "+" in word}
    return {
        key: [_split(entry, attrs.fields(kind)[0].name, names) for entry in data[key]]
        for key, kind in entry_types.items()
        if isinstance(data.get(key), list)
    }


def _split(entry: Any, first_key: str, names: set[str]) -> Any:
    """Split what an entry has under its first key at each ``+``, unless it is one of ``names``."""
    entry = {first_key: entry} if isinstance(entry, str) else entry
    for key, value in entry.items() if isinstance(entry, dict) else ():
        word = value[0] if isinstance(value, list) and len(value) == 1 else value
        if isinstance(word, str) and word and isinstance(key, str) and fold(key) == first_key:
            is_one = "+" not in word or loosely(word) in names
            return entry | {key: [word] if is_one else [name.strip() for name in word.split("+")]}
    return entry
