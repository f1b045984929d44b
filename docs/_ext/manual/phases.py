"""``{phases} GAME``: a diagram of the table of moves that the reducer itself runs on."""

from collections.abc import Iterator

from sphinx.application import Sphinx

from manual.markdown import Generated
from piggyrules.formats.to_plain import tag
from piggyrules.registry import GAMES

_WIDTH, _BOX, _HALF_HEIGHT, _LANE = 720, 92, 20, 36

Edges = dict[tuple[str, str], list[str]]


def _edges(game: str) -> Edges:
    """The tags of the actions that can lead from one phase to another."""
    edges: Edges = {}
    for cls, move in GAMES[game].moves.items():
        for target in move.leads_to:
            edges.setdefault((move.phase, target), []).append(tag(cls))
    return edges


def _arrow(points: list[tuple[float, float]], label: str) -> str:
    """Horizontal and vertical strokes, with the label above the middle one."""
    (x0, y0), (x1, y1) = points[-2:]
    dx, dy = (x1 > x0) - (x1 < x0), (y1 > y0) - (y1 < y0)
    head = [(x1, y1), *((x1 - 9 * dx + s * dy, y1 - 9 * dy + s * dx) for s in (-5, 5))]
    line, tip = (" ".join(f"{x:g},{y:g}" for x, y in shape) for shape in (points, head))
    x, y = (points[0][0] + x1) / 2, points[len(points) // 2][1] - 7
    return (
        f'<polyline points="{line}"/><polygon points="{tip}"/>'
        f'<text x="{x:g}" y="{y:g}">{label}</text>'
    )


def _routes(edges: Edges, centers: dict[str, float]) -> Iterator[list[tuple[float, float]]]:
    """A step to the next phase is straight. Other edges take a lane, the longer the farther out."""
    order = list(centers)
    for source, target in edges:
        start, end = centers[source], centers[target]
        span = order.index(target) - order.index(source)
        if span == 1:
            yield [(start + _BOX / 2, 0), (end - _BOX / 2, 0)]
            continue
        above = span == 0 or (span > 0 and (source, source) not in edges)
        side = -1 if above else 1
        # The longer of two edges at one box is the outer, so they do not cross.
        inset = (28 - 18 * max(abs(span) - 1, 0)) * (1 if span > 0 else -1)
        edge, lane = side * _HALF_HEIGHT, side * (_HALF_HEIGHT + _LANE * max(abs(span), 1))
        start, end = start + inset, end - inset
        yield [(start, edge), (start, lane), (end, lane), (end, edge)]


def diagram(game: str) -> str:
    edges = _edges(game)
    phases = [*dict.fromkeys(source for source, _ in edges), "over"]
    step = (_WIDTH - 2 * _BOX) / (len(phases) - 1)
    centers = {phase: _BOX + step * index for index, phase in enumerate(phases)}
    routes = list(_routes(edges, centers))
    labels = [", ".join(tags) for tags in edges.values()]
    shapes = [_arrow([(10, 0), (_BOX / 2, 0)], ""), *map(_arrow, routes, labels)]
    for phase, x in centers.items():
        shapes.append(
            f'<rect x="{x - _BOX / 2:g}" y="{-_HALF_HEIGHT}" width="{_BOX}" '
            f'height="{2 * _HALF_HEIGHT}" rx="12"/>'
            f'<text class="phase" x="{x:g}" y="5">{phase}</text>'
        )
    heights = [y for route in routes for _, y in route]
    top, bottom = min(heights) - 26, max(heights) + 8
    told = "; ".join(f"{a} to {b} by {' or '.join(tags)}" for (a, b), tags in edges.items())
    return (
        f'<svg viewBox="0 {top:g} {_WIDTH} {bottom - top:g}" role="img" '
        f'aria-label="The phases of {game}: {told}.">{"".join(shapes)}</svg>'
    )


class Phases(Generated):
    def markdown(self, argument: str) -> str:
        return f'<div class="phases">{diagram(argument)}</div>'


def setup(app: Sphinx) -> None:
    app.add_directive("phases", Phases)
