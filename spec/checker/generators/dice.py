"""The chance from which variants and set-ups are generated."""

from random import Random
from typing import NamedTuple

from ..findings import Plain


class Choices(NamedTuple):
    variant: Plain
    players: int
    options: Plain


class Dice(Random):
    """The dice for the variant with some number.

    The first two variants are as large as the rules allow, one with no house rule or option and one
    with all. Every eighth of the others has any size, and the rest are small.
    """

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self.scale = "largest" if number < 2 else "any" if number % 8 == 7 else "small"
        self._odds = number if number < 2 else 0.5

    def size(self, low: int, small: int, largest: int) -> int:
        """A number from ``low`` to ``largest``, and in a small variant to ``small``."""
        if self.scale == "largest":
            return largest
        return self.randint(low, largest if self.scale == "any" else max(low, min(small, largest)))

    def some_of(self, choices: Plain) -> Plain:
        return {key: value for key, value in choices.items() if self.random() < self._odds}
