"""What programs can depend on, a line a name, to compare with ``data/public/``.

A pinned function or class may gain optional parameters, with the fields that hold them. Any other
new name must be added to the pins, on purpose. No line may go or change.
"""

import inspect
import re
from importlib import import_module
from types import UnionType
from typing import Protocol, get_args

from tests.samples import DATA


def pinned(name):
    return (DATA / "public" / f"{name}.txt").read_text(encoding="utf-8").splitlines()


def changes(pins, lines):
    """The lines that are gone (-) or new (+), other than by an added optional parameter."""
    gone, new = set(pins) - set(lines), set(lines) - set(pins)
    for old, line in [(old, line) for old in gone for line in new]:
        if added := _added_options(old, line):
            gone.remove(old)
            new -= {line, *(f"{line.partition('(')[0]}.{name}" for name in added)}
    return [f"- {line}" for line in sorted(gone)] + [f"+ {line}" for line in sorted(new)]


def _added_options(old, new):
    """The optional parameters that ``new`` adds to ``old``, if that is all that it changes."""
    calls = [re.fullmatch(r"([\w.]+)\((.*)\)( < \w+)?", line) for line in (old, new)]
    if not all(calls) or calls[0].group(1, 3) != calls[1].group(1, 3):
        return []
    before, after = (inspect.signature(eval(f"lambda {call[2]}: 0")).parameters for call in calls)
    added = [one for name, one in after.items() if name not in before]
    in_place = [
        [one for one in side.values() if one.kind < one.KEYWORD_ONLY] for side in (before, after)
    ]
    fits = (
        all(after.get(name) == one for name, one in before.items())
        and in_place[1][: len(in_place[0])] == in_place[0]
        and all(one.default is not one.empty for one in added)
    )
    return [one.name for one in added] if fits else []


def of_modules(*names):
    return [
        line
        for module in map(import_module, names)
        for name in sorted(module.__all__)
        for line in describe(f"{module.__name__}.{name}", getattr(module, name))
    ]


def describe(name, value):
    if isinstance(value, UnionType):
        yield f"{name} = {' | '.join(member.__name__ for member in get_args(value))}"
    elif isinstance(value, type):
        yield from _class(name, value)
    else:
        yield name + (_arguments(value) if callable(value) else "")


def members(name, cls):
    """The attributes and methods that the library gives a class."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("piggyrules")]
    keys = {key for base in ours for key in (*vars(base), *inspect.get_annotations(base))}
    for key in sorted(key for key in keys if not key.startswith("_")):
        member = getattr(cls, key, None)
        yield f"{name}.{key}" + (_arguments(member) if callable(member) else "")


def _class(name, cls):
    built_by_users = "__init__" in vars(cls) and Protocol not in cls.__bases__
    base = f" < {cls.__base__.__name__}" if issubclass(cls, Exception) else ""
    yield name + (_arguments(cls) if built_by_users else "") + base
    yield from members(name, cls)


def _arguments(function):
    """Names, kinds and defaults. ``typing/`` covers the types, whose spelling varies by Python."""
    given = inspect.signature(function).parameters.values()
    bare = [one.replace(annotation=one.empty) for one in given if one.name != "self"]
    return str(inspect.Signature(bare))
