"""A sheet's text: how it is told from a variant's, and parsed."""

import re
from typing import IO, Any

from piggyrules.core.errors import FormatError, LogError
from piggyrules.formats.structure import fold
from piggyrules.formats.variant_files import _read_all
from piggyrules.formats.yaml_text import parse_yaml
from piggyrules.logs.sheets.parts import Part

# No variant has these keys. The second gives a sheet away whose `players` is misspelt.
_KEYS = ("players", "variant")
_KEY = re.compile(rf"""(^|[{{,])[ \t"']*({"|".join(_KEYS)})[ \t"']*:""", re.I | re.M)

# Slips that make a line invalid YAML, for which the parser's own words are no help.
_HINTS = {
    re.compile(r" *\w+:[^\s]"): "a colon needs a space after it",
    re.compile(r"""[ -]*[^\s:#"'{[-][^:#"'{[]*: +[^\s:#"'{[][^:#"'{[]*: """): (
        "this line has a second colon; begin a new line before the second name, "
        "or put braces around all that follows the first colon, as in 'KEY: {NAME: ...}'"
    ),
}


def is_sheet(text: str) -> bool:
    """Whether YAML text is meant as a score sheet, and not as a variant. It need not be valid."""
    if not _KEY.search(text):
        return False
    try:
        data = parse_yaml(text).data
    except FormatError:
        return True
    return not isinstance(data, dict) or any(fold(key) in _KEYS for key in data)


def parse(file: IO[Any]) -> Part:
    """The whole sheet in an open file."""
    text = ""
    try:
        text = _read_all(file)
        document = parse_yaml(text)
    except FormatError as error:
        raise _in_plain_words(error, text) from None
    return Part(document.data, document)


def _in_plain_words(error: FormatError, text: str) -> LogError:
    cause, line = error.args[0], error.line
    if line is not None and cause.startswith("not valid YAML"):
        # The parser may stop only on the line after the slip.
        for number, written in list(enumerate(text.split("\n"), 1))[max(line - 2, 0) : line]:
            for pattern, hint in _HINTS.items():
                if pattern.match(written[:500]):
                    return LogError(hint, line=number)
    return LogError(cause, line=line, column=error.column)
