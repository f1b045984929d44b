"""YAML text to plain data and back.

PyYAML's loaders guess types (``no`` is false, ``010`` is eight, ``1:20`` is eighty) and let a
second key overwrite the first. So this reads the parser's events, and keeps each scalar as text.
"""

import re
import warnings
from collections.abc import Collection, Iterator
from typing import Any

import yaml

from piggyrules.core.errors import FormatError, VariantError, show
from piggyrules.formats.near_misses import stray_character
from piggyrules.formats.structure import MAX_DEPTH, TOO_DEEP, Path, Unquoted, fold
from piggyrules.formats.to_plain import joined

Place = tuple[int, int]

# The largest valid variant has about 6,500. Stopping early keeps a refusal quick.
_MOST_VALUES = 10_000

# The group takes the tabs that must stay: those in an indent, unless a comment follows, and an
# escaped one.
_SEPARATING_TAB = re.compile(r"(?m)(^[ \t]++(?!#)|\\\t)|\t")
# What follows the value in "game #2". A comment that is meant as one is seldom typed so.
_LIKE_TEXT = re.compile(r" #(\S| \d).*")
_SIGNS = tuple("?&*!|>%@`")  # Each has a meaning of its own to YAML.
_MISFIT = "this line does not fit the one above it; check the indent and the '- ' of both"


class _Loader(yaml.BaseLoader):
    """Takes a tab for a space wherever it does not indent, as YAML does and PyYAML does not.

    The scanner decides by ``peek``, but copies text from its buffer, so a tab in a name is kept.
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._seen = _SEPARATING_TAB.sub(lambda found: found[1] or " ", text) + "\0"

    def peek(self, index: int = 0) -> str:
        at = self.pointer + index
        character: str = self._seen[at]
        # Inside brackets an indent means nothing.
        if character == "\t" and self.flow_level and self._seen[at - 1] != "\\":
            return " "
        return character


class ParsedYaml:
    """The ``data`` of the one document in a text, and the place of each key and value in it.

    ``what`` names its kind in messages.
    """

    def __init__(self, text: str, what: str = "variant", most_values: int = _MOST_VALUES) -> None:
        self._text = text = re.sub(r"(?m)(?<![ \t])[ \t]+$", "", text)
        self._what, self._most_values = what, most_values
        self._keys: dict[Path, Place] = {}
        self._values: dict[Path, Place] = {}
        self._cut_off: dict[Path, str] = {}
        self._events: Iterator[Any] = yaml.parse(text, Loader=_Loader)
        try:
            self.data = self._document()
        except yaml.MarkedYAMLError as error:
            raise _syntax_error(error, text, what) from None
        except yaml.reader.ReaderError as error:
            before = text[: error.position].split("\n")
            cause = stray_character(chr(int(error.character))) or "an unprintable character"
            line, column = len(before), len(before[-1]) + 1
            raise VariantError(f"YAML does not allow {cause}", line=line, column=column) from None
        except VariantError:
            raise
        except (ValueError, OverflowError):  # PyYAML's scanner leaves these to chr() and int().
            raise VariantError("not valid YAML: an escape or a directive is out of range") from None

    def place(self, path: Path, *, is_key: bool = False) -> Place | tuple[None, None]:
        """Where ``path`` is, or else the nearest thing around it."""
        while path and path not in self._values:
            path, is_key = path[:-1], False
        if not path:
            return None, None
        return self._keys.get(path, self._values[path]) if is_key else self._values[path]

    def warn_of_comments(self, keys: Collection[str], source: str | None) -> None:
        """Warn where the text under one of these keys may have lost its end to a ``#``."""
        for path, end in self._cut_off.items():
            if any(key in path for key in keys):
                cause = f"{show(end)} is read as a comment; put text that has a # in quotes"
                doubt = FormatError(cause, source=source, line=self._values[path][0])
                warnings.warn(str(doubt), stacklevel=1)

    def _document(self) -> Any:
        data = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                root = next(self._events)
                if getattr(root, "value", None) == "":  # A stray `---` makes nothing ambiguous.
                    continue
                if data is not None:
                    cause = "a second document begins here, but a file can hold only one"
                    raise _error(f"{cause} {self._what}", event.start_mark)
                data = self._value(root, ())
        return data

    def _value(self, event: Any, path: Path) -> Any:
        mark = event.start_mark
        self._values[path] = _place(mark)
        if len(self._values) > self._most_values:
            raise _error(f"{show(path[0])} has more entries than any valid {self._what}", mark)
        if (scalar := _scalar(event)) is not None:
            if not event.style and (end := _LIKE_TEXT.match(self._text, event.end_mark.index)):
                self._cut_off[path] = end[0].strip()
            return scalar
        if len(path) >= MAX_DEPTH:
            raise _error(TOO_DEEP, mark)
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(path, in_braces=bool(event.flow_style))
        items: list[Any] = []
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            items.append(self._value(event, (*path, len(items))))
        return items

    def _mapping(self, path: Path, *, in_braces: bool) -> dict[str, Any]:
        pairs: dict[str, Any] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            if (key := _scalar(event)) is None:
                raise _error("a key must be text, not a list or a mapping", event.start_mark)
            inner, place, value = (*path, fold(key)), _place(event.start_mark), next(self._events)
            first = self._keys.setdefault(inner, place)
            # In {Ann: blue, red, red} the slip is the first comma, and the reader will say so.
            is_stray = in_braces and pairs.get(key) == "" == getattr(value, "value", None)
            if first != place and not is_stray:
                # Under options, what stands as a key may be a hidden card.
                cause = "duplicate key" + ("" if "options" in path else f" {show(key)}")
                if first[0] != place[0]:
                    cause += f"; it is on line {first[0]} too"
                    if path:
                        cause += "; a new entry of a list needs '- ' in front of it"
                    elif inner == next(iter(self._keys)):
                        cause += f"; a file can hold only one {self._what}"
                raise _error(cause, event.start_mark)
            pairs[key] = self._value(value, inner)
        return pairs


def _scalar(event: Any) -> str | None:
    """The text of a scalar, or ``None`` where a list or a mapping begins."""
    if event.anchor is not None:
        cause = "YAML anchors and aliases (& and *) are not allowed; write the value out"
        raise _error(cause, event.start_mark)
    if event.tag is not None:
        raise _error(f"YAML tags are not allowed, and {show(event.tag)} is one", event.start_mark)
    if not isinstance(event, yaml.ScalarEvent):
        return None
    # JSON escapes an emoji as a surrogate pair, which PyYAML leaves in halves.
    return joined(event.value) if event.style else Unquoted(event.value)


def _place(mark: Any) -> Place:
    return mark.line + 1, mark.column + 1


def _error(message: str, mark: Any) -> VariantError:
    line, column = _place(mark)
    return VariantError(message, line=line, column=column)


def _syntax_error(error: yaml.MarkedYAMLError, text: str, what: str) -> VariantError:
    """The parser speaks of flow sequences and block ends, so say what stands where it stopped."""
    stop, start = error.problem_mark, error.context_mark or error.problem_mark
    assert stop is not None and start is not None
    found, opener = text[stop.index : stop.index + 1], text[start.index : stop.index][:1]
    lines = text[: stop.index].split("\n")
    is_scanning = isinstance(error, yaml.scanner.ScannerError)
    if found == "\t":
        return _error("this line is indented with a tab, but YAML allows only spaces there", stop)
    # A fault often shows only on a later line, so look back from where the parser stopped.
    for number, line in reversed(list(enumerate(text.split("\n")[: len(lines)], 1))):
        if line.lstrip().startswith("```"):
            return VariantError("this is a Markdown fence; keep only the YAML in it", line=number)
        if cause := stray_character(line.partition("#")[0], quotes=False):
            return VariantError(f"not valid YAML: this line has {cause}", line=number)
    if closer := {"[": "]", "{": "}"}.get(opener):
        cause = f"what begins on this line lacks a comma, or its closing '{closer}'"
        has_comment = " #" in text[start.index : stop.index]
        return _error(cause + ("; a # hides the rest of its line" if has_comment else ""), start)
    if is_scanning and opener in ("'", '"') and not found:
        return _error("a closing quote is missing", start)
    if is_scanning and opener not in "'\"&*!|>%":  # It took the line for a key.
        return _error(_needs_a_colon(text[start.index : stop.index].partition("\n")[0]), start)
    if is_scanning and found == "-" and not opener:
        return _error("a hyphen must begin its line, or stand in quotes", stop)
    if is_scanning and (sign := opener or found) in _SIGNS:
        return _error(f"text that begins with {sign} must stand in quotes", start)
    if is_scanning and found == ":" and not opener:
        return _stray_colon(lines, stop)
    if found == "{" and stop.column == 0:
        return _error(f"a second object begins here, as in a log, but a {what} has only one", stop)
    if found and not is_scanning and not lines[-1].strip():
        return _error(_MISFIT, stop)
    return _error(f"not valid YAML: {error.problem}", stop)


def _stray_colon(lines: list[str], mark: Any) -> VariantError:
    """YAML joins a line to the text above it if it can, and stumbles only at the line's colon."""
    if ": " in lines[-1]:
        how = "begin a new line, or use quotes for text and braces as in 'KEY: {NAME: ...}'"
        return _error(f"this line has a second colon; {how}", mark)
    above = [(n, line) for n, line in enumerate(lines[:-1], 1) if line.partition("#")[0].strip()]
    if above and not re.search(r":(\s|$)", above[-1][1]):
        return VariantError(_needs_a_colon(above[-1][1]), line=above[-1][0])
    return _error(_MISFIT, mark)


def _needs_a_colon(line: str) -> str:
    if ":" in line:
        return "a colon needs a space after it"
    return "this line needs a colon, or '- ', or a # if it is only a remark"


def _is_delicate(text: str) -> bool:
    """Only double quotes can hold every character, and keep ``nULL`` from being null."""
    return not text.isprintable() or fold(text) in ("null", "~")


class _Dumper(yaml.SafeDumper):
    """Writes a key a line, and an entry of a long list a line, as people do."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_data(self, data: Any) -> yaml.Node:
        node: yaml.Node = super().represent_data(data)
        match node:
            case yaml.MappingNode():
                node.flow_style = "game" not in data
            case yaml.SequenceNode():
                node.flow_style = not any(isinstance(item, dict) for item in data)
            case yaml.ScalarNode() if isinstance(data, str) and _is_delicate(data):
                node.style = '"'
        return node


def dump_yaml(data: dict[str, Any], *, ascii_only: bool = False) -> str:
    text = yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, allow_unicode=not ascii_only, width=10**9
    )
    # PyYAML lets some invisible characters through. They are all inside double quotes.
    return "".join(c if c.isprintable() or c == "\n" else f"\\U{ord(c):08X}" for c in text)
