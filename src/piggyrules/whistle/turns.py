"""Where the cards lie, who must act, and what that seat can choose from.

None of this depends on the board, so the standard game has only a few hundred turns. Each is built
once, with its actions, and is shared by all the states that are at it (see ``core.speed``).
"""

from typing import Literal, NamedTuple

from attrs import frozen

from piggyrules.core.game import left_of
from piggyrules.core.speed import shared
from piggyrules.whistle.actions import Action, EndTurn, Guess, Lay, Whistle

Phase = Literal["lay", "guess", "decide", "over"]
Numbers = tuple[int, ...]


class CardRules(NamedTuple):
    """The parts of a set-up that the cards depend on."""

    players: int
    cards: Numbers
    guess_revealed: bool
    max_cards_per_turn: int | None


@frozen(eq=False)  # Compared by identity, which makes it a quick key.
class Turn:
    """Where the cards lie, and what that allows."""

    rules: CardRules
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
    rules: CardRules, phase: Phase, active: int, revealed: Numbers = (), laid: int | None = None
) -> Turn:
    """W5, W6: the active player lays from the hand; the one to the left guesses a card's number."""
    actor, numbers = active, hand(rules, revealed)
    if phase == "guess":
        actor = left_of(active, rules.players)
        numbers = rules.cards if rules.guess_revealed else numbers
    actions = _actions(phase, actor, numbers)
    return Turn(rules, phase, active, revealed, laid, actor, numbers, actions)


@shared
def _actions(phase: Phase, seat: int, numbers: Numbers) -> tuple[Action, ...]:
    if phase == "lay":
        return tuple(Lay(seat, card) for card in numbers)
    if phase == "guess":
        return tuple(Guess(seat, number) for number in numbers)
    return (Whistle(seat), EndTurn(seat)) if phase == "decide" else ()


def hand(rules: CardRules, revealed: Numbers) -> Numbers:
    """W5, W7: the hand is every card that is not face up."""
    return tuple(card for card in rules.cards if card not in revealed)
