"""``{api} MODULE``: every name in a module's ``__all__``, grouped and in source order."""

import ast
import inspect
import sys
from collections.abc import Iterator
from importlib import import_module
from pkgutil import resolve_name
from textwrap import indent
from types import UnionType
from typing import Any, Protocol, get_args, get_overloads, get_type_hints

import attrs
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer
from sphinx.util.inspect import signature, stringify_signature
from sphinx.util.typing import stringify_annotation

import piggyrules as pr
from manual.markdown import Generated
from piggyrules.core.game import GameAction, GameEvent
from piggyrules.core.limits import limits_of

_BY_MODULE = {
    "piggyrules.engine": "The reducer",
    "piggyrules.formats": "Variants and plain data",
    "piggyrules.schemas": "Variants and plain data",
    "piggyrules.logs": "Logs and score sheets",
    "piggyrules.sheets": "Logs and score sheets",
    "piggyrules.hosting": "Hosting",
}
_BY_BASE = {GameAction: "Actions", GameEvent: "Events", Exception: "Errors"}
_GROUPS = [*_BY_MODULE.values(), "Functions", "Classes", *_BY_BASE.values()]
_FEW = 5  # A module with fewer names needs no headings, and so can share a page.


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
        if len(public) < _FEW:
            return _rst([line for lines in groups.values() for line in lines])
        return "\n".join(f"## {title}\n{_rst(lines)}" for title, lines in groups.items() if lines)


def attribute_docs(cls: type) -> dict[str, str]:
    """The strings that follow a class's attributes in its source."""
    found = ModuleAnalyzer.for_module(_definition(cls.__name__, cls)[0]).find_attr_docs()
    return {
        name: "\n".join(lines).strip()
        for (owner, name), lines in found.items()
        if owner == cls.__name__
    }


def _definition(name: str, value: Any) -> tuple[str, int]:
    """The module and line of a definition. The errors' ``__module__`` is their public home."""
    if isinstance(value, UnionType):
        return get_args(value)[0].__module__, sys.maxsize
    errors = "piggyrules.core.errors", "piggyrules.sql.database"
    for module in getattr(value, "__module__", None), *errors:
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
    elif isinstance(value, type):
        yield from _class_entry(name, value)
    elif overloads := get_overloads(value):
        # autodoc would list them all, but the last takes whatever the others do.
        general = stringify_signature(signature(overloads[-1]), unqualified_typehints=True)
        yield from (f".. py:function:: {name}{general}", "")
        yield indent(inspect.cleandoc(value.__doc__), "   ")
    else:
        yield f".. autofunction:: {name}"
    yield ""


def _class_entry(name: str, cls: type) -> Iterator[str]:
    if issubclass(cls, Exception):
        yield from (f".. autoexception:: {name}()", "   :show-inheritance:")
        types = get_type_hints(cls)
        unseen = [
            (key, stringify_annotation(types[key], "smart"), text)
            for key, text in attribute_docs(cls).items()
        ]
    else:
        yield from (f".. autoclass:: {name}{_signature(cls)}", "   :members:")
        unseen = list(_cached_properties(cls)) if attrs.has(cls) else []
    for key, kind, text in unseen:
        yield from ("", f"   .. py:attribute:: {key}", f"      :type: {kind}", "")
        yield indent(text, "      ")


def _cached_properties(cls: type) -> Iterator[tuple[str, str, str]]:
    """attrs turns them into slots, which leaves their types and docstrings only in the source."""
    for node in ast.walk(ast.parse(inspect.getsource(cls))):
        match node:
            case ast.FunctionDef(name=name, decorator_list=[ast.Name("cached_property")]):
                if node.returns and (text := ast.get_docstring(node)) and name[0] != "_":
                    yield name, ast.unparse(node.returns), text


def _signature(cls: Any) -> str:
    """Converters hide the types of an attrs class's arguments, so give those of its fields."""
    if not attrs.has(cls):
        return "()" if Protocol in cls.__bases__ else ""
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


def add_limits(app: Sphinx, what: str, name: str, _: Any, options: Any, lines: list[str]) -> None:
    """A key's range is on its field, and not in its docstring."""
    owner, _, key = name.rpartition(".")
    if what == "attribute" and attrs.has(cls := resolve_name(owner)) and key in limits_of(cls):
        lines += ["", f"Allowed: {limits_of(cls)[key]}.".replace("`", "``"), ""]


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", add_limits)
    app.add_directive("api", Api)
