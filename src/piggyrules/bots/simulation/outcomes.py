"""How the games of a simulation ended, and the quicker way that a game can offer to find out."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Outcome(NamedTuple):
    """One game."""

    winners: tuple[int, ...]
    """Empty if the game is unfinished."""
    scores: Sequence[int]
    moves: int
    actions: Sequence[Any]
    """They may be left out unless they were asked for."""


class Order(NamedTuple):
    """Games that a shortcut is to play."""

    begin: Callable[[str], Any]
    """Gives the first state for a seed."""
    bots: Sequence[str]
    """By seat."""
    seeds: Sequence[str]
    """One for each game, in hexadecimal digits."""
    max_moves: int
    wants_actions: bool


class Shortcut(NamedTuple):
    """A way to play some built-in bots against each other without a ``Seat`` for each.

    A game's module offers one with ``shortcut_for(variant, bots, games)``, which gets the names of
    the bots and the size of the whole run, and may give ``None``. An outcome must depend on neither
    that size nor the other games of an order.
    """

    play: Callable[[Order], list[Outcome]]
    games_at_once: int
    """How many games an order should have, to be played quickly."""
