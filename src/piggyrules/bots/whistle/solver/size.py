"""Refuse a race that is too large, before it has cost time or memory."""

from piggyrules import whistle
from piggyrules.batch.whistle.board_table import estimate_boards
from piggyrules.batch.whistle.turn_table import count_hands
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
        self._hands = count_hands(variant)
        self.most_boards = _BUDGET // (self._hands * cards + len(variant.feed_boxes) + _BOARD_COST)
        boards = estimate_boards(view)
        if self._hands * cards**2 > _MOST_PAIRS:
            limit = f"{self._hands:,} hands, where the limit is {_MOST_PAIRS // cards**2:,}"
            raise self._refusal("about", boards, limit)
        if boards > self.most_boards:
            raise self._refusal("about", boards)

    def exceeded(self) -> SetupError:
        """The refusal for a race that turns out to have more boards than the estimate."""
        return self._refusal("more than", self.most_boards)

    def _refusal(self, roughly: str, boards: int, limit: str = "") -> SetupError:
        limit = limit or f"the limit with these cards is {2 * self._hands * self.most_boards:,}"
        return SetupError(
            f"{self._name} is too large to solve: it has {roughly} {2 * self._hands * boards:,} "
            f"positions in which a card is laid, and {limit}; "
            "try fewer cards, a shorter track or a lower apples_to_win"
        )
