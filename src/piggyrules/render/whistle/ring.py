"""Where things stand on whistle's ring, however many spaces it has."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from piggyrules.render.svg import WIDTH

CENTER = (WIDTH / 2, 358)
FULL_SPACE = 62
"""The length of a racing space on which a piglet stands at full size."""
_BOX_LENGTH = 1.6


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
