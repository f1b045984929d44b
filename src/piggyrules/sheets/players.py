"""Who sat at the table, and whom a name on the sheet means."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from piggyrules.core.errors import listing, show
from piggyrules.core.values import is_unicode
from piggyrules.formats.near_misses import LONGEST_WORD, loosely
from piggyrules.formats.structure import Unquoted
from piggyrules.sheets.cells import Cell, brief

_IN_CURLY_QUOTES = re.compile("[\u201c\u201e].*|\u2018.*\u2019")
_COLON = re.compile("[:\uff1a]")
AND = re.compile(r"(?<!\S)(?:and|und)\s|[&;]", re.IGNORECASE)


class Players:
    """The players' names, clockwise. The ``rest`` of the sheet tells who "Ben and Cleo" are."""

    def __init__(self, cell: Cell, rest: Iterable[Cell]) -> None:
        what = "two or more names, clockwise and with commas between them, as in [Ann, Ben]"
        listed = cell.words(what)
        used = {loosely(name) for other in rest for name in _names_in(other.data)}
        unlisted = used - _loose(listed)
        written, self.doubts = [], []
        for entry in listed:
            is_used = loosely(str(entry.data)) in used
            if not is_used and (len(listed) == 1 or _loose(_apart(entry)) & unlisted):
                written += _apart(entry)
                continue
            written.append(entry)
            if not is_used and isinstance(entry.data, Unquoted) and AND.search(entry.data):
                advice = "put commas between players, or quotes around a name"
                self.doubts.append(entry.slip(f"{show(entry.data)} is one player; {advice}"))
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
        if nearest := get_close_matches(word[:LONGEST_WORD], self._seats, n=1):
            hint = f"did you mean {self[self._seats[nearest[0]]]}?"
        else:
            hint = f"the players are {self.group(range(len(self)))}"
        raise cell.slip(f"nobody is called {show(cell.data)}; {hint}")

    def seats(self, cell: Cell) -> list[int]:
        """The seats of the one or more players whom ``cell`` names, in order."""
        names = [cell] if self.knows(cell.data) else cell.words("a name, or a list of names")
        apart = (n for name in names for n in ([name] if self.knows(name.data) else _apart(name)))
        return sorted(set(map(self.seat, apart)))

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
            if entries and not (joined or value.data or self.knows(key)):
                # To YAML, red is a name in {Ann: blue, red}.
                raise name.slip(f"expected {what}, but {show(key)} stands where a name should")
            seat, value = joined or (self.seat(name), value)
            if entries.setdefault(seat, value) is not value:
                raise name.slip(f"{self[seat]} is named twice here")
        return entries

    def _run_together(self, cell: Cell) -> tuple[int, Cell] | None:
        """Without a space after the colon, YAML takes the name and what follows for one word."""
        text = cell.data
        colons = list(_COLON.finditer(text[: LONGEST_WORD + 1]))
        if not colons:
            return None
        colon = next((c for c in reversed(colons) if self.knows(text[: c.start()])), colons[0])
        seat = self.seat(cell.holding(text[: colon.start()]))
        return seat, cell.holding(type(text)(text[colon.end() :].strip()))


def _loose(names: list[Cell]) -> set[str]:
    return {loosely(str(name.data)) for name in names}


def _names_in(data: object) -> Iterator[str]:
    """Whatever may be a name: a key, or what stands before the first colon of a text."""
    if isinstance(data, str) and (colon := _COLON.search(data)):
        yield data[: colon.start()]
    for item in data if isinstance(data, list | dict) else ():
        yield from _names_in(item)
        if isinstance(data, dict):
            yield item
            yield from _names_in(data[item])


def _apart(name: Cell) -> list[Cell]:
    """The names in ``Ben and Cleo.``, if that is not one name."""
    if not isinstance(name.data, Unquoted):
        return [name]
    words = (word.strip() for word in AND.split(name.data.rstrip(".!")))
    return [name.holding(word) for word in words if word] or [name]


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
