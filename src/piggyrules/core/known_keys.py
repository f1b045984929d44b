"""The guard of all code that restates a rule, as a batch does, and does not ask the reducer."""

from typing import Any

import attrs

from piggyrules.core.errors import SetupError, show
from piggyrules.core.game import GameVariant


class KnownKeys:
    """The variant keys that some code was written for. It refuses a variant that uses another.

    Write the keys out, and never derive them from the class: a new key must be unknown until
    somebody has read the code with that key in mind. ``tests/test_known_keys.py`` fails until then.

    :param who: The code, as the subject of a sentence: ``"the solver"``.
    :param keys: The keys that it follows, or that make no difference to it, with spaces between.
    :param refused: The keys that it was decided not to follow.
    """

    def __init__(self, who: str, variant: type[Any], keys: str, refused: str = "") -> None:
        self.who, self.variant = who, variant
        self.keys, self.refused = keys.split(), refused.split()
        self._others = [key for key in attrs.fields(variant) if key.name not in self.keys]

    def check(self, variant: GameVariant) -> None:
        for key in self._others:
            if (value := getattr(variant, key.name)) != key.default:
                raise SetupError(f"{self.who} cannot follow the rule {key.name}: {show(value)}")
