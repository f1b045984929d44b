"""What helps a reader through a long replay: headings, and marks on the moves that matter."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from piggyrules.render.words import Words

Mark = Literal["gain", "loss"]


class Section(NamedTuple):
    """A heading in the story."""

    title: str
    note: str = ""


class MarkLabels(NamedTuple):
    """What the page says of the marks. A game without marks has no such labels."""

    next_mark: str = ""
    """On the button that goes to the next marked move."""
    only_marks: str = ""
    """On the button that hides the other moves."""
    marks_help: str = ""
    """What the marks mean, and what the key N does."""


class Outline(NamedTuple):
    """How the replay page structures one game's story."""

    section: Callable[[Sequence[Any], Any, Words, Sequence[int] | None], Section | None]
    """The section that begins after these events. Before the first move there are no events."""
    mark: Callable[[Sequence[Any]], Mark | None]
    """The mark for a move with these events."""
    labels: Callable[[Words], MarkLabels]
