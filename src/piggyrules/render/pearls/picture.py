"""pearls as a picture: the cards on show, the heap, and a trough for each seat."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from piggyrules import pearls
from piggyrules.render import art
from piggyrules.render.pearls.art import CARD, HOLE, MUD_TILE, Palette, palette_of
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.pearls.text import known_points, status
from piggyrules.render.svg import (
    WIDTH,
    Drawing,
    at,
    box,
    ems,
    label,
    lines,
    number,
    rows,
    stroke,
    tag,
)
from piggyrules.render.words import Words, counted

_CARDS_TOP = 62
_CARD_ROW = 148
_SEAT_ROW = 106


def draw(events: Sequence[pearls.Event], view: pearls.View, words: Words) -> Drawing:
    variant = view.variant
    palette = palette_of(variant.colors, variant.joker)
    heap_top = _CARDS_TOP + _CARD_ROW * math.ceil((variant.display + 1) / 4)
    wallow, spots, seats_top = _heap(len(variant.all_tiles), heap_top + 8)
    colors = tuple(Pieces(variant, words).colors.items())
    legend, height = _legend(colors, variant.joker, palette, seats_top + _SEAT_ROW * view.players)
    title, lying = status(view, words), set(view.heap)
    layers = (
        art.meadow(height),
        art.sign(title),
        *_display(view, palette),
        wallow,
        *(tile if spot in lying else hole for spot, (tile, hole) in enumerate(spots)),
        *(
            at(WIDTH / 2, seats_top + _SEAT_ROW * (seat + 0.5), layer) if layer else ""
            for seat in range(view.players)
            for layer in _seat(events, view, seat, words, palette)
        ),
        legend,
    )
    return Drawing(height, title, layers)


def _no_card() -> str:
    return box(*CARD, 10, "none", stroke="#5d9438", stroke_width=2, stroke_dasharray="6 6")


def _display(view: pearls.View, palette: Palette) -> Iterator[str]:
    """The draw pile, and then the slots."""
    back = art.card_back(*CARD)
    pile = lines(at(0, -3 * depth, back) for depth in range(min(view.draw_pile, 3)))
    things = [(pile, f"{view.draw_pile} to draw")]
    for slot, (card, beneath) in enumerate(zip(view.display, view.beneath, strict=True)):
        caption = f"slot {slot}" + (f", {beneath} below" if beneath else "")
        things.append((palette.card(card, beneath) if card else "", caption))
    places = rows(len(things), 4)
    for (thing, caption), (x, y) in zip(things, places, strict=True):
        down = _CARDS_TOP + 66 + _CARD_ROW * (y - places[0][1])
        yield at(WIDTH / 2 + 146 * x, down, thing or _no_card(), label(caption, 0, 66, room=142))


@lru_cache(maxsize=8)
def _heap(tiles: int, top: float) -> tuple[str, list[tuple[str, str]], float]:
    """The wallow; each spot with its tile and without; and where the wallow ends."""
    columns, pitch = (10, 51) if tiles <= 100 else (13, 40)
    places = rows(tiles, columns)
    first_row, last_row = places[0][1], places[-1][1]
    depth = (last_row - first_row + 1) * pitch * 0.9 + 34
    breadth = (1.5 - 2 * places[0][0]) * pitch + 22
    spots = []
    for spot, (column, row) in enumerate(places):
        # A little disorder, the same in every picture, makes a heap of the grid.
        stagger = (row - first_row) % 2 / 2 - 0.25 if last_row else 0
        x = WIDTH / 2 + (column + stagger) * pitch + spot * 7 % 5 - 2
        y = top + depth / 2 + row * pitch * 0.9 + spot * 11 % 7 - 3
        tile = at(x, y, MUD_TILE, scale=pitch / 48, turn=spot * 137 % 360)
        numeral = label(spot, x, y, 17 if tiles <= 100 else 15, fill="#2e1c0e")
        spots.append((lines([tile, numeral]), at(x, y, HOLE, scale=pitch / 48)))
    return at(WIDTH / 2, top + depth / 2, _wallow(breadth, depth)), spots, top + depth + 12


def _wallow(breadth: float, depth: float) -> str:
    """Mud with a wavy shore: a smooth curve around the corners of a rough rectangle."""
    across, down = math.ceil(breadth / 45), math.ceil(depth / 45)
    half = [(2 * n / across - 1, -1.0) for n in range(across)]
    half += [(1.0, 2 * n / down - 1) for n in range(down)]
    corners = [
        (x * (breadth / 2 + 5 - n * 7 % 3 * 5), y * (depth / 2 + 4 - n * 5 % 4 * 4))
        for n, (x, y) in enumerate(half + [(-x, -y) for x, y in half])
    ]
    bends = [
        [number(value) for value in (x, y, (x + next_x) / 2, (y + next_y) / 2)]
        for (x, y), (next_x, next_y) in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    shore = "M" + " ".join(bends[-1][2:]) + "".join("Q" + " ".join(bend) for bend in bends)
    splashes = (
        f"M{number(x + x / breadth * 8)} {number(y + y / depth * 16)}h2" for x, y in corners
    )
    mud = tag("path", d=shore, fill="#74502f", stroke=art.DARK_MUD, stroke_width=4)
    return stroke("".join(islice(splashes, 0, None, 3)), "#74502f", 7) + mud


def _seat(
    events: Sequence[pearls.Event], view: pearls.View, seat: int, words: Words, palette: Palette
) -> Iterator[str]:
    """A seat's layers, around the middle of its plate."""
    won = view.result is not None and seat in view.result.winners
    acted = bool(events) and getattr(events[0], "player", None) == seat
    yield lines(
        [
            art.plate(WIDTH - 24, _SEAT_ROW - 8, lit=won or acted),
            at(-246, 14, art.piglet(seat, crowned=won), scale=1.05),
            label(words.seats[seat], -276, -32, 21, anchor="start", room=290),
        ]
    )
    hand = view.hands[seat]
    yield at(-186, 12, palette.tile(hand.tile), turn=-10) if hand else ""
    yield at(6, 11, palette.trough(view.troughs[seat]))
    note = _note(events if acted else (), view, seat)
    yield label(note, 164, -31, 17, anchor="end", fill="#7a4a12") if note else ""
    top = view.top_cards[seat]
    size, points = view.stack_sizes[seat], known_points(view, seat)
    score = counted(size, "card") if points is None else counted(points, "point")
    stack = palette.card(top, size - 1) if top else _no_card()
    yield lines([at(228, -4, stack, scale=0.6), label(score, 228, 37, 16, room=108)])


def _note(events: Sequence[pearls.Event], view: pearls.View, seat: int) -> str:
    if events and isinstance(events[0], pearls.Claimed):
        return "right claim!" if events[0].correct else "wrong claim"
    if hand := view.hands[seat]:
        return f"dug spot {hand.spot}"
    if view.phase == "tidy":
        return "not ready" if seat in view.waiting else "ready"
    return ""


@lru_cache(maxsize=8)
def _legend(
    colors: tuple[tuple[str, str], ...], joker: str | None, palette: Palette, top: float
) -> tuple[str, float]:
    """Each pearl beside its name; and where the picture ends."""
    names = {color: name + (" (joker)" if color == joker else "") for color, name in colors}
    width = min(WIDTH - 30, 42 + 17 * max(map(ems, names.values())))
    places = rows(len(names), int((WIDTH - 24) / width))
    entries = (
        at(
            WIDTH / 2 + width * (x - 0.5) + 18,
            top + 20 + 30 * (y - places[0][1]),
            palette.pearls[color],
            label(name, 16, 0, 17, anchor="start", room=width - 38),
        )
        for (color, name), (x, y) in zip(names.items(), places, strict=True)
    )
    return lines(entries), top + 44 + 60 * places[-1][1]
