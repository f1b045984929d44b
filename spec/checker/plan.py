"""Which variants are checked, and how."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import piggyrules as pr

from . import exhaustive, faults, games, induction, rumur, tie
from .model import Model
from .pearls import Pearls
from .runner import Check
from .symbolic import Board
from .tools import SPEC
from .whistle import Whistle


class Table(NamedTuple):
    variant: str
    """A built-in's name, the name of a file in ``spec/variants``, or a path."""
    players: int
    options: tuple[tuple[str, Any], ...] = ()
    shows: tuple[str, ...] = ()
    """The ``cover`` points of the spec that this table is here for."""

    def __str__(self) -> str:
        options = (f", {name}={value}" for name, value in self.options)
        return f"{self.variant}, {self.players} players{''.join(options)}"


def _table(variant: str, players: int, *shows: str, **options: Any) -> Table:
    return Table(variant, players, tuple(options.items()), shows)


LARGE = [
    _table("whistle", 2, "a jump chain", "a win in mid-move"),
    _table("whistle-quick", 2),
    _table("whistle-crowded", 4, "a jump chain", "a win in mid-move"),
    _table("whistle-hungry", 4, "an empty box"),
]
"""Checked by Rumur and in lockstep."""
SMALL = [
    _table("pearls-keep-one", 2, "a stall", "a kept tile", "a penalty", "a pile won", "a tie"),
    _table("pearls-keep-all", 2, "a stall", "a kept tile", "a tie"),
    _table("pearls-keep-none", 2, "a joker", "a penalty", "a pile won"),
    _table("pearls-trio", 3, "a stall", "a kept tile", "a penalty"),
    _table("whistle-crowded", 3, "a jump chain", "a win in mid-move"),
    _table("whistle-hungry", 3, "an empty box"),
    _table("whistle-uneven", 3, first_player=2, starts=(6, 1, 2), spares=(0,)),
    _table("whistle-uneven", 4, "an empty box"),
]
"""Likewise, and small enough to try every illegal move in every state too."""
RUMUR_ONLY = [_table("whistle-strict", 2)]
OTHER_SET_UPS = [
    _table("whistle", 2, first_player=1, starts=(12, 0), spares=(13, 1)),
    _table("whistle", 3, first_player=2, starts=(12, 12, 0), spares=(23,)),
    _table("whistle", 4, first_player=3, starts=(0, 12, 12, 0)),
]
PLAYERS = (2, 3, 4)
GAMES = {"whistle": 100, "pearls": 3}
POSITIONS = 1000


def all_checks() -> list[Check]:
    """List every check, the slow ones first."""
    built_in = [_table(name, players) for name in pr.builtin_variants() for players in PLAYERS]
    return [
        *(_check("model", _model, table) for table in [*LARGE, *SMALL, *RUMUR_ONLY]),
        *(_check("lockstep", _lockstep, table, probe=False) for table in LARGE),
        *(_check("lockstep", _lockstep, table, probe=True) for table in SMALL),
        *(_check("induction", _induction, _table("whistle", players)) for players in PLAYERS),
        Check("induction", "the fewest apples for four players", _margin),
        *(_check("games", _games, table) for table in [*built_in, *OTHER_SET_UPS]),
        *faults.checks(),
    ]


def checks_for(table: Table) -> list[Check]:
    """List the checks that suit any variant."""
    return [
        _check("model", _model, table),
        _check("lockstep", _lockstep_if_small, table),
        _check("games", _games, table),
    ]


@cache
def model_of(table: Table) -> Model:
    small = SPEC / "variants" / f"{table.variant}.yaml"
    if table.variant in pr.builtin_variants():
        variant = pr.builtin_variant(table.variant)
    else:
        variant = pr.load_variant(small if small.is_file() else Path(table.variant))
    pr.new_game(variant, table.players, **dict(table.options))  # says what is wrong with a set-up
    models: dict[str, type[Model]] = {"whistle": Whistle, "pearls": Pearls}
    return models[variant.game](variant, table.players, dict(table.options))


def _check(part: str, run: Callable[..., list[str]], table: Table, **options: bool) -> Check:
    return Check(part, str(table), partial(run, table, **options))


def _model(table: Table) -> list[str]:
    return rumur.check(model_of(table), table.shows)


def _lockstep(table: Table, probe: bool) -> list[str]:
    return exhaustive.check(model_of(table), table.shows, probe)


def _lockstep_if_small(table: Table) -> list[str]:
    _model(table)  # Rumur gives up on a large variant, where the lockstep would never end
    return _lockstep(table, probe=True)


def _induction(table: Table) -> list[str]:
    variant = model_of(table).variant
    board = Board(variant, table.players, variant.apples_per_box)
    return induction.check(board) + tie.check(board, POSITIONS)


def _margin() -> list[str]:
    return induction.check_margin(Board(model_of(Table("whistle", 4)).variant, 4, apples_per_box=7))


def _games(table: Table) -> list[str]:
    model = model_of(table)
    return games.check(model, GAMES[model.game])
