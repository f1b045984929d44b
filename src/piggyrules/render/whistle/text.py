"""whistle in words: the story of a move, and the table."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from piggyrules import whistle
from piggyrules.core.errors import listing
from piggyrules.core.game import left_of
from piggyrules.render.words import Words, counted


def goal(view: whistle.View) -> str:
    """What the game is about, for somebody who has never seen it."""
    return (
        "One player lays a number card face down, and the next one guesses it. A right guess moves "
        "the guesser's piglet; a wrong one moves the other's, by the number guessed. "
        "A piglet takes an apple from each feed box that it reaches, "
        f"and the first with {counted(view.variant.apples_to_win, 'apple')} wins."
    )


def house_rules(view: whistle.View, words: Words) -> Iterator[str]:
    """W13 to W15."""
    variant = view.variant
    yield from words.head_starts(variant.head_start, "apple")
    if not variant.spare_piglets and view.players < variant.piglets:
        yield "The spare piglets stay out of the game."
    if variant.jump == "next_space":
        yield "A piglet jumps from a taken space to the next one."


def opening(view: whistle.View, words: Words) -> Iterator[str]:
    """How the table looks before the first move."""
    boxes = view.variant.feed_boxes
    where = f"feed boxes on {listing(boxes, 'and')}" if boxes[1:] else f"a feed box on {boxes[0]}"
    starts = (f"{name} on {space}" for name, space in zip(words.seats, view.positions, strict=True))
    yield f"The ring has {view.variant.track} spaces, with {where}."
    if view.spares:
        lie = "Spare piglets lie" if view.spares[1:] else "A spare piglet lies"
        yield f"{lie} in the way, on {listing(view.spares, 'and')}."
    yield f"At the start: {listing(starts, 'and')}. {words.seats[view.active]} goes first."


def tell(events: Sequence[whistle.Event], view: whistle.View, words: Words) -> Iterator[str]:
    names = words.seats
    apples_to_come = sum(isinstance(event, whistle.AppleTaken) for event in events)
    for event in events:
        match event:
            case whistle.CardLaid(player, card):
                yield f"{names[player]} lays {_card(card)} face down."
            case whistle.Guessed(player, number, card, correct):
                verdict = ", and that is right!" if correct else f", but the card is the {card}."
                yield f"{names[player]} guesses {number}{verdict}"
            case whistle.Moved():
                yield _hop(event, view, words)
            case whistle.AppleTaken(player, space):
                apples_to_come -= 1
                tally = f"{view.apples[player] - apples_to_come} of {view.variant.apples_to_win}"
                yield f"It takes an apple from the box on {space}: {names[player]} has {tally}."
            case whistle.Whistled(player):
                yield f"{names[player]} whistles and goes on."
            case whistle.TurnStarted(player):
                if len(events) == 1:
                    yield f"{names[player - 1]} stops."
                elif isinstance(events[0], whistle.Guessed) and not events[0].correct:
                    yield _no_more_cards(names[player - 1], view.variant)
                yield f"It is {names[player]}'s turn."
            case whistle.GameOver():
                yield from words.ending(event, "apple")
            case _:
                assert_never(event)


def _no_more_cards(name: str, variant: whistle.Variant) -> str:
    """W8: why a turn ended by itself."""
    most = variant.max_cards_per_turn
    if most is not None and most < len(variant.cards):
        return f"{name} may lay only {counted(most, 'card')} in a turn."
    return f"That was {name}'s last card."


def _card(number: int | None) -> str:
    return "a card" if number is None else f"the {number}"


def _hop(hop: whistle.Moved, view: whistle.View, words: Words) -> str:
    end = f"the feed box on {hop.end}" if hop.end in view.variant.feed_boxes else hop.end
    if not hop.jump:
        length = counted((hop.end - hop.start) % view.variant.track, "space")
        return f"{words.seats[hop.player]}'s piglet hops {length}, from {hop.start} to {end}."
    other = "A spare piglet lies"
    if hop.start in view.positions:
        other = f"{words.seats[view.positions.index(hop.start)]}'s piglet stands"
    return f"{other} on {hop.start}, so {words.seats[hop.player]}'s jumps on to {end}."


def status(view: whistle.View, words: Words) -> str:
    """What the table waits for."""
    if view.result:
        return words.outcome(view.result, "apple")
    active = words.seats[view.active]
    if view.phase == "guess":
        return f"{words.seats[left_of(view.active, view.players)]} must guess {active}'s card."
    return f"{active} must {'lay a card' if view.phase == 'lay' else 'whistle or stop'}."


def table(view: whistle.View, words: Words) -> Iterator[str]:
    variant = view.variant
    yield f"Ring of {variant.track} spaces; {counted(variant.apples_to_win, 'apple')} to win"
    if variant.track <= 36:
        yield from _track(view)
    for seat, name in enumerate(words.seats):
        apples = counted(view.apples[seat], "apple")
        yield f"  Piglet {seat} on space {view.positions[seat]}, with {apples}: {name}"
    if view.spares:
        yield f"Spare piglets: on {listing(view.spares, 'and')}"
    boxes = zip(variant.feed_boxes, view.boxes, strict=True)
    yield "Feed boxes: " + ", ".join(f"{counted(n, 'apple')} on {space}" for space, n in boxes)
    if view.revealed:
        yield f"Face up: {listing(view.revealed, 'and')}"
    if view.phase == "guess":
        yield f"Face down: {_card(view.laid)}"


def _track(view: whistle.View) -> Iterator[str]:
    """The ring laid flat, a dozen spaces a row: boxes in brackets, and the piglets beneath."""
    for first in range(0, view.variant.track, 12):
        numbers = marks = "  "
        for space in range(first, min(first + 12, view.variant.track)):
            number = f"[{space}]" if space in view.variant.feed_boxes else str(space)
            here = ",".join(f"P{seat}" for seat, at in enumerate(view.positions) if at == space)
            mark = here or ("zz" if space in view.spares else ".")
            width = max(5, len(mark) + 2)
            numbers, marks = numbers + number.center(width), marks + mark.center(width)
        yield numbers.rstrip()
        yield marks.rstrip()
