"""The real-time search "Piggy Pearls" (rules P1 to P18)."""

from typing import get_args as _get_args

from piggyrules.core.game import Game as _Game
from piggyrules.core.game import GameOver
from piggyrules.pearls import invariants, pieces, rules, sampling, situation, state
from piggyrules.pearls.actions import Action, Claim, Dig, PutBack, Ready, Stow
from piggyrules.pearls.events import (
    CardDealt,
    CardForfeited,
    CardsWon,
    Claimed,
    Event,
    Readied,
    RoundStarted,
    Stalled,
    TileDug,
    TilePutBack,
    TileStowed,
)
from piggyrules.pearls.pieces import Card, Hand
from piggyrules.pearls.reducer import apply, legal_actions, result, to_act
from piggyrules.pearls.state import State
from piggyrules.pearls.variant import CardEntry, TileEntry, Variant
from piggyrules.pearls.views import View, view

__all__ = [
    "Action",
    "Card",
    "CardDealt",
    "CardEntry",
    "CardForfeited",
    "CardsWon",
    "Claim",
    "Claimed",
    "Dig",
    "Event",
    "GameOver",
    "Hand",
    "PutBack",
    "Readied",
    "Ready",
    "RoundStarted",
    "Stalled",
    "State",
    "Stow",
    "TileDug",
    "TileEntry",
    "TilePutBack",
    "TileStowed",
    "Variant",
    "View",
    "apply",
    "legal_actions",
    "result",
    "to_act",
    "view",
]

_GAME = _Game(
    name="pearls",
    package=__name__,
    variant=Variant,
    setup=state.Setup,
    state=State,
    view_type=View,
    moves=rules.MOVES,
    events=_get_args(Event),
    options={
        "first_cards": tuple[Card, ...],
        "first_tiles": tuple[pieces.Trough, ...],
        "situation": situation.Situation,
    },
    seeded=True,
    phases=_get_args(pieces.Phase),
    at_once=lambda variant: ("tidy",) if variant.take_turns else ("search", "tidy"),
    apply=apply,
    legal_actions=legal_actions,
    to_act=to_act,
    result=result,
    standing=rules.standing,
    view=view,
    sample_state=sampling.sample_state,
    check_invariants=invariants.check_invariants,
    round=lambda state: state.round,
    spent=("first_cards",),
)
