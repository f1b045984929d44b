"""A review in words, ready for a terminal or for the replay page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from piggyrules.render.views import wrapped


class Remark(NamedTuple):
    """What is said of one move."""

    move: int
    place: str
    """How a reader finds the move, such as ``Move 7``."""
    text: str


class Part(NamedTuple):
    """A part of a review. What it has is shown in this order."""

    title: str = ""
    remarks: Sequence[Remark] = ()
    figures: Sequence[tuple[str, str]] = ()
    """The rows of a small table: a label and a number."""
    paragraphs: Sequence[str] = ()


class Commentary(NamedTuple):
    parts: Sequence[Part]
    chances: Sequence[float] = ()
    """Seat 0's chance of winning at the start and after each move, if it is known."""


def as_text(commentary: Commentary) -> Iterator[str]:
    """Text to print, piece by piece."""
    for part in commentary.parts:
        if part.title:
            yield f"\n{part.title}\n{'-' * len(part.title)}"
        for remark in part.remarks:
            yield wrapped(f"{remark.place}: {remark.text}", indent=2)
        width = max((len(label) + len(number) for label, number in part.figures), default=0)
        for label, number in part.figures:
            yield f"  {label}  {number.rjust(width - len(label))}"
        if part.paragraphs and (part.remarks or part.figures):
            yield ""
        for paragraph in part.paragraphs:
            yield wrapped(paragraph, indent=0)
