"""The ring of whistle: where things stand on it, however many spaces it has, and how they look."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from piggyrules.render.art import DARK_GRASS, DARK_MUD, DARK_WOOD, HEAD, MUD, SHADOW, SKIN
from piggyrules.render.svg import GOLD, INK, WIDTH, stroke

CENTER = (WIDTH / 2, 358)
FULL_SPACE = 62
"""The length of a racing space on which a piglet stands at full size."""
_BOX_LENGTH = 1.6

# Each of these is drawn around the origin.
_SHUT_EYES = stroke("M-10-4q3 3 6 0M6-4q3 3 6 0", INK, 1.6)

SPARE = (
    f'{SHADOW}<g {SKIN}><path d="M-26 9c-8 1-10-7-5-8s4 6-3 4" fill="none"/>'
    '<path d="M-20 23c-12-6-8-27 12-27s26 14 20 27z"/>'
    '<path d="M-9 23q0-5-7-5t-5 5z" fill="#f2a3b0"/></g>'
    '<path d="M-17 4h2M-9 9h.1M-8 2h.1" stroke="#b98a6a" stroke-width="4.5" opacity=".7"/>'
    f'<g transform="translate(13 8) rotate(12) scale(.92)">{HEAD}{_SHUT_EYES}</g>'
    + stroke("M-12-15h6l-6 7h6M-2-26h8l-8 9h8", "#2f4a7a", 2)
)
"""A piglet without a player (W3), asleep."""

APPLE = (
    '<path d="M0-6c-6-5-12-1-11 6s6 12 11 9c5 3 10-2 11-9s-5-11-11-6z" fill="#e23d36" '
    'stroke="#8c1d18" stroke-width="1.3"/>'
    '<path d="M1-8q2-7 9-5q-2 6-9 5" fill="#4e9a36"/>'
    + stroke("M0-5q0-4-2-7", DARK_WOOD, 1.8)
    + stroke("M-7 0q0-3 2-3.5", "#ffb9ad", 1.8)
)

PUDDLE = (
    '<path d="M-86 2c-8-22 16-34 38-34s26-14 54-12 26 14 50 16 42 18 32 36-26 12-38 22-32 14-56 10'
    f'-20-10-42-10-32-12-38-28z" fill="{MUD}" stroke="{DARK_MUD}" stroke-width="3"/>'
    + stroke("M-72-6q4-13 18-14M54 14q12 0 19-7", "#b58a62", 3)
    + stroke("M-96 24h2M94-22h1M72 36h3", MUD, 8)
)
TUFT = stroke("M-2 0q-1-6-6-9M1 0q0-8 1-13M4 0q2-5 6-7", DARK_GRASS, 2.4)
DAISY = (
    '<path d="M0-5v10M-4.4-2.5l8.8 5M-4.4 2.5l8.8-5" stroke="#fff" stroke-width="4.5"/>'
    f'<circle r="2.8" fill="{GOLD}"/>'
)


class Ring:
    """Angles run clockwise from the top. A feed box takes more of the ring than a racing space.

    On a ``roomy`` ring each space can be drawn. Any other is a dial, to which things are tied.
    """

    def __init__(self, track: int, feed_boxes: tuple[int, ...]) -> None:
        boxes = set(feed_boxes)
        lengths = [_BOX_LENGTH if space in boxes else 1 for space in range(track)]
        step = math.tau / sum(lengths)
        self.roomy = step * 250 >= 42
        self.radius = 250 if self.roomy else 200
        self.scale = min(1, step * self.radius / FULL_SPACE)
        self.angles = [
            (end - length / 2 - lengths[0] / 2) * step
            for end, length in zip(accumulate(lengths), lengths, strict=True)
        ]

    def place(self, space: int, outward: float = 0) -> tuple[float, float]:
        return point(self.angles[space], self.radius + outward)


ring_of = lru_cache(maxsize=8)(Ring)


def point(angle: float, radius: float) -> tuple[float, float]:
    return CENTER[0] + radius * math.sin(angle), CENTER[1] - radius * math.cos(angle)


def spread(angles: Sequence[float], gap: float) -> list[float]:
    """Angles near the given ones and in their order, but ``gap`` apart all the way round."""
    if not angles:
        return []
    gap = min(gap, math.tau / len(angles))
    order = sorted(range(len(angles)), key=angles.__getitem__)
    # A huddle is a run of things, each ``gap`` from the next, centered on where they belong.
    huddles = [[(index, angles[index])] for index in order]

    def start(huddle: list[tuple[int, float]]) -> float:
        return sum(angle for _, angle in huddle) / len(huddle) - gap * (len(huddle) - 1) / 2

    apart = 0
    while apart < len(huddles) > 1:
        first = huddles.pop(0)
        if start(first) + gap * len(first) > start(huddles[0]) + 1e-9:
            huddles[0], apart = first + huddles[0], 0
        else:
            huddles.append([(index, angle + math.tau) for index, angle in first])
            apart += 1
    placed = {
        index: (start(huddle) + gap * rank) % math.tau
        for huddle in huddles
        for rank, (index, _) in enumerate(huddle)
    }
    return [placed[index] for index in range(len(angles))]
