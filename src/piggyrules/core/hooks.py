"""What Jupyter, pydantic and FastAPI ask of a value, but only an upper layer can answer.

The package's ``__init__`` fills these hooks in, so that no import here has to point upward.
"""

import inspect
from collections.abc import Callable
from typing import Any

from piggyrules.core.values import Value


class Hooks:
    picture: Callable[[Any], str]
    """The SVG of a view or a state."""
    for_pydantic: Callable[[], Any]
    """The module that tells pydantic how to read, write and describe a class."""


HOOKS = Hooks()


class Pictured(Value):
    """A value that shows itself as a picture in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return HOOKS.picture(self)


class _InTheBody:
    """Lets a FastAPI route that does not say ``Body()`` find a value in the request's body.

    FastAPI looks there for dataclasses, so a class passes for one when FastAPI inspects a route.
    It must not otherwise, or ``asdict`` and JSON writers would take values apart and lose the tags.
    """

    def __get__(self, value: object, cls: object = None) -> dict[str, Any]:
        asker = inspect.currentframe()
        for _ in range(2):  # From here through is_dataclass.
            asker = asker and asker.f_back
        module = asker.f_globals.get("__name__", "") if asker else ""
        if not module.startswith("fastapi.") or module == "fastapi.encoders":
            raise AttributeError("__dataclass_fields__")
        return {}


class FieldType(Value):
    """A value whose class can be the type of a pydantic field, or of a FastAPI parameter."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        return HOOKS.for_pydantic().core_schema(cls)

    @property
    def __pydantic_serializer__(self) -> Any:
        """pydantic asks the value itself with ``serialize_as_any``, or in a field of type Any."""
        return HOOKS.for_pydantic().serializer(type(self))


# Not in the class's body, where a type checker would see it.
setattr(FieldType, "__dataclass_fields__", _InTheBody())  # noqa: B010
