"""``{api} MODULE``: every name in a module's ``__all__``, grouped and in source order."""

import inspect
import sys
from collections.abc import Iterator
from importlib import import_module
from types import UnionType
from typing import Any, get_args, get_type_hints

import attrs
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.typing import stringify_annotation

import piggyrules as pr
from manual.markdown import Generated
from piggyrules.core.game import GameAction, GameEvent

_BY_MODULE = {
    "piggyrules.engine": "The reducer",
    "piggyrules.formats": "Variants and plain data",
    "piggyrules.logs": "Logs",
}
_BY_BASE = {GameAction: "Actions", GameEvent: "Events", Exception: "Errors"}
_GROUPS = [*_BY_MODULE.values(), "Functions", "Classes", *_BY_BASE.values()]


class Api(Generated):
    def markdown(self, argument: str) -> str:
        module = import_module(argument)
        public = {name: getattr(module, name) for name in module.__all__}
        groups: dict[str, list[str]] = {title: [] for title in _GROUPS}
        for name, value in sorted(public.items(), key=lambda item: _definition(*item)):
            if module is not pr and value is getattr(pr, name, None):
                alias = f"   Another name for :obj:`piggyrules.{name}`."
                groups[_group(value)] += [f".. py:class:: {name}", "", alias, ""]
            elif not inspect.ismodule(value):  # Those have their own pages.
                groups[_group(value)].extend(_entry(name, value))
        parts = [_rst([f".. automodule:: {argument}"])]
        parts += [f"## {title}\n\n{_rst(lines)}" for title, lines in groups.items() if lines]
        return "\n\n".join(parts)


def attribute_docs(cls: type) -> dict[str, str]:
    """The strings that follow a class's attributes in its source."""
    found = ModuleAnalyzer.for_module(_definition(cls.__name__, cls)[0]).find_attr_docs()
    return {
        name: " ".join(lines).strip()
        for (owner, name), lines in found.items()
        if owner == cls.__name__
    }


def _definition(name: str, value: Any) -> tuple[str, int]:
    """The module and line of a definition. The errors' ``__module__`` is their public home."""
    if isinstance(value, UnionType):
        return get_args(value)[0].__module__, sys.maxsize
    for module in getattr(value, "__module__", None), "piggyrules.core.errors":
        if module and (tag := ModuleAnalyzer.for_module(module).find_tags().get(name)):
            return module, tag[1]
    return "", 0


def _group(value: Any) -> str:
    if isinstance(value, UnionType):
        return _group(get_args(value)[0])
    for base, title in _BY_BASE.items():
        if isinstance(value, type) and issubclass(value, base):
            return title
    for module, title in _BY_MODULE.items():
        if value.__module__.startswith(module):
            return title
    return "Classes" if isinstance(value, type) else "Functions"


def _entry(name: str, value: Any) -> Iterator[str]:
    if isinstance(value, UnionType):
        members = " | ".join(member.__name__ for member in get_args(value))
        yield from (f".. py:type:: {name}", f"   :canonical: {members}")
    elif not isinstance(value, type):
        yield f".. autofunction:: {name}"
    elif issubclass(value, Exception):
        yield from (f".. autoexception:: {name}()", "   :show-inheritance:", "")
        for attribute, text in attribute_docs(value).items():
            kind = stringify_annotation(get_type_hints(value)[attribute], "smart")
            yield from (f"   .. py:attribute:: {attribute}", f"      :type: {kind}", "")
            yield from (f"      {text}", "")
    else:
        yield from (f".. autoclass:: {name}{_signature(value)}", "   :members:")
    yield ""


def _signature(cls: Any) -> str:
    """Converters hide the types of an attrs class's arguments, so give those of its fields."""
    if not attrs.has(cls):
        return ""
    types, described = get_type_hints(cls), attribute_docs(cls)
    arguments = []
    for field in attrs.fields(cls):
        if field.init:
            kind = f": {stringify_annotation(types[field.name], 'smart')}"
            default = "" if field.default is attrs.NOTHING else f"={field.default!r}"
            arguments.append(field.alias + ("" if field.name in described else kind) + default)
    return f"({', '.join(arguments)})"


def _rst(lines: list[str]) -> str:
    return "\n".join(["```{eval-rst}", *lines, "```"])


def setup(app: Sphinx) -> None:
    app.add_directive("api", Api)
