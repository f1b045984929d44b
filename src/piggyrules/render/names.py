"""Users' text made safe and short, with different names still looking different."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile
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

    def less(self, text: str) -> "Room":
        """What is left beside the text."""
        return self._replace(most=self.most - self.measure(text))

    def cut(self, text: str) -> str:
        """The text, or as many of its first letters as fit."""
        if self.fits(text):
            return text
        kept = ""
        for letter in _letters(text):
            if not self.fits(kept + letter + self.dots):
                break
            kept += letter
        return kept.rstrip() + self.dots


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
    short = [_shortened(name, names, room) for name in names]
    alike = Counter(map(looks, short))
    for seat, name in enumerate(short):
        number = " " + language.say("(seat {seat})", seat=seat)
        if alike[looks(name)] > 1 or looks(number.partition(str(seat))[0]) in looks(name):
            short[seat] = room.less(number).cut(names[seat]) + number
    return tuple(short)


def unnamed(seat: int, language: Language) -> str:
    """What a player without a name is called."""
    return language.say("Seat {seat}", seat=seat)


def _shortened(name: str, names: Sequence[str], room: Room) -> str:
    """Cut at the end; or in the middle, if the end is what tells it from another name."""
    cut = room.cut(name)
    start = looks(cut.removesuffix(room.dots))
    rivals = [other for other in names if looks(other).startswith(start)]
    rivals = [other for other in rivals if looks(other) != looks(name)]
    if cut == name or not rivals:
        return cut
    letters = _letters(name)
    same = min(max(_shared(letters, _letters(rival)) for rival in rivals), len(letters) - 1)
    # The end begins with the word that differs, if there is room for that.
    word = max((n + 1 for n in range(same) if letters[n] in " -_"), default=0)
    half = room._replace(most=room.most * 0.6)
    first = word if half.fits("".join(letters[word : same + 1]) + room.dots) else same
    end = half.cut("".join(letters[first:]))
    return room.less(end).cut(name) + end


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    """How many letters the two begin with alike."""
    pairs = zip(map(looks, one), map(looks, other), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _letters(text: str) -> list[str]:
    """What a reader takes for one character each, such as an accented letter or a joined emoji."""
    letters: list[str] = []
    for c in text:
        if letters and _belongs_to(letters[-1], c):
            letters[-1] += c
        else:
            letters.append(c)
    return letters


def _belongs_to(letter: str, c: str) -> bool:
    skin_tone = "\U0001f3fb" <= c <= "\U0001f3ff"
    half_a_flag = len(letter) == 1 and all("\U0001f1e6" <= x <= "\U0001f1ff" for x in letter + c)
    mark = unicodedata.category(c) in ("Mn", "Mc", "Me", "Cf")
    return mark or skin_tone or half_a_flag or letter.endswith("\u200d")
