"""Users' text made safe and short, with different names still looking different."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from piggyrules.core.errors import printable
from piggyrules.render.language import Language

_TWINS = str.maketrans("01i|", "olll")


class Room(NamedTuple):
    """How long a name may be, by some ``measure``, and what shows that it was cut."""

    most: float
    measure: Callable[[str], float]
    dots: str

    def fits(self, text: str) -> bool:
        return self.measure(text) <= self.most

    def cut(self, text: str, end: str = "") -> str:
        """The text, or as many of its first letters as fit, and then the ``end``."""
        if self.fits(text + end):
            return text + end
        kept = ""
        for letter in text:
            if not self.fits(kept + letter + self.dots + end):
                break
            kept += letter
        return kept.rstrip() + self.dots + end


IN_A_SENTENCE = Room(40, len, "...")


def head(name: str) -> str:
    """As much of a name as can matter, so that no cache holds a huge one."""
    return name.strip()[:200]


def tidy(name: str) -> str:
    """A name on one line. It is empty if there is nothing in it to see."""
    spaced = "".join(" " if unicodedata.category(c) == "Zs" else c for c in head(name))
    name = printable(spaced).strip()
    return name if looks(name) else ""


def looks(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_TWINS)
    unseen = (c for c in letters if c.isspace() or c in "\u200c\u200d" or unicodedata.combining(c))
    return letters.translate(dict.fromkeys(map(ord, unseen)))


@lru_cache(maxsize=256)
def isolated(label: str) -> str:
    """Text whose direction is its own affair."""
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in label)
    return f"\u2068{label}\u2069" if right_to_left else label


@lru_cache(maxsize=64)
def seat_names(given: tuple[str, ...], room: Room, language: Language) -> tuple[str, ...]:
    """A name for each seat that fits the room and looks like no other."""
    names = [tidy(name) or unnamed(seat, language) for seat, name in enumerate(given)]
    short = [room.cut(name) for name in names]
    alike = Counter(map(looks, short))
    for seat, name in enumerate(short):
        number = " " + language.say("(seat {seat})", seat=seat)
        if alike[looks(name)] > 1 or looks(number.partition(str(seat))[0]) in looks(name):
            short[seat] = room.cut(names[seat], number)
    return tuple(short)


def unnamed(seat: int, language: Language) -> str:
    """What a player without a name is called."""
    return language.say("Seat {seat}", seat=seat)
