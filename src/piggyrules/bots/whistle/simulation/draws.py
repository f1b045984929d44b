"""Random numbers that are the same for one game in Python as for thousands in NumPy.

Seeding a ``Random`` takes longer than a whole game does in a batch. So each move's number is
computed from the game's key and the move's place, by the generator SplitMix64.
"""

from typing import Any

_WORD = 2**64 - 1


def key_of(seed: str) -> int:
    return int(seed[:16], 16)


def draw(key: Any, move: int) -> Any:
    """A number from 0 up to 1 for a key, or an array of them for an array of ``uint64``."""
    bits = (key + ((move + 1) * 0x9E3779B97F4A7C15 & _WORD)) & _WORD
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _WORD
    return ((bits ^ bits >> 31) >> 11) * 2.0**-53
