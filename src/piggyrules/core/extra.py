"""What to say when an extra is not installed."""

from importlib.util import find_spec


def require(module: str, purpose: str, *, extra: str = "bots") -> None:
    if find_spec(module) is None:
        raise ModuleNotFoundError(
            f"{purpose} needs {module}, from the extra {extra!r}: "
            f'run pip install ".[{extra}]" in the checkout',
            name=module,
        )
