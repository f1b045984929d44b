"""A game as a tree of immutable nodes, with chance spelt out, as OpenSpiel needs it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self, SupportsIndex

from attrs import field, frozen

from piggyrules import engine
from piggyrules.core.game import GameState, Result
from piggyrules.core.values import Value
from piggyrules.encoding.layout import Array, Memory, layout_of
from piggyrules.formats import to_dict

# OpenSpiel's numbers for who is to move.
CHANCE, TERMINAL = -1, -4


class Tree(Value, ABC):
    """What all the nodes of one game share. Each game has a subclass."""

    PARAMETERS: ClassVar[Mapping[str, int | str]] = {}
    """The game's parameters other than ``variant`` and ``players``, with their defaults."""
    HAS_CHANCE: ClassVar[bool] = False
    HAS_HISTORY: ClassVar[bool] = False
    """Whether the moves so far can be given as an array, with the two ``history`` methods."""

    outcomes: Sequence[Any] = ()
    """All that chance can decide, by number."""
    outcome_names: Sequence[str] = ()
    outcome_numbers: Mapping[Any, int]
    max_chance_nodes = 0

    def __init__(self, first: GameState, max_moves: int) -> None:
        self.first: Any = first
        self.max_moves = max_moves
        self.layout = layout = layout_of(first.setup.variant, first.setup.players)
        self.action_names = [_name(layout.action(0, number)) for number in range(layout.wait + 1)]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.first, self.max_moves)

    @classmethod
    @abstractmethod
    def load(cls, variant: Any, parameters: Mapping[str, Any]) -> Self:
        """The tree for OpenSpiel's parameters, whose defaults are filled in."""

    def root(self) -> Node:
        return Node(self, self.first)

    def history_shape(self) -> tuple[int, int]:
        raise NotImplementedError

    def fill_history(self, out: Array, numbers: Sequence[int]) -> None:
        """Write the moves of these numbers into an array of zeros."""
        raise NotImplementedError


@frozen
class Node(Value):
    """A moment of a game without chance. Of several seats, the lowest acts first.

    A game that is not so simple has a subclass.
    """

    tree: Tree
    state: Any
    story: str = ""
    """The names of the moves and outcomes so far."""
    memory: Memory = field(factory=dict)
    events: tuple[Any, ...] = ()
    """Those of the last move."""

    def player(self) -> int:
        return next(iter(engine.to_act(self.state)), TERMINAL)

    def chances(self) -> dict[int, float]:
        return {}

    def child(self, number: int) -> Self:
        layout = self.tree.layout
        state, events = layout.play(self.state, self.player(), number)
        story = self.story_with(self.tree.action_names[number])
        return type(self)(self.tree, state, story, layout.remember(self.memory, events), events)

    def result(self) -> Result | None:
        return engine.result(self.state)

    def view(self, viewer: SupportsIndex | None) -> Any:
        return engine.view(self.state, viewer)

    def remembered(self) -> dict[str, Any]:
        """What an observation's text says beyond the view, as plain data."""
        return {}

    def hides_last_move(self, viewer: int | None) -> bool:
        """Whether the viewer lacks the last move's argument. No earlier move may be a secret."""
        return engine.redact(self.events, viewer) != self.events

    def story_with(self, name: str) -> str:
        return f"{self.story}, {name}" if self.story else name


def _name(action: Any) -> str:
    if action is None:
        return "wait"
    words = (value for key, value in to_dict(action).items() if key != "player")
    return " ".join(str(word) for word in words if word is not None)
