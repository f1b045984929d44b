"""What programs can depend on, a line a name, to compare with ``data/public/``.

A line there may gain optional arguments, and new lines may be added. None may go or change.
"""

import inspect
from importlib import import_module
from types import UnionType
from typing import Protocol, get_args

from tests.samples import DATA


def pinned(name):
    return (DATA / "public" / f"{name}.txt").read_text(encoding="utf-8").splitlines()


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
