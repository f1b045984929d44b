"""A good whistle player that looks one guess ahead.

It counts in spaces. A wrong guess gains the layer some, and a right one the guesser. As the layer's
gain does not depend on the card, this matrix game has a solution in closed form.
"""

from bisect import bisect
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from piggyrules import whistle
from piggyrules.bots.whistle.players.stakes import Stake, stakes
from piggyrules.core.known_keys import KnownKeys
from piggyrules.core.speed import shared
from piggyrules.whistle.turns import Numbers

KNOWN_KEYS = KnownKeys(
    "the bot smart",
    whistle.Variant,
    "name track feed_boxes piglets apples_per_box apples_to_win cards guess_revealed "
    "max_cards_per_turn head_start spare_piglets jump",
)

# A guesser who gives away this many spaces with each guess is not reading bluffs. It was tuned by
# play against the bots perfect and random.
_CARELESS = 0.5

_lay, _guess = shared(whistle.Lay), shared(whistle.Guess)
_whistle, _end_turn = shared(whistle.Whistle), shared(whistle.EndTurn)


class Mix:
    """Numbers to draw from by weight, as ``Random.choices`` does, but with the sums made once."""

    def __init__(self, weights: Mapping[int, float]) -> None:
        self._numbers = list(weights)
        *self._bounds, self._total = accumulate(weights.values())

    def draw(self, rng: Random) -> int:
        return self._numbers[bisect(self._bounds, rng.random() * self._total)]


class Plan(NamedTuple):
    """How both sides should play the next card."""

    value: float
    """What the layer gets from it, against the best guess."""
    gifts: Mapping[int, float]
    """How much more each guess gives away."""
    lays: Mix
    safest_card: int
    """The card that costs least if it is guessed."""
    guesses: Mix | int


class Smart:
    def __init__(self) -> None:
        self._laid: Plan | None = None  # The plan for our card, until we hear the guess.
        self._given = 0.0  # What the neighbor's guesses have given away in all.
        self._guesses = 0

    def act(
        self, view: whistle.View, events: Iterable[whistle.Event], rng: Random
    ) -> whistle.Action:
        for event in events:
            if self._laid and isinstance(event, whistle.Guessed):
                self._given += self._laid.gifts[event.number]
                self._guesses += 1
                self._laid = None
        rules, seat = view.variant, view.viewer
        assert seat is not None
        board = stakes(rules, view.spares, view.active, view.positions, view.apples, view.boxes)
        plan = _plan(rules.cards, board, view.revealed, rules.guess_revealed)
        if view.phase == "guess":
            guesses = plan.guesses
            return _guess(seat, guesses if isinstance(guesses, int) else guesses.draw(rng))
        gift = self._given / (self._guesses + 1)
        if view.phase == "decide":
            return _whistle(seat) if plan.value + gift > 0 else _end_turn(seat)
        self._laid = plan
        return _lay(seat, plan.safest_card if gift > _CARELESS else plan.lays.draw(rng))


@lru_cache(maxsize=8192)  # Most boards have the same stakes as many others.
def _plan(cards: Numbers, board: tuple[Stake, ...], revealed: Numbers, any_guess: bool) -> Plan:
    every = dict(zip(cards, board, strict=True))
    hand = {card: stake for card, stake in every.items() if card not in revealed}
    bluffs, value = _worth_bluffing(hand)
    payoffs = {n: value if n in bluffs else every[n].gain for n in (every if any_guess else hand)}
    best = min(payoffs, key=payoffs.__getitem__)
    guesses = Mix({card: 1 / stake.swing for card, stake in bluffs.items()})
    return Plan(
        value=payoffs[best],
        gifts={number: payoff - payoffs[best] for number, payoff in payoffs.items()},
        # Lay each card so rarely that guessing it pays no better than guessing another.
        lays=Mix({card: (gain - value) / swing for card, (gain, swing) in bluffs.items()}),
        safest_card=min(hand, key=lambda card: hand[card].swing),
        guesses=guesses if best in bluffs else best,
    )


def _worth_bluffing(hand: dict[int, Stake]) -> tuple[dict[int, Stake], float]:
    """The cards that gain more than the bluff is worth, and its worth. Others would cheapen it."""
    weakest, value = min(hand, key=hand.__getitem__), _value(hand.values())
    if hand[weakest].gain > value:
        return hand, value
    return _worth_bluffing({card: stake for card, stake in hand.items() if card != weakest})


def _value(cards: Iterable[Stake]) -> float:
    """What the layer gets from the mix of these cards that makes all guesses of them alike."""
    gains = weights = 0.0
    for gain, swing in cards:
        gains += gain / swing
        weights += 1 / swing
    return (gains - 1) / weights
