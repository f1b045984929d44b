"""The rules of play, W5 to W12 and W15, in the order of a turn. ``setting_up`` has the others.

The functions that are ``shared`` never look at the board, so each result is worked out only once
(see ``core.speed``).
"""

from __future__ import annotations

from attrs import frozen

from piggyrules.core.errors import listing, show
from piggyrules.core.game import GameOver, Result, left_of
from piggyrules.core.refusals import Move, refuse
from piggyrules.core.speed import shared
from piggyrules.core.values import put
from piggyrules.whistle.actions import EndTurn, Guess, Lay, Whistle
from piggyrules.whistle.events import (
    AppleTaken,
    CardLaid,
    Event,
    Guessed,
    Moved,
    TurnStarted,
    Whistled,
)
from piggyrules.whistle.state import State, assemble
from piggyrules.whistle.turns import CardRules, Numbers, Turn, turn_at

Events = tuple[Event, ...]
Transition = tuple[State, Events]


def lay(state: State, action: Lay) -> Transition:
    """W5: the active player lays a card from the hand."""
    cards = state._turn.numbers
    if action.card not in cards:
        reason = f"{show(action.card)} is not in the hand, which holds {listing(cards, 'and')}"
        raise refuse(action, MOVES[Lay], "not_in_hand", reason)
    play = _face_down(state._turn, action.card)
    return assemble(state, play.turn), play.events


@shared
def _face_down(turn: Turn, card: int) -> CardPlay:
    """W5: the card goes face down, to be guessed."""
    after = turn_at(turn.rules, "guess", turn.active, turn.revealed, card)
    return CardPlay(after, (CardLaid(turn.active, card),))


def guess(state: State, action: Guess) -> Transition:
    """W6: the left neighbor guesses, the card is shown, and a piglet runs by the guessed number."""
    numbers = state._turn.numbers
    if action.number not in numbers:
        reason = f"the guess must be {listing(numbers)}, not {show(action.number)}"
        raise refuse(action, MOVES[Guess], "bad_guess", reason)
    shown = _face_up(state._turn, action.number)
    after, events = _run(state, shown, action.number)
    if after.apples[shown.mover] == state.setup.variant.apples_to_win:
        after, ending = _win(after, shown.mover, last_turn=state._turn)
        return after, events + ending
    return after, events + shown.then.events


@shared
def _face_up(turn: Turn, number: int) -> ShownCard:
    """W7: a wrong guess moves the active player. W9: a right one moves the guesser."""
    assert turn.laid is not None
    guessed = Guessed(turn.actor, number, turn.laid, correct=number == turn.laid)
    if guessed.correct:
        return ShownCard(guessed, mover=turn.actor, then=_pass_on(turn))
    revealed = tuple(sorted((*turn.revealed, turn.laid)))
    if is_last_card(turn.rules, len(revealed)):
        return ShownCard(guessed, mover=turn.active, then=_pass_on(turn))
    decide = CardPlay(turn_at(turn.rules, "decide", turn.active, revealed), ())
    return ShownCard(guessed, mover=turn.active, then=decide)


def is_last_card(rules: CardRules, face_up: int) -> bool:
    """W8: a turn ends by itself when the hand is empty or enough cards are face up."""
    return face_up in (len(rules.cards), rules.max_cards_per_turn)


def whistle(state: State, action: Whistle) -> Transition:
    """W8: after a wrong guess, the active player may whistle."""
    play = _go_on(state._turn)
    return assemble(state, play.turn), play.events


@shared
def _go_on(turn: Turn) -> CardPlay:
    """W7, W8: the same player lays again, and the cards that were shown stay face up."""
    after = turn_at(turn.rules, "lay", turn.active, turn.revealed)
    return CardPlay(after, (Whistled(turn.active),))


def end_turn(state: State, action: EndTurn) -> Transition:
    """W8: or the active player may stop."""
    play = _pass_on(state._turn)
    return assemble(state, play.turn), play.events


@shared
def _pass_on(turn: Turn) -> CardPlay:
    """W4, W5: the turn goes to the left, with all the cards."""
    left = left_of(turn.active, turn.rules.players)
    return CardPlay(turn_at(turn.rules, "lay", left), (TurnStarted(left),))


def _run(state: State, shown: ShownCard, length: int) -> Transition:
    """W10, W11: the piglet hops until it may stay, and takes apples on the way.

    The chain of hops ends, at the latest, when it comes round to the space that the mover left.
    """
    variant, spares, mover = state.setup.variant, state.setup.spares, shown.mover
    positions, apples, boxes = state.positions, state.apples, state.boxes
    space = origin = positions[mover]
    events: Events = (shown.guessed,)
    jump = False
    while True:
        hop = _hop(variant.track, variant.feed_boxes, mover, space, length, jump)
        events += (hop.moved,)
        for box in hop.boxes_met:
            if boxes[box] > 0 and apples[mover] < variant.apples_to_win:  # W10, W12
                apples = put(apples, mover, apples[mover] + 1)
                boxes = put(boxes, box, boxes[box] - 1)
                events += (_apple_taken(mover, variant.feed_boxes[box]),)
        space = hop.moved.end
        occupied = space in spares or (space in positions and space != origin)
        if not occupied or space in variant.feed_boxes:  # W11
            positions = put(positions, mover, space)
            return assemble(state, shown.then.turn, positions, apples, boxes), events
        jump, length = True, 1 if variant.jump == "next_space" else length  # W15


@shared
def _hop(track: int, feed_boxes: Numbers, mover: int, start: int, length: int, jump: bool) -> Hop:
    """W10: a hop meets the feed boxes that it passes or lands on, but not the one it leaves."""
    ahead = sorted(((space - start) % track, box) for box, space in enumerate(feed_boxes))
    boxes_met = tuple(box for distance, box in ahead if 0 < distance <= length)
    return Hop(Moved(mover, start, (start + length) % track, jump), boxes_met)


def _win(state: State, winner: int, last_turn: Turn) -> Transition:
    """W12: with enough apples the game is over. The cards are gathered, and no turn starts."""
    over = turn_at(last_turn.rules, "over", last_turn.active)
    return assemble(state, over), (GameOver((winner,), state.apples),)


def standing(state: State, out: int | None = None) -> Result:
    """W12: a seat's score is its apples."""
    return Result._of(state.apples, out)


MOVES: dict[type, Move] = {
    Lay: Move("lay", lay, ("guess",), "W5", "lay a card"),
    Guess: Move("guess", guess, ("decide", "lay", "over"), "W6", "guess"),
    Whistle: Move("decide", whistle, ("lay",), "W8", "whistle"),
    EndTurn: Move("decide", end_turn, ("lay",), "W8", "end the turn"),
}


@frozen(eq=False)
class CardPlay:
    """How the cards lie next, and the events that say so."""

    turn: Turn
    events: Events


@frozen(eq=False)
class ShownCard:
    """What comes of a guess: whose piglet runs, and how the cards go on if it does not win."""

    guessed: Guessed
    mover: int
    then: CardPlay


@frozen(eq=False)
class Hop:
    """One hop, and the indexes of the feed boxes on its way, in the order met."""

    moved: Moved
    boxes_met: Numbers


_apple_taken = shared(AppleTaken)
