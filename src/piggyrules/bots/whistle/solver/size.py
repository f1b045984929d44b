"""Refuse a race that is too large, before it has cost time or memory."""

from math import comb

from piggyrules import whistle
from piggyrules.core.errors import SetupError, show

# In units of about 40 bytes, so that the largest race takes about 800 MB and a few minutes.
_BUDGET = 20_000_000
_BOARD_COST = 300
_MOST_PAIRS = 1_000_000  # of a card and a guess, in all the stages of one turn


class Size:
    """How many boards the solver can afford, and an estimate of how many there are."""

    def __init__(self, view: whistle.View) -> None:
        variant, cards = view.variant, len(view.variant.cards)
        self._name = show(variant.name)
        longest_turn = min(cards, variant.max_cards_per_turn or cards)
        self._hands = sum(comb(cards, face_up) for face_up in range(longest_turn))
        self._most = _BUDGET // (self._hands * cards + len(variant.feed_boxes) + _BOARD_COST)
        boards = _stops(view, 0) * _stops(view, 1)
        if self._hands * cards**2 > _MOST_PAIRS:
            limit = f"{self._hands:,} hands, where the limit is {_MOST_PAIRS // cards**2:,}"
            raise self._refusal("about", boards, limit)
        if boards > self._most:
            raise self._refusal("about", boards)

    def check_found(self, boards: int) -> None:
        """Jumps, and feed boxes that run empty, can make more boards than the estimate."""
        if boards > self._most:
            raise self._refusal("more than", self._most)

    def _refusal(self, roughly: str, boards: int, limit: str = "") -> SetupError:
        limit = limit or f"the limit with these cards is {2 * self._hands * self._most:,}"
        return SetupError(
            f"{self._name} is too large to solve: it has {roughly} {2 * self._hands * boards:,} "
            f"positions in which a card is laid, and {limit}; "
            "try fewer cards, a shorter track or a lower apples_to_win"
        )


def _stops(view: whistle.View, seat: int) -> int:
    """About how many places a piglet can stop at: the sums of cards short of its last box."""
    variant = view.variant
    ahead = sorted((box - view.positions[seat] - 1) % variant.track for box in variant.feed_boxes)
    laps, box = divmod(variant.apples_to_win - view.apples[seat] - 1, len(ahead))
    sums = {0}
    for distance in range(laps * variant.track + ahead[box] + 1):
        if any(distance - card in sums for card in variant.cards):
            sums.add(distance)
    return len(sums)
