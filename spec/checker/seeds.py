"""Seeds that make a walk meet every way in which the shuffles of a small variant can come out."""

import hashlib
from itertools import count
from math import factorial, prod
from typing import NamedTuple

from .findings import Failure

MOST_ORDERS = 20_000


class Seeds(NamedTuple):
    """The defaults suit a game without chance."""

    first_seeds: tuple[str, ...] = ("",)
    """A game begins with each of these."""
    seeds: tuple[str, ...] = ()
    """An action that starts a round is played with each of these."""
    repeats: tuple[int, int] = (0, 0)
    """The first of these rounds counts as the second, so that a walk ends."""


class TooLarge(Failure):
    """A variant has too many states to visit them all."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"the variant is too large to visit every state: {reason}")


def covering(*groups: dict[str, int]) -> tuple[str, ...]:
    """Seeds that give each group of shuffles, by label and length, all its outcomes.

    A shorter list has the first keys of a longer one, so it gets all its orders too.
    """
    totals = [prod(map(factorial, group.values())) for group in groups]
    if max(totals) > MOST_ORDERS:
        raise TooLarge(f"its shuffles can come out in more than {MOST_ORDERS:,} ways")
    met: set[tuple] = set()
    seeds = []
    for seed in map(str, count()):
        outcomes = {tuple(_order(seed, *shuffle) for shuffle in group.items()) for group in groups}
        if not outcomes <= met:
            met |= outcomes
            seeds.append(seed)
        if len(met) == sum(totals):
            break
    return tuple(seeds)


def _order(seed: str, label: str, length: int) -> tuple:
    keys = hashlib.shake_256(f"piggyrules/{label}/{seed}".encode()).digest(8 * length)
    return label, *sorted(range(length), key=lambda item: keys[8 * item : 8 * item + 8])
