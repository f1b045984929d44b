"""pearls in words: the story of a move, and the table."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import assert_never

from piggyrules import pearls
from piggyrules.core.errors import listing
from piggyrules.core.game import GameOver, Result
from piggyrules.core.values import padded
from piggyrules.pearls.pieces import compare
from piggyrules.pearls.rules import scores
from piggyrules.render.pearls.pieces import Pieces
from piggyrules.render.words import Words, counted


def goal(view: pearls.View) -> str:
    """What the game is about, for somebody who has never seen it."""
    digging = "Everybody digs tiles from the heap at once, and stows those with pearls in a trough."
    if view.variant.take_turns:
        digging = "The players take turns to dig tiles, and stow those with pearls in a trough."
    return (
        f"{digging} Whoever has all the pearls on a face-up card claims it, which ends the round. "
        "When the cards run out, the most points win."
    )


def house_rules(view: pearls.View, words: Words) -> Iterator[str]:
    """P14 to P16."""
    yield from words.head_starts(view.variant.head_start, "point")
    if view.variant.tie_break == "most_cards":
        yield "In a tie, the most cards win."
    if view.variant.take_turns:
        yield "Putting a tile back passes the turn."


def opening(view: pearls.View, words: Words) -> Iterator[str]:
    """How the table looks before the first move."""
    yield f"The heap has {counted(len(view.heap), 'tile')}."
    yield from _cards(view, Pieces(view.variant, words))
    yield from _whose_turn(view, words)


def tell(events: Sequence[pearls.Event], view: pearls.View, words: Words) -> Iterator[str]:
    names, pieces = words.seats, Pieces(view.variant, words)
    for event in events:
        match event:
            case pearls.TileDug(player, spot, tile):
                found = pieces.pearls(tile) if tile else "only mud"
                yield f"{names[player]} digs at spot {spot} and finds {found}."
            case pearls.TileStowed(player, tile):
                yield f"{names[player]} stows {pieces.pearls(tile)} in the trough."
            case pearls.TilePutBack(player, spot):
                verb = "puts" if event is events[0] else "has to put"
                yield f"{names[player]} {verb} the tile back on spot {spot}."
                yield from _whose_turn(view, words)
            case pearls.Stalled():
                yield "No pearl is left to find and nobody can pay for a card: the round is over."
            case pearls.Claimed(player, slot, correct):
                verdict = "and is right!" if correct else f"but {_fault(event, view, pieces)}."
                yield f"{names[player]} claims the card in slot {slot}, {verdict}"
            case pearls.CardsWon(player, _, cards):
                yield f"{names[player]} wins the card: {pieces.card(cards[0])}."
                if beneath := cards[1:]:
                    points = counted(sum(card.points for card in beneath), "point")
                    yield f"Beneath it is a bonus: {counted(len(beneath), 'card')} worth {points}."
            case pearls.CardForfeited(player, slot, card):
                lost = f"a card worth {counted(card.points, 'point')}"
                yield f"{names[player]} forfeits {lost}, which goes under the pile in slot {slot}."
            case pearls.CardDealt(slot, card):
                yield f"A new card fills slot {slot}: {pieces.card(card)}."
            case pearls.Readied(player, kept):
                keeps = f"keeps {pieces.pearls(sorted(chain(*kept)))} and " if kept else ""
                yield f"{names[player]} {keeps}is ready."
            case pearls.RoundStarted(round, tiles):
                yield f"Round {round} begins, with {counted(tiles, 'tile')} in the heap."
                yield from _whose_turn(view, words)
            case pearls.GameOver():
                yield "No card is left to draw."
                if tied := _tie_broken(event):
                    yield f"{words.group(tied)} have the same score, so the most cards win."
                yield from words.ending(event, "point")
            case _:
                assert_never(event)


def _whose_turn(view: pearls.View, words: Words) -> Iterator[str]:
    """P16."""
    if view.active is not None:
        yield f"It is {words.seats[view.active]}'s turn."


def _tie_broken(result: Result | GameOver) -> tuple[int, ...]:
    """P15: the seats with the highest score, if not all of them have won."""
    tied = Result._of(result.scores).winners
    return () if tied == result.winners else tied


def _fault(claim: pearls.Claimed, view: pearls.View, pieces: Pieces) -> str:
    card = view.display[claim.slot]
    trough = view.troughs[claim.player]
    missing, jokers = compare(trough, card, view.variant.joker) if card else ([], 0)
    if not missing:  # The caller's view is a later one.
        return "is wrong"
    too_few = f" and has only {counted(jokers, 'joker')}" if jokers else ""
    return f"the trough lacks {pieces.pearls(missing)}{too_few}"


def status(view: pearls.View, words: Words) -> str:
    """What the table waits for."""
    if view.result:
        outcome = words.outcome(view.result, "point")
        return f"The most cards break the tie. {outcome}" if _tie_broken(view.result) else outcome
    if view.active is not None:
        return f"Round {view.round}: it is {words.seats[view.active]}'s turn."
    if view.phase == "search":
        return f"Round {view.round}: everybody digs."
    return f"Round {view.round} is over. Waiting for {words.group(view.waiting)}."


def _cards(view: pearls.View, pieces: Pieces) -> Iterator[str]:
    yield f"Cards on show, with {view.draw_pile} more to draw"
    for slot, (card, beneath) in enumerate(zip(view.display, view.beneath, strict=True)):
        pile = f", on top of {counted(beneath, 'card')}" if beneath else ""
        yield f"  Slot {slot}: {pieces.card(card) if card else 'empty'}{pile}"
    if view.variant.joker is not None:
        yield f"Joker: {pieces.colors[view.variant.joker]}"


def table(view: pearls.View, words: Words) -> Iterator[str]:
    pieces = Pieces(view.variant, words)
    yield from _cards(view, pieces)
    spots = f", on {_runs(view.heap)}" if view.heap else ""
    yield f"Heap: {counted(len(view.heap), 'tile')}{spots}"
    for seat, name in enumerate(words.seats):
        yield name if name == f"Seat {seat}" else f"Seat {seat}: {name}"
        if hand := view.hands[seat]:
            yield f"  Hand: {pieces.tile(hand.tile)}, from spot {hand.spot}"
        tiles = " ".join(f"[{pieces.tile(tile)}]" for tile in view.troughs[seat])
        yield f"  Trough: {tiles or 'empty'}"
        yield f"  Stack: {_stack(view, seat, pieces)}"
        if (score := known_score(view, seat)) is not None and _head_start(view, seat):
            yield f"  Score: {counted(score, 'point')}, with the head start"


def known_score(view: pearls.View, seat: int) -> int | None:
    """A seat's score, if the viewer may know what is in its stack (P8)."""
    if view.result:
        return view.result.scores[seat]
    stacks = [view.own_stack] * view.players  # Only the viewer's own is looked at.
    return scores(view.variant, stacks)[seat] if seat == view.viewer else None


def _head_start(view: pearls.View, seat: int) -> int:
    return padded(view.variant.head_start, view.players)[seat]


def _stack(view: pearls.View, seat: int, pieces: Pieces) -> str:
    top, score = view.top_cards[seat], known_score(view, seat)
    if top is None:
        return "empty"
    worth = "" if score is None else f" worth {counted(score - _head_start(view, seat), 'point')}"
    return f"{counted(view.stack_sizes[seat], 'card')}{worth}; on top, {pieces.card(top)}"


def _runs(spots: Sequence[int]) -> str:
    """``0-3, 5 and 7-9``."""
    groups = groupby(enumerate(spots), lambda pair: pair[1] - pair[0])
    runs = ([spot for _, spot in group] for _, group in groups)
    return listing((f"{run[0]}-{run[-1]}" if run[1:] else run[0] for run in runs), "and")
