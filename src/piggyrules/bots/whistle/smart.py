"""A good whistle player that looks one guess ahead.

It counts in spaces. A wrong guess gains the layer some, and a right one the guesser. As the layer's
gain does not depend on the card, this matrix game has a solution in closed form.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from piggyrules import whistle
from piggyrules.bots.whistle.probing import fresh_turn, move
from piggyrules.core.game import left_of
from piggyrules.engine import sample_state

# Both in spaces, and tuned by play against the bots perfect and random.
_WIN = 3
_CARELESS = 0.5  # A guesser who gives away this much with each guess is not reading bluffs.


class Stake(NamedTuple):
    """What the guess of one number means to the player who laid the card."""

    gain: float
    """If the guess is wrong."""
    swing: float
    """How much less it is if the guess is right."""


class Smart:
    def __init__(self) -> None:
        self._offers: Mapping[int, float] = {}
        self._gifts: list[float] = []

    def act(
        self, view: whistle.View, events: Iterable[whistle.Event], rng: Random
    ) -> whistle.Action:
        self._note_the_guess(events)
        stakes = _stakes(fresh_turn(view))
        hand = {card: stake for card, stake in stakes.items() if card not in view.revealed}
        bluffs = _worth_bluffing(hand)
        value = _value(bluffs)
        guessable = stakes if view.variant.guess_revealed else hand
        payoffs = {n: value if n in bluffs else stakes[n].gain for n in guessable}
        safest = min(payoffs, key=payoffs.__getitem__)
        gift = sum(self._gifts) / (len(self._gifts) + 1)

        if view.phase == "lay":
            self._offers = {n: payoff - payoffs[safest] for n, payoff in payoffs.items()}
            if gift > _CARELESS:
                return whistle.Lay(view.active, min(hand, key=lambda card: hand[card].swing))
            # Lay each card so rarely that guessing it pays no better than guessing another.
            lays = {card: (gain - value) / swing for card, (gain, swing) in bluffs.items()}
            return whistle.Lay(view.active, _draw(lays, rng))
        if view.phase == "decide":
            goes_on = payoffs[safest] + gift > 0
            return whistle.Whistle(view.active) if goes_on else whistle.EndTurn(view.active)
        assert view.viewer is not None
        guesses = {card: 1 / stake.swing for card, stake in bluffs.items()}
        return whistle.Guess(view.viewer, _draw(guesses, rng) if safest in bluffs else safest)

    def _note_the_guess(self, events: Iterable[whistle.Event]) -> None:
        """Keep count of how much more than the best guess the neighbor's guesses give away."""
        for event in events:
            if isinstance(event, whistle.Guessed) and self._offers:
                self._gifts.append(self._offers[event.number])
                self._offers = {}


def _draw(weights: Mapping[int, float], rng: Random) -> int:
    return rng.choices(list(weights), list(weights.values()))[0]


def _worth_bluffing(hand: dict[int, Stake]) -> dict[int, Stake]:
    """The cards that gain more than the bluff is worth. The others would only cheapen it."""
    weakest = min(hand, key=hand.__getitem__)
    if hand[weakest].gain > _value(hand):
        return hand
    return _worth_bluffing({card: stake for card, stake in hand.items() if card != weakest})


def _value(cards: Mapping[int, Stake]) -> float:
    """What the layer gets from the mix of these cards that makes all guesses of them alike."""
    stakes = cards.values()
    return (sum(gain / swing for gain, swing in stakes) - 1) / sum(1 / swing for _, swing in stakes)


@lru_cache(maxsize=4096)
def _stakes(board: whistle.View) -> Mapping[int, Stake]:
    state = sample_state(board, 0)

    def worth(mover: int, number: int) -> int:
        after, events = move(state, board, mover, number)
        hops = [event for event in events if isinstance(event, whistle.Moved)]
        spaces = sum((hop.end - hop.start) % board.variant.track for hop in hops)
        return spaces + (_WIN if whistle.result(after) else 0)

    guesser = left_of(board.active, board.players)
    gains = {number: worth(board.active, number) for number in board.variant.cards}
    return {n: Stake(gain, gain + worth(guesser, n)) for n, gain in gains.items()}
