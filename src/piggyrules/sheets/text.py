"""A sheet's text: how it is told from a variant's, and parsed."""

import re

from piggyrules.core.errors import FormatError, LogError
from piggyrules.formats.decoding import Readable, read_whole
from piggyrules.formats.structure import fold
from piggyrules.formats.yaml_text import ParsedYaml, parse_yaml
from piggyrules.sheets.cells import Cell

_WHAT = "score sheet"
_MOST_VALUES = 20_000  # Room for the largest variant, and for thousands of turns beside it.

# No variant has these keys. The second gives away a sheet whose first is misspelt.
_KEYS = ("players", "variant")
_KEY = re.compile(rf"""(?:^|[{{,])[ \t"']*+(?:{"|".join(_KEYS)})[ \t"']*+:""", re.I | re.M)
_COMMENT = re.compile(r"(?<!\S)#.*")

# YAML's parser speaks of block mappings and flow sequences, which is no help to a parent. These
# slips are known by the line on which they stand, and the ones below by the parser's words.
_LINES = {
    r" *(?:-[^\s-]|[*\u2022\u2013\u2014]|[0-9]+[.)] )": (
        "a turn or round must begin with '- ', which is a plain hyphen and a space"
    ),
    r" *\w+:\S": "a colon needs a space after it",
    r"""[ -]*+[^:#"'{[]++: ++[^:#"'{[]++: """: (
        "this line has a second colon; begin a new line before the second name, "
        "or put braces around all that follows the first colon, as in 'KEY: {NAME: ...}'"
    ),
}
_INDENT = "this line does not fit the one above it; check the indent and the '- ' of both"
_CAUSES = {
    r"(?i)(duplicate key '(?:variant|players)'.*)": r"\1; a sheet can hold only one game",
    r"(duplicate key .* too)": r"\1; a new turn or round needs '- ' in front of it",
    r".*expected ',' or '(.)'.* from line (?P<begun>\d+)\)": (
        r"what begins on this line lacks a comma, or its closing '\1'"
    ),
    r".*while scanning a quoted scalar from line (?P<begun>\d+)\)": "a closing quote is missing",
    r".*find expected ':'.* from line (?P<begun>\d+)\)": "this line needs a colon, or '- '",
    r"not valid YAML: this line is not indented .*": _INDENT,
    r".*(?:expected <block end>|(?:mapping values|sequence entries) are not allowed).*": _INDENT,
}


def is_sheet(text: str) -> bool:
    """Whether YAML text is meant as a score sheet, and not as a variant. It need not be valid."""
    if keys := _keys(text):
        return not keys.isdisjoint(_KEYS)
    return bool(_KEY.search(_COMMENT.sub("", text)))


def is_surely_a_sheet(text: str) -> bool:
    """Whether the text is valid YAML with a sheet's keys, and without those of a log's header."""
    keys = _keys(text)
    return not keys.isdisjoint(_KEYS) and keys.isdisjoint(["format", "action"])


def _keys(text: str) -> set[str]:
    try:
        data = _document(text).data
    except FormatError:
        return set()
    return set(map(fold, data)) if isinstance(data, dict) else set()


def parse(file: Readable) -> Cell:
    """The whole sheet in an open file."""
    text = read_whole(file, _WHAT, LogError)
    if text.count(",") > _MOST_VALUES:  # To YAML, a list without brackets is just one value.
        raise LogError(f"the {_WHAT} has more than {_MOST_VALUES:,} values, which is the limit")
    try:
        document = _document(text)
    except FormatError as error:
        raise _in_plain_words(error, text) from None
    return Cell(document.data, document)


def _document(text: str) -> ParsedYaml:
    return parse_yaml(text, what=_WHAT, most_values=_MOST_VALUES)


def _in_plain_words(error: FormatError, text: str) -> LogError:
    cause, line = error.args[0], error.line
    if line is not None and cause.startswith(("not valid YAML", "duplicate key")):
        # The parser may stop only on the line after the slip.
        for number, written in list(enumerate(text.split("\n"), 1))[max(line - 2, 0) : line]:
            for pattern, plain in _LINES.items():
                if re.match(pattern, written):
                    return LogError(plain, line=number)
    for pattern, plain in _CAUSES.items():
        if match := re.fullmatch(pattern, cause):
            begun = match.groupdict().get("begun")
            return LogError(match.expand(plain), line=int(begun) if begun else line)
    return LogError(cause, line=line, column=error.column)
