"""pearls in words: what it is about, and the story of a game with its headings and marks."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import assert_never

from piggyrules import pearls
from piggyrules.core.game import GameOver, Result
from piggyrules.pearls import rules
from piggyrules.pearls.pieces import compare
from piggyrules.render.games import Mark, MarkLabels
from piggyrules.render.language import Language
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.words import Words


def goal(view: pearls.View, words: Words) -> str:
    """What the game is about, for somebody who has never seen it."""
    claiming = words.say(
        "Whoever has all the pearls on a face-up card claims it, which ends the round."
    )
    winning = words.say("When the cards run out, the most points win.")
    return f"{how_to_dig(view.variant, words.language)} {claiming} {winning}"


def how_to_dig(variant: pearls.Variant, language: Language) -> str:
    if variant.take_turns:
        return language.say(
            "The players take turns to dig tiles, and stow those with pearls in a trough."
        )
    return language.say(
        "Everybody digs tiles from the heap at once, and stows those with pearls in a trough."
    )


def house_rules(view: pearls.View, words: Words) -> Iterator[str]:
    """P14 to P16."""
    for name, points in words.head_starts(view.variant.head_start):
        yield words.plural(
            "{name} has a head start of {count} point.",
            "{name} has a head start of {count} points.",
            points,
            name=name,
        )
    if view.variant.tie_break == "most_cards":
        yield words.say("In a tie, the most cards win.")
    if view.variant.take_turns:
        yield words.say("Putting a tile back passes the turn.")


def made_up(words: Words) -> str:
    return words.say("This game comes from a score sheet, so its digs are made up.")


def tell(events: Sequence[pearls.Event], view: pearls.View, words: Words) -> Iterator[str]:
    names, pieces = words.seats, Pieces(view.variant, words)
    for event in events:
        match event:
            case pearls.TileDug():
                yield _dug(event, pieces, words)
            case pearls.TileStowed(player, tile):
                yield words.say(
                    "{name} stows {pearls} in the trough.",
                    name=names[player],
                    pearls=pieces.pearls(tile),
                )
            case pearls.TilePutBack():
                yield _put_back(event, words, freely=event is events[0])
                yield from _whose_turn(view, words)
            case pearls.Stalled():
                yield words.say(
                    "No pearl is left to find and nobody can pay for a card: the round is over."
                )
            case pearls.Claimed():
                yield _claim(event, view, pieces, words)
            case pearls.CardsWon():
                yield from _won(event, pieces, words)
            case pearls.CardForfeited(player, _, card):
                yield words.plural(
                    "{name} forfeits a card worth {count} point, which goes under that pile.",
                    "{name} forfeits a card worth {count} points, which goes under that pile.",
                    card.points,
                    name=names[player],
                )
            case pearls.CardDealt(slot, card):
                yield words.say(
                    "A new card fills slot {slot}: {card}.", slot=slot, card=pieces.card(card)
                )
            case pearls.Readied():
                yield _ready(event, pieces, words)
            case pearls.RoundStarted(round, tiles):
                yield words.plural(
                    "Round {round} begins, with {count} tile in the heap.",
                    "Round {round} begins, with {count} tiles in the heap.",
                    tiles,
                    round=round,
                )
                yield from _whose_turn(view, words)
            case pearls.GameOver():
                yield from _ending(event, words)
            case _:
                assert_never(event)


def _dug(dug: pearls.TileDug, pieces: Pieces, words: Words) -> str:
    name, spot = words.seats[dug.player], dug.spot
    if not dug.tile:
        return words.say("{name} digs at spot {spot} and finds only mud.", name=name, spot=spot)
    found = pieces.pearls(dug.tile)
    return words.say(
        "{name} digs at spot {spot} and finds {pearls}.", name=name, spot=spot, pearls=found
    )


def _put_back(event: pearls.TilePutBack, words: Words, *, freely: bool) -> str:
    name, spot = words.seats[event.player], event.spot
    if freely:
        return words.say("{name} puts the tile back on spot {spot}.", name=name, spot=spot)
    return words.say("{name} has to put the tile back on spot {spot}.", name=name, spot=spot)


def _claim(claim: pearls.Claimed, view: pearls.View, pieces: Pieces, words: Words) -> str:
    """A card is called by its pearls. One that is won has them in the next sentence."""
    name = words.seats[claim.player]
    if claim.correct:
        return words.say("{name} claims a card, and is right!", name=name)
    card, trough = view.display[claim.slot], view.troughs[claim.player]
    missing, jokers = compare(trough, card, view.variant.joker) if card else ([], 0)
    if not (card and missing):  # The caller's view is a later one.
        return words.say("{name} claims a card, but is wrong.", name=name)
    wanted, lacking = pieces.pearls(card.pearls), pieces.pearls(missing)
    if not jokers:
        return words.say(
            "{name} claims the card that shows {wanted}, but the trough lacks {pearls}.",
            name=name,
            wanted=wanted,
            pearls=lacking,
        )
    return words.plural(
        "{name} claims the card that shows {wanted}, "
        "but the trough lacks {pearls} and has only {count} joker.",
        "{name} claims the card that shows {wanted}, "
        "but the trough lacks {pearls} and has only {count} jokers.",
        jokers,
        name=name,
        wanted=wanted,
        pearls=lacking,
    )


def _won(won: pearls.CardsWon, pieces: Pieces, words: Words) -> Iterator[str]:
    top, *beneath = won.cards
    yield words.say(
        "{name} wins the card: {card}.", name=words.seats[won.player], card=pieces.card(top)
    )
    if beneath:
        yield words.plural(
            "Beneath it is a bonus: {count} card worth {points}.",
            "Beneath it is a bonus: {count} cards worth {points}.",
            len(beneath),
            points=words.points(sum(card.points for card in beneath)),
        )


def _ready(ready: pearls.Readied, pieces: Pieces, words: Words) -> str:
    name = words.seats[ready.player]
    if not ready.kept:
        return words.say("{name} is ready.", name=name)
    kept = pieces.pearls(sorted(chain(*ready.kept)))
    return words.say("{name} keeps {pearls} and is ready.", name=name, pearls=kept)


def _ending(end: GameOver, words: Words) -> Iterator[str]:
    yield words.say("No card is left to draw.")
    if tied := _tie_broken(end):
        yield words.say(
            "{names} have the same score, so the most cards win.", names=words.group(tied)
        )
    yield words.outcome(end)
    yield words.score(end.scores)


def _whose_turn(view: pearls.View, words: Words) -> Iterator[str]:
    """P16."""
    if view.active is not None:
        yield words.whose_turn(view.active)


def _tie_broken(result: Result | GameOver) -> tuple[int, ...]:
    """P15: the seats with the highest score, if not all of them have won."""
    tied = Result._of(result.scores).winners
    return () if tied == result.winners else tied


def status(view: pearls.View, words: Words) -> str:
    """What the table waits for."""
    if view.result:
        tie = [words.say("The most cards break the tie.")] if _tie_broken(view.result) else []
        return " ".join([*tie, words.outcome(view.result)])
    if view.active is not None:
        name = words.seats[view.active]
        return words.say("Round {round}: it is {name}'s turn.", round=view.round, name=name)
    if view.phase == "search":
        return words.say("Round {round}: everybody digs.", round=view.round)
    return words.say(
        "Round {round} is over. Waiting for {names}.",
        round=view.round,
        names=words.group(view.waiting),
    )


def heading(
    events: Sequence[pearls.Event], view: pearls.View, words: Words, scores: Sequence[int] | None
) -> Iterator[str]:
    if events and not isinstance(events[-1], pearls.RoundStarted):
        return
    yield words.say("Round {round}", round=view.round)
    if scores is not None:
        yield words.score(scores)
    elif view.viewer is not None and (own := known_score(view, view.viewer)) is not None:
        name = words.seats[view.viewer]
        yield words.plural(
            "{name} has {count} point.", "{name} has {count} points.", own, name=name
        )


def mark(events: Sequence[pearls.Event]) -> Mark | None:
    if events and isinstance(events[0], pearls.Claimed):
        return "gain" if events[0].correct else "loss"
    return None


def mark_labels(words: Words) -> MarkLabels:
    return MarkLabels(
        words.say("Next claim", context="a narrow button"),
        words.say("Show only the claims"),
        words.say(
            "A star marks a right claim, and a cross a wrong one. "
            "N goes to the next claim, or with Shift to the one before."
        ),
    )


def known_score(view: pearls.View, seat: int) -> int | None:
    """A seat's score, if the viewer may know what is in its stack (P8)."""
    if view.result:
        return view.result.scores[seat]
    stacks = [view.own_stack] * view.players  # Only the viewer's own is looked at.
    return rules.scores(view.variant, stacks)[seat] if seat == view.viewer else None
