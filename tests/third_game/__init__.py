"""windfall, a small game that has a package and a registry line, and nothing in any other layer.

First everybody oinks, in any order. Then the seats take turns to pick up one or more of the fallen
apples. When none is left, the most apples win. The fixture ``third_game`` registers it.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Literal, get_args

from attrs import evolve, field, frozen

from piggyrules.core import game
from piggyrules.core.errors import SetupError, ensure
from piggyrules.core.game import GameOver, Result, left_of, seat_of
from piggyrules.core.limits import check_limits, within
from piggyrules.core.refusals import Move, misplaced, refuse
from piggyrules.core.values import FrozenMap, put

NAME = "windfall"
Phase = Literal["greet", "pick", "over"]


@frozen
class Variant(game.GameVariant):
    """A set of rules for windfall."""

    game: ClassVar[str] = NAME
    name: str
    apples: int = field(metadata=within(1, 50))
    most: int = field(metadata=within(1, 5))

    def __attrs_post_init__(self):
        check_limits(self)


@frozen
class Oink(game.GameAction):
    """Greet the others."""

    game: ClassVar[str] = NAME


@frozen
class PickUp(game.GameAction):
    """Take some of the apples."""

    game: ClassVar[str] = NAME
    count: int


@frozen
class Oinked(game.GameEvent):
    """A player is there."""

    player: int


@frozen
class ApplesPicked(game.GameEvent):
    """A player took apples."""

    player: int
    count: int


@frozen
class Setup(game.Setup):
    variant: Variant
    players: int
    seed: None
    options: Mapping[str, Any] = field(converter=FrozenMap)

    def __attrs_post_init__(self):
        if not 2 <= self.players <= 4:
            raise SetupError("windfall is for 2 to 4 players")

    def start(self):
        first = seat_of(self.options.get("first_player", 0), self.players)
        return State(self, "greet", tuple(range(self.players)), first, (0,) * self.players)


@frozen
class State(game.GameState):
    game: ClassVar[str] = NAME
    setup: Setup
    phase: Phase
    silent: tuple[int, ...]
    picker: int
    baskets: tuple[int, ...]


@frozen
class View(game.GameView):
    """Nothing is hidden."""

    game: ClassVar[str] = NAME
    variant: Variant
    viewer: int | None
    players: int
    phase: Phase
    legal_actions: tuple[Oink | PickUp, ...]
    result: Result | None
    silent: tuple[int, ...]
    picker: int
    baskets: tuple[int, ...]


def oink(state, action):
    silent = tuple(seat for seat in state.silent if seat != action.player)
    return evolve(state, silent=silent, phase="greet" if silent else "pick"), (
        Oinked(action.player),
    )


def pick_up(state, action):
    seat, count = action.player, action.count
    if count not in _counts(state):
        raise refuse(action, MOVES[PickUp], "bad_count", "that many cannot be taken")
    baskets = put(state.baskets, seat, state.baskets[seat] + count)
    state = evolve(state, baskets=baskets, picker=left_of(seat, len(baskets)))
    if _counts(state):
        return state, (ApplesPicked(seat, count),)
    ending = GameOver(standing(state).winners, baskets)
    return evolve(state, phase="over"), (ApplesPicked(seat, count), ending)


MOVES = {
    Oink: Move("greet", oink, ("greet", "pick"), "F1", "oink"),
    PickUp: Move("pick", pick_up, ("pick", "over"), "F2", "pick up apples"),
}


def _counts(state):
    rules = state.setup.variant
    return range(1, min(rules.most, rules.apples - sum(state.baskets)) + 1)


def apply(state, action):
    if refusal := misplaced(state, action, MOVES, f"it is time to {state.phase}", "F3"):
        raise refusal
    if action.player not in to_act(state):
        raise refuse(action, MOVES[type(action)], "not_your_turn", "another seat must act")
    return MOVES[type(action)].play(state, action)


def to_act(state):
    return (state.picker,) if state.phase == "pick" else state.silent


def legal_actions(state, player=None):
    seats = [seat for seat in to_act(state) if player in (None, seat)]
    if state.phase == "greet":
        return tuple(map(Oink, seats))
    return tuple(PickUp(seat, count) for seat in seats for count in _counts(state))


def standing(state, out=None):
    return Result._of(state.baskets, out)


def result(state):
    return standing(state) if state.phase == "over" else None


def view(state, player):
    setup, actions = state.setup, () if player is None else legal_actions(state, player)
    table = state.silent, state.picker, state.baskets
    return View(setup.variant, player, setup.players, state.phase, actions, result(state), *table)


def sample_state(seen, seed):
    setup = Setup(seen.variant, seen.players, None, {})
    return State(setup, seen.phase, seen.silent, seen.picker, seen.baskets)


def check_invariants(state):
    ensure(sum(state.baskets) <= state.setup.variant.apples, "apples", "there are too many apples")


GAME = game.Game(
    name=NAME,
    package=__name__,
    variant=Variant,
    setup=Setup,
    state=State,
    view_type=View,
    moves=MOVES,
    events=(Oinked, ApplesPicked, GameOver),
    options={"first_player": int},
    seeded=False,
    phases=get_args(Phase),
    at_once=lambda variant: ("greet",),
    apply=apply,
    legal_actions=legal_actions,
    to_act=to_act,
    result=result,
    standing=standing,
    view=view,
    sample_state=sample_state,
    check_invariants=check_invariants,
)
