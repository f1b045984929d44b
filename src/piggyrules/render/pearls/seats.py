"""Each seat's plate in the picture of pearls: its name, hand, trough and stack."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from piggyrules import pearls
from piggyrules.render import art
from piggyrules.render.pearls.art import MOST_COLORS_IN_A_NARROW_TROUGH, NO_CARD, Palette
from piggyrules.render.pearls.text import known_score
from piggyrules.render.svg import WIDTH, at, label, lines, part, room_for
from piggyrules.render.words import Words

Place = tuple[float, float]


class PlateLayout(NamedTuple):
    """The size of a plate, and where things lie around its middle."""

    columns: int
    height: float
    piglet: Place
    name: Place
    hand: Place
    trough: Place
    note: Place
    """The note's right end."""
    stack: float

    @property
    def width(self) -> float:
        return (WIDTH - 16) / self.columns

    def depth(self, players: int) -> float:
        return self.height * math.ceil(players / self.columns)


_WIDE = PlateLayout(1, 106, (-246, 14), (-276, -32), (-186, 12), (6, 11), (164, -31), 228)
_NARROW = PlateLayout(2, 120, (-116, -38), (-94, -42), (-114, 4), (-16, 1), (40, 44), 98)


def layout_of(view: pearls.View, palette: Palette) -> PlateLayout:
    """Many seats stand in two columns, so that the whole table still fits on a phone."""
    few_colors = len(palette.pearls) <= MOST_COLORS_IN_A_NARROW_TROUGH
    return _NARROW if view.players > 4 and few_colors else _WIDE


def seats(
    events: Sequence[pearls.Event],
    view: pearls.View,
    words: Words,
    scores: Sequence[int] | None,
    palette: Palette,
    top: float,
) -> Iterator[str]:
    """The layers of all plates, from ``top`` down."""
    layout = layout_of(view, palette)
    for seat in range(view.players):
        row, column = divmod(seat, layout.columns)
        x, y = 8 + layout.width * (column + 0.5), top + layout.height * (row + 0.5)
        own = events if events and getattr(events[0], "player", None) == seat else ()
        score = known_score(view, seat) if scores is None else scores[seat]
        hand, note = view.hands[seat], _note(own, view, seat, words)
        trough = palette.trough(view.troughs[seat], layout is _NARROW)
        layers = (
            _plate(view, seat, words.seats[seat], layout, acted=bool(own)),
            at(*layout.hand, palette.tile(hand.tile), turn=-10) if hand else "",
            at(*layout.trough, part("trough", seat, trough)),
            label(note, *layout.note, 17, anchor="end", fill="#7a4a12") if note else "",
            _stack(view, seat, score, words, palette, layout),
        )
        yield from (at(x, y, layer) if layer else "" for layer in layers)


def _plate(view: pearls.View, seat: int, name: str, layout: PlateLayout, *, acted: bool) -> str:
    won = view.result is not None and seat in view.result.winners
    lit = won or (acted if view.active is None else seat == view.active)
    piglet = part("piglet", seat, art.piglet(seat, crowned=won))
    scale, room = (1.05, 338) if layout is _WIDE else (0.55, 186)
    return lines(
        [
            art.plate(layout.width - 8, layout.height - 8, lit=lit),
            at(*layout.piglet, piglet, scale=scale),
            label(name, *layout.name, 21, anchor="start", room=room),
        ]
    )


def _stack(
    view: pearls.View,
    seat: int,
    score: int | None,
    words: Words,
    palette: Palette,
    layout: PlateLayout,
) -> str:
    top, size = view.top_cards[seat], view.stack_sizes[seat]
    worth = (
        words.plural("{count} card", "{count} cards", size)
        if score is None
        else words.points(score)
    )
    room = 2 * (layout.width / 2 - layout.stack) - 12
    if not room_for(room).fits(worth):
        worth = words.language.number(size if score is None else score)
    pile = at(layout.stack, -4, palette.card(top, size - 1) if top else NO_CARD, scale=0.6)
    return lines([pile, label(worth, layout.stack, 37, 19 if layout is _WIDE else 16, room=room)])


def _note(events: Sequence[pearls.Event], view: pearls.View, seat: int, words: Words) -> str:
    if view.result and seat in view.result.winners:
        return words.say("winner!", context="beside a name")
    if events and isinstance(events[0], pearls.Claimed):
        if events[0].correct:
            return words.say("right claim!", context="beside a name")
        return words.say("wrong claim", context="beside a name")
    if hand := view.hands[seat]:
        return words.say("dug spot {spot}", context="beside a name", spot=hand.spot)
    if view.phase == "tidy":
        if seat in view.waiting:
            return words.say("not ready", context="beside a name")
        return words.say("ready", context="beside a name")
    return words.say("to play", context="beside a name") if seat == view.active else ""
