"""The board, the cards and the house rules, and what makes them valid."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from attrs import field, frozen

from piggyrules.core.errors import invalid_variant, require_range, show
from piggyrules.core.game import GameVariant
from piggyrules.core.values import (
    ascending,
    is_unicode,
    name_type_errors,
    text,
    truth,
    whole,
    whole_or_none,
)

if TYPE_CHECKING:
    from piggyrules.whistle.state import State  # noqa: F401
    from piggyrules.whistle.views import View  # noqa: F401


@frozen(cache_hash=True, field_transformer=name_type_errors)
class Variant(GameVariant["State", "View"]):
    """A set of rules for whistle. To make one, ``attrs.evolve`` a built-in or load a file."""

    game: ClassVar[str] = "whistle"

    name: str = field(converter=text)
    """What the variant is called. Any text."""
    track: int = field(converter=whole)
    """The number of spaces in the ring, 2 to 1,000 (W1)."""
    feed_boxes: tuple[int, ...] = field(converter=ascending)
    """The spaces that are feed boxes: one or more, all different (W1)."""
    piglets: int = field(converter=whole)
    """The number of piglets, and so the most players: 2 to 8. Each piglet beyond the second
    needs a racing space (W2, W3)."""
    apples_per_box: int = field(converter=whole)
    """The apples in each feed box at the start, 1 to 1,000. Together the boxes must hold more
    than ``piglets * (apples_to_win - 1)`` (W1)."""
    apples_to_win: int = field(converter=whole)
    """The apples that win the game, 1 to 100 (W12)."""
    cards: tuple[int, ...] = field(converter=ascending)
    """The numbers on the cards: 2 to 20 different ones, from 1 to ``track - 1`` (W5)."""
    guess_revealed: bool = field(converter=truth)
    """Whether a guess may be a number that is already face up (W6)."""
    max_cards_per_turn: int | None = field(converter=whole_or_none)
    """How many face-up cards end a turn: 1 or more, or null for the whole hand (W8)."""

    def __attrs_post_init__(self) -> None:
        if not is_unicode(self.name):
            raise invalid_variant("name must be valid Unicode", "name")
        require_range("track", self.track, 2, 1000)
        require_range("piglets", self.piglets, 2, 8)
        require_range("apples_per_box", self.apples_per_box, 1, 1000)
        require_range("apples_to_win", self.apples_to_win, 1, 100)
        require_range("feed_boxes", len(self.feed_boxes), 1, 1000, "list {} spaces")
        require_range("cards", len(self.cards), 2, 20, "list {} numbers")
        self._check_numbers("feed_boxes", self.feed_boxes, lowest=0)
        self._check_numbers("cards", self.cards, lowest=1)
        if (most := self.max_cards_per_turn) is not None and most < 1:
            message = f"max_cards_per_turn must be null or at least 1, not {show(most)}"
            raise invalid_variant(message, "max_cards_per_turn")
        self._check_room_for_spares()
        self._check_somebody_wins()

    def _check_numbers(self, key: str, numbers: tuple[int, ...], lowest: int) -> None:
        for index, number in enumerate(numbers):
            if not lowest <= number < self.track:
                raise invalid_variant(
                    f"{key} has {show(number)}, but a track of {self.track} spaces "
                    f"allows only {lowest} to {self.track - 1}",
                    key,
                    "track",
                )
            if index and number == numbers[index - 1]:
                raise invalid_variant(f"{key} has {number} twice", key)

    def _check_room_for_spares(self) -> None:
        racing = self.track - len(self.feed_boxes)
        if racing < self.piglets - 2:
            raise invalid_variant(
                f"piglets is {self.piglets}, which takes {self.piglets - 2} racing spaces, "
                f"but track and feed_boxes leave {racing} (W3)",
                "piglets",
                "track",
                "feed_boxes",
            )

    def _check_somebody_wins(self) -> None:
        apples = self.apples_per_box * len(self.feed_boxes)
        short = self.piglets * (self.apples_to_win - 1)
        if apples <= short:
            raise invalid_variant(
                f"too few apples: apples_per_box and feed_boxes make {apples}, but "
                f"{self.piglets} piglets can hold {short} with nobody at apples_to_win, "
                f"so the boxes need at least {short + 1} (W12)",
                "apples_per_box",
                "apples_to_win",
                "feed_boxes",
                "piglets",
            )
