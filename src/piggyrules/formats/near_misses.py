"""What keyboards, word processors, web pages and chat windows slip into a file."""

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from piggyrules.core.errors import FormatError
from piggyrules.core.values import NO_SELECTORS

T = TypeVar("T")

# Normalizing a run of accents takes quadratic time, so nothing longer is a name or a color.
LONGEST_WORD = 200
_APOSTROPHES = str.maketrans("\u2018\u2019\u02bc", "'''")


def loosely(word: str) -> str:
    """Equal for all ways to type one word: any case, Unicode form, spacing and apostrophe."""
    if len(word) > 5 * LONGEST_WORD:  # No form of a word is that much longer than another.
        return word
    word = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", word).casefold())
    visible = "".join(c for c in word.translate(NO_SELECTORS) if unicodedata.category(c) != "Cf")
    return " ".join(visible.translate(_APOSTROPHES).split())


def plain_spaces(text: str) -> str:
    return re.sub("[\xa0\u2000-\u200a\u202f\u205f\u3000]", " ", text)


def read_tidily(read: Callable[[str], T], text: str, tidy: Callable[[str], str]) -> T:
    """Tidy only what does not read as it stands, since a name may hold what looks like a slip."""
    try:
        return read(text)
    except FormatError:
        if (tidied := tidy(text)) == text:
            raise
    return read(tidied)


def stray_character(text: str, *, quotes: bool = True) -> str | None:
    """The first character of ``text`` that is invisible, or that only looks like a quote."""
    for character in text:
        code = f"U+{ord(character):04X}"
        if character == "\xa0":
            return f"a non-breaking space ({code}) in place of a plain one"
        if quotes and character in "\u2018\u2019\u201c\u201d\u201e":
            return f"a curly quote ({code}) in place of a straight one"
        if character == "\0":
            return f"a NUL character ({code}), as a binary or damaged file has"
        if not character.isprintable() and character not in "\t\n":
            name = unicodedata.name(character, "control character").lower()
            return f"an invisible {name} ({code})"
    return None
