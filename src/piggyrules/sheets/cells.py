"""The values on a sheet. Each knows where it is written, so that a slip in it gets its line."""

from __future__ import annotations

from collections.abc import Callable, Collection
from difflib import get_close_matches
from typing import Any, TypeVar

from attrs import evolve, frozen

from piggyrules.core.errors import LogError, printable, show
from piggyrules.formats.near_misses import stray_character
from piggyrules.formats.structure import BadData, Path, Unquoted, fold, mapping, suggestion
from piggyrules.formats.yaml_text import ParsedYaml

T = TypeVar("T")

_LONGEST_QUOTE = 60
_NOTHING = ("", "~", "null", "none", "nothing", "nobody", "nichts", "niemand", "keiner", "keine")


def brief(text: str) -> str:
    """The writer's own words, short and safe enough to stand in a message without quotes."""
    return printable(text[:_LONGEST_QUOTE]) + ("..." if len(text) > _LONGEST_QUOTE else "")


@frozen
class Cell:
    """A value on a sheet. A message about it begins with its ``label``, such as ``round 2``."""

    data: Any
    document: ParsedYaml
    path: Path = ()
    label: str = ""

    @property
    def line(self) -> int | None:
        return self.document.place(self.path, is_key=True)[0]

    @property
    def is_blank(self) -> bool:
        """Whether nothing is written here, or a word that means nothing."""
        return isinstance(self.data, Unquoted) and fold(self.data) in _NOTHING

    def slip(self, cause: str) -> LogError:
        line, column = self.document.place(self.path, is_key=True)
        return LogError(f"{self.label}: {cause}" if self.label else cause, line=line, column=column)

    def expected(self, what: str) -> LogError:
        found = "nothing" if self.data in ("", [], {}, None) else show(self.data)
        return self.slip(f"expected {what}, but found {found}")

    def called(self, label: str) -> Cell:
        return evolve(self, label=label)

    def holding(self, data: Any) -> Cell:
        """A piece of this cell's text, or other data that stands in the same place."""
        return evolve(self, data=data)

    def blank(self) -> Cell:
        """What stands for a key that is left out here."""
        return self.holding(Unquoted())

    def at(self, step: str | int) -> Cell:
        """The value under a key, as it is written, or the entry at an index."""
        path = (*self.path, fold(step) if isinstance(step, str) else step)
        return evolve(self, data=self.data[step], path=path)

    def read(self, reader: Callable[[Any], T]) -> T:
        """The value, as one of the readers of plain data gives it."""
        try:
            return reader(self.data)
        except BadData as fault:
            raise evolve(self, path=self.path + fault.path + fault.at).slip(str(fault)) from None

    def entries(self, what: str) -> list[Cell]:
        """The entries of a list."""
        if self.is_blank:
            return []
        if not isinstance(self.data, list):
            raise self.expected(what)
        return [self.at(index) for index in range(len(self.data))]

    def words(self, what: str) -> list[Cell]:
        """The entries of a list of words, which may have been typed without its brackets."""
        if not isinstance(self.data, str) or self.is_blank:
            return self.entries(what)
        if isinstance(self.data, Unquoted) and self.data.endswith("]") and "[" not in self.data:
            raise self.slip("this list lacks its opening '['")
        words = self.data.split(",") if isinstance(self.data, Unquoted) else [self.data]
        return [self.holding(type(self.data)(word.strip())) for word in words if word.strip()]

    def keyed(self, what: str) -> dict[str, Cell]:
        """The values of a mapping, by their folded keys."""
        if not isinstance(self.data, dict):
            raise self.expected(what)
        self.read(mapping)
        return {fold(key): self.at(key) for key in self.data}

    def allow_only(self, keys: Collection[str], otherwise: str = "") -> None:
        """Refuse any other key. ``otherwise`` is the advice for one that is no misspelling."""
        for key in self.data:
            if fold(key) in keys:
                continue
            if stray := stray_character(key):
                raise self.at(key).slip(f"this line has {stray}")
            is_typo = get_close_matches(fold(key)[:100], keys, cutoff=0.7)
            hint = otherwise if otherwise and not is_typo else suggestion(fold(key), keys)
            raise self.at(key).slip(f"unknown key {show(fold(key))}; {hint}")
