"""One player for every level from ``beginner`` to ``smart``."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from piggyrules import whistle
from piggyrules.bots.whistle.players.plans import planned_move
from piggyrules.core.game import left_of

IMPULSES = {"beginner": 1.0, "easy": 0.68, "medium": 0.38, "smart": 0.0}
"""The share of each level's moves that it makes as a child might, with no thought of the stakes."""

_CONTENT = 0.5  # How often such a child stops after the first hop of a turn.
_CARELESS = 0.2  # A guesser who overbids by this share of the highest card reads no bluffs.


class Player:
    """All that it remembers comes from the events, so it can be seated anew at any time."""

    def __init__(self, impulse: float) -> None:
        self._impulse = impulse
        self._heard: Counter[int] = Counter()  # The left neighbor's guesses.
        self._overbid = 0  # By how much they were above the lowest card, in all.

    def act(
        self, view: whistle.View, events: Iterable[whistle.Event], rng: Random
    ) -> whistle.Action:
        seat, cards = view.legal_actions[0].player, view.variant.cards
        for event in events:
            if type(event) is whistle.Guessed and event.player == left_of(seat, view.players):
                self._heard[event.number] += 1
                self._overbid += event.number - cards[0]
        hand = [card for card in cards if card not in view.revealed]
        if len(hand) > 1:
            if rng.random() < self._impulse:
                return _on_impulse(view, seat, hand, rng)
            if view.phase != "guess" and self._has_a_careless_neighbor(cards[-1]):
                return self._exploit(view, seat, hand)
        return planned_move(view, rng)

    def _has_a_careless_neighbor(self, highest: int) -> bool:
        return self._overbid > _CARELESS * highest * (self._heard.total() + 1)

    def _exploit(self, view: whistle.View, seat: int, hand: list[int]) -> whistle.Action:
        """Go on, with a card that is seldom guessed, and then costs little."""
        if view.phase == "decide":
            return whistle.Whistle(seat)
        return whistle.Lay(seat, min(hand, key=lambda card: (self._heard[card] + 1) * card))


def _on_impulse(view: whistle.View, seat: int, hand: list[int], rng: Random) -> whistle.Action:
    """A child likes big numbers, and once on a roll goes on to the last card but one."""
    if view.phase == "decide":
        stops = len(view.revealed) == 1 and rng.random() < _CONTENT
        return whistle.EndTurn(seat) if stops else whistle.Whistle(seat)
    [number] = rng.choices(hand, [card**2 for card in hand])
    return whistle.Lay(seat, number) if view.phase == "lay" else whistle.Guess(seat, number)
