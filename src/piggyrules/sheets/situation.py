"""The option ``situation`` on a sheet (W16, P18), where a name can stand for a seat."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, get_args, get_origin, get_type_hints

from piggyrules.core.errors import LogError
from piggyrules.formats.structure import mapping, reader, secret, suggestion
from piggyrules.registry import GAMES
from piggyrules.sheets.cells import Cell
from piggyrules.sheets.sheet import Sheet

Read = Callable[[Cell], Any]


class WrittenSituation:
    """What a sheet says of the table before its first turn or round."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._players = sheet, sheet.players
        self._types = get_type_hints(GAMES[sheet.variant.game].options["situation"])

    def read(self, readers: Mapping[str, Read]) -> dict[str, Any]:
        """The option's value, which is empty if there is none. Other keys are plain data."""
        options = self._sheet.cells["options"]
        cell = None if options.is_blank else options.keyed("options").get("situation")
        if cell is None or cell.is_blank:
            return {}
        cell = cell.called("options, situation")
        cell.read(partial(secret, mapping))
        written = cell.keyed("a state's keys")
        for key in written:
            if key not in self._types:  # In a list without brackets, a card passes for a key.
                raise written[key].slip(f"unknown key; {suggestion(key, self._types)}")
        return {
            key: readers.get(key, partial(plain, self._types[key]))(
                value.called(f"{cell.label}, {key}")
            )
            for key, value in written.items()
            if not value.is_blank
        }

    def seat(self, cell: Cell) -> int:
        """A name, or a number that is nobody's name."""
        is_number = str(cell.data).isdecimal() and not self._players.knows(cell.data)
        return plain(int, cell) if is_number else self._players.seat(cell)

    def seats(self, cell: Cell) -> list[int]:
        if all(str(word.data).isdecimal() for word in cell.words("a list of names")):
            return [*map(self.seat, cell.words("a list of names"))]
        return self._players.seats(cell)

    def by_seat(
        self, read: Read, usual: Sequence[Any], example: str, *, hidden: bool = False
    ) -> Read:
        """A list in the order of the players, or ``NAME: ...`` for those who differ from usual."""

        def values(cell: Cell) -> list[Any]:
            what = f"a value for each name, as in {{Ann: {example}}}"
            if isinstance(cell.data, list) or not (isinstance(cell.data, dict) or ":" in cell.data):
                return [*map(read, cell.words(what))]
            entries = partial(self._players.entries, what=what)
            named = face_down(entries, cell, what) if hidden else entries(cell)
            return [read(named[s]) if s in named else value for s, value in enumerate(usual)]

        return values


def plain(kind: Any, cell: Cell) -> Any:
    """A value of that type. A slip in it is not quoted, and a list may lack its brackets."""
    if get_origin(kind) is tuple:
        return [plain(get_args(kind)[0], word) for word in cell.words("a list")]
    return cell.read(partial(secret, reader(kind)))


def face_down(read: Read, cell: Cell, what: str) -> Any:
    """Read what no player may see, so that a slip gives its place and none of its words."""
    try:
        return read(cell)
    except LogError:
        raise cell.slip(f"expected {what}") from None
