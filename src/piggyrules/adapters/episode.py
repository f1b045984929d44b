"""One game from a reset to its end, as both of PettingZoo's interfaces play it."""

from collections.abc import Mapping
from random import Random
from typing import Any, SupportsIndex

import piggyrules as pr
from piggyrules.adapters.encoding import Encoding
from piggyrules.adapters.layouts import seen_digs


class Episode:
    def __init__(self, encoding: Encoding, state: pr.GameState, rng: Random) -> None:
        self.encoding, self.state, self.rng = encoding, state, rng
        self.steps = 0
        self.actions: list[Any] = []
        self.events: list[Any] = []
        self.seen: tuple[Any, ...] = ()

    def observe(self, seat: int) -> dict[str, Any]:
        view = pr.view(self.state, seat)
        return {
            "observation": self.encoding.observe(view, self.seen),
            "action_mask": self.encoding.mask(view),
        }

    def pick_seat(self) -> int:
        """Who is quickest, of the seats that can act."""
        return self.rng.choice(pr.to_act(self.state))

    def step(self, numbers: Mapping[int, SupportsIndex], *, strict: bool = True) -> dict[int, str]:
        """Play the seats' actions in a random order, and give the code of each that is refused.

        All are first tried on the state that the seats saw, so that an error changes nothing.
        """
        refused = {}
        for seat, number in numbers.items():
            self.encoding.action(seat, number)  # A number out of range is always an error.
            try:
                self.encoding._play(self.state, seat, number)
            except pr.IllegalAction as error:
                if strict:
                    raise
                refused[seat] = error.code
        order = sorted(numbers.keys() - refused.keys())
        self.rng.shuffle(order)
        for seat in order:
            if (action := self.encoding.action(seat, numbers[seat])) is not None:
                try:
                    self.state, events = pr.apply(self.state, action)
                except pr.IllegalAction as error:  # Another seat was quicker.
                    refused[seat] = error.code
                else:
                    self.actions.append(action)
                    self.events += events
                    self.seen = seen_digs((*self.seen, *events))
        self.steps += 1
        return refused
