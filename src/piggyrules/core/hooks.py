"""What Jupyter, pydantic and FastAPI ask of a value, but only an upper layer can answer.

The package's ``__init__`` fills these hooks in, so that no import here has to point upward.
"""

from collections.abc import Callable
from typing import Any

from piggyrules.core.values import Value


class Hooks:
    picture: Callable[[Any], str]
    """The SVG of a view or a state."""
    pydantic_schema: Callable[[type], Any]
    """How pydantic is to read, write and describe a class."""
    fastapi_is_asking: Callable[[], bool]
    """Whether FastAPI is just deciding where in a request to look for a parameter."""


HOOKS = Hooks()


class Pictured(Value):
    """A value that shows itself as a picture in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return HOOKS.picture(self)


class _InTheBody:
    """Makes FastAPI look for a parameter in the request's body, and not in its query.

    It does that only for pydantic's models, collections and dataclasses, and has no hook for it.
    So a class passes for a dataclass in that one question. It must not otherwise, or
    ``dataclasses.asdict`` and JSON writers would take values apart and lose their tags.
    """

    def __get__(self, *_: object) -> dict[str, Any]:
        if not HOOKS.fastapi_is_asking():
            raise AttributeError("__dataclass_fields__")
        return {}


class FieldType(Value):
    """A value whose class can be the type of a pydantic field, or of a FastAPI parameter."""

    __slots__ = ()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        return HOOKS.pydantic_schema(cls)


# Not in the class's body, where a type checker would see it.
setattr(FieldType, "__dataclass_fields__", _InTheBody())  # noqa: B010
