"""A spec with its constants filled in, and how its states and rules map to the reducer's."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from .tools import SPEC

Key = bytes
"""A state of the spec: its variables in the order declared, a C ``int`` for each value."""


class Move(NamedTuple):
    """One of the spec's rules, with a value for each parameter of its ruleset."""

    rule: str
    args: tuple[int, ...] = ()


class Model(ABC):
    """One game's spec, for one variant, number of players and choice of options."""

    game: ClassVar[str]
    phases: ClassVar[tuple[str | None, ...]]
    """The reducer's name for each of the spec's phases; ``None`` for one inside a shuffle."""

    def __init__(self, variant: Any, players: int, options: Mapping[str, Any]) -> None:
        self.variant = variant
        self.players = players
        self.options = options
        self.text = (SPEC / f"{self.game}.m").read_text(encoding="utf-8")

    @abstractmethod
    def prelude(self) -> str:
        """Return the variant and the set-up as Murphi declarations."""

    @abstractmethod
    def actions(self) -> dict[Move, Any]:
        """Return the action for every move of a player, in the order of ``legal_actions``."""

    @abstractmethod
    def encode(self, state: Any) -> Key:
        """Return the spec's state that stands for this state of the reducer."""

    def choices(self) -> list[Move]:
        """Return every move that is part of a shuffle."""
        return []

    def shuffle(self, values: Mapping[str, list[int]], seed: str, round_: int) -> list[Move]:
        """Return the choices that a seed makes, for a state in which a shuffle is due."""
        raise NotImplementedError(f"{self.game} has no shuffle")

    def weight(self, state: Any, action: Any) -> float:
        """Return how likely a random game is to take this action."""
        return 1

    def legend(self) -> list[str]:
        """Explain the numbers in the spec's variables."""
        names = (f"{number} {name}" for number, name in enumerate(self.phases) if name)
        return [f"phases: {', '.join(names)}"]

    def tell(self, move: Move) -> str:
        """Put a move into words."""
        player, *args = move.args
        return " ".join([f"seat {player}: {move.rule}", *map(str, args)])

    def source(self) -> str:
        """Return the whole model, with the prelude squeezed in so that line numbers hold."""
        return f"{' '.join(self.prelude().split())} {self.text}"

    def variables(self) -> list[str]:
        """Return the names of the spec's variables."""
        block = self.text.partition("\nvar\n")[2].partition("\n\n")[0]
        return re.findall(r"^  (\w+):", block, re.MULTILINE)


def names_in(text: str, *keywords: str) -> list[str]:
    """Return the names that a spec gives to its rules, its invariants or the like."""
    return re.findall(rf'^ *(?:{"|".join(keywords)}) [^"\n]*"(.+)"', text, re.MULTILINE)


def constants(**values: int | bool | str) -> str:
    """Declare Murphi constants. A string is the name of an earlier one."""
    lines = (
        f"  {name}: {str(value).lower() if isinstance(value, bool) else value};\n"
        for name, value in values.items()
    )
    return f"const\n{''.join(lines)}\n"


def lookup(name: str, values: Mapping[Any, int], **limits: int) -> str:
    """Declare a constant table as a function, for Murphi has no constant arrays.

    ``limits`` gives each parameter its highest value. What ``values`` lacks is 0.
    """
    parameters = "; ".join(f"{parameter}: 0 .. {limit}" for parameter, limit in limits.items())
    lines = [f"function {name}({parameters}): 0 .. {max([1, *values.values()])};", "begin"]
    for key, value in values.items():
        args = key if isinstance(key, tuple) else (key,)
        test = " & ".join(
            f"{parameter} = {arg}" for parameter, arg in zip(limits, args, strict=True)
        )
        lines.append(f"  if {test} then return {value}; end;")
    return "\n".join([*lines, "  return 0;", "end;", "", ""])
