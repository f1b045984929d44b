"""whistle in words: the story of a game with its headings and marks, and the table."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from piggyrules import whistle
from piggyrules.core.game import GameOver, Result, left_of
from piggyrules.render.games import Mark, MarkLabels
from piggyrules.render.language import Language
from piggyrules.render.words import Words


def goal(view: whistle.View, words: Words) -> str:
    """What the game is about, for somebody who has never seen it."""
    guessing = words.say(
        "One player lays a number card face down, and the next one guesses it. A right guess moves "
        "the guesser's piglet; a wrong one moves the other's, by the number guessed."
    )
    return f"{guessing} {how_to_win(view.variant, words.language)}"


def how_to_win(variant: whistle.Variant, language: Language) -> str:
    return language.plural(
        "A piglet takes an apple from each feed box that it reaches, "
        "and the first with {count} apple wins.",
        "A piglet takes an apple from each feed box that it reaches, "
        "and the first with {count} apples wins.",
        variant.apples_to_win,
    )


def house_rules(view: whistle.View, words: Words) -> Iterator[str]:
    """W13 to W15."""
    variant = view.variant
    for name, apples in words.head_starts(variant.head_start):
        yield words.plural(
            "{name} has a head start of {count} apple.",
            "{name} has a head start of {count} apples.",
            apples,
            name=name,
        )
    if not variant.spare_piglets and view.players < variant.piglets:
        yield words.say("The spare piglets stay out of the game.")
    if variant.jump == "next_space":
        yield words.say("A piglet jumps from a taken space to the next one.")


def tell(events: Sequence[whistle.Event], view: whistle.View, words: Words) -> Iterator[str]:
    names = words.seats
    apples_to_come = sum(isinstance(event, whistle.AppleTaken) for event in events)
    for event in events:
        match event:
            case whistle.CardLaid(player, card):
                yield _laid(names[player], card, words)
            case whistle.Guessed():
                yield _guess(event, words)
            case whistle.Moved():
                yield _jump(event, view, words) if event.jump else _hop(event, view, words)
            case whistle.AppleTaken(player, space):
                apples_to_come -= 1
                yield words.say(
                    "It takes an apple from the box on {space}: {name} has {apples} of {goal}.",
                    space=space,
                    name=names[player],
                    apples=view.apples[player] - apples_to_come,
                    goal=view.variant.apples_to_win,
                )
            case whistle.Whistled(player):
                yield words.say("{name} whistles and goes on.", name=names[player])
            case whistle.TurnStarted(player):
                if len(events) == 1:
                    yield words.say("{name} stops.", name=names[player - 1])
                elif isinstance(events[0], whistle.Guessed) and not events[0].correct:
                    yield _no_more_cards(names[player - 1], view.variant, words)
                yield words.whose_turn(player)
            case whistle.GameOver():
                yield _outcome(event, words)
                yield words.score(event.scores)
            case _:
                assert_never(event)


def _laid(name: str, card: int | None, words: Words) -> str:
    if card is None:
        return words.say("{name} lays a card face down.", name=name)
    return words.say("{name} lays the {card} face down.", name=name, card=card)


def _guess(guess: whistle.Guessed, words: Words) -> str:
    name, number = words.seats[guess.player], guess.number
    if guess.correct:
        return words.say("{name} guesses {number}, and that is right!", name=name, number=number)
    return words.say(
        "{name} guesses {number}, but the card is the {card}.",
        name=name,
        number=number,
        card=guess.card,
    )


def _hop(hop: whistle.Moved, view: whistle.View, words: Words) -> str:
    name, length = words.seats[hop.player], (hop.end - hop.start) % view.variant.track
    if hop.end in view.variant.feed_boxes:
        return words.plural(
            "{name}'s piglet hops {count} space, from {start} to the feed box on {end}.",
            "{name}'s piglet hops {count} spaces, from {start} to the feed box on {end}.",
            length,
            name=name,
            start=hop.start,
            end=hop.end,
        )
    return words.plural(
        "{name}'s piglet hops {count} space, from {start} to {end}.",
        "{name}'s piglet hops {count} spaces, from {start} to {end}.",
        length,
        name=name,
        start=hop.start,
        end=hop.end,
    )


def _jump(hop: whistle.Moved, view: whistle.View, words: Words) -> str:
    """W11: the piglet came down on another one."""
    name, start, end = words.seats[hop.player], hop.start, hop.end
    to_a_box = end in view.variant.feed_boxes
    if start not in view.positions:
        if to_a_box:
            return words.say(
                "A spare piglet lies on {start}, so {name}'s jumps on to the feed box on {end}.",
                start=start,
                name=name,
                end=end,
            )
        return words.say(
            "A spare piglet lies on {start}, so {name}'s jumps on to {end}.",
            start=start,
            name=name,
            end=end,
        )
    other = words.seats[view.positions.index(start)]
    if to_a_box:
        return words.say(
            "{other}'s piglet stands on {start}, so {name}'s jumps on to the feed box on {end}.",
            other=other,
            start=start,
            name=name,
            end=end,
        )
    return words.say(
        "{other}'s piglet stands on {start}, so {name}'s jumps on to {end}.",
        other=other,
        start=start,
        name=name,
        end=end,
    )


def card_limit(variant: whistle.Variant) -> int | None:
    """W8: the most cards of a turn, if that is fewer than all."""
    most = variant.max_cards_per_turn
    return most if most is not None and most < len(variant.cards) else None


def _no_more_cards(name: str, variant: whistle.Variant, words: Words) -> str:
    """W8: why a turn ended by itself."""
    if most := card_limit(variant):
        return words.plural(
            "{name} may lay only {count} card in a turn.",
            "{name} may lay only {count} cards in a turn.",
            most,
            name=name,
        )
    return words.say("That was {name}'s last card.", name=name)


def _outcome(result: Result | GameOver, words: Words) -> str:
    """W12: a race has just one winner."""
    winner = result.winners[0]
    return words.plural(
        "{name} wins with {count} apple!",
        "{name} wins with {count} apples!",
        result.scores[winner],
        name=words.seats[winner],
    )


def guesser_of(view: whistle.View) -> int:
    """W6."""
    return left_of(view.active, view.players)


def status(view: whistle.View, words: Words) -> str:
    """What the table waits for."""
    if view.result:
        return _outcome(view.result, words)
    active = words.seats[view.active]
    if view.phase == "guess":
        guesser = words.seats[guesser_of(view)]
        return words.say("{name} must guess {other}'s card.", name=guesser, other=active)
    if view.phase == "lay":
        return words.say("{name} must lay a card.", name=active)
    return words.say("{name} must whistle or stop.", name=active)


def table(view: whistle.View, words: Words) -> Iterator[str]:
    variant, language = view.variant, words.language
    yield words.plural(
        "Ring of {track} spaces; {count} apple to win",
        "Ring of {track} spaces; {count} apples to win",
        variant.apples_to_win,
        track=variant.track,
    )
    if variant.track <= 36:
        yield from _track(view, words)
    for seat, name in enumerate(words.seats):
        yield "  " + words.plural(
            "Piglet {seat} on space {space}, with {count} apple: {name}",
            "Piglet {seat} on space {space}, with {count} apples: {name}",
            view.apples[seat],
            seat=seat,
            space=view.positions[seat],
            name=name,
        )
    if view.spares:
        yield words.say("Spare piglets: on {spaces}", spaces=language.all_of(view.spares))
    boxes = (
        words.plural("{count} apple on {space}", "{count} apples on {space}", apples, space=space)
        for space, apples in zip(variant.feed_boxes, view.boxes, strict=True)
    )
    yield words.say("Feed boxes: {boxes}", boxes=language.series(boxes))
    if view.revealed:
        yield words.say("Face up: {cards}", cards=language.all_of(view.revealed))
    if view.laid is not None:
        yield words.say("Face down: the {card}", card=view.laid)
    elif view.phase == "guess":
        yield words.say("Face down: a card")


def _track(view: whistle.View, words: Words) -> Iterator[str]:
    """The ring laid flat, a dozen spaces a row: boxes in brackets, and the piglets beneath."""
    piglets = [
        words.say("P{seat}", context="short for piglet", seat=s) for s in range(view.players)
    ]
    for first in range(0, view.variant.track, 12):
        numbers = marks = "  "
        for space in range(first, min(first + 12, view.variant.track)):
            number = f"[{space}]" if space in view.variant.feed_boxes else str(space)
            here = ",".join(piglets[seat] for seat, at in enumerate(view.positions) if at == space)
            mark = here or ("zz" if space in view.spares else ".")
            width = max(5, len(mark) + 2)
            numbers, marks = numbers + number.center(width), marks + mark.center(width)
        yield numbers.rstrip()
        yield marks.rstrip()


def heading(
    events: Sequence[whistle.Event], view: whistle.View, words: Words, _: object
) -> Iterator[str]:
    if not events or isinstance(events[-1], whistle.TurnStarted):
        yield words.say("{name}'s turn", name=words.seats[view.active])


def mark(events: Sequence[whistle.Event]) -> Mark | None:
    return "gain" if any(isinstance(event, whistle.AppleTaken) for event in events) else None


def mark_labels(words: Words) -> MarkLabels:
    return MarkLabels(
        words.say("Next apple", context="a narrow button"),
        words.say("Show only the apples"),
        words.say(
            "A star marks a move that wins an apple. "
            "N goes to the next such move, or with Shift to the one before."
        ),
    )
