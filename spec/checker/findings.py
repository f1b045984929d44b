"""What a check finds when it fails."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any

Plain = dict[str, Any]

CRASHED = "the reducer crashed"
_MOST_DIFFERENCES = 8
_MOST_CHARACTERS = 300
_ABSENT = object()
_DERIVED = "redacted", "views"
"""These mostly repeat the other differences, so they come last."""


class Failure(Exception):
    """A check does not hold."""


class Counterexample(Failure):
    """A problem, and the moves that lead to it."""

    def __init__(
        self, problem: str, setup: str, moves: Iterable[str], details: Iterable[str] = ()
    ) -> None:
        story = [f"{number:4}. {move}" for number, move in enumerate(moves, 1)]
        super().__init__("\n".join([problem, f"Counterexample: {setup}", *story, *details]))


def tell(action: Plain) -> str:
    """An action in words, such as ``seat 0: lay 3``."""
    arguments = [value for key, value in action.items() if key not in ("action", "player")]
    words = [action["action"], *(str(value) for value in arguments if value is not None)]
    return f"seat {action['player']}: {' '.join(words)}"


def differences(theirs: Any, ours: Any, who: str) -> list[str]:
    """Say where another program's plain data first differs from the reducer's."""
    if _text(theirs) == _text(ours):
        return []
    return [
        f"{path} is {_brief(their)} in {who}, but {_brief(our)} in the reducer"
        for path, their, our in islice(_differing(theirs, ours, ""), _MOST_DIFFERENCES)
    ]


def _differing(theirs: Any, ours: Any, path: str) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(theirs, dict) and isinstance(ours, dict):
        # If only one side refuses, all the other keys differ too, which says nothing more.
        refused = not path and ("refused" in theirs) != ("refused" in ours)
        keys = ["refused"] if refused else sorted(ours | theirs, key=_DERIVED.__contains__)
        for key in keys:
            their, our = theirs.get(key, _ABSENT), ours.get(key, _ABSENT)
            yield from _differing(their, our, f"{path}.{_text(key)[1:-1]}".lstrip("."))
    elif _are_rows(theirs) and _are_rows(ours):
        # One item too many would make all the later ones differ, so the first is enough.
        for index, (their, our) in enumerate(zip_longest(theirs, ours, fillvalue=_ABSENT)):
            if found := list(_differing(their, our, f"{path}[{index}]")):
                yield from found
                break
    elif _ABSENT in (theirs, ours) or _text(theirs) != _text(ours):
        yield path, theirs, ours


def _are_rows(data: Any) -> bool:
    """A list of numbers or names is best shown whole."""
    return isinstance(data, list) and any(isinstance(item, dict | list) for item in data)


def _text(data: Any) -> str:
    """Data is compared as JSON text, since Python takes ``True`` and ``1`` for equal."""
    return json.dumps(data, sort_keys=True)


def _brief(data: Any) -> str:
    text = "missing" if data is _ABSENT else _text(data)
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:_MOST_CHARACTERS]}..."
