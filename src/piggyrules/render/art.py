"""The art that all games share. Each piece is drawn around the origin."""

from functools import lru_cache

from piggyrules.render.svg import (
    GOLD,
    PAPER,
    WIDTH,
    at,
    box,
    label,
    lines,
    room_for,
    stroke,
    tag,
)

SEAT_COLORS = (
    *("#d63c3c", "#2469c9", "#1d8449", "#8746c2"),
    *("#c25e00", "#0b7f8c", "#c2327f", "#4a4f5a"),
)
NAME_ROOM = room_for(186)
"""A name that fits here fits anywhere in a picture, so that no label has to cut it again."""
WOOD, LIGHT_WOOD, DARK_WOOD = "#c98d4f", "#e6b877", "#6f4420"
MUD, DARK_MUD = "#8a5f3c", "#5f3f26"
GRASS, DARK_GRASS = "#a9d477", "#7fb552"

SKIN = 'fill="#ffc4cb" stroke="#8f4552" stroke-width="1.6"'
SHADOW = '<ellipse cy="24" rx="27" ry="5" fill="#000" opacity=".16"/>'
_BODY = (
    '<path d="M-27-1c-9 1-11-8-6-9s4 7-4 5" fill="none" stroke="#8f4552" stroke-width="1.8"/>'
    f'<g {SKIN}><path d="M-14 14v8q3.5 3 7 0v-8M8 12v10q3.5 3 7 0v-10" fill="#f2a3b0"/>'
    '<path d="M-22 11v12q4 3 8 0v-4q7 2 14 0v4q4 3 8 0v-8q9-5 9-13c0-11-10-16-22-16s-23 6-23 16'
    'q0 6 6 9z"/></g>'
)
HEAD = (
    f'<g {SKIN}><path d="M-15-6q-5-8-2-15q9 0 13 7M15-6q5-8 2-15q-9 0-13 7" fill="#f79aab"/>'
    '<ellipse rx="17" ry="15.5"/><ellipse cx="2" cy="4" rx="7.8" ry="5.6" fill="#f78fa3"/></g>'
    '<path d="M-.8 3v2M4.8 3v2" stroke="#8f4552" stroke-width="2.2"/>'
    '<path d="M-11.5 5h2M12.5 4.5h1" stroke="#ff8fa0" stroke-width="5" opacity=".6"/>'
    '<path d="M-2 11.6q3 1.8 6 .3" fill="none" stroke="#8f4552" stroke-width="1.2"/>'
)
_OPEN_EYES = (
    '<path d="M-6.5-4.6v1.4M8.5-4.6v1.4" stroke="#3d2b22" stroke-width="4.2"/>'
    '<path d="M-5.9-5v.1M9.1-5v.1" stroke="#fff" stroke-width="1.5"/>'
)
_CROWN = (
    f'<path d="M-8-14l-2-12 6 5 4-8 4 8 6-5-2 12z" fill="{GOLD}" stroke="#9a6a00" '
    'stroke-width="1.4"/>'
)
_BLANKET = "M-23-8q10-8 22-6l1 24q-11 6-23 1z"
# One for each seat, so that color is never the only cue. A number would pass for a score.
_PATTERNS = (
    stroke("M-4-5h.1M5-3h.1M-1 4h.1", "#fff", 6),  # dots
    stroke("M-7-6h14M-7 0h14M-7 6h14", "#fff", 2.6),  # stripes
    stroke("M0-7l6 7-6 7-6-7z", "#fff", 2.8),  # diamond
    stroke("M-3-7v14M3-7v14M-7-3h14M-7 3h14", "#fff", 2),  # checks
    stroke("M0-7v14M-6-3.5l12 7M-6 3.5l12-7", "#fff", 2.6),  # star
    stroke("M-7-3q3.5-5 7 0t7 0M-7 4q3.5-5 7 0t7 0", "#fff", 2.4),  # waves
    stroke("M-7 0l7-7M-6 7l13-13M1 8l6-6", "#fff", 2.6),  # slants
    stroke("M-6-1l6-6 6 6M-6 7l6-6 6 6", "#fff", 2.6),  # roofs
)


@lru_cache(maxsize=32)
def piglet(seat: int, *, crowned: bool = False, leftward: bool = False) -> str:
    """A seat's piglet, some 66 wide and 54 high. Its blanket has the seat's color and pattern."""
    blanket = tag("path", d=_BLANKET, fill=SEAT_COLORS[seat], stroke="#fff", stroke_width=1.4)
    blanket += tag("g", _PATTERNS[seat], transform="translate(-12 1)")
    face = HEAD + _OPEN_EYES + (_CROWN if crowned else "")
    figure = _BODY + blanket + tag("g", face, transform="translate(16 -5) rotate(4)")
    if leftward:
        figure = tag("g", figure, transform="scale(-1 1)")
    return SHADOW + figure


def wood(path: str, shade: str) -> str:
    return tag("path", d=path, fill=shade, stroke=DARK_WOOD, stroke_width=2)


def meadow(height: float) -> str:
    """The ground of a picture. It is opaque, so that the picture reads on a dark page too."""
    return tag("rect", width=WIDTH, height=height, rx=18, fill=GRASS)


def sign(text: str, brief: str = "") -> str:
    """The wooden sign across the top of a picture. It says ``brief`` if the text is too long."""
    if brief and not room_for(WIDTH - 70).fits(text):
        text = brief
    board = box(WIDTH - 24, 40, 10, LIGHT_WOOD, stroke=DARK_WOOD, stroke_width=2)
    nails = stroke("M-275 0h.1M275 0h.1", DARK_WOOD, 5)
    return at(WIDTH / 2, 32, board + nails, label(text, size=22, room=WIDTH - 70))


@lru_cache(maxsize=8)
def footnotes(sentences: tuple[str, ...], top: float) -> tuple[str, float]:
    """The small print at the bottom of a picture; and where the picture ends."""
    if not sentences:
        return "", top
    room, rows = room_for(WIDTH - 40), [""]
    for sentence in sentences:
        if rows[-1] and not room.fits(f"{rows[-1]} {sentence}"):
            rows.append("")
        rows[-1] = f"{rows[-1]} {sentence}".strip()
    notes = (
        label(row, WIDTH / 2, top + 8 + 22 * number, 17, room=WIDTH - 40)
        for number, row in enumerate(rows)
    )
    return lines(notes), top + 6 + 22 * len(rows)


def plate(width: float, height: float, *, lit: bool) -> str:
    """The ground for one seat's things. A lit one has a heavy rim."""
    rim, heavy = (DARK_WOOD, 4) if lit else (DARK_GRASS, 1.5)
    return box(width, height, 14, "#fff3c9" if lit else PAPER, stroke=rim, stroke_width=heavy)


@lru_cache(maxsize=8)
def card_back(width: float, height: float) -> str:
    """A card that lies face down, with a snout on it."""
    snout = (
        '<ellipse rx="15" ry="11" fill="#ffc4cb" stroke="#8f4552" stroke-width="1.6"/>'
        + stroke("M-5-2v4M5-2v4", "#8f4552", 4.5)
    )
    return lines(
        [
            box(width, height, 8, "#d9587a", stroke="#7d2440", stroke_width=2),
            box(width - 10, height - 10, 5, "none", stroke="#ffd9e0", stroke_dasharray="3 4"),
            at(0, 0, snout, scale=min(width, height) / 54),
        ]
    )
