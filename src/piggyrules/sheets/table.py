"""What a game's module is given, a ``Sheet``, and what it gives back, a ``Table``."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from piggyrules import engine
from piggyrules.core.errors import SetupError
from piggyrules.core.game import GameVariant, Setup
from piggyrules.formats.builtins import builtin_variant, builtin_variants
from piggyrules.formats.structure import field_types
from piggyrules.logs.log import Log
from piggyrules.registry import GAMES
from piggyrules.sheets.parts import Part
from piggyrules.sheets.players import Players

# It shuffles whatever the sheet leaves open. Stored logs are known by it, so it never changes.
_SEED = "made up for a score sheet"


def has_made_up_moves(log: Log) -> bool:
    """Whether the log comes from the sheet of a game with chance, which cannot show every move."""
    return log.setup.seed == _SEED


@frozen
class Sheet:
    """A sheet whose variant and players are known. ``parts`` has the value of each of its keys."""

    variant: GameVariant
    players: Players
    parts: Mapping[str, Part]
    options: dict[str, Any]
    """The set-up options that are written on it."""

    def setup(self, options: Mapping[str, Any], blame: str = "options") -> Setup:
        """The set-up with these options. If the game refuses it, the key ``blame`` is at fault."""
        game = GAMES[self.variant.game]
        seed = _SEED if game.seeded else None
        try:
            setup: Setup = game.setup(self.variant, len(self.players), seed, options)
        except SetupError as error:
            raise self.parts.get(blame, self.parts["players"]).slip(str(error)) from None
        return setup

    def assumed(self, components: str) -> str:
        """What to do if the sheet is right, and it is our guess at the box that is wrong."""
        nearest = max(map(builtin_variant, builtin_variants()), key=self._likeness)
        command = f"piggyrules variants {nearest.name}"
        if nearest == self.variant:
            how = f"run '{command} > box.yaml', edit that file, and add '--variant box.yaml'"
        else:  # That command might overwrite the file from which this variant comes.
            how = f"put the right ones into your variant; '{command}' shows how they are written"
        assumed = f"The built-in {components} are assumed, and your box may differ."
        return f"{assumed} To correct them, {how}."

    def _likeness(self, other: GameVariant) -> int:
        if other.game != self.variant.game:
            return -1
        keys = field_types(type(other))
        return sum(getattr(other, key) == getattr(self.variant, key) for key in keys)


class Table:
    """A game that is played from a sheet. Each move remembers the line that it comes from."""

    def __init__(self, setup: Setup) -> None:
        self.state: Any = setup.start()
        self.actions: list[Any] = []
        self.lines: list[int] = []

    @property
    def is_over(self) -> bool:
        return engine.result(self.state) is not None

    def play(self, action: Any, part: Part) -> tuple[Any, ...]:
        """Make a move, and give its events. A refused move changes nothing."""
        self.state, events = engine.apply(self.state, action)
        self.actions.append(action)
        self.lines.append(part.line or 1)
        return events
