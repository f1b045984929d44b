"""What a player can do."""

from typing import ClassVar

from attrs import field, frozen

from piggyrules.core.game import GameAction
from piggyrules.core.values import name_type_errors, whole


@frozen(field_transformer=name_type_errors)
class Lay(GameAction):
    """Lay a card from the hand, face down (W5)."""

    game: ClassVar[str] = "whistle"

    card: int = field(converter=whole)


@frozen(field_transformer=name_type_errors)
class Guess(GameAction):
    """Guess the number of the card that lies face down (W6)."""

    game: ClassVar[str] = "whistle"

    number: int = field(converter=whole)


@frozen
class Whistle(GameAction):
    """Go on to lay another card (W8)."""

    game: ClassVar[str] = "whistle"


@frozen
class EndTurn(GameAction):
    """Pass the cards to the left (W8)."""

    game: ClassVar[str] = "whistle"


Action = Lay | Guess | Whistle | EndTurn
