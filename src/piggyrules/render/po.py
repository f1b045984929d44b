"""Reading a gettext catalog from its source, a ``.po`` file.

The standard library reads only compiled catalogs, which would be a second file to keep in step.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from gettext import c2py
from typing import NamedTuple

from piggyrules.core.errors import FormatError

_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*("(?:[^"\\]|\\["\\nt])*")')
_PLURAL_FORMS = re.compile(r"^Plural-Forms: *nplurals *= *(\d+) *; *plural *= *([^;\n]+)", re.M)


class Catalog(NamedTuple):
    """One language's translations."""

    entries: Mapping[tuple[str, str], tuple[str, ...]]
    """The forms of each message, by its context and its English text."""
    forms: int
    """How many plural forms the language has."""
    form_for: Callable[[int], int]
    """Which of them goes with a number."""


def parse_catalog(text: str, source: str) -> Catalog:
    """As in gettext, an entry counts only if it is filled in and not marked as fuzzy."""
    entries, header = {}, ""
    for entry in _entries(text, source):
        forms = tuple(value for key, value in entry.items() if key.startswith("msgstr"))
        if not entry.get("msgid"):
            header += "".join(forms)
        elif forms and all(forms) and "fuzzy" not in entry:
            entries[entry.get("msgctxt", ""), entry["msgid"]] = forms
    if not (plural := _PLURAL_FORMS.search(header)):
        raise FormatError("the catalog's header has no Plural-Forms", source=source)
    try:
        return Catalog(entries, int(plural[1]), c2py(plural[2]))
    except ValueError as error:
        raise FormatError(f"Plural-Forms: {error}", source=source) from None


def _entries(text: str, source: str) -> Iterator[dict[str, str]]:
    """Each entry's texts by their keywords. A fuzzy one also has the key ``fuzzy``."""
    entry: dict[str, str] = {}
    keyword = ""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if keyword.startswith("msgstr") and not line.startswith(('"', "msgstr")):
            yield entry
            entry, keyword = {}, ""
        if line.startswith("#,") and "fuzzy" in line:
            entry["fuzzy"] = ""
        if not line or line.startswith("#"):
            continue
        found = _LINE.fullmatch(line)
        if not found or not (keyword := found[1] or keyword):
            cause = "expected a keyword such as msgstr, and a text in double quotes"
            raise FormatError(cause, source=source, line=number)
        entry[keyword] = entry.get(keyword, "") + json.loads(found[2], strict=False)
    yield entry
