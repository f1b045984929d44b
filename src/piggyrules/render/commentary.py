"""A review in words: for a terminal, or on the replay page with a graph of the winning chance."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from piggyrules import engine
from piggyrules.logs import Log
from piggyrules.logs.replaying import last_state
from piggyrules.render.art import SEAT_COLORS
from piggyrules.render.language import Language
from piggyrules.render.names import Room
from piggyrules.render.page import Addition, page, read_asset
from piggyrules.render.story import SeenMoves
from piggyrules.render.svg import escape
from piggyrules.render.views import wrapped
from piggyrules.render.words import Words

_PIN_GAP = 11  # Percent of the graph's width, which on a phone is a fingertip's.
_NAME_ROOM = Room(14, len, "\u2026")


class Remark(NamedTuple):
    """What is said of one move."""

    move: int
    place: str
    """How a reader finds the move, such as ``Move 7``."""
    text: str


class Passage(NamedTuple):
    """A passage of a review. What it has is shown in this order."""

    title: str = ""
    remarks: Sequence[Remark] = ()
    figures: Sequence[tuple[str, str]] = ()
    """The rows of a small table: a label and a number."""
    paragraphs: Sequence[str] = ()


class Commentary(NamedTuple):
    passages: Sequence[Passage]
    chances: Sequence[float] = ()
    """Seat 0's chance of winning at the start and after each move, if it is known."""


def as_text(commentary: Commentary) -> Iterator[str]:
    """Text to print, piece by piece."""
    for passage in commentary.passages:
        if passage.title:
            yield f"\n{passage.title}\n{'-' * len(passage.title)}"
        for remark in passage.remarks:
            yield wrapped(f"{remark.place}: {remark.text}", indent=2)
        width = max((len(label) + len(number) for label, number in passage.figures), default=0)
        for label, number in passage.figures:
            yield f"  {label}  {number.rjust(width - len(label))}"
        if passage.paragraphs and (passage.remarks or passage.figures):
            yield ""
        for paragraph in passage.paragraphs:
            yield wrapped(paragraph, indent=0)


def review_page(log: Log, commentary: Commentary, words: Words) -> str:
    body = "\n".join(
        line for passage in commentary.passages for line in _passage(passage, commentary)
    )
    label, hint = escape(words.say("The review")), escape(_hint(commentary, words))
    addition = Addition(
        style=read_asset("review.css"),
        script=read_asset("review.js"),
        in_controls=_graph(log, commentary, words) if commentary.chances[1:] else "",
        section=f'<section id="review" aria-label="{label}" data-hint="{hint}">{body}</section>',
    )
    return page(log, SeenMoves(log, "all", None), words.language.code, addition)


def _hint(commentary: Commentary, words: Words) -> str:
    """For a phone, whose first screen has room for only the table and the graph."""
    if commentary.chances and any(passage.remarks for passage in commentary.passages):
        return words.say("Tap a number above the graph, or scroll down for the review.")
    return words.say("Scroll down for the review.")


def _passage(passage: Passage, commentary: Commentary) -> Iterator[str]:
    if passage.title:
        yield f"<h2>{escape(passage.title)}</h2>"
    if passage.remarks:
        # The numbers of the list are those of the pins on the graph.
        kind = "ol" if commentary.chances else "ul"
        yield f"<{kind}>"
        for move, place, text in passage.remarks:
            said = f"<b>{escape(place)}:</b> <span>{escape(text)}</span>"
            yield f'<li><a href="#move-{move}" data-move="{move}">{said}</a></li>'
        yield f"</{kind}>"
    if passage.figures:
        yield "<table>"
        for label, number in passage.figures:
            yield f'<tr><th scope="row">{escape(label)}</th><td>{escape(number)}</td></tr>'
        yield "</table>"
    if passage.paragraphs:
        yield f"<p>{escape(' '.join(passage.paragraphs))}</p>"


def _graph(log: Log, commentary: Commentary, words: Words) -> str:
    """The higher the line, the better for seat 0. It is as wide as the slider beneath it."""
    chances, names = commentary.chances, words.within(_NAME_ROOM).seats
    last = len(chances) - 1
    line = " ".join(f"{move},{100 - 100 * chance:.1f}" for move, chance in enumerate(chances))
    halves = (
        f'<svg y="{top}%" height="50%" viewBox="0 {top} {last} 50" preserveAspectRatio="none">'
        f'<polygon points="0,50 {line} {last},50" fill="{color}"/></svg>'
        for top, color in zip((0, 50), SEAT_COLORS, strict=False)
    )
    over = engine.result(last_state(log)) is not None
    labels = (
        f'<text x="5" y="{y}" dy="{dy}">{escape(names[seat])} <tspan data-by-move="'
        f'{escape("|".join(_readings(chances, seat, words.language, over=over)))}"></tspan></text>'
        for seat, y, dy in [(0, "0", "1.1em"), (1, "100%", "-.4em")]
    )
    remarks = [remark for passage in commentary.passages for remark in passage.remarks]
    title = escape(words.say("Chance to win after the move, for somebody who sees every card"))
    return "\n".join(
        [
            f'<span id="graph-title">{title}</span>',
            '<svg id="graph" role="group" aria-labelledby="graph-title">',
            '<rect width="100%" height="100%"/>',
            *halves,
            '<line class="even" x2="100%" y1="50%" y2="50%"/>',
            f'<svg class="curve" viewBox="0 0 {last} 100" preserveAspectRatio="none">',
            f'<polyline points="{line}"/></svg>',
            '<line id="cursor" y2="100%"/>',
            *_pins(remarks, chances),
            *labels,
            "</svg>",
        ]
    )


def _readings(chances: Sequence[float], seat: int, language: Language, *, over: bool) -> list[str]:
    """The seat's chance at each move. Only the end of a finished game is certain."""
    *earlier, last = (abs(seat - round(chance, 2)) for chance in chances)
    return [*map(language.chance, earlier), (language.percent if over else language.chance)(last)]


def _pins(remarks: Sequence[Remark], chances: Sequence[float]) -> Iterator[str]:
    """A numbered pin above the graph for each remark, with a thread to its point on the line."""
    numbered = sorted(enumerate(remarks, 1), key=lambda pair: pair[1].move)
    points = [100 * remark.move / (len(chances) - 1) for _, remark in numbered]
    for (rank, (move, place, text)), x, pin in zip(numbered, points, _apart(points), strict=True):
        y = f"{100 - 100 * chances[move]:.1f}%"
        yield (
            f'<a href="#move-{move}" data-move="{move}"><title>{escape(f"{place}: {text}")}</title>'
            f'<line x1="{pin:.1f}%" y1="-5" x2="{x:.1f}%" y2="{y}"/>'
            f'<circle cx="{x:.1f}%" cy="{y}" r="3.5"/>'
            f'<circle class="pin" cx="{pin:.1f}%" cy="-13" r="10"/>'
            f'<text x="{pin:.1f}%" y="-13" dy=".35em">{rank}</text></a>'
        )


def _apart(places: Sequence[float]) -> list[float]:
    """Ascending places from 0 to 100, moved so far that no pin covers another."""
    spread = list(places)
    for n in range(1, len(spread)):
        spread[n] = max(spread[n], spread[n - 1] + _PIN_GAP)
    return [min(place, 100 - _PIN_GAP * (len(spread) - n)) for n, place in enumerate(spread, 1)]
