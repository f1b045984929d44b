"""What to say when the extra ``bots`` is not installed."""

from importlib.util import find_spec


def require(module: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise ModuleNotFoundError(
            f"{purpose} needs {module}, from the extra 'bots': "
            'run pip install ".[bots]" in the checkout',
            name=module,
        )
