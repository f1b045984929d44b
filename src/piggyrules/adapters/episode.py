"""One game from a reset to its end, as the environments play it."""

from collections.abc import Mapping
from random import Random
from typing import Any, SupportsIndex

from piggyrules import engine
from piggyrules.core.errors import IllegalAction
from piggyrules.core.game import GameState
from piggyrules.encoding.layout import Memory, layout_of


class Episode:
    def __init__(self, state: GameState, rng: Random) -> None:
        self.layout = layout_of(state.setup.variant, state.setup.players)
        self.state, self.rng = state, rng
        self.steps = 0
        self.actions: list[Any] = []
        self.events: list[Any] = []
        self.memory: Memory = {}

    def observe(self, seat: int) -> dict[str, Any]:
        view = engine.view(self.state, seat)
        return {
            "observation": self.layout.observe(view, self.memory),
            "action_mask": self.layout.mask(view),
        }

    def pick_seat(self) -> int:
        """Who is quickest, of the seats that can act."""
        return self.rng.choice(engine.to_act(self.state))

    def step(self, numbers: Mapping[int, SupportsIndex], *, strict: bool) -> dict[int, str]:
        """Play the seats' actions in a random order, and give the code of each that is refused.

        All are first tried on the state that the seats saw, so that an error changes nothing.
        """
        refused = {}
        for seat, number in numbers.items():
            self.layout.action(seat, number)  # A number out of range is always an error.
            try:
                self.layout.play(self.state, seat, number)
            except IllegalAction as error:
                if strict:
                    raise
                refused[seat] = error.code
        order = sorted(numbers.keys() - refused.keys())
        self.rng.shuffle(order)
        for seat in order:
            if (action := self.layout.action(seat, numbers[seat])) is not None:
                try:
                    self.apply(action)
                except IllegalAction as error:  # Another seat was quicker.
                    refused[seat] = error.code
        self.steps += 1
        return refused

    def apply(self, action: Any) -> None:
        self.state, events = engine.apply(self.state, action)
        self.actions.append(action)
        self.events += events
        self.memory = self.layout.remember(self.memory, events)
