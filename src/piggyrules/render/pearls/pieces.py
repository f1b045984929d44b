"""What colors, tiles and cards are called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from piggyrules.pearls import Card, Variant
from piggyrules.render.language import Language
from piggyrules.render.names import looks
from piggyrules.render.words import Words


class Pieces:
    """The words for one variant's pieces. ``colors`` has a name for each color."""

    def __init__(self, variant: Variant, words: Words) -> None:
        names, self._words = color_names(variant, words.language), words
        self.colors = {color: words.embed(name) for color, name in names.items()}

    def pearls(self, colors: Sequence[str]) -> str:
        """``1 blue and 2 red pearls``: the noun agrees with the number next to it."""
        *others, last = Counter(colors).items()
        counts = [*(self._some(*other) for other in others), self._some_pearls(*last)]
        return self._words.language.all_of(counts)

    def tile(self, tile: Sequence[str]) -> str:
        """``blue+red``, or ``mud``."""
        return "+".join(self.colors[color] for color in tile) or self._words.say("mud")

    def card(self, card: Card) -> str:
        """``2 blue and 1 red (3 points)``."""
        counts = (self._some(*each) for each in Counter(card.pearls).items())
        return self._words.plural(
            "{pearls} ({count} point)",
            "{pearls} ({count} points)",
            card.points,
            pearls=self._words.language.all_of(counts),
        )

    def _some(self, color: str, count: int) -> str:
        words, adjective = self._words, self._adjective(color, count)
        if adjective:
            return words.plural("{count} {color}", "{count} {color}", count, color=adjective)
        return words.plural(
            "{count} {color}",
            "{count} {color}",
            count,
            context="pearls of a color that is not translated",
            color=self.colors[color],
        )

    def _some_pearls(self, color: str, count: int) -> str:
        words, adjective = self._words, self._adjective(color, count)
        if adjective:
            return words.plural(
                "{count} {color} pearl", "{count} {color} pearls", count, color=adjective
            )
        return words.plural(
            "{count} {color} pearl",
            "{count} {color} pearls",
            count,
            context="pearls of a color that is not translated",
            color=self.colors[color],
        )

    def _adjective(self, color: str, count: int) -> str | None:
        """A built-in color, inflected. It has none if it had to be told from a lookalike."""
        language = self._words.language
        if _built_in_colors(language).get(color) != self.colors[color]:
            return None
        return _adjectives(language, count)[color]


def color_names(variant: Variant, language: Language) -> Mapping[str, str]:
    """The built-in variants' colors are translated, and the others stay as they are written."""
    colors = variant._palette()
    return dict(zip(colors, _color_names(colors, language), strict=True))


@lru_cache(maxsize=16)
def _built_in_colors(language: Language) -> Mapping[str, str]:
    return {
        "blue": language.say("blue"),
        "green": language.say("green"),
        "purple": language.say("purple"),
        "red": language.say("red"),
        "white": language.say("white"),
        "yellow": language.say("yellow"),
    }


@lru_cache(maxsize=64)
def _adjectives(language: Language, count: int) -> Mapping[str, str]:
    return {
        "blue": language.plural("blue", "blue", count, context="said of pearls"),
        "green": language.plural("green", "green", count, context="said of pearls"),
        "purple": language.plural("purple", "purple", count, context="said of pearls"),
        "red": language.plural("red", "red", count, context="said of pearls"),
        "white": language.plural("white", "white", count, context="said of pearls"),
        "yellow": language.plural("yellow", "yellow", count, context="said of pearls"),
    }


@lru_cache(maxsize=64)
def _color_names(colors: tuple[str, ...], language: Language) -> tuple[str, ...]:
    """Odd names go in quotes, and if two could look alike, all get their number."""
    colors = tuple(_built_in_colors(language).get(color, color) for color in colors)
    mud = language.say("mud")
    names = [
        color if re.fullmatch(r"\w+([ -]\w+)*", color) and color != mud else f'"{color}"'
        for color in colors
    ]
    scripts = {unicodedata.name(c, "").split(" ")[0] for c in "".join(colors)}
    mixed = len(scripts & {"LATIN", "GREEK", "CYRILLIC"}) > 1
    if mixed or len(set(map(looks, colors))) < len(colors):
        return tuple(f"{name}#{number}" for number, name in enumerate(names, 1))
    return tuple(names)
