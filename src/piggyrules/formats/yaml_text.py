"""YAML text to plain data and back.

PyYAML's loaders guess types (``no`` is false, ``010`` is eight, ``1:20`` is eighty) and let a
second key overwrite the first. So this reads the parser's events, and keeps each scalar as text.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml

from piggyrules.core.errors import VariantError, show
from piggyrules.formats.near_misses import stray_character
from piggyrules.formats.structure import MAX_DEPTH, TOO_DEEP, Path, Unquoted, fold
from piggyrules.formats.to_plain import joined

Place = tuple[int, int]

# The largest valid variant has about 6,500. Stopping early keeps a refusal quick.
_MOST_VALUES = 10_000

# The group takes the tabs that must stay: those in an indent, unless a comment follows, and an
# escaped one.
_SEPARATING_TAB = re.compile(r"(?m)(^[ \t]++(?!#)|\\\t)|\t")


class ParsedYaml(NamedTuple):
    """The data, and the line and column of each key and each value in it."""

    data: Any
    keys: dict[Path, Place]
    values: dict[Path, Place]

    def place(self, path: Path, *, is_key: bool = False) -> Place | tuple[None, None]:
        """Where ``path`` is, or else the nearest thing around it."""
        while path and path not in self.values:
            path, is_key = path[:-1], False
        if not path:
            return None, None
        return self.keys.get(path, self.values[path]) if is_key else self.values[path]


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


def parse_yaml(text: str, *, what: str = "variant", most_values: int = _MOST_VALUES) -> ParsedYaml:
    """Read the one document in ``text``. ``what`` names its kind in messages."""
    text = re.sub(r"(?m)(?<![ \t])[ \t]+$", "", text)
    document = ParsedYaml(None, {}, {})
    try:
        events = _at_most(most_values, what, yaml.parse(text, Loader=_Loader), document)
        data = None
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                root = next(events)
                if getattr(root, "value", None) == "":  # A stray `---` makes nothing ambiguous.
                    continue
                if data is not None:
                    raise _error(
                        f"a second document begins here, but a file can hold only one {what}",
                        event.start_mark,
                    )
                data = _node(root, events, (), document)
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
    return document._replace(data=data)


def _at_most(most: int, what: str, events: Iterator[Any], document: ParsedYaml) -> Iterator[Any]:
    """Pass the events on, until the document that is built from them has too many values."""
    for event in events:
        if len(document.values) > most:
            path, (line, column) = next(reversed(document.values.items()))
            message = f"{show(path[0])} has more entries than any valid {what}"
            raise VariantError(message, line=line, column=column)
        yield event


def _node(event: Any, events: Iterator[Any], path: Path, document: ParsedYaml) -> Any:
    mark = event.start_mark
    if event.anchor is not None:
        raise _error(
            "YAML anchors and aliases (& and *) are not allowed; write the value out", mark
        )
    if event.tag is not None:
        raise _error(f"YAML tags are not allowed, and {show(event.tag)} is one", mark)
    document.values[path] = _place(mark)
    if isinstance(event, yaml.ScalarEvent):
        # JSON escapes an emoji as a surrogate pair, which PyYAML leaves in halves.
        return joined(event.value) if event.style else Unquoted(event.value)
    if len(path) >= MAX_DEPTH:
        raise _error(TOO_DEEP, mark)
    if isinstance(event, yaml.SequenceStartEvent):
        items: list[Any] = []
        while not isinstance(event := next(events), yaml.SequenceEndEvent):
            items.append(_node(event, events, (*path, len(items)), document))
        return items
    pairs: dict[str, Any] = {}
    while not isinstance(event := next(events), yaml.MappingEndEvent):
        if isinstance(event, yaml.CollectionStartEvent):
            raise _error("a key must be text, not a list or a mapping", event.start_mark)
        key = _node(event, events, path, ParsedYaml(None, {}, {}))
        inner = (*path, fold(key))
        if inner in document.keys:
            first = document.keys[inner][0]
            where = "" if first == _place(event.start_mark)[0] else f"; it is on line {first} too"
            raise _error(f"duplicate key {show(key)}{where}", event.start_mark)
        document.keys[inner] = _place(event.start_mark)
        pairs[key] = _node(next(events), events, inner, document)
    return pairs


def _place(mark: Any) -> Place:
    return mark.line + 1, mark.column + 1


def _error(message: str, mark: Any) -> VariantError:
    line, column = _place(mark)
    return VariantError(message, line=line, column=column)


def _syntax_error(error: yaml.MarkedYAMLError, text: str, what: str) -> VariantError:
    """Say what is there, where a person can tell; else pass on what the parser says."""
    mark = error.problem_mark
    assert mark is not None
    if text[mark.index : mark.index + 1] == "\t":
        return _error("this line is indented with a tab, but YAML allows only spaces there", mark)
    if "<document start>" in str(error.problem) and text[mark.index :].startswith("{"):
        return _error(f"a second object begins here, as in a log, but a {what} has only one", mark)
    # A fault often shows only on a later line, so look back from where the parser stopped.
    for number, line in reversed(list(enumerate(text.split("\n")[: mark.line + 1], 1))):
        if line.lstrip().startswith("```"):
            return VariantError(
                "this is a Markdown fence; keep only the YAML inside it", line=number
            )
        if cause := stray_character(line.partition("#")[0], quotes=False):
            return VariantError(f"not valid YAML: this line has {cause}", line=number)
    if slip := _slip_in_the_layout(str(error.problem), text, mark):
        return slip
    context = error.context_mark
    begun = f" ({error.context} from line {context.line + 1})" if context else ""
    return _error(f"not valid YAML: {error.problem}{begun}", mark)


def _slip_in_the_layout(problem: str, text: str, mark: Any) -> VariantError | None:
    """The parser notices a slip in the first line only at the second, which it then blames."""
    lines = enumerate(text.split("\n")[: mark.line + 1], 1)
    written = [(n, line) for n, line in lines if not re.match(r" *(#|$)|---", line)]
    if not written or not re.search("block mapping start|mapping values are not", problem):
        return None
    (number, first), (_, last) = written[0], written[-1]
    if len(written) == 2 and ":" not in first:
        return VariantError("this line needs a colon, or a # if it is only a title", line=number)
    if first.startswith(" ") and "<document start>" in problem:
        return VariantError("this line is indented further than those below it", line=number)
    if last.startswith(" ") and last.count(":") == 1:
        return _error("not valid YAML: this line is not indented like those around it", mark)
    return None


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
