"""Good play for the next card, as a race between its layer and its guesser.

A wrong guess gains the layer something, and a right one the guesser. If the layer's gain is taken
not to depend on the card, this matrix game has a solution in closed form. For most of a race the
gains are counted in steps. Near the finish a step can be worth everything or nothing, so there they
are chances to win, from a plainer race that has no jumps and is solved to its end.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from random import Random
from typing import NamedTuple

from piggyrules import whistle
from piggyrules.bots.whistle.players.stakes import Run, stakes
from piggyrules.core.known_keys import KnownKeys
from piggyrules.core.speed import shared
from piggyrules.whistle.rules import is_last_card
from piggyrules.whistle.turns import CardRules, Numbers, hand

KNOWN_KEYS = KnownKeys(
    "the built-in player",
    whistle.Variant,
    "name track feed_boxes piglets apples_per_box apples_to_win cards guess_revealed "
    "max_cards_per_turn head_start spare_piglets jump",
)

_NEAR = 24  # The finish is near when neither piglet needs more steps.
_MARGIN = 0.002  # What a win gains for each step that the loser lacks, so that nobody gives up.
_RARE = 0.02  # A card that would be laid less often than this is not laid.

_lay, _guess = shared(whistle.Lay), shared(whistle.Guess)
_whistle, _end_turn = shared(whistle.Whistle), shared(whistle.EndTurn)


class Payoff(NamedTuple):
    """What the guess of one number means to the layer."""

    gain: float
    """If the guess is wrong."""
    swing: float
    """How much less it is if the guess is right."""


class Plan(NamedTuple):
    """How both sides should play the next card."""

    value: float
    """What the layer gets from it against the best guess, beside ending the turn."""
    hand: Numbers
    lays: Mapping[int, float]
    """A weight for each card that is worth laying."""
    guesses: Mapping[int, float]


def planned_move(view: whistle.View, rng: Random) -> whistle.Action:
    variant, (wrong, right, to_go) = view.variant, stakes(view)
    rules = view.players, variant.cards, variant.guess_revealed, variant.max_cards_per_turn
    plan = _plan(rules, view.revealed, wrong, right, to_go if max(to_go) <= _NEAR else None)
    seat = view.legal_actions[0].player
    if view.phase == "decide":
        return _whistle(seat) if plan.value > 0 and len(plan.hand) > 1 else _end_turn(seat)
    make, mix = (_lay, plan.lays) if view.phase == "lay" else (_guess, plan.guesses)
    return make(seat, *(rng.choices([*mix], [*mix.values()]) if len(mix) > 1 else mix))


@lru_cache(maxsize=8192)  # Far from the finish, most boards have the same stakes as many others.
def _plan(
    card_rules: tuple[int, Numbers, bool, int | None],
    revealed: Numbers,
    wrong: tuple[Run, ...],
    right: tuple[Run, ...],
    to_go: tuple[int, int] | None,
) -> Plan:
    rules = CardRules(*card_rules)
    cards, win = hand(rules, revealed), rules.cards[-1] / 2

    def payoff(ours: Run, theirs: Run) -> Payoff:
        if to_go:
            return _near(rules, *to_go, cards, ours.steps, theirs.steps)
        gain = ours.steps + win * ours.wins
        return Payoff(gain, gain + theirs.steps + win * theirs.wins)

    plan = _solve(rules, cards, map(payoff, wrong, right))
    stopping = -_worth(rules, to_go[1], to_go[0], rules.cards) if to_go else 0
    return plan._replace(value=plan.value - stopping)


def _near(
    rules: CardRules, layer: int, guesser: int, cards: Numbers, wrong: int, right: int
) -> Payoff:
    """The two need so many steps, and the guess moves the one or the other by so many."""
    missed = -_worth(rules, guesser, layer - wrong, rules.cards)
    if rest := _next_hand(rules, cards):
        missed = max(missed, _worth(rules, layer - wrong, guesser, rest))
    found = -_worth(rules, guesser - right, layer, rules.cards)
    return Payoff(missed, max(missed - found, _MARGIN))


@shared
def _next_hand(rules: CardRules, cards: Numbers) -> Numbers:
    """A typical hand with one card fewer, if the turn is worth going on with then."""
    size = len(cards) - 1
    if size < 2 or is_last_card(rules, len(rules.cards) - size):
        return ()
    # What matters most is the lowest number that can be guessed.
    pool = [card for card in rules.cards if rules.guess_revealed or card >= cards[0]]
    return tuple(pool[index * len(pool) // size] for index in range(size))


@lru_cache(maxsize=32768)  # The standard cards need about 3,000.
def _worth(rules: CardRules, layer: int, guesser: int, cards: Numbers) -> float:
    """About 1 if the layer is sure to win the plainer race, and -1 if sure to lose it."""
    if layer <= 0:
        return 1 + _MARGIN * guesser
    if guesser <= 0:
        return -1 - _MARGIN * layer
    payoffs = (_near(rules, layer, guesser, cards, number, number) for number in rules.cards)
    return _solve(rules, cards, payoffs).value


def _solve(rules: CardRules, cards: Numbers, payoffs: Iterable[Payoff]) -> Plan:
    every = dict(zip(rules.cards, payoffs, strict=True))
    bluffs, value = _worth_bluffing({card: every[card] for card in cards})
    guesses = {card: 1 / swing for card, (_, swing) in bluffs.items()}
    # Lay each card so rarely that guessing it pays no better than guessing another.
    lays = {card: (gain - value) / swing for card, (gain, swing) in bluffs.items()}
    for number in every if rules.guess_revealed else cards:
        if number not in bluffs and every[number].gain < value:  # Surely wrong, but cheaper.
            value, guesses = every[number].gain, {number: 1}
    return Plan(value, cards, {card: p for card, p in lays.items() if p > _RARE}, guesses)


def _worth_bluffing(cards: dict[int, Payoff]) -> tuple[dict[int, Payoff], float]:
    """The cards that gain more than the bluff is worth, and its worth. Others would cheapen it."""
    gains = weights = 0.0
    for gain, swing in cards.values():
        gains += gain / swing
        weights += 1 / swing
    value = (gains - 1) / weights  # From the mix that makes all guesses of these cards alike.
    weakest = min(cards, key=cards.__getitem__)
    if cards[weakest].gain > value:
        return cards, value
    return _worth_bluffing({card: payoff for card, payoff in cards.items() if card != weakest})
