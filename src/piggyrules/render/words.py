"""What seats, colors and pieces are called. Users' text enters ``render`` here, and only here."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from piggyrules import pearls
from piggyrules.core.errors import SetupError, listing, printable
from piggyrules.core.game import GameOver, GameView, Result
from piggyrules.core.values import named, several, text

LONGEST_NAME = 40

_JOINERS = str.maketrans("", "", "\u200c\u200d")
_TWINS = str.maketrans("01i|", "olll")


class Words:
    """The words for one table: ``seats`` has a name for each seat, ``colors`` for each color.

    With ``isolate``, for a picture or a page, right-to-left text cannot reorder its neighbors.
    """

    def __init__(self, view: GameView, names: Iterable[str] | None, *, isolate: bool = False):
        given = ("",) * view.players if names is None else named("names", _texts)(names)
        if len(given) != view.players:
            expected = f"one for each of the {view.players} seats"
            raise SetupError(f"names: expected {expected}, not {len(given)}")
        wrap = isolated if isolate else str
        self.seats = tuple(map(wrap, _seat_names(tuple(map(_head, given)))))
        self._game, self._variant = view.game, wrap(tidy(view.variant.name))
        self.colors: dict[str, str] = {}
        if isinstance(view, pearls.View):
            joker = view.variant.joker
            colors = view.variant.colors + (() if joker is None else (joker,))
            self.colors = dict(zip(colors, map(wrap, _color_names(colors)), strict=True))

    def heading(self) -> str:
        """``Ann and Ben play whistle``, with the variant's name if that says more."""
        variant = "" if self._variant in ("", self._game) else f" (variant: {self._variant})"
        return f"{listing(self.seats, 'and')} play {self._game}{variant}"

    def group(self, seats: Iterable[int]) -> str:
        """``Ann, Ben and Cleo``."""
        return listing((self.seats[seat] for seat in seats), "and")

    def tally(self, colors: Iterable[str]) -> str:
        """``2 blue and 1 red``."""
        return listing((f"{n} {self.colors[color]}" for color, n in Counter(colors).items()), "and")

    def tile(self, tile: Sequence[str]) -> str:
        """``blue+red``, or ``mud``."""
        return "+".join(self.colors[color] for color in tile) or "mud"

    def card(self, card: pearls.Card) -> str:
        """``2 blue and 1 red (3 points)``."""
        return f"{self.tally(card.pearls)} ({counted(card.points, 'point')})"

    def outcome(self, result: Result | GameOver, unit: str) -> str:
        """``Ann wins with 4 apples!``"""
        score = counted(result.scores[result.winners[0]], unit)
        if len(result.winners) == 1:
            return f"{self.group(result.winners)} wins with {score}!"
        return f"{self.group(result.winners)} share the win, with {score} each!"

    def ending(self, event: GameOver, unit: str) -> tuple[str, str]:
        """The last two sentences of a game."""
        scores = (f"{n:,} for {name}" for name, n in zip(self.seats, event.scores, strict=True))
        return self.outcome(event, unit), f"The score is {listing(scores, 'and')}."


def counted(number: int, thing: str) -> str:
    """``1 apple``, ``2 apples``."""
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def isolated(label: str) -> str:
    """Text whose direction is its own affair."""
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in label)
    return f"\u2068{label}\u2069" if right_to_left else label


def _texts(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(text, several(names)))


def _head(name: str) -> str:
    """As much of a name as can matter, so that no cache holds a huge one."""
    return name.strip()[: 2 * LONGEST_NAME]


def tidy(name: str) -> str:
    """A name on one short line, with no character that a terminal would obey."""
    spaced = (" " if unicodedata.category(c) == "Zs" else c for c in _head(name))
    name = printable("".join(spaced).translate(_JOINERS))
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 3] + "..."


def _looks(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_TWINS)
    return "".join(c for c in letters if not (c.isspace() or unicodedata.combining(c)))


@lru_cache(maxsize=64)
def _seat_names(given: tuple[str, ...]) -> tuple[str, ...]:
    names = [tidy(name).strip() or f"Seat {seat}" for seat, name in enumerate(given)]
    looks = Counter(map(_looks, names))
    plain = [looks[_looks(name)] == 1 and "(seat" not in _looks(name) for name in names]
    return tuple(
        name if plain[seat] else f"{name} (seat {seat})" for seat, name in enumerate(names)
    )


@lru_cache(maxsize=64)
def _color_names(colors: tuple[str, ...]) -> tuple[str, ...]:
    """Odd names go in quotes, and if two could look alike, all get their number."""
    names = [
        color if re.fullmatch(r"\w+([ -]\w+)*", color) and color != "mud" else f'"{color}"'
        for color in colors
    ]
    scripts = {unicodedata.name(c, "").split(" ")[0] for c in "".join(colors)}
    mixed = len(scripts & {"LATIN", "GREEK", "CYRILLIC"}) > 1
    if mixed or len(set(map(_looks, colors))) < len(colors):
        return tuple(f"{name}#{number}" for number, name in enumerate(names, 1))
    return tuple(names)
