"""Who sat at the table, and whom a name on the sheet means."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from piggyrules.core.errors import listing, show
from piggyrules.core.values import is_unicode
from piggyrules.sheets.cells import LONGEST_WORD, Cell, brief, loosely

_IN_CURLY_QUOTES = re.compile("[\u201c\u201e].*|\u2018.*\u2019")
_COLON = re.compile("[:\uff1a]")


class Players:
    """The players' names, clockwise."""

    def __init__(self, cell: Cell) -> None:
        what = "two or more names, clockwise and with commas between them, as in [Ann, Ben]"
        written = cell.words(what)
        if len(written) < 2:
            raise (written[0] if written else cell).expected(what)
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

    def seat(self, cell: Cell) -> int:
        """The seat of the player whom ``cell`` names."""
        if not isinstance(cell.data, str) or not cell.data:
            raise cell.expected("a player's name")
        word = loosely(cell.data)
        if word in self._seats:
            return self._seats[word]
        if (nearest := self._nearest(word)) is not None:
            hint = f"did you mean {self[nearest]}?"
        else:
            hint = f"the players are {self.group(range(len(self)))}"
        raise cell.slip(f"nobody is called {show(cell.data)}; {hint}")

    def entries(self, cell: Cell, what: str) -> dict[int, Cell]:
        """Read ``NAME: ...``, and give what is written for each seat that is named."""
        if cell.is_blank:
            return {}
        if isinstance(cell.data, str) and (entry := self._run_together(cell)):
            return dict([entry])
        if not isinstance(cell.data, dict):
            raise cell.expected(what)
        entries: dict[int, Cell] = {}
        for key in cell.data:
            value, name = cell.at(key), cell.at(key).holding(key)
            joined = None if value.data or self.knows(key) else self._run_together(name)
            if entries and not (joined or value.data) and self._nearest(loosely(key)) is None:
                raise name.expected(what)  # To YAML, red is a name in {Ann: blue, red}.
            seat, value = joined or (self.seat(name), value)
            if entries.setdefault(seat, value) is not value:
                raise name.slip(f"{self[seat]} is named twice here")
        return entries

    def _nearest(self, word: str) -> int | None:
        """The seat whose name is most like this word, if any is."""
        names = get_close_matches(word[:LONGEST_WORD], self._seats, n=1)
        return self._seats[names[0]] if names else None

    def _run_together(self, cell: Cell) -> tuple[int, Cell] | None:
        """Without a space after the colon, YAML takes the name and what follows for one word."""
        text = cell.data
        colons = list(_COLON.finditer(text[: LONGEST_WORD + 1]))
        if not colons:
            return None
        colon = next((c for c in reversed(colons) if self.knows(text[: c.start()])), colons[0])
        seat = self.seat(cell.holding(text[: colon.start()]))
        return seat, cell.holding(type(text)(text[colon.end() :].strip()))


def _name(cell: Cell) -> str:
    if isinstance(cell.data, dict):
        raise cell.slip("a name that has a colon in it must be in quotes")
    if not isinstance(cell.data, str) or not loosely(cell.data):
        raise cell.expected("a name")
    if _IN_CURLY_QUOTES.fullmatch(cell.data):
        raise cell.slip(f"the quotes of {brief(cell.data)} are curly; use straight ones, or none")
    if len(cell.data) > LONGEST_WORD:
        raise cell.slip(f"a name can have {LONGEST_WORD} characters at most")
    if not is_unicode(cell.data):
        raise cell.slip("a name must be valid Unicode, but this one has half a surrogate pair")
    return unicodedata.normalize("NFC", cell.data.strip())
