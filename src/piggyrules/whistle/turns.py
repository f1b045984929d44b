"""The play of the cards, W5 to W9. It never looks at the board.

So a game has few different turns, and each is built once, with its actions, and then shared.
"""

from typing import Literal, NamedTuple

from attrs import frozen

from piggyrules.core.values import shared
from piggyrules.whistle.actions import Action, EndTurn, Guess, Lay, Whistle
from piggyrules.whistle.events import CardLaid, Event, Guessed, TurnStarted, Whistled

Phase = Literal["lay", "guess", "decide", "over"]
Numbers = tuple[int, ...]
Events = tuple[Event, ...]


class Table(NamedTuple):
    """The parts of a set-up that the cards depend on."""

    players: int
    cards: Numbers
    guess_revealed: bool
    max_cards_per_turn: int | None


@frozen(eq=False)  # Compared by identity, which makes it a quick key.
class Turn:
    """Where the cards lie, and what that allows."""

    table: Table
    phase: Phase
    active: int
    revealed: Numbers
    laid: int | None
    actor: int
    """The seat that must act."""
    numbers: Numbers
    """What it may lay or guess."""
    actions: tuple[Action, ...]


@shared
def turn_at(
    table: Table, phase: Phase, active: int, revealed: Numbers = (), laid: int | None = None
) -> Turn:
    """W5, W6: the active player lays from the hand; the one to the left guesses a card's number."""
    actor, numbers = active, hand(table, revealed)
    if phase == "guess":
        actor = _left_of(table, active)
        numbers = table.cards if table.guess_revealed else numbers
    actions = _actions(phase, actor, numbers)
    return Turn(table, phase, active, revealed, laid, actor, numbers, actions)


@shared
def _actions(phase: Phase, seat: int, numbers: Numbers) -> tuple[Action, ...]:
    if phase == "lay":
        return tuple(Lay(seat, card) for card in numbers)
    if phase == "guess":
        return tuple(Guess(seat, number) for number in numbers)
    return (Whistle(seat), EndTurn(seat)) if phase == "decide" else ()


def hand(table: Table, revealed: Numbers) -> Numbers:
    """W5, W7: the hand is every card that is not face up."""
    return tuple(card for card in table.cards if card not in revealed)


def _left_of(table: Table, seat: int) -> int:
    return (seat + 1) % table.players


@shared
def lay(turn: Turn, card: int) -> tuple[Turn, Events]:
    """W5: the card goes face down."""
    after = turn_at(turn.table, "guess", turn.active, turn.revealed, card)
    return after, (CardLaid(turn.active, card),)


@shared
def guess(turn: Turn, number: int) -> tuple[Guessed, int, Turn, Events]:
    """W7, W9: a right guess moves the guesser, a wrong one the player who laid the card.

    Gives the guess, the seat that moves, and how the turn goes on after the move.
    """
    assert turn.laid is not None
    guessed = Guessed(turn.actor, number, turn.laid, correct=number == turn.laid)
    if guessed.correct:
        return guessed, turn.actor, *end(turn)
    revealed = tuple(sorted((*turn.revealed, turn.laid)))
    if is_last_card(turn.table, len(revealed)):
        return guessed, turn.active, *end(turn)
    return guessed, turn.active, turn_at(turn.table, "decide", turn.active, revealed), ()


def is_last_card(table: Table, face_up: int) -> bool:
    """W8: a turn ends by itself when the hand is empty or enough cards are face up."""
    return face_up in (len(table.cards), table.max_cards_per_turn)


@shared
def whistle(turn: Turn) -> tuple[Turn, Events]:
    """W8: the active player lays again."""
    return turn_at(turn.table, "lay", turn.active, turn.revealed), (Whistled(turn.active),)


@shared
def end(turn: Turn) -> tuple[Turn, Events]:
    """W4, W5: all the cards go to the left."""
    left = _left_of(turn.table, turn.active)
    return turn_at(turn.table, "lay", left), (TurnStarted(left),)
