"""Three tricks that make a move cheap. None of them changes a result.

A search makes millions of moves, and most of a move's time would go to building frozen objects.

``shared``
    Games keep making equal events, lists of actions and, in whistle, turns. Each is built once and
    then handed out again. Without its shared turns, whistle plays at 0.75 of its speed.
``unfrozen``
    A frozen class stores each field through a call of ``object.__setattr__``. A twin class fills
    the same slots directly, and is frozen afterwards.
``quick_evolve``
    This is ``attrs.evolve`` on top of ``unfrozen``. With the original, pearls plays at 0.34 of its
    speed.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

import attrs

F = TypeVar("F", bound=Callable[..., Any])


def shared(build: F) -> F:
    """Let equal calls share one result. The arguments must be small values, never a state."""
    return cast(F, lru_cache(maxsize=4096)(build))


def unfrozen(cls: type) -> Any:
    """A twin of a frozen class, to fill field by field and then freeze: ``new.__class__ = cls``.

    No converter runs, so this is for the library's own values only.
    """
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(cls.__name__, (cls,), {"__slots__": (), **plain})


def quick_evolve(cls: Any) -> Any:
    """A function that copies a value of the class ``cls``, with some fields changed."""
    names = [field.name for field in attrs.fields(cls)]
    lines = [
        f"def evolve(old, {', '.join(f'{name}=...' for name in names)}):",
        "new = Unfrozen()",
        *(f"new.{name} = old.{name} if {name} is ... else {name}" for name in names),
        "new.__class__ = Frozen",
        "return new",
    ]
    scope = {"Unfrozen": unfrozen(cls), "Frozen": cls}
    exec("\n    ".join(lines), scope)
    return scope["evolve"]
