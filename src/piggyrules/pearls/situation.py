"""P18: a search can begin in any situation."""

from collections import Counter
from itertools import chain
from typing import TYPE_CHECKING, Any, TypedDict

from piggyrules.core.errors import SetupError
from piggyrules.core.situation import Secret, SituationReader
from piggyrules.core.values import ascending
from piggyrules.pearls import setting_up
from piggyrules.pearls.colors import respelt
from piggyrules.pearls.pieces import Card, Heap, Phase, Tile, Trough, in_order
from piggyrules.pearls.variant import Variant

if TYPE_CHECKING:
    from piggyrules.pearls.state import Setup

Cards = tuple[Card | None, ...]


class Situation(TypedDict, total=False):
    """Where a search begins (P18). Its keys are a state's, and each may be left out.

    In ``piles``, ``draw_pile`` and ``stacks``, null stands for a card that is yet to be dealt.
    """

    phase: Phase
    round: int
    heap: Heap
    held: tuple[int | None, ...]
    troughs: tuple[Trough, ...]
    piles: tuple[Cards, ...]
    draw_pile: Cards
    stacks: tuple[Cards, ...]
    waiting: tuple[int, ...]
    may_keep: tuple[int, ...]
    active: int | None


BROKEN_BY = {
    "tiles_conserved": ("heap troughs", "P3"),
    "no_mud_in_a_trough": ("troughs", "P5"),
    "hands": ("held", "P4"),
    "display_full": ("piles", "P10"),
    "readiness": ("phase troughs waiting may_keep", "P11"),
    "turns": ("active held", "P16"),
}


def option(variant: Variant, given: object) -> dict[str, Secret]:
    usual = {
        Tile: lambda pearls: respelt(in_order(pearls), variant._palette()),
        "waiting": ascending,
        "may_keep": ascending,
    }
    return SituationReader("P18", usual).option(Situation, given)


def filled_in(setup: "Setup") -> dict[str, Any]:
    """The fields of the first state. What the situation leaves out is as in a new round."""
    variant, players, given = setup.variant, setup.players, setup.options["situation"]
    phase, round = given.get("phase", "search"), given.get("round", 1)
    if round < 1:
        raise SetupError("situation, round: rounds count from 1 (P3, P18)")
    troughs = given.get("troughs", ((),) * players)
    tiles = Counter(variant.all_tiles)
    for seat, trough in enumerate(troughs):
        setting_up.take_out(
            trough, tiles, "tile", f"seat {seat}'s trough in situation, troughs", "P18"
        )
    waiting = given.get("waiting", tuple(range(players)) if phase == "tidy" else ())
    usual = {
        "phase": phase,
        "round": round,
        "heap": setting_up.heap(setup, round, troughs),
        "held": (None,) * players,
        "troughs": troughs,
        "waiting": waiting,
        "may_keep": () if variant.keep == "none" else waiting,
        "active": setting_up.first_seat(setup, round) if phase == "search" else None,
    }
    return {**usual, **given, **_dealt(setup)}


def _dealt(setup: "Setup") -> dict[str, Any]:
    """The cards that are not named take the places of the nulls, in the order of P2 and P17."""
    variant, players, given = setup.variant, setup.players, setup.options["situation"]
    piles = given.get("piles", ((None,),) * variant.display)
    stacks = given.get("stacks", ((),) * players)
    in_play, out = variant.cards_in_play[players], sum(map(len, piles + stacks))
    draw_pile = given.get("draw_pile", (None,) * (in_play - out))
    if (count := out + len(draw_pile)) != in_play:
        raise SetupError(
            f"situation: piles, draw_pile and stacks have {count:,} cards, "
            f"but {in_play} play (P2, P18)"
        )
    places = {
        **{f"slot {slot}'s pile in situation, piles": pile for slot, pile in enumerate(piles)},
        "situation, draw_pile": draw_pile,
        **{f"seat {seat}'s stack in situation, stacks": stack for seat, stack in enumerate(stacks)},
    }
    left = Counter(variant.all_cards)
    first_cards = setup.options.get("first_cards", ())
    for place, cards in {**places, "first_cards, beside the situation,": first_cards}.items():
        setting_up.take_out(cards, left, "card", place, "P18")
    named = [card for card in chain(*places.values()) if card]
    if len(first_cards) > in_play - len(named):
        raise SetupError("situation: it must have a null for each of first_cards (P17, P18)")
    deck = iter(setting_up.deck(setup, named))
    full = tuple(tuple(card or next(deck) for card in cards) for cards in places.values())
    slots = len(piles)
    return {"piles": full[:slots], "draw_pile": full[slots], "stacks": full[slots + 1 :]}
