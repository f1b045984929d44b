"""Pearls, tiles, cards and troughs. Each is drawn around the origin."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from piggyrules import pearls
from piggyrules.render import art
from piggyrules.render.svg import (
    GOLD,
    INK,
    PAPER,
    at,
    box,
    disc,
    label,
    lines,
    rows,
    stroke,
    tag,
)

CARD = (132, 100)
NO_CARD = box(*CARD, 10, "none", stroke="#5d9438", stroke_width=2, stroke_dasharray="6 6")
MOST_COLORS_IN_A_NARROW_TROUGH = 6

# The names that choose a paint, and the ink that shows on it.
_PAINTS = {
    ("blue", "blau"): ("#2f7de1", "#fff"),
    ("green", "grün"): ("#2b9e4f", "#fff"),
    ("purple", "violet", "lila"): ("#9350d1", "#fff"),
    ("red", "rot"): ("#e23d3d", "#fff"),
    ("yellow", "gelb"): ("#ffd43b", INK),
    ("orange",): ("#ff9430", INK),
    ("pink", "rosa"): ("#ffa3cf", INK),
    ("cyan", "turquoise", "türkis"): ("#5fdbe3", INK),
    ("lime",): ("#c0eb4b", INK),
    ("brown", "braun"): ("#8b5a2b", "#fff"),
    ("gray", "grey", "silver", "grau"): ("#aeb4bd", INK),
    ("black", "schwarz"): ("#2b2b33", "#fff"),
    ("white", "weiss"): ("#ffffff", INK),
}
# A mark for each place in a variant's colors, so that color is never the only cue.
_MARKS = (
    "M0-7q5 6 5 8.5a5 5 0 0 1-10 0q0-2.5 5-8.5",  # drop
    "M0-6.5l6 11h-12z",  # triangle
    "M0-7l5.5 7-5.5 7-5.5-7z",  # diamond
    "M0 6.5c-11-7-5-15 0-9.5c5-5.5 11 2.5 0 9.5",  # heart
    "M2-6a6.3 6.3 0 1 0 4 8.5a5.5 5.5 0 0 1-4-8.5",  # moon
    "M-2-6.5h4v4.5h4.5v4h-4.5v4.5h-4v-4.5h-4.5v-4h4.5z",  # plus
    "M-4.6-4.6h9.2v9.2h-9.2z",  # square
    "M0-6a6 6 0 1 0 .1 0zM0-3a3 3 0 1 1-.1 0z",  # ring
    "M-6.5-2h13v4h-13z",  # bar
    "M-5-5.5h10l-10 11h10z",  # hourglass
    "M2-7.5l-7 9h4l-1 6 7-9h-4z",  # bolt
    "M-5-5.5h3.5v11h-3.5zM1.5-5.5h3.5v11h-3.5z",  # two posts
)
_STAR = "M0-7.5l2.1 4.8 5.2.5-3.9 3.5 1.1 5.1-4.5-2.7-4.5 2.7 1.1-5.1-3.9-3.5 5.2-.5z"
_BLOB = "M-22-3c-1-11 7-19 17-18s12-3 19 3 9 12 8 20-4 11-9 15-13 6-21 3-13-12-14-23z"

MUD_TILE = tag("path", d=_BLOB, fill="#b98a5c", stroke="#4a2f1a", stroke_width=1.6) + stroke(
    "M-16-7q2-8 10-9M11 14q4-2 6-6", "#dbb48a", 2.4
)
HOLE = '<ellipse cy="2" rx="17" ry="12" fill="#4a2f1a" opacity=".55"/>'
_TROUGH_INSIDE = art.wood("M-156-22h312l-4 40h-304z", "#8a5a30") + stroke(
    "M-150-9h300M-150 4h300M-90-15h40M30-3h50M100-15h30M-20 10h30", art.DARK_WOOD, 1.2
)
_TROUGH_FRONT = (
    art.wood("M-154 17h308q-1 8-8 12h-292q-7-4-8-12z", art.WOOD)
    + stroke("M-120 23h70M-10 22h40M70 24h50", "#a06a35", 1.3)
    + art.wood("M-163-27q6-4 12 0l6 60h-12zM163-27q-6-4-12 0l-6 60h12z", art.LIGHT_WOOD)
    + stroke("M-152 22h.1M152 22h.1M-156-17h.1M156-17h.1", art.DARK_WOOD, 3)
)
_SPLASH = tag("path", d=_BLOB, fill=art.MUD, transform="rotate(40) scale(.5)") + stroke(
    "M-14-9h.1M14-7h.1M-10 13h.1M12 12h.1M1-16h.1", art.MUD, 4.5
)


class Palette:
    """The pieces of one variant."""

    def __init__(self, colors: tuple[str, ...], joker: str | None) -> None:
        marks = dict(zip(colors, _MARKS, strict=False)) | ({} if joker is None else {joker: _STAR})
        unused, paints = dict(_PAINTS), {}
        for color in marks:
            for names in [names for names in unused if color.strip().casefold() in names]:
                paints[color] = unused.pop(names)
        paints |= zip([c for c in marks if c not in paints], unused.values(), strict=False)
        self.pearls = {color: _pearl(*paints[color], mark) for color, mark in marks.items()}
        # A move changes little, so most pieces are those of the picture before.
        self.card, self.trough = lru_cache(32)(self._card), lru_cache(32)(self._trough)

    def _cluster(self, colors: Sequence[str], most: int, pitch: float) -> str:
        places = zip(colors, rows(len(colors), most), strict=True)
        return lines(
            at(x * pitch, y * pitch, self.pearls[color], scale=pitch / 23)
            for color, (x, y) in places
        )

    def tile(self, tile: Sequence[str]) -> str:
        """A tile that lies face up, 46 across."""
        face = tag("path", d=_BLOB, fill="#dcbb92", stroke="#4a2f1a", stroke_width=1.6)
        if not tile:
            return face + _SPLASH
        return lines([face, self._cluster(tile, 2, (30, 22, 19, 19)[len(tile) - 1])])

    def _card(self, card: pearls.Card, beneath: int = 0) -> str:
        """A card with its points on a coin, on top of a few of those beneath it."""
        blank = box(*CARD, 10, PAPER, stroke=art.DARK_WOOD, stroke_width=2)
        size = len(card.pearls)
        most, pitch = (3, 35) if size <= 6 else (4, 27) if size <= 8 else (5, 24)
        breadth = 20 + 13 * len(str(card.points))
        coin = box(breadth, 33, 16.5, GOLD, stroke="#9a6a00", stroke_width=2)
        return lines(
            [
                *(at(0, 0, blank, turn=turn) for turn in (5, -4)[:beneath]),
                blank + box(CARD[0] - 9, CARD[1] - 9, 7, "#e3f1f7"),
                at(0, 5, self._cluster(card.pearls, most, pitch)),
                at(0, -CARD[1] / 2, coin, label(card.points, size=25)),
            ]
        )

    def _trough(self, tiles: Sequence[Sequence[str]], narrow: bool = False) -> str:
        """A trough with its tiles; or, when they would be too small, a count of each pearl."""
        inside, front, length, most = _TROUGH_INSIDE, _TROUGH_FRONT, 296, 8
        if narrow:
            inside, front = (tag("g", wood, transform="scale(.45 1)") for wood in (inside, front))
            length, most = 132, 3
        if len(tiles) > most:
            return lines([inside, *self._counts(tiles, length // 42), front])
        pitch = min(48, length / max(len(tiles), 1))
        laid = (
            at(pitch * (index + 0.5) - length / 2, -4, self.tile(tile), scale=pitch / 48)
            for index, tile in enumerate(tiles)
        )
        return lines([inside, *laid, front])

    def _counts(self, tiles: Sequence[Sequence[str]], columns: int) -> Iterator[str]:
        counts = Counter(sorted(chain(*tiles)))
        size = 1.2 if len(counts) < columns else 0.8
        for (color, n), (x, y) in zip(counts.items(), rows(len(counts), columns), strict=True):
            pearl = at(-12, 0, self.pearls[color], scale=size)
            count = label(n, 12 * size - 11, 0, 18, fill="#fff", anchor="start", room=30)
            yield at(x * (51 if size > 1 else 44) - 2, y * 19 - 3, pearl, count)


palette_of = lru_cache(maxsize=8)(Palette)


def _pearl(paint: str, ink: str, mark: str) -> str:
    return (
        disc(0, 0, 10.6, paint, stroke=INK, stroke_width=1)
        + '<path d="M9.6-3a10 10 0 0 1-17 9.8a12 12 0 0 0 17-9.8" opacity=".18"/>'
        + stroke("M-8.2-2.5a8.5 8.5 0 0 1 4.5-5.3", "#fff", 1.5, opacity=0.8)
        + tag("path", d=mark, fill=ink, transform="scale(.86)")
    )
