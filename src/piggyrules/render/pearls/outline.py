"""The replay page of pearls has a heading for each round, and a mark on each claim."""

from collections.abc import Sequence

from piggyrules import pearls
from piggyrules.render.outline import Mark, MarkLabels, Outline, Section
from piggyrules.render.pearls.table import known_score
from piggyrules.render.words import Words


def _section(
    events: Sequence[pearls.Event], view: pearls.View, words: Words, scores: Sequence[int] | None
) -> Section | None:
    if events and not isinstance(events[-1], pearls.RoundStarted):
        return None
    note = "" if scores is None else words.score(scores)
    if view.viewer is not None and (own := known_score(view, view.viewer)) is not None:
        name = words.seats[view.viewer]
        note = words.plural(
            "{name} has {count} point.", "{name} has {count} points.", own, name=name
        )
    return Section(words.say("Round {round}", round=view.round), note)


def _mark(events: Sequence[pearls.Event]) -> Mark | None:
    if events and isinstance(events[0], pearls.Claimed):
        return "gain" if events[0].correct else "loss"
    return None


def _labels(words: Words) -> MarkLabels:
    return MarkLabels(
        words.say("Next claim", context="a narrow button"),
        words.say("Show only the claims"),
        words.say(
            "A star marks a right claim, and a cross a wrong one. "
            "N goes to the next claim, or with Shift to the one before."
        ),
    )


OUTLINE = Outline(_section, _mark, _labels)
