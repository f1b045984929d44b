"""The built-in variants. Logs name them, so their files never change."""

from __future__ import annotations

from importlib.resources import files
from typing import TYPE_CHECKING, Any, overload

from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.game import GameVariant
from piggyrules.core.values import shared, text
from piggyrules.formats.structure import field_types, fields, fold, mapping, suggestion
from piggyrules.formats.yaml_text import parse_yaml
from piggyrules.registry import GAMES

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

    from piggyrules import pearls, whistle
    from piggyrules.registry import PearlsName, WhistleName


def builtin_variants() -> tuple[str, ...]:
    """The names of the built-in variants, sorted.

    >>> import piggyrules as pr
    >>> pr.builtin_variants()
    ('pearls', 'pearls-gentle', 'pearls-jokers', 'whistle', 'whistle-quick', 'whistle-strict')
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


def standard_values(game: str) -> dict[str, Any]:
    """What the keys that a variant leaves out are worth: those of the game's own built-in."""
    standard = _load(game)
    return {key: getattr(standard, key) for key in field_types(type(standard))}


@shared
def _files(*games: str) -> dict[str, Traversable]:
    found = (file for game in games for file in (files(GAMES[game].package) / "variants").iterdir())
    named = {file.name.removesuffix(".yaml"): file for file in found if file.name.endswith(".yaml")}
    return dict(sorted(named.items()))


@shared
def _load(name: str) -> GameVariant:
    data = mapping(parse_yaml(_files(*GAMES)[name].read_text(encoding="utf-8")).data)
    game = GAMES[data.pop("game")]
    inherited = {} if name == game.name else standard_values(game.name)
    given = fields(data, field_types(game.variant), optional=inherited)
    variant: GameVariant = game.variant(**inherited | given)
    return variant
