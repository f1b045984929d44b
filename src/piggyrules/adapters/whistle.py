"""What the adapters know of whistle: the tree of a race, and the bots for a batch."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from piggyrules.adapters.games import Adapter
from piggyrules.adapters.trees import Tree
from piggyrules.bots.whistle.simulation.lineup import Lineup
from piggyrules.core.errors import SetupError, show
from piggyrules.core.known_keys import KnownKeys
from piggyrules.encoding.layout import Array
from piggyrules.engine import new_game
from piggyrules.whistle import Variant

KNOWN_KEYS = KnownKeys(
    "the game for OpenSpiel",
    Variant,
    "name track feed_boxes piglets apples_per_box apples_to_win cards guess_revealed "
    "max_cards_per_turn head_start spare_piglets jump",
)

# Each card that is laid takes a lay, a guess, and at most one decision whether to go on.
MOVES_PER_CARD = 3


class WhistleTree(Tree):
    PARAMETERS: ClassVar = {"first_player": 0, "starts": "default", "spares": "default"}
    HAS_HISTORY = True

    @classmethod
    def load(cls, variant: Variant, parameters: Mapping[str, Any]) -> Self:
        KNOWN_KEYS.check(variant)
        players = parameters["players"]
        first = new_game(
            variant,
            players,
            first_player=parameters["first_player"],
            starts=_spaces("starts", parameters["starts"]),
            spares=_spaces("spares", parameters["spares"]),
        )
        # Each guess moves a piglet, and each lap earns it an apple, as some box has one left.
        guesses = players * -(-variant.apples_to_win * variant.track // variant.cards[0])
        return cls(first, max_moves=MOVES_PER_CARD * guesses)

    def history_shape(self) -> tuple[int, int]:
        """A row for each card that can be laid, and a column for each action but waiting."""
        return self.max_moves // MOVES_PER_CARD, self.layout.wait

    def fill_history(self, out: Array, numbers: Sequence[int]) -> None:
        lays = np.less(numbers, len(self.layout.variant.cards))
        out[np.cumsum(lays) - 1, numbers] = 1


def _spaces(name: str, text: str) -> list[int] | None:
    if text == "default":
        return None
    if not re.fullmatch(r"\[ *([0-9]{1,9}\b *)*\]", text):
        raise SetupError(f"{name} must be default, or spaces such as [0 12], not {show(text)}")
    return list(map(int, text[1:-1].split()))


PART = Adapter(WhistleTree, Lineup)
