"""A sheet's text: how it is told from other files, and how its lines are tidied into YAML."""

import re
from itertools import takewhile

from piggyrules.core.errors import FormatError, LogError
from piggyrules.formats.near_misses import plain_spaces
from piggyrules.formats.structure import fold
from piggyrules.formats.yaml_text import ParsedYaml
from piggyrules.logs.lines import LOG_KEY, SHEET_KEY
from piggyrules.sheets.cells import Cell
from piggyrules.sheets.players import AND

WHAT = "score sheet"
_MOST_VALUES = 20_000  # Room for the largest variant, and for thousands of turns beside it.
_LONGEST_ENTRY = 12  # In lines: the troughs of eight players, and the keys after them.

_KEY = re.compile(r""" *+["']?([^\W\d]\w*+)["']? *+:""")
_TITLE = re.compile(r"(?! *(?:variant|players|winner)\b)(?:[^:\[{]|:(?=\d))*+:?\s*", re.I)
_NUMBER = (
    r"(?:- )?(?i:(?:turn|round|zug|runde) )?\(?\d{1,4}"
    r"(?:(?:\.\)|[.)])(?!\d)(?: - )?|(?::| -| )(?= *+[^\W\d][^:]*+:))"  # "2: 6" is a key.
)
# Dashes, dots, arrows, shapes, ticks, and the signs that a word processor takes from its own fonts.
_SIGNS = (
    "*+>\u00b7\u2010-\u2015\u2022\u2023\u2043\u2190-\u21ff\u2212\u25a0-\u25ff"
    "\u2610-\u2612\u2713\u2714\u2794-\u27be\uf000-\uf0ff"
)
_BULLET = re.compile(rf"( *+)(?:(?P<number>{_NUMBER})|-[->]?+(?!-)|[a-z]\)|o\t|[{_SIGNS}])[ \t]*+")
_QUOTES = "\u201a\u201c\u201d\u201e\u2018\u00ab\u00bb"
_QUOTED = re.compile(rf"(?<!\w)[{_QUOTES}]([^\"\\{_QUOTES}]{{1,200}}?)[{_QUOTES}\u2019](?![\w\"])")
_MENDS = {
    r"^([ -]*+\w++:)(?=[\[{]|(?!.*: )\S)": r"\1 ",  # A colon without its space.
    r"(?<=:) ++[-\u2013\u2014]++(?= *+(?:[,}#]|$))": " ",  # A dash for nothing.
    r"(?i)^( *+winner *+:) *+[?._()\u2026\uff1f]++ *+(?=#|$)": r"\1 ",
    r"(?i)([\]}]|^ *+variant *+: [\w-]++)\. *+$": r"\1",  # A period at the end.
}


def is_sheet(text: str) -> bool:
    """Whether the text is meant as a score sheet, and not as a log or a variant, slips or not."""
    try:
        data = parse(text).data
    except FormatError:
        data = None
    if not isinstance(data, dict):
        bare = re.sub(r"(?<!\S)#.*", "", plain_spaces(text))
        return bool(SHEET_KEY.search(bare)) and not LOG_KEY.search(bare)
    keys = set(map(fold, data))
    return bool(keys & {"players", "variant", "spieler"}) and not keys & {"format", "action"}


def parse(text: str) -> Cell:
    if text.count(",") > _MOST_VALUES:  # To YAML, a list without brackets is just one value.
        raise LogError(f"the {WHAT} has more than {_MOST_VALUES:,} values, which is the limit")
    parsed = ParsedYaml(text, WHAT, _MOST_VALUES)
    return Cell(parsed.data, parsed)


def tidy(text: str) -> str:
    """The YAML that the writer meant. Each line keeps its number, and ``meta`` keeps its words."""
    text = plain_spaces(text)
    if not re.search(r"(?m)^ ", text):  # Among spaces, nobody can tell how wide a tab is.
        text = re.sub(r"(?m)^\t+", lambda tabs: tabs[0].expandtabs(4), text)
    typed = text.split("\n")
    # Numbers may be aligned at their right, but the hyphens must stand below one another.
    column = min((len(bullet[1]) for bullet in map(_BULLET.match, typed) if bullet), default=0)
    lines, section, margin = [], None, 0
    for number, line in enumerate(typed, 1):
        key, indent = _KEY.match(line), _indent(line)
        top = key if section is None or indent <= margin else None
        if top:
            section, margin = fold(top[1]), indent
        if line.startswith("```") or (section is None and _TITLE.fullmatch(line)):
            line = ""
        elif top or section != "meta":
            below = typed[number : number + _LONGEST_ENTRY]
            line = _QUOTED.sub(_unquoted, _with_a_hyphen(line, column, below))
            for slip, mended in _MENDS.items():
                line = re.sub(slip, mended, line)
        lines.append(line)
    return "\n".join(lines)


def _with_a_hyphen(line: str, column: int, below: list[str]) -> str:
    """Put ``- `` in place of a bullet or a number, with its words in line with the keys below."""
    if not (bullet := _BULLET.match(line)):
        return line
    hyphen = (" " * column if bullet["number"] else bullet[1]) + "- "
    indents = [n for n in map(_indent, takewhile(_KEY.match, below)) if n >= len(hyphen)]
    if not indents or line.rstrip().endswith(":"):  # What follows a colon may all be its value.
        indents.append(len(bullet[0].expandtabs(4)))
    return hyphen.ljust(min(indents)) + line[bullet.end() :]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _unquoted(quoted: re.Match[str]) -> str:
    """What stands in curly quotes, in straight ones if it needs any."""
    is_plain = re.fullmatch(r"\w[^,:#?\[\]{}]*", quoted[1]) and not AND.search(quoted[1])
    return quoted[1] if is_plain else f'"{quoted[1]}"'
