"""The bluffing race "Ich glaub, mein Schwein pfeift" (rules W1 to W16)."""

from typing import get_args as _get_args

from piggyrules.core.game import Game as _Game
from piggyrules.core.game import GameOver
from piggyrules.whistle import invariants, rules, sampling, situation, state, turns
from piggyrules.whistle.actions import Action, EndTurn, Guess, Lay, Whistle
from piggyrules.whistle.events import (
    AppleTaken,
    CardLaid,
    Event,
    Guessed,
    Moved,
    TurnStarted,
    Whistled,
)
from piggyrules.whistle.reducer import apply, legal_actions, result, to_act
from piggyrules.whistle.state import State
from piggyrules.whistle.variant import Variant
from piggyrules.whistle.views import View, view

__all__ = [
    "Action",
    "AppleTaken",
    "CardLaid",
    "EndTurn",
    "Event",
    "GameOver",
    "Guess",
    "Guessed",
    "Lay",
    "Moved",
    "State",
    "TurnStarted",
    "Variant",
    "View",
    "Whistle",
    "Whistled",
    "apply",
    "legal_actions",
    "result",
    "to_act",
    "view",
]

_GAME = _Game(
    name="whistle",
    package=__name__,
    variant=Variant,
    setup=state.Setup,
    state=State,
    view_type=View,
    moves=rules.MOVES,
    events=_get_args(Event),
    options={
        "first_player": int,
        "starts": tuple[int, ...],
        "spares": tuple[int, ...],
        "situation": situation.Situation,
    },
    seeded=False,
    phases=_get_args(turns.Phase),
    at_once=lambda variant: (),
    apply=apply,
    legal_actions=legal_actions,
    to_act=to_act,
    result=result,
    standing=rules.standing,
    view=view,
    sample_state=sampling.sample_state,
    check_invariants=invariants.check_invariants,
)
