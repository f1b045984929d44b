"""The replay page of whistle has a heading for each turn, and a mark on each apple."""

from collections.abc import Sequence

from piggyrules import whistle
from piggyrules.render.outline import Mark, MarkLabels, Outline, Section
from piggyrules.render.words import Words


def _section(
    events: Sequence[whistle.Event], view: whistle.View, words: Words, _: object
) -> Section | None:
    if events and not isinstance(events[-1], whistle.TurnStarted):
        return None
    return Section(words.say("{name}'s turn", name=words.seats[view.active]))


def _mark(events: Sequence[whistle.Event]) -> Mark | None:
    return "gain" if any(isinstance(event, whistle.AppleTaken) for event in events) else None


def _labels(words: Words) -> MarkLabels:
    return MarkLabels(
        words.say("Next apple", context="a narrow button"),
        words.say("Show only the apples"),
        words.say(
            "A star marks a move that wins an apple. "
            "N goes to the next such move, or with Shift to the one before."
        ),
    )


OUTLINE = Outline(_section, _mark, _labels)
