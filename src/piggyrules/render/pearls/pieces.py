"""What colors, tiles and cards are called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from piggyrules.core.errors import listing
from piggyrules.pearls import Card, Variant
from piggyrules.render.names import looks
from piggyrules.render.words import Words, counted


class Pieces:
    """The words for one variant's pieces. ``colors`` has a name for each color."""

    def __init__(self, variant: Variant, words: Words) -> None:
        colors = variant._palette()
        self.colors = dict(zip(colors, map(words.embed, _color_names(colors)), strict=True))

    def _tally(self, colors: Iterable[str]) -> str:
        return listing((f"{n} {self.colors[color]}" for color, n in Counter(colors).items()), "and")

    def pearls(self, colors: Sequence[str]) -> str:
        """``1 blue and 2 red pearls``: the noun agrees with the number next to it."""
        return f"{self._tally(colors)} pearl{'s' if colors.count(colors[-1]) > 1 else ''}"

    def tile(self, tile: Sequence[str]) -> str:
        """``blue+red``, or ``mud``."""
        return "+".join(self.colors[color] for color in tile) or "mud"

    def card(self, card: Card) -> str:
        """``2 blue and 1 red (3 points)``."""
        return f"{self._tally(card.pearls)} ({counted(card.points, 'point')})"


@lru_cache(maxsize=64)
def _color_names(colors: tuple[str, ...]) -> tuple[str, ...]:
    """Odd names go in quotes, and if two could look alike, all get their number."""
    names = [
        color if re.fullmatch(r"\w+([ -]\w+)*", color) and color != "mud" else f'"{color}"'
        for color in colors
    ]
    scripts = {unicodedata.name(c, "").split(" ")[0] for c in "".join(colors)}
    mixed = len(scripts & {"LATIN", "GREEK", "CYRILLIC"}) > 1
    if mixed or len(set(map(looks, colors))) < len(colors):
        return tuple(f"{name}#{number}" for number, name in enumerate(names, 1))
    return tuple(names)
