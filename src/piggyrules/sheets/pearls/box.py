"""Tiles and cards as they are written, ``blue+red`` and ``blue+red (2)``, and what the box has."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import cast

from piggyrules.core.errors import LogError, listing, show
from piggyrules.formats.near_misses import loosely
from piggyrules.formats.structure import suggestion
from piggyrules.pearls.pieces import Card, Tile, in_order
from piggyrules.pearls.variant import Variant
from piggyrules.sheets.cells import Cell, brief
from piggyrules.sheets.players import AND
from piggyrules.sheets.sheet import Sheet

_TILE = "a tile, as in blue+red"
_CARD = "a card, as in blue+red+red"
_POINTS = re.compile(r"\(\s*([0-9]{1,9})\s*(?:(?:points?|punkte?)\s*)?\)", re.IGNORECASE)
_GERMAN = {
    "blau": "blue", "gelb": "yellow", "grün": "green", "gruen": "green",
    "lila": "purple", "violett": "purple", "rot": "red", "weiss": "white",
}  # fmt: skip


def spelt(pearls: Iterable[str]) -> str:
    return brief("+".join(pearls))


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


class Box:
    """The tiles and cards of a variant, and how often it has each."""

    def __init__(self, sheet: Sheet) -> None:
        self.variant = variant = cast(Variant, sheet.variant)
        self.tiles, self.cards = Counter(variant.all_tiles), Counter(variant.all_cards)
        self._colors = variant._palette()
        self._loose = [loosely(color) for color in self._colors]
        self._sheet = sheet

    def lacks(self, cell: Cell, cause: str) -> LogError:
        """A slip that may be ours, and not the writer's."""
        sentence = cause if cause.endswith(("?", ".")) else f"{cause}."
        return cell.slip(f"{sentence} {self._sheet.assumed('tiles and cards')}")

    def is_nothing(self, cell: Cell) -> bool:
        """Whether no tile or card is written here. A color may be called ``none``."""
        return cell.is_blank and not self._meant(cell.data)

    def listed(self, cell: Cell, what: str) -> list[Cell]:
        """The tiles or cards in a list."""
        if self._meant(cell.data):
            return [cell]
        listed = []
        for entry in cell.words(what):
            words = AND.split(entry.data) if isinstance(entry.data, str) else []
            if len(words) > 1 and "+" in entry.data and not any(map(AND.search, self._colors)):
                listed += [entry.holding(word.strip()) for word in words if word.strip()]
            else:
                listed.append(entry)
        return listed

    def is_mud(self, cell: Cell) -> bool:
        return cell.data == [] or (str(cell.data).lower() == "mud" and not self._meant(cell.data))

    def tile(self, cell: Cell) -> Tile:
        if self.is_mud(cell):
            raise cell.slip("bare mud never goes into a trough, so leave it out")
        tile = self._pearls(cell, self._words(cell, _TILE), _TILE)
        if tile not in self.tiles:
            raise self.lacks(cell, f"the box has no tile {spelt(tile)}")
        return tile

    def card(self, cell: Cell) -> Card:
        *words, last = self._words(cell, _CARD)
        front, bracket, back = last.rstrip(". ").rpartition("(")
        points = None if self._meant(last) else _POINTS.fullmatch(bracket + back.rstrip())
        if points is None:
            words.append(last)
        elif front.strip() or not words or not isinstance(cell.data, list):
            words.append(front)
        pearls = self._pearls(cell, words, _CARD)
        worth = sorted(card.points for card in self.cards if card.pearls == pearls)
        if not worth:
            raise self.lacks(cell, f"the box has no card {spelt(pearls)}")
        if points is None and len(worth) > 1:
            raise cell.slip(
                f"the box has the card {spelt(pearls)} with {listing(worth, 'and')} points; "
                f"say which this is, as in '{spelt(pearls)} ({worth[0]})'"
            )
        card = Card(pearls, worth[0] if points is None else int(points[1]))
        if card not in self.cards:
            cause = f"the points of {spelt(pearls)} are {listing(worth)}, not {card.points}"
            raise self.lacks(cell, cause)
        return card

    def name(self, card: Card) -> str:
        """A card as the sheet has to write it: with its points only if it has a twin."""
        has_twin = sum(other.pearls == card.pearls for other in self.cards) > 1
        return spelt(card.pearls) + (f" ({card.points})" if has_twin else "")

    def _words(self, cell: Cell, what: str) -> list[str]:
        """The colors as they are written: joined by ``+``, or in a list."""
        words = cell.data if isinstance(cell.data, list) else [cell.data]
        if not words or not all(isinstance(word, str) for word in words):
            raise cell.expected(what)
        if len(words) == 1 and not self._meant(words[0]):
            return re.split("[+\uff0b]", words[0])
        return words

    def _pearls(self, cell: Cell, words: list[str], what: str) -> Tile:
        if len(words) == 1 and not self._meant(words[0]):
            # Beside a tile, a comma or an "and" would begin the next one. A card stands alone.
            between = rf"{AND.pattern}|[\s,]" if what is _CARD else r"\s"
            words = [word for word in re.split(between, words[0], flags=re.I) if word] or words
        colors = []
        for word in words:
            meant = self._meant(word) or self._meant(word.rstrip(". "))
            if len(meant) > 1:
                raise cell.slip(f"{show(word)} could be {listing(map(show, meant))}")
            if not meant and loosely(word) == "joker" and self.variant.joker:
                raise cell.slip(f"write a joker as its color, {brief(self.variant.joker)}")
            if not meant and self._is_misshapen(word):
                raise cell.expected(what)
            if not meant:
                hint = suggestion(loosely(word), self._colors)
                raise self.lacks(cell, f"no pearl has the color {show(word.strip())}; {hint}")
            colors += meant
        return in_order(colors)

    def _is_misshapen(self, word: str) -> bool:
        """Whether a word that is no color is rather a slip with the signs between the colors."""
        pieces = re.findall(r"[^\W\d]+", word)
        return all(self._meant(piece) or AND.match(f"{piece} ") for piece in pieces)

    def _meant(self, word: object) -> list[str]:
        """The colors that a word may mean. Two can differ by as little as a capital letter."""
        if not isinstance(word, str) or not word:
            return []
        for exact in word, word.strip():
            if exact in self._colors:
                return [self._colors[self._colors.index(exact)]]
        typed = loosely(word)
        typed = typed if typed in self._loose else _GERMAN.get(typed, typed)
        return [c for c, loose in zip(self._colors, self._loose, strict=True) if loose == typed]
