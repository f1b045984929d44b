"""Writing SVG. Nothing has an ``id`` or a style sheet, so pictures on one page cannot clash."""

import html
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from piggyrules.core.speed import shared
from piggyrules.render.language import ENGLISH, language_tag
from piggyrules.render.names import Room

WIDTH = 600
"""Of every picture."""
SMALLEST_TEXT = 15
"""This is 9 pixels when a picture is as wide as a phone."""
INK = "#3d2b22"
PAPER = "#fffaf0"
GOLD = "#ffc93c"


class Drawing(NamedTuple):
    """A picture as layers. One game's pictures have the same layers, and share most lines."""

    height: float
    title: str
    layers: tuple[str, ...]
    width: float = WIDTH
    language: str = ENGLISH

    def svg(self) -> str:
        body = "\n".join(["", f"<title>{escape(self.title)}</title>", *filter(None, self.layers)])
        width, height = number(self.width), number(self.height)
        return tag(
            "svg",
            body + "\n",
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            role="img",
            direction="ltr",
            font_family="'Trebuchet MS', Helvetica, Arial, sans-serif",
            font_weight="bold",
            stroke_linecap="round",
            stroke_linejoin="round",
            **({} if self.language == ENGLISH else {"lang": language_tag(self.language)}),
        )


def escape(text: str) -> str:
    """Text as ASCII markup, which no wrong guess at a file's encoding can spoil."""
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


def number(value: float) -> str:
    # The nudge keeps a last-bit difference between platforms from changing the rounding.
    return f"{round(value + 1e-6, 1) + 0:g}"


def tag(element: str, content: str = "", /, **attributes: str | float) -> str:
    """An element. Its content and attributes are markup: users' text goes through ``label``."""
    pairs = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{element}{pairs}>{content}</{element}>" if content else f"<{element}{pairs}/>"


def lines(markup: Iterable[str]) -> str:
    return "\n".join(filter(None, markup))


def at(x: float, y: float, *markup: str, scale: float = 1, turn: float = 0) -> str:
    """The markup with its origin on ``x, y``, a piece a line, so that a page stores each once."""
    return lines([_group(x, y, scale, turn), *markup, "</g>"])


def part(kind: str, which: int, *markup: str) -> str:
    """Something that a player can tap. ``which`` is its number in actions and events."""
    return lines([f'<g data-{kind}="{which}">', *markup, "</g>"])


@shared
def _group(x: float, y: float, scale: float, turn: float) -> str:
    transform = f"translate({number(x)} {number(y)})"
    transform += f" rotate({number(turn)})" if turn else ""
    transform += f" scale({scale:.2f})" if scale != 1 else ""
    return f'<g transform="{transform}">'


@shared
def box(width: float, height: float, radius: float, fill: str, **more: str | float) -> str:
    """A rounded rectangle around the origin."""
    x, y = -width / 2, -height / 2
    return tag("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, **more)


def disc(x: float, y: float, radius: float, fill: str, **more: str | float) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **more)


def stroke(path: str, color: str, width: float, **more: str | float) -> str:
    return tag("path", d=path, fill="none", stroke=color, stroke_width=width, **more)


@shared
def label(
    text: str | int,
    x: float = 0,
    y: float = 0,
    size: float = 18,
    *,
    fill: str = INK,
    anchor: str = "middle",
    room: float = WIDTH,
) -> str:
    """One line of text, centered on ``y``. To fit its ``room`` it shrinks; words are then cut."""
    shown = str(text)
    size = min(size, max(SMALLEST_TEXT, room / max(ems(shown), 1)))
    if isinstance(text, str):
        shown = room_for(room + 1, size).cut(shown)
    y += 0.35 * size
    return tag("text", escape(shown), x=x, y=y, font_size=size, fill=fill, text_anchor=anchor)


def room_for(width: float, size: float = SMALLEST_TEXT) -> Room:
    """How much text of that size goes into the width."""
    return Room(width / size, ems, "\u2026")


def ems(text: str) -> float:
    """About how wide the text is in DejaVu Sans, the widest font that a reader is likely to get."""
    return sum(map(_em, text))


def _em(c: str) -> float:
    if c in " !\"',.:;()Iijlftr":
        return 0.42
    if unicodedata.category(c) in ("Mn", "Me", "Cf"):
        return 0
    if c in "%@MWmw":
        return 1.1
    if c.isascii():
        return 0.67 if c.islower() or c.isdigit() else 0.8
    return 0.8 if c < "\u0900" else 1.25


def rows(count: int, most: int) -> list[tuple[float, float]]:
    """Places for things in even, centered rows of ``most`` at most, in cells from the origin."""
    if not count:
        return []
    height = -(-count // most)
    width = -(-count // height)
    places = (divmod(index, width) for index in range(count))
    return [
        (column - (min(width, count - row * width) - 1) / 2, row - (height - 1) / 2)
        for row, column in places
    ]
