"""What to say when an extra is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from piggyrules.core.errors import listing


def require(module: str, purpose: str, *, extra: str = "bots") -> None:
    """Check for a module without importing it."""
    if find_spec(module) is None:
        raise _missing(module, purpose, extra)


@contextmanager
def from_extra(*extras: str) -> Iterator[None]:
    """Let an adapter's failed import name the extras, any of which would supply what is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise _missing(error.name, "this adapter", *extras) from None


def _missing(module: str | None, purpose: str, *extras: str) -> ModuleNotFoundError:
    return ModuleNotFoundError(
        f"{purpose} needs {module}, from the extra {listing(map(repr, extras))}: "
        f'run pip install ".[{extras[0]}]" in the checkout',
        name=module,
    )
