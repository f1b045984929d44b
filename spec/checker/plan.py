"""Which variants are checked, and how."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from . import games, generators, lean, lockstep, model, proofs
from .lockstep import Size, Walked
from .program import Program
from .runner import Check
from .tables import GAMES, Table, builtins

_MODEL = ("model",)

_DEAL = {
    "first_cards": [{"pearls": ["red", "red"], "points": 1}],
    "first_tiles": [[["red"]], [["red"], []]],
}
_SEATING = {"first_player": 2, "starts": [6, 1, 2], "spares": [0]}
_MID_TURN = {"situation": {"positions": [3, 6, 1], "apples": [0, 0, 1], "revealed": [4], "laid": 2}}
_MID_GAME = {
    "situation": {
        "phase": "tidy",
        "troughs": [[["red"]], [["blue", "red"]]],
        "piles": [[None, {"pearls": ["blue"], "points": 1}], [None]],
        "may_keep": [1],
    }
}
_JUMPS = "a jump chain", "a win in mid-move"
_LOSSES = "a stall", "a kept tile", "a penalty"

# Each size is what both sides found when the variant was added. It guards the walk itself.
LARGE = [
    Walked(Table("whistle", 2), Size(1_091_526, 5_070_707), _JUMPS, probe_all=False),
    Walked(Table("whistle-quick", 2), Size(251_278, 1_171_587), probe_all=False),
    Walked(Table("whistle-crowded", 4), Size(77_597, 177_220), _JUMPS, probe_all=False),
    Walked(Table("whistle-hungry", 4), Size(75_127, 170_764), ("an empty box",), probe_all=False),
]
SMALL = [
    Walked(Table("pearls-keep-one", 2), Size(51_144, 274_518), (*_LOSSES, "a pile won", "a tie")),
    Walked(Table("pearls-keep-all", 2, _DEAL), Size(4264, 27_224), ("a kept tile",)),
    Walked(Table("pearls-keep-all", 2, _MID_GAME), Size(452, 2624), ("a pile won",)),
    Walked(Table("pearls-keep-all", 2), Size(4260, 24_516), ("a stall", "a kept tile", "a tie")),
    Walked(
        Table("pearls-keep-none", 2), Size(11_932, 64_920), ("a joker", "a penalty", "a pile won")
    ),
    Walked(Table("pearls-trio", 3), Size(6621, 38_979), _LOSSES),
    Walked(Table("pearls-house", 2), Size(11_514, 52_992), (*_LOSSES, "a broken tie")),
    Walked(Table("pearls-behind", 3), Size(916, 3600), ("a tie", "a broken tie")),
    Walked(Table("whistle-crowded", 3), Size(7198, 16_338), _JUMPS),
    Walked(Table("whistle-crowded", 3, _MID_TURN), Size(95, 171)),
    Walked(Table("whistle-hungry", 3), Size(6370, 14_322), ("an empty box",)),
    Walked(Table("whistle-uneven", 3, _SEATING), Size(2493, 4728)),
    Walked(Table("whistle-uneven", 4), Size(27_504, 53_108), ("an empty box",)),
    Walked(Table("whistle-house", 3), Size(13_022, 30_342), _JUMPS),
    Walked(Table("whistle-alone", 3), Size(17_608, 28_490), ("a jump chain",)),
]
ONLY_COUNTED = [Walked(Table("whistle-strict", 2), Size(1_027_618, 3_342_178))]

OTHER_SET_UPS = [
    Table("whistle", 2, {"first_player": 1, "starts": [12, 0], "spares": [13, 1]}),
    Table("whistle", 3, {"first_player": 2, "starts": [12, 12, 0], "spares": [23]}),
    Table("whistle", 4, {"first_player": 3, "starts": [0, 12, 12, 0]}),
    Table("pearls", 2, {"situation": {"round": 9, "stacks": [[None] * 4, [None] * 4]}}),
]
PLAYERS = (2, 3, 4)
FULL_SIZE_GAMES = {"whistle": 100, "pearls": 3}
SMALL_GAMES = 20
GENERATED_VARIANTS = {"whistle": 200, "pearls": 40}
VARIANTS_NEAR_LIMITS = {"whistle": 15, "pearls": 7}
WITH_SITUATIONS = [
    *(Table("pearls-scarce", players) for players in (2, 3)),
    *(Table(f"pearls-{name}", 2) for name in ("keep-all", "keep-none", "house")),
    *(Table(f"whistle-{name}", 3) for name in ("crowded", "uneven", "house")),
]
GENERATED_WITH_SITUATIONS, SITUATIONS = 3, 15


def checks(parts: Collection[str]) -> list[Check]:
    """List every check but the faults, the slow ones first."""
    # The lockstep has the model count its states too, so one walk serves both parts.
    counted = ONLY_COUNTED if "lockstep" in parts else [*ONLY_COUNTED, *LARGE, *SMALL]
    return [
        *walks(lean.MODEL),
        *(_proofs(game) for game in GAMES),
        Check("model", "the built-in variants", model.check_builtins, _MODEL),
        *(_size(walked.table, walked.size) for walked in counted),
        *random_games(lean.MODEL),
    ]


def checks_for(table: Table, port: Program | None) -> list[Check]:
    """List the checks that suit any variant."""
    game = table.load().game
    played = _games(port or lean.MODEL, table, 3 * FULL_SIZE_GAMES[game])
    if port:
        return [played]
    in_step = Check("lockstep", str(table), partial(_lockstep_if_small, table), _MODEL)
    return [_size(table, None), _proofs(game), in_step, played]


def walks(program: Program) -> list[Check]:
    """List the comparisons in every reachable state."""
    return [
        Check("lockstep", str(walked.table), partial(lockstep.check, program, walked), _MODEL)
        for walked in [*LARGE, *SMALL]
    ]


def random_games(program: Program) -> list[Check]:
    """List the checks that suit the model and any port."""
    built_in = [Table(name, players) for name in builtins() for players in PLAYERS]
    return [
        *(_games(program, walked.table, SMALL_GAMES) for walked in SMALL),
        *(_games(program, t, FULL_SIZE_GAMES[t.load().game]) for t in [*built_in, *OTHER_SET_UPS]),
        *(
            _played(program, f"generated {game} variants", games.check_generated, game, count)
            for game, count in GENERATED_VARIANTS.items()
        ),
        *(
            _played(program, f"the limits of {game}", games.check_validity, game, count)
            for game, count in VARIANTS_NEAR_LIMITS.items()
        ),
        *(_played(program, f"situations of {game}", _situations, game) for game in GAMES),
    ]


def _situations(program: Program, game: str) -> list[str]:
    requests = [table.request("") for table in WITH_SITUATIONS if table.load().game == game]
    requests += (generators.valid(game, 2 + number) for number in range(GENERATED_WITH_SITUATIONS))
    return games.check_situations(program, requests, SITUATIONS)


def _games(program: Program, table: Table, count: int) -> Check:
    return _played(program, str(table), games.check_table, table, count)


def _played(program: Program, subject: str, run: Callable[..., list[str]], *args: Any) -> Check:
    needs = _MODEL if program == lean.MODEL else ()
    return Check("games", subject, partial(run, program, *args), needs)


def _size(table: Table, expected: Size | None) -> Check:
    return Check("model", str(table), partial(model.check_size, table, expected), _MODEL)


def _proofs(game: str) -> Check:
    needs = (proofs.module_of(game),)
    return Check("induction", f"the theorems about {game}", partial(proofs.check, game), needs)


def _lockstep_if_small(table: Table) -> list[str]:
    lockstep.count(lean.MODEL, table)  # The model gives up on a large variant much sooner.
    return lockstep.check(lean.MODEL, Walked(table))
