"""What each guess is worth, in spaces, to the player who laid the card. The reducer tells."""

from functools import lru_cache
from typing import NamedTuple

from piggyrules import whistle
from piggyrules.core.speed import quick_evolve
from piggyrules.engine import new_game
from piggyrules.whistle.turns import Numbers

_WIN = 3  # In spaces. It was tuned by play against the bots perfect and random.
_evolve = quick_evolve(whistle.State)


class Stake(NamedTuple):
    """What the guess of one number means to the player who laid the card."""

    gain: int
    """If the guess is wrong."""
    swing: int
    """How much less it is if the guess is right."""


@lru_cache(maxsize=8192)  # The standard race for two has about 5,000.
def stakes(
    variant: whistle.Variant,
    spares: Numbers,
    active: int,
    positions: Numbers,
    apples: Numbers,
    boxes: Numbers,
) -> tuple[Stake, ...]:
    """A stake for each of the variant's cards."""

    def worth(laid: whistle.State, guess: whistle.Action) -> int:
        before = _evolve(laid, positions=positions, apples=apples, boxes=boxes)
        after, events = whistle.apply(before, guess)
        hops = [(e.end - e.start) % variant.track for e in events if type(e) is whistle.Moved]
        return sum(hops) + (_WIN if after.phase == "over" else 0)

    laid, found = _each_card_laid(variant, len(positions), spares, active), []
    for card, guess in enumerate(whistle.legal_actions(laid[0])):
        gain = worth(laid[card - 1], guess)  # Any other card makes the guess wrong.
        found.append(Stake(gain, gain + worth(laid[card], guess)))
    return tuple(found)


@lru_cache(maxsize=256)
def _each_card_laid(
    variant: whistle.Variant, players: int, spares: Numbers, active: int
) -> list[whistle.State]:
    start = new_game(variant, players, spares=spares, first_player=active)
    return [whistle.apply(start, lay)[0] for lay in whistle.legal_actions(start)]
