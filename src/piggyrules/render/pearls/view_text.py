"""The table of pearls as lines of text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from piggyrules import pearls
from piggyrules.core.values import padded
from piggyrules.render.names import unnamed
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.pearls.text import known_score
from piggyrules.render.words import Words


def table(view: pearls.View, words: Words) -> Iterator[str]:
    pieces = Pieces(view.variant, words)
    yield from _cards(view, pieces, words)
    yield _heap(view.heap, words)
    for seat, name in enumerate(words.seats):
        number = unnamed(seat, words.language)
        yield name if name == number else f"{number}: {name}"
        yield from (f"  {line}" for line in _seat(view, seat, pieces, words))


def _cards(view: pearls.View, pieces: Pieces, words: Words) -> Iterator[str]:
    yield words.plural(
        "Cards on show, with {count} more to draw",
        "Cards on show, with {count} more to draw",
        view.draw_pile,
    )
    for slot, (card, beneath) in enumerate(zip(view.display, view.beneath, strict=True)):
        if card is None:
            yield "  " + words.say("Slot {slot}: empty", slot=slot)
        elif not beneath:
            yield "  " + words.say("Slot {slot}: {card}", slot=slot, card=pieces.card(card))
        else:
            yield "  " + words.plural(
                "Slot {slot}: {card}, on top of {count} card",
                "Slot {slot}: {card}, on top of {count} cards",
                beneath,
                slot=slot,
                card=pieces.card(card),
            )
    if view.variant.joker is not None:
        yield words.say("Joker: {color}", color=pieces.colors[view.variant.joker])


def _heap(spots: Sequence[int], words: Words) -> str:
    if not spots:
        return words.say("Heap: 0 tiles")
    groups = groupby(enumerate(spots), lambda pair: pair[1] - pair[0])
    runs = ([spot for _, spot in group] for _, group in groups)
    return words.plural(
        "Heap: {count} tile, on {spots}",
        "Heap: {count} tiles, on {spots}",
        len(spots),
        spots=words.language.all_of(f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs),
    )


def _seat(view: pearls.View, seat: int, pieces: Pieces, words: Words) -> Iterator[str]:
    if hand := view.hands[seat]:
        tile = pieces.tile(hand.tile)
        yield words.say("Hand: {tile}, from spot {spot}", tile=tile, spot=hand.spot)
    tiles = " ".join(f"[{pieces.tile(tile)}]" for tile in view.troughs[seat])
    yield words.say("Trough: {tiles}", tiles=tiles) if tiles else words.say("Trough: empty")
    score, head_start = known_score(view, seat), padded(view.variant.head_start, view.players)[seat]
    top, size = view.top_cards[seat], view.stack_sizes[seat]
    if top is None:
        yield words.say("Stack: empty")
    else:
        yield _stack(size, None if score is None else score - head_start, pieces.card(top), words)
    if score is not None and head_start:
        yield words.plural(
            "Score: {count} point, with the head start",
            "Score: {count} points, with the head start",
            score,
        )


def _stack(size: int, worth: int | None, top: str, words: Words) -> str:
    if worth is None:
        return words.plural(
            "Stack: {count} card; on top, {card}",
            "Stack: {count} cards; on top, {card}",
            size,
            card=top,
        )
    return words.plural(
        "Stack: {count} card worth {points}; on top, {card}",
        "Stack: {count} cards worth {points}; on top, {card}",
        size,
        points=words.points(worth),
        card=top,
    )
