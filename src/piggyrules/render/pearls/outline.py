"""The replay page of pearls has a heading for each round, and a mark on each claim."""

from collections.abc import Sequence

from piggyrules import pearls
from piggyrules.render.outline import Mark, Outline, Section
from piggyrules.render.pearls.text import known_score
from piggyrules.render.words import Words, counted


def _section(
    events: Sequence[pearls.Event], view: pearls.View, words: Words, scores: Sequence[int] | None
) -> Section | None:
    if events and not isinstance(events[-1], pearls.RoundStarted):
        return None
    note = "" if scores is None else words.score(scores)
    if view.viewer is not None and (own := known_score(view, view.viewer)) is not None:
        note = f"{words.seats[view.viewer]} has {counted(own, 'point')}."
    return Section(f"Round {view.round}", note)


def _mark(events: Sequence[pearls.Event]) -> Mark | None:
    if events and isinstance(events[0], pearls.Claimed):
        return "gain" if events[0].correct else "loss"
    return None


OUTLINE = Outline(
    _section,
    _mark,
    next_mark="Next claim",
    only_marks="Show only the claims",
    help="A star marks a right claim, and a cross a wrong one. "
    "N goes to the next claim, or with Shift to the one before.",
)
