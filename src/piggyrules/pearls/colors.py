"""Names of colors that Unicode can spell in two ways, such as an ``ü`` of one character or two.

An emoji, too, comes with or without an invisible selector. Editors and keyboards differ in this,
and nobody can see it. A variant's ``colors`` are kept as they were written, because tiles sort by
them, and each pearl takes its color's spelling.
"""

from collections.abc import Iterable
from unicodedata import normalize

from piggyrules.core.values import NO_SELECTORS
from piggyrules.pearls.pieces import Tile, in_order


def respelt(pearls: Tile, colors: tuple[str, ...]) -> Tile:
    """The pearls, each spelt as the one color that it looks like. Any other stays as it is."""
    if all(pearl in colors for pearl in pearls):
        return pearls
    return in_order(_spelling(pearl, colors) for pearl in pearls)


def lookalikes(names: Iterable[str]) -> list[list[str]]:
    """Each group of names that differ only in their Unicode form."""
    groups: dict[str, list[str]] = {}
    for name in names:
        groups.setdefault(_looks(name), []).append(name)
    return [group for group in groups.values() if len(group) > 1]


def _spelling(pearl: str, colors: tuple[str, ...]) -> str:
    alike = [color for color in colors if _looks(color) == _looks(pearl)]
    return alike[0] if len(alike) == 1 else pearl


def _looks(name: str) -> str:
    # No color has so long a name in any form, and normalizing can take quadratic time.
    return normalize("NFC", name.translate(NO_SELECTORS)) if len(name) < 100 else name
