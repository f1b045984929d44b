"""Three tricks that make a move cheap. None of them changes a result.

A search makes millions of moves, and most of a move's time would go to building frozen objects.
The figures are for the benchmark's random playouts, with the one trick taken out.

``shared``
    Games keep making equal events, lists of actions and, in whistle, turns. Each is built once and
    then handed out again. Without that, both games would take four to five times as long. Without
    its shared turns alone, whistle would take three times as long.
``unfrozen``
    A frozen class runs its converters, and stores each field through ``object.__setattr__``. A twin
    class fills the same slots directly, and is frozen afterwards. With its states built the usual
    way, whistle would take three times as long.
``quick_evolve``
    This is ``attrs.evolve`` on top of ``unfrozen``. With the original, pearls would take 1.7 times
    as long.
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
