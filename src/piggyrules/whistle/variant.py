"""The board, the cards and the house rules, and what makes them valid."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Literal, cast, get_args

from attrs import field, frozen

from piggyrules.core.errors import invalid_variant, require_word
from piggyrules.core.game import PLAYERS, GameVariant
from piggyrules.core.limits import Key, Span, check_limits, limits, within
from piggyrules.core.values import (
    ascending,
    is_unicode,
    name_type_errors,
    numbers,
    text,
    trimmed,
    truth,
    whole,
    whole_or_none,
)

if TYPE_CHECKING:
    from piggyrules.whistle.state import State  # noqa: F401
    from piggyrules.whistle.views import View  # noqa: F401

Jump = Literal["same_length", "next_space"]


def _jump(word: Jump) -> Jump:
    return cast(Jump, text(word))


@frozen(cache_hash=True, field_transformer=name_type_errors)
class Variant(GameVariant["State", "View"]):
    """A set of rules for whistle. To make one, ``attrs.evolve`` a built-in or load a file."""

    game: ClassVar[str] = "whistle"

    name: str = field(converter=text)
    """What the variant is called. It can be any text."""
    track: int = field(converter=whole, metadata=within(2, 1000))
    """The number of spaces in the ring (W1)."""
    feed_boxes: tuple[int, ...] = field(
        converter=ascending,
        metadata=limits(
            value=Span(0, Key("track", 1)),
            length=Span(1, Key("track")),
            things="spaces",
            different=True,
        ),
    )
    """The spaces that are feed boxes (W1)."""
    piglets: int = field(converter=whole, metadata=within(*PLAYERS))
    """The number of piglets, which is also the most players. Each piglet after the second needs a
    racing space (W2, W3)."""
    apples_per_box: int = field(converter=whole, metadata=within(1, 1000))
    """The apples in each feed box at the start. So that somebody must win, the boxes together
    need more than ``piglets * (apples_to_win - 1)`` (W1)."""
    apples_to_win: int = field(converter=whole, metadata=within(1, 100))
    """The number of apples that wins the game (W12)."""
    cards: tuple[int, ...] = field(
        converter=ascending,
        metadata=limits(
            value=Span(1, Key("track", 1)), length=Span(2, 20), things="numbers", different=True
        ),
    )
    """The numbers on the cards (W5)."""
    guess_revealed: bool = field(converter=truth)
    """Whether a guess may be a number that is already face up (W6)."""
    max_cards_per_turn: int | None = field(
        converter=whole_or_none, metadata=limits(value=Span(1), or_null=True)
    )
    """How many face-up cards end a turn. With null, a player may lay the whole hand (W8)."""
    head_start: tuple[int, ...] = field(
        default=(),
        converter=numbers,
        metadata=limits(
            value=Span(0, Key("apples_to_win", 1)), length=Span(0, Key("piglets")), things="numbers"
        ),
    )
    """The apples that each seat begins with, from seat 0 on (W13)."""
    spare_piglets: bool = field(default=True, converter=truth)
    """Whether the piglets without a player lie on the track (W14)."""
    jump: Jump = field(default="same_length", converter=_jump)
    """How far a piglet jumps from an occupied space: the ``same_length`` again, or just to the
    ``next_space`` (W15)."""

    def __attrs_post_init__(self) -> None:
        if not is_unicode(self.name):
            raise invalid_variant("name must be valid Unicode", "name")
        check_limits(self)
        require_word("jump", self.jump, get_args(Jump))
        self._check_room_for_spares()
        self._check_somebody_wins()
        object.__setattr__(self, "head_start", trimmed(self.head_start))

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
