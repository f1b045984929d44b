"""What the checks need to know to play whistle."""

from typing import Any

from piggyrules import pearls
from piggyrules.whistle import AppleTaken, EndTurn, Guess, Lay, Moved, Whistle

from .seeds import Seeds

FOREIGN_ACTION = pearls.Stow(0)
LEAN_SETUP = "setUp {variant} {players}"


def actions(variant: Any, seat: int) -> list[Any]:
    """Each action that a seat may have in some state."""
    with_numbers = [kind(seat, number) for kind in (Lay, Guess) for number in variant.cards]
    return [*with_numbers, Whistle(seat), EndTurn(seat)]


def strays(variant: Any, seat: int) -> list[Any]:
    """Actions with a number that is on no card."""
    numbers = -1, min(set(range(1, 22)).difference(variant.cards))
    return [kind(seat, number) for kind in (Lay, Guess) for number in numbers]


def weights(state: Any, legal: tuple) -> list[float]:
    """Players mostly whistle, so that some turns use up the hand."""
    return [4 if isinstance(action, Whistle) else 1 for action in legal]


def seeds(state: Any) -> Seeds:
    return Seeds()


def tell_shuffles(before: Any, after: Any) -> list[str]:
    return []


def _jumps(events: tuple) -> int:
    return sum(isinstance(event, Moved) and event.jump for event in events)


def _wins_in_mid_move(variant: Any, events: tuple) -> bool:
    return hasattr(events[-1], "winners") and isinstance(events[-2], Moved)


def _lands_on_empty_box(variant: Any, events: tuple) -> bool:
    landings = {event.end for event in events if isinstance(event, Moved)}
    fed = {event.space for event in events if isinstance(event, AppleTaken)}
    return not hasattr(events[-1], "winners") and bool(landings & {*variant.feed_boxes} - fed)


SIGHTS = {
    "a jump chain": lambda variant, events: _jumps(events) > 1,
    "a win in mid-move": _wins_in_mid_move,
    "an empty box": _lands_on_empty_box,
}
"""What a small variant may be there for, and how to tell it from the events of an action."""
