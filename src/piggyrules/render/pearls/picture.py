"""pearls as a picture: the cards on show, the heap, and a trough for each seat."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from piggyrules import pearls
from piggyrules.render import art
from piggyrules.render.games import Scene
from piggyrules.render.pearls.art import CARD, HOLE, MUD_TILE, NO_CARD, Palette, palette_of
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.pearls.seats import layout_of, seats
from piggyrules.render.svg import (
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
from piggyrules.render.words import Words

_CARDS_TOP = 62
_CARD_ROW = 148
_CLAIM = (536, 212)  # It hides the standard heap's numbers whole, and cuts none in half.


class _Spot(NamedTuple):
    """The ways in which one spot of the heap can look."""

    tile: str
    hole: str
    place: tuple[float, float]


class _Heap(NamedTuple):
    wallow: str
    spots: list[_Spot]
    scale: float
    middle: float
    bottom: float


def draw(
    events: Sequence[pearls.Event], view: pearls.View, words: Words, scores: Sequence[int] | None
) -> Scene:
    variant = view.variant
    palette = palette_of(variant.colors, variant.joker)
    heap_top = _CARDS_TOP + _CARD_ROW * math.ceil((variant.display + 1) / 4)
    heap = _heap(len(variant.all_tiles), heap_top + 8)
    colors = tuple(
        (color, words.say("{color} (joker)", color=name) if color == variant.joker else name)
        for color, name in Pieces(variant, words).colors.items()
    )
    legend_top = heap.bottom + layout_of(view, palette).depth(view.players)
    legend, height = _legend(colors, palette, legend_top)
    claim = _claim(events, view, words, palette)
    layers = (
        *_display(view, words, palette),
        heap.wallow,
        *_spots(view, heap, palette),
        at(WIDTH / 2, heap.middle, claim) if claim else "",
        *seats(events, view, words, scores, palette, heap.bottom),
        legend,
    )
    return Scene(height, layers, _brief_status(view, words))


def _spots(view: pearls.View, heap: _Heap, palette: Palette) -> Iterator[str]:
    """A tile that somebody holds shows on its spot too, since remembering that is the game."""
    lying = set(view.heap)
    held = {hand.spot: (seat, hand.tile) for seat, hand in enumerate(view.hands) if hand}
    for index, spot in enumerate(heap.spots):
        if index in held:
            seat, tile = held[index]
            rim = disc(0, 0, 25, art.SEAT_COLORS[seat], stroke="#fff", stroke_width=2)
            yield part("spot", index, at(*spot.place, rim, palette.tile(tile), scale=heap.scale))
        else:
            yield spot.tile if index in lying else spot.hole


def _brief_status(view: pearls.View, words: Words) -> str:
    """For when the names do not fit on the sign. The plates say who has won or is not ready."""
    if view.phase == "search":
        return ""
    if view.result:
        return words.say("The game is over.")
    return words.say("Round {round} is over.", round=view.round)


def _claim(
    events: Sequence[pearls.Event], view: pearls.View, words: Words, palette: Palette
) -> str:
    """Who claimed which card, and what came of it. A card that was won has left its slot by now."""
    if not events or not isinstance(claim := events[0], pearls.Claimed):
        return ""
    name, card, beneath, change = words.seats[claim.player], view.display[claim.slot], 0, ""
    for event in events:
        if isinstance(event, pearls.CardsWon):
            card, beneath = event.cards[0], len(event.cards) - 1
            change = "+" + words.points(sum(won.points for won in event.cards))
        elif isinstance(event, pearls.CardForfeited):
            change = "\u2212" + words.points(event.card.points)
    ink = "#1d7a3f" if claim.correct else "#b3261e"
    if not claim.correct:
        verdict = words.say("{name} claims this card wrongly.", name=name)
    elif beneath:
        verdict = words.say("{name} wins this pile!", name=name)
    else:
        verdict = words.say("{name} wins this card!", name=name)
    return lines(
        [
            box(*_CLAIM, 18, PAPER, stroke=ink, stroke_width=5),
            label(verdict, 0, -64, 25, fill=ink, room=_CLAIM[0] - 16),
            at(-160, 24, art.piglet(claim.player), scale=1.6),
            at(0, 26, palette.card(card, beneath)) if card else "",
            label(change, 160, 26, 27, fill=ink, room=160) if change else "",
        ]
    )


def _display(view: pearls.View, words: Words, palette: Palette) -> Iterator[str]:
    """The draw pile, and then the slots."""
    back = art.card_back(*CARD)
    pile = lines(at(0, -3 * depth, back) for depth in range(min(view.draw_pile, 3)))
    to_draw = words.say("{cards} to draw", context="under a card", cards=view.draw_pile)
    things = [(pile or NO_CARD, to_draw)]
    for slot, (card, beneath) in enumerate(zip(view.display, view.beneath, strict=True)):
        caption = words.say("slot {slot}", context="under a card", slot=slot)
        if beneath:
            caption = words.say(
                "slot {slot}, {cards} below", context="under a card", slot=slot, cards=beneath
            )
        face = palette.card(card, beneath) if card else NO_CARD
        things.append((part("slot", slot, face), caption))
    places = rows(len(things), 4)
    for (thing, caption), (x, y) in zip(things, places, strict=True):
        down = _CARDS_TOP + 66 + _CARD_ROW * (y - places[0][1])
        yield at(WIDTH / 2 + 146 * x, down, thing, label(caption, 0, 66, room=142))


@lru_cache(maxsize=8)
def _heap(tiles: int, top: float) -> _Heap:
    columns, pitch = (10, 51) if tiles <= 100 else (13, 40)
    places = rows(tiles, columns)
    first_row, last_row = places[0][1], places[-1][1]
    depth = max((last_row - first_row + 1) * pitch * 0.9 + 34, _CLAIM[1])
    breadth = (1.5 - 2 * places[0][0]) * pitch + 22
    middle, spots = top + depth / 2, []
    for spot, (column, row) in enumerate(places):
        # A little disorder, the same in every picture, makes a heap of the grid.
        stagger = (row - first_row) % 2 / 2 - 0.25 if last_row else 0
        x = WIDTH / 2 + (column + stagger) * pitch + spot * 7 % 5 - 2
        y = middle + row * pitch * 0.9 + spot * 11 % 7 - 3
        tile = at(x, y, MUD_TILE, scale=pitch / 48, turn=spot * 137 % 360)
        numeral = label(spot, x, y, 17 if tiles <= 100 else 15, fill="#2e1c0e")
        hole = at(x, y, HOLE, scale=pitch / 48)
        spots.append(_Spot(part("spot", spot, tile, numeral), part("spot", spot, hole), (x, y)))
    wallow = at(WIDTH / 2, middle, _wallow(breadth, depth))
    return _Heap(wallow, spots, pitch / 48, middle, top + depth + 12)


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


@lru_cache(maxsize=8)
def _legend(colors: tuple[tuple[str, str], ...], palette: Palette, top: float) -> tuple[str, float]:
    """Each pearl beside its name; and where the picture ends."""
    names = dict(colors)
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
