"""What to say when a host is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from piggyrules.core.errors import listing


@contextmanager
def from_extra(*extras: str) -> Iterator[None]:
    """Let a failed import name the extras, any one of which would supply what is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this adapter needs {error.name}, from the extra {listing(map(repr, extras))}: "
            f'run pip install ".[{extras[0]}]" in the checkout',
            name=error.name,
        ) from None
