"""Reading a gettext catalog from its source, a ``.po`` file.

The standard library reads only compiled catalogs, which would be a second file to keep in step.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from gettext import c2py
from typing import NamedTuple

from piggyrules.core.errors import FormatError

_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*("(?:[^"\\]|\\["\\nrt])*")')
_PLURAL_FORMS = re.compile(r"^Plural-Forms: *nplurals *= *(\d+) *; *plural *= *([^;\n]+)", re.M)
_PLACEHOLDER = re.compile(r"{[^{}]*}|[{}]")  # A stray brace counts as a wrong one.


class Translations(NamedTuple):
    """One language's catalog. Without arguments it is English."""

    entries: Mapping[tuple[str, ...], tuple[str, ...]] = {}
    """The forms of each message, by its context and its one or two English forms."""
    form_for: Callable[[int], int] = lambda count: count != 1
    """Which plural form goes with a number."""


def parse_catalog(text: str, source: str) -> Translations:
    """An entry counts only if it is filled in, is not marked as fuzzy, and fits its English."""
    header, *messages = _entries(text, source)
    if not (plural := _PLURAL_FORMS.search(header.get("msgstr", ""))):
        raise FormatError("the catalog's header has no Plural-Forms", source=source)
    entries = {}
    for entry in messages:
        english = [entry[key] for key in ("msgid", "msgid_plural") if key in entry]
        keys = [f"msgstr[{n}]" for n in range(int(plural[1]))] if english[1:] else ["msgstr"]
        forms = tuple(entry.get(key, "") for key in keys)
        if english and "fuzzy" not in entry and all(_fits(form, english) for form in forms):
            entries[entry.get("msgctxt", ""), *english] = forms
    try:
        return Translations(entries, c2py(plural[2]))
    except ValueError as error:
        raise FormatError(f"Plural-Forms: {error}", source=source) from None


def _fits(form: str, english: list[str]) -> bool:
    """Whether it has the same placeholders. A plural form may spell its number out."""
    different = {*_PLACEHOLDER.findall(form)} ^ {*_PLACEHOLDER.findall(english[-1])}
    return bool(form) and different <= ({"{count}"} if english[1:] else set())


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
        elif line.startswith("#~"):  # An obsolete entry takes its flags with it.
            entry.pop("fuzzy", None)
        if not line or line.startswith("#"):
            continue
        found = _LINE.fullmatch(line)
        if not found or not (keyword := found[1] or keyword):
            cause = "expected a keyword such as msgstr, and a text in double quotes"
            raise FormatError(cause, source=source, line=number)
        entry[keyword] = entry.get(keyword, "") + json.loads(found[2], strict=False)
    yield entry
