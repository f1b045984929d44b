"""A game's ``SheetReader`` is given a ``Sheet``, and gives back a ``Reenactment``."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from piggyrules import engine
from piggyrules.core.errors import SetupError
from piggyrules.core.game import GameVariant
from piggyrules.formats.builtins import builtin_variant, builtin_variants
from piggyrules.logs.log import Log
from piggyrules.registry import GAMES
from piggyrules.sheets.cells import Cell
from piggyrules.sheets.players import Players

# It shuffles whatever the sheet leaves open. Stored logs are known by it, so it never changes.
_SEED = "made up for a score sheet"


def has_made_up_moves(log: Log) -> bool:
    """Whether the log comes from the sheet of a game with chance, which cannot show every move."""
    return log.setup.seed == _SEED


class Reenactment:
    """A game that is played from a sheet. Each move remembers the line that it comes from."""

    def __init__(self, state: Any) -> None:
        self.state = state
        self.actions: list[Any] = []
        self.lines: list[int] = []

    @property
    def is_over(self) -> bool:
        return engine.result(self.state) is not None

    def play(self, action: Any, cell: Cell) -> None:
        self.state, _ = engine.apply(self.state, action)
        self.actions.append(action)
        self.lines.append(cell.line or 1)


@frozen
class Sheet:
    """A sheet whose variant and players are known. ``cells`` has the value of each of its keys."""

    variant: GameVariant
    players: Players
    cells: Mapping[str, Cell]
    options: dict[str, Any]
    """The set-up options that are written on it, but for the situation."""

    def begin(self, options: Mapping[str, Any], blame: str = "options") -> Reenactment:
        """Set up with these options. If the game refuses that, the key ``blame`` is at fault."""
        game = GAMES[self.variant.game]
        seed = _SEED if game.seeded else None
        try:
            return Reenactment(game.setup(self.variant, len(self.players), seed, options).start())
        except SetupError as error:
            raise self.cells[blame].slip(str(error)) from None

    def assumed(self, components: str) -> str:
        """What to do if the sheet is right, and it is our guess at the box that is wrong."""
        if self.variant in map(builtin_variant, builtin_variants()):
            command = f"piggyrules variants {self.variant.name} > box.yaml"
            how = f"run '{command}', edit that file, and add '--variant box.yaml'"
        else:  # That command might overwrite the file from which this variant comes.
            command = f"piggyrules variants {self.variant.game}"
            how = f"put the right ones into your variant; '{command}' shows how they are written"
        assumed = f"The built-in {components} are assumed, and your box may differ."
        return f"{assumed} To correct them, {how}."


@frozen
class SheetReader:
    """What this layer knows of a game."""

    keys: tuple[str, ...]
    """The keys that only this game's sheets have."""
    options: tuple[str, ...]
    """The set-up options that a sheet may give."""
    play: Callable[[Sheet], Reenactment]
    spared: tuple[str, ...] = ()
    """The keys that a sheet with options can do without."""
