"""A table is a variant with its players and options. Each game has a module that says the rest."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType, ModuleType
from typing import Any, NamedTuple

import piggyrules as pr

from . import pearls, whistle
from .findings import Plain
from .tools import SPEC

GAMES: Mapping[str, ModuleType] = MappingProxyType({"whistle": whistle, "pearls": pearls})


def builtins() -> list[str]:
    """The built-in variants of the games that have a model."""
    return [name for name in pr.builtin_variants() if pr.builtin_variant(name).game in GAMES]


class Table(NamedTuple):
    variant: str
    """A built-in's name, the name of a file in ``spec/variants``, or a path."""
    players: int
    options: Plain | None = None

    def __str__(self) -> str:
        options = f", given {', '.join(self.options)}" if self.options else ""
        return f"{self.variant}, {self.players} players{options}"

    def load(self) -> Any:
        if self.variant in pr.builtin_variants():
            return pr.builtin_variant(self.variant)
        small = SPEC / "variants" / f"{self.variant}.yaml"
        return pr.load_variant(small if small.is_file() else Path(self.variant))

    def request(self, seed: str) -> Plain:
        return new_game(pr.to_dict(self.load()), self.players, seed, self.options or {})


class Probes(NamedTuple):
    """Actions to try in any state, to see whether they are refused and why."""

    actions: list[Any]
    """All that are legal in some state."""
    strays: list[Any]
    """Some that never are, since their seat or argument is out of range."""


def new_game(variant: Plain, players: int, seed: str, options: Plain) -> Plain:
    """The request to begin a game."""
    return {
        "ask": "new_game",
        "variant": variant,
        "players": players,
        "seed": seed,
        "options": options,
    }


def probes(state: Any) -> Probes:
    game, variant, players = GAMES[state.game], state.setup.variant, state.setup.players
    return Probes(
        actions=[action for seat in range(players) for action in game.actions(variant, seat)],
        strays=[
            *(action for seat in range(players) for action in game.strays(variant, seat)),
            *(game.actions(variant, seat)[0] for seat in (-1, players)),
        ],
    )
