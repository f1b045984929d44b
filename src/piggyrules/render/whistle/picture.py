"""whistle as a picture: the ring, the cards in its middle, and the seats beneath."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from piggyrules import whistle
from piggyrules.render import art
from piggyrules.render.games import Scene
from piggyrules.render.svg import (
    INK,
    PAPER,
    WIDTH,
    at,
    box,
    disc,
    ems,
    label,
    lines,
    number,
    part,
    rows,
    stroke,
    tag,
)
from piggyrules.render.whistle.ring import (
    APPLE,
    CENTER,
    DAISY,
    PUDDLE,
    SPARE,
    TUFT,
    Ring,
    point,
    ring_of,
    spread,
)
from piggyrules.render.whistle.text import guesser_of
from piggyrules.render.words import Words

_SEATS_TOP = 660
_SEAT_HEIGHT = 76
_MOST_BOXES_AROUND_A_DIAL = 6
_SAND, _DARK_SAND = "#f3dfae", "#c9a566"


def draw(events: Sequence[whistle.Event], view: whistle.View, words: Words, _: object) -> Scene:
    variant = view.variant
    ring = ring_of(variant.track, variant.feed_boxes)
    listed = not ring.roomy and len(variant.feed_boxes) > _MOST_BOXES_AROUND_A_DIAL
    list_top = _SEATS_TOP + _SEAT_HEIGHT * math.ceil(view.players / 2)
    height = list_top + 6 + (32 + 32 * math.ceil(len(view.boxes) / 5) if listed else 0)
    hops = [_hop(hop, ring, view) for hop in events if isinstance(hop, whistle.Moved)]
    layers = (
        _board(variant.track, variant.feed_boxes),
        lines(_cards(view)),
        _laid_card(events, view, words),
        lines([*(hop.arrow for hop in hops), *(hop.ticket for hop in hops)]),
        lines(_on_ring(view, ring) if ring.roomy else _around_dial(view, ring, not listed)),
        *(_seat(view, seat, words) for seat in range(view.players)),
        lines(_box_list(view, words, list_top)) if listed else "",
    )
    return Scene(height, layers, _brief_status(view, words))


def _brief_status(view: whistle.View, words: Words) -> str:
    """For when two names do not fit on the sign."""
    if view.phase != "guess":
        return ""
    return words.say("{name} must guess.", name=words.seats[guesser_of(view)])


@lru_cache(maxsize=8)
def _board(track: int, feed_boxes: tuple[int, ...]) -> str:
    """All that never changes, on one line."""
    ring = ring_of(track, feed_boxes)
    breadth = 20 + 44 * ring.scale if ring.roomy else 24
    parts = [
        at(x, y, TUFT, at(18 if x < 300 else -18, 14, DAISY))
        for x, y in [(34, 106), (92, 84), (560, 96), (572, 160), (30, 562), (62, 622), (556, 616)]
    ]
    for color, rim in (_DARK_SAND, 5), (_SAND, 0):
        parts.append(disc(*CENTER, ring.radius, "none", stroke=color, stroke_width=breadth + rim))
    parts.extend(_spaces(ring, feed_boxes) if ring.roomy else _dial(ring, feed_boxes))
    return lines(parts).replace("\n", "")


def _spaces(ring: Ring, feed_boxes: tuple[int, ...]) -> Iterator[str]:
    stone = disc(0, 0, 25, PAPER, stroke=_DARK_SAND, stroke_width=2)
    for space in range(len(ring.angles)):
        if space not in feed_boxes:
            face = label(space, size=max(20, 15 / ring.scale), fill="#7a5c2e")
            yield at(*ring.place(space), stone, face, scale=ring.scale)
    arrow = stroke("M-22 1q22-3 42 0M12-7l9 8-10 6", "#4f8530", 4)
    for degrees in 45, 225:
        yield at(*point(math.radians(degrees), ring.radius + 50), arrow, turn=degrees)


def _dial(ring: Ring, feed_boxes: tuple[int, ...]) -> Iterator[str]:
    track = len(ring.angles)
    step = next(step for step in (5, 10, 20, 50, 100) if track / step <= 16)
    for spaces, reach, color, width in [
        (range(0, track, step // 5), 4, _DARK_SAND, 2),
        (feed_boxes, 9, "#e23d36", 3),
        (range(0, track, step), 12, art.DARK_WOOD, 2),
    ]:
        ticks = (_path([ring.place(space, -reach), ring.place(space, reach)]) for space in spaces)
        yield stroke("".join(ticks), color, width)
    for space in range(0, track - step // 2, step):
        yield label(space, *ring.place(space, -31), 16, fill="#33591d")


def _path(points: Sequence[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{number(x)},{number(y)}" for x, y in points)


@lru_cache(maxsize=64)
def _feed_box(space: int, apples: int) -> str:
    """A crate with the space's number on its side, heaped with apples, and their count."""
    heap = [(-9, -6), (9, -6), (-26, -6), (26, -6), (0, -18), (-18, -18), (18, -18), (-9, -29)]
    badge = 16 + 10 * len(str(apples))
    return lines(
        [
            art.wood("M-40-2l6-14h68l6 14z", art.DARK_MUD),
            *(at(x, y, APPLE, scale=0.9) for x, y in reversed(heap[:apples])),
            art.wood("M-41-2h82l-5 32h-72z", art.WOOD)
            + stroke("M-39 9h78M-37 20h74M-30-1l2 30M30-1l-2 30", "#a06a35", 1.5),
            at(0, 14, box(40, 22, 5, PAPER), label(space, size=19, room=38)),
            at(46 - badge / 2, -24, box(badge, 26, 13, "#b3261e", stroke="#fff")),
            label(apples, 46 - badge / 2, -24, 18, fill="#fff"),
        ]
    )


def _piglet(view: whistle.View, seat: int, angle: float) -> str:
    """It faces the way that it runs."""
    crowned = view.result is not None and seat in view.result.winners
    return part("piglet", seat, art.piglet(seat, crowned=crowned, leftward=math.cos(angle) < -0.01))


def _tether(ring: Ring, space: int, outward: float, angle: float, radius: float) -> str:
    """A dotted line from a space. It curves with the ring, so as not to cross the middle."""
    start, near = ring.angles[space], ring.radius + outward
    turn = math.remainder(angle - start, math.tau)
    points = [point(start + turn * n / 8, near + (radius - near) * n / 8) for n in range(9)]
    return stroke(_path(points), INK, 2, stroke_dasharray="1 4") + disc(*points[0], 3.5, INK)


def _on_ring(view: whistle.View, ring: Ring) -> Iterator[str]:
    """Piglets stand on their spaces; or beside them, if those are small or are feed boxes."""
    boxes, seats = view.variant.feed_boxes, range(view.players)
    beside = [seat for seat in seats if ring.scale < 0.84 or view.positions[seat] in boxes]
    angles = spread([ring.angles[view.positions[seat]] for seat in beside], 0.35)
    for seat, angle in zip(beside, angles, strict=True):
        yield _tether(ring, view.positions[seat], -24 * ring.scale, angle, 186)
    for space in view.spares:
        yield at(*ring.place(space), at(0, -4, SPARE), scale=0.95 * ring.scale)
    for seat, space in enumerate(view.positions):
        if seat not in beside:
            yield at(*ring.place(space), _piglet(view, seat, ring.angles[space]), scale=ring.scale)
    for space, apples in zip(boxes, view.boxes, strict=True):
        yield at(*ring.place(space), _feed_box(space, apples), scale=max(0.84, ring.scale))
    for seat, angle in zip(beside, angles, strict=True):
        yield at(*point(angle, 186), _piglet(view, seat, angle), scale=0.95)


def _around_dial(view: whistle.View, ring: Ring, with_boxes: bool) -> Iterator[str]:
    """Everything stands outside the dial, tied to its space and labeled with it."""

    def standing(figure: str, space: int) -> str:
        ticket = at(0, 29, box(40, 19, 6, PAPER), label(space, size=17))
        return at(0, -8, figure, ticket, scale=0.9)

    things = [(space, standing(SPARE, space)) for space in view.spares]
    for seat, space in enumerate(view.positions):
        things.append((space, standing(_piglet(view, seat, ring.angles[space]), space)))
    if with_boxes:
        for space, apples in zip(view.variant.feed_boxes, view.boxes, strict=True):
            things.append((space, at(0, 0, _feed_box(space, apples), scale=0.84)))
    angles = spread([ring.angles[space] for space, _ in things], 0.32)
    for (space, _), angle in zip(things, angles, strict=True):
        yield _tether(ring, space, 0, angle, 256)
    for (_, thing), angle in zip(things, angles, strict=True):
        yield at(*point(angle, 256), thing)


def _box_list(view: whistle.View, words: Words, top: float) -> Iterator[str]:
    yield label(words.say("Apples in the feed box on each space"), WIDTH / 2, top + 14)
    for index, (space, apples) in enumerate(zip(view.variant.feed_boxes, view.boxes, strict=True)):
        row, column = divmod(index, 5)
        entry = box(110, 28, 8, PAPER), label(f"{space}: {apples}", size=17)
        yield at(68 + 116 * column, top + 46 + 32 * row, *entry)


class _DrawnHop(NamedTuple):
    arrow: str
    ticket: str
    """It says how long the hop was, and goes on top of all arrows."""


def _hop(hop: whistle.Moved, ring: Ring, view: whistle.View) -> _DrawnHop:
    """An arrow that takes off from one space, runs along the ring, and comes down on the other."""
    start = ring.angles[hop.start]
    sweep = (ring.angles[hop.end] - start) % math.tau
    start, sweep = start + min(0.06, sweep / 4), sweep - min(0.08, sweep / 3)
    edge, bow = (ring.radius - 30, 32) if ring.roomy else (ring.radius, 0)
    points = [
        point(start + sweep * (1 - math.cos(phase)) / 2, edge - bow * math.sin(phase))
        for phase in (math.pi * step / 32 for step in range(33))
    ]
    (x, y), (last_x, last_y) = points[-1], points[-5]
    heading = math.degrees(math.atan2(y - last_y, x - last_x))
    color, path = art.SEAT_COLORS[hop.player], _path(points)
    tip = at(x, y, tag("path", d="M5 0l-17-9v18z", fill=color, stroke="#fff"), turn=heading)
    arrow = lines([stroke(path, "#fff", 7) + stroke(path, color, 4), tip])
    if not ring.roomy:  # On a dial the hop's length would hide the dial's own numbers.
        return _DrawnHop(arrow, "")
    length = (hop.end - hop.start) % view.variant.track
    ticket = box(22 + 10 * len(str(length)), 24, 12, color, stroke="#fff", stroke_width=1.5)
    piglets = [ring.place(space, -64) for space in view.positions]
    clear = max(points[16], points[11], points[21], key=lambda p: _room_at(p, piglets))
    return _DrawnHop(arrow, at(*clear, ticket, label(f"+{length}", size=16, fill="#fff")))


def _room_at(place: tuple[float, float], others: Sequence[tuple[float, float]]) -> float:
    return min(55, *(round(math.dist(place, other)) for other in others))


def _face_up(card: int, width: float, height: float) -> str:
    face = box(width, height, 7, "#fff", stroke="#7d2440", stroke_width=2)
    return face + label(card, size=height * 0.55, fill="#a8234b", room=width - 6)


def _cards(view: whistle.View) -> Iterator[str]:
    """A place for each card. It is an outline until the card lies face up."""
    cards = view.variant.cards
    few = len(cards) <= 6
    width, height = (38, 52) if few else (33, 32)
    for card, (column, row) in zip(cards, rows(len(cards), 7), strict=True):
        if card in view.revealed:
            face = _face_up(card, width, height)
        else:
            face = box(width, height, 7, "#bfe096", stroke="#5d9438", stroke_dasharray="4 4")
            face += label(card, fill="#3f6b23", room=width - 4)
        yield at(CENTER[0] + column * (width + 4), CENTER[1] + 52 + row * (height + 4), face)


def _laid_card(events: Sequence[whistle.Event], view: whistle.View, words: Words) -> str:
    """The puddle in the middle, with the card that is being guessed or was just shown."""
    laid, parts = view.laid, [PUDDLE]
    for event in events:
        if isinstance(event, whistle.CardLaid) and event.card is not None:
            laid = event.card
        elif isinstance(event, whistle.Guessed):
            parts.append(at(-30, -4, _face_up(event.card, 56, 76), turn=-6))
            right = words.say("right", context="under a guess")
            wrong = words.say("wrong", context="under a guess")
            parts.append(_note(f"{event.number}?", right if event.correct else wrong))
    if view.phase == "guess":
        parts.append(at(0 if laid is None else -30, -4, art.card_back(56, 76), turn=-6))
        secret = words.say("secret", context="under a card's number")
        parts.append("" if laid is None else _note(str(laid), secret))
    elif len(parts) == 1 and not view.result:
        parts.extend(at(x, abs(x) / 6 - 6, art.card_back(44, 60), turn=x) for x in (-20, 0, 20))
    return at(CENTER[0], CENTER[1] - 52, *parts)


def _note(large: str, small: str) -> str:
    width = max(64, 16 * ems(small) + 4)
    bubble = box(width, 54, 12, PAPER, stroke=INK, stroke_width=1.5)
    return at(10 + width / 2, -6, bubble, label(large, 0, -9, 24, room=56), label(small, 0, 14, 16))


def _seat(view: whistle.View, seat: int, words: Words) -> str:
    goal, apples = view.variant.apples_to_win, view.apples[seat]
    lit = seat in view.result.winners if view.result else seat == view.active
    if goal <= 5:
        gap = disc(0, 1, 9, "none", stroke=_DARK_SAND, stroke_width=1.5, stroke_dasharray="3 3")
        eaten = [at(-48 + 24 * n, 15, APPLE if n < apples else gap) for n in range(goal)]
    else:
        eaten = [at(-48, 15, APPLE), label(f"{apples}/{goal}", -32, 16, anchor="start")]
    row, column = divmod(seat, 2)
    where = words.say("on {space}", context="beside a name", space=view.positions[seat])
    alone = column == 0 and seat == view.players - 1
    return at(
        WIDTH / 2 if alone else 154 + 292 * column,
        _SEATS_TOP + 34 + _SEAT_HEIGHT * row,
        art.plate(282, 66, lit=lit),
        at(-100, 2, art.piglet(seat, crowned=lit and view.result is not None), scale=0.95),
        label(words.seats[seat], -59, -15, 21, anchor="start", room=192),
        *eaten,
        label(where, 131, 16, 17, anchor="end"),
    )
