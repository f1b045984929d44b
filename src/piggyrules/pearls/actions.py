"""What a player can do."""

from typing import ClassVar

from attrs import field, frozen

from piggyrules.core.game import GameAction
from piggyrules.core.values import ALWAYS_WRITTEN, name_type_errors, whole, whole_or_none


@frozen(field_transformer=name_type_errors)
class Dig(GameAction):
    """Take the tile on a spot of the heap into the hand (P4)."""

    game: ClassVar[str] = "pearls"

    spot: int = field(converter=whole)


@frozen
class Stow(GameAction):
    """Put the held tile into the trough (P5)."""

    game: ClassVar[str] = "pearls"


@frozen
class PutBack(GameAction):
    """Put the held tile back on its spot (P5)."""

    game: ClassVar[str] = "pearls"


@frozen(field_transformer=name_type_errors)
class Claim(GameAction):
    """Claim the card in a slot, rightly or not (P6)."""

    game: ClassVar[str] = "pearls"

    slot: int = field(converter=whole)


@frozen(field_transformer=name_type_errors)
class Ready(GameAction):
    """Get ready for the next round. ``keep`` is an index into the trough, or ``None`` (P11)."""

    game: ClassVar[str] = "pearls"

    keep: int | None = field(default=None, converter=whole_or_none, metadata=ALWAYS_WRITTEN)


Action = Dig | Stow | PutBack | Claim | Ready
