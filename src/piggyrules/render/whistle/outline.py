"""The replay page of whistle has a heading for each turn, and a mark on each apple."""

from collections.abc import Sequence

from piggyrules import whistle
from piggyrules.render.outline import Mark, Outline, Section
from piggyrules.render.words import Words


def _section(
    events: Sequence[whistle.Event], view: whistle.View, words: Words, _: object
) -> Section | None:
    if events and not isinstance(events[-1], whistle.TurnStarted):
        return None
    return Section(f"{words.seats[view.active]}'s turn")


def _mark(events: Sequence[whistle.Event]) -> Mark | None:
    return "gain" if any(isinstance(event, whistle.AppleTaken) for event in events) else None


OUTLINE = Outline(
    _section,
    _mark,
    next_mark="Next apple",
    only_marks="Show only the apples",
    help="A star marks a move that wins an apple. "
    "N goes to the next such move, or with Shift to the one before.",
)
