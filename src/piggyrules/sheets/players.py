"""Who sat at the table, and whom a name on the sheet means."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from piggyrules.core.errors import listing, show
from piggyrules.core.values import is_unicode
from piggyrules.sheets.parts import LONGEST_WORD, Part, brief, loosely

_IN_CURLY_QUOTES = re.compile("[\u201c\u201e].*|\u2018.*\u2019")
_COLON = re.compile("[:\uff1a]")


class Entry(NamedTuple):
    """What is written after a player's name."""

    seat: int
    part: Part


class Players:
    """The players' names, clockwise."""

    def __init__(self, part: Part) -> None:
        what = "two or more names, clockwise and with commas between them, as in [Ann, Ben]"
        written = part.words(what)
        if len(written) < 2:
            raise (written[0] if written else part).expected(what)
        self.names = tuple(map(_name, written))
        self._seats: dict[str, int] = {}
        for seat, name in enumerate(self.names):
            if self._seats.setdefault(loosely(name), seat) != seat:
                cause = f"two players are called {brief(name)}; add an initial to tell them apart"
                raise written[seat].slip(cause)

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, seat: int) -> str:
        """A name as it stands in a message."""
        return brief(self.names[seat])

    def group(self, seats: Iterable[int]) -> str:
        return listing((self[seat] for seat in seats), "and")

    def knows(self, word: object) -> bool:
        return isinstance(word, str) and loosely(word) in self._seats

    def seat(self, part: Part) -> int:
        """The seat of the player whom ``part`` names."""
        if not isinstance(part.data, str) or not part.data:
            raise part.expected("a player's name")
        word = loosely(part.data)
        if word in self._seats:
            return self._seats[word]
        if (nearest := self._nearest(word)) is not None:
            hint = f"did you mean {self[nearest]}?"
        else:
            hint = f"the players are {self.group(range(len(self)))}"
        raise part.slip(f"nobody is called {show(part.data)}; {hint}")

    def entries(self, part: Part, what: str) -> list[Entry]:
        """Read ``NAME: ...``, for any number of players."""
        if part.is_blank:
            return []
        if isinstance(part.data, str) and (entry := self._run_together(part)):
            return [entry]
        if not isinstance(part.data, dict):
            raise part.expected(what)
        entries: list[Entry] = []
        for key in part.data:
            value, name = part.at(key), part.at(key).holding(key)
            joined = None if value.data or self.knows(key) else self._run_together(name)
            if entries and not (joined or value.data) and self._nearest(loosely(key)) is None:
                raise name.expected(what)  # To YAML, red is a name in {Ann: blue, red}.
            entry = joined or Entry(self.seat(name), value)
            if any(other.seat == entry.seat for other in entries):
                raise name.slip(f"{self[entry.seat]} is named twice here")
            entries.append(entry)
        return entries

    def _nearest(self, word: str) -> int | None:
        """The seat whose name is most like this word, if any is."""
        names = get_close_matches(word[:LONGEST_WORD], self._seats, n=1)
        return self._seats[names[0]] if names else None

    def _run_together(self, part: Part) -> Entry | None:
        """Without a space after the colon, YAML takes the name and what follows for one word."""
        text = part.data
        colons = list(_COLON.finditer(text[: LONGEST_WORD + 1]))
        if not colons:
            return None
        colon = next((c for c in reversed(colons) if self.knows(text[: c.start()])), colons[0])
        seat = self.seat(part.holding(text[: colon.start()]))
        return Entry(seat, part.holding(type(text)(text[colon.end() :].strip())))


def _name(part: Part) -> str:
    if isinstance(part.data, dict):
        raise part.slip("a name that has a colon in it must be in quotes")
    if not isinstance(part.data, str) or not loosely(part.data):
        raise part.expected("a name")
    if _IN_CURLY_QUOTES.fullmatch(part.data):
        raise part.slip(f"the quotes of {brief(part.data)} are curly; use straight ones, or none")
    if len(part.data) > LONGEST_WORD:
        raise part.slip(f"a name can have {LONGEST_WORD} characters at most")
    if not is_unicode(part.data):
        raise part.slip("a name must be valid Unicode, but this one has half a surrogate pair")
    return unicodedata.normalize("NFC", part.data.strip())
