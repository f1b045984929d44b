"""Each way in which a state of pearls can be wrong, and the invariant that says so."""

import pytest

import piggyrules as pr
from tests.pearls.tables import cards, changed, table, tiles

SEATS = "held, troughs and stacks must have one entry a seat"
TILES = "the tiles in the heap and the troughs are not those of the variant"
SPOT = "each hand must hold the tile of a different spot"
END = "a game ends with one empty slot and no draw pile"
WAITING = "somebody must be waiting between rounds, and only then"
ORDER = "waiting must be different seats, ascending, and may_keep some of them"
KEPT = "a ready seat has kept too many tiles"


def heap(words):
    return {"heap": tiles(words)}


def troughs(*words):
    return {"troughs": tuple(map(tiles, words))}


def lying(piles, draw, won=""):
    return {"piles": tuple(map(cards, piles)), "draw_pile": cards(draw), "stacks": (cards(won), ())}


def tidy(waiting, may_keep=()):
    return {"phase": "tidy", "waiting": waiting, "may_keep": may_keep}


def seats(count):
    """Hands, troughs and stacks that agree with each other."""
    return {"held": (None,) * count, "troughs": ((),) * count, "stacks": ((),) * count}


OVER = {"phase": "over"}

BROKEN = {
    "shape": [
        ({"phase": "lay"}, "the phase must be search, tidy or over"),
        ({"round": 0}, "rounds count from 1"),
        *(({key: seats(n)[key]}, SEATS) for n in (1, 3) for key in seats(n)),
        *((seats(n), SEATS) for n in (1, 3)),
        *((seats(n) | {"stacks": ((), ())}, SEATS) for n in (1, 3)),
        (heap("r . _ _"), "heap must have one entry a tile"),
        (heap("r . _ _ _ _"), "heap must have one entry a tile"),
        (lying(["r1"], "b2 g3"), "piles must have one entry a slot"),
        (lying(["r1", "b2", "g3"], ""), "piles must have one entry a slot"),
    ],
    "tiles_conserved": [
        (heap("r _ _ _ _"), TILES),
        (heap("_ . _ _ _"), TILES),
        (heap("r . r _ _"), TILES),
        (heap("r r _ _ _"), TILES),
        (troughs("b g", "b b"), TILES),
    ],
    "no_mud_in_a_trough": [(heap("r _ _ _ _") | troughs("b g", "b ."), "a trough holds bare mud")],
    "hands": [
        ({"held": (0, None)} | tidy((0, 1)), "a tile is held outside the search"),
        ({"held": (0, None)} | OVER, "a tile is held outside the search"),
        *(({"held": (None, spot)}, SPOT) for spot in (-5, -1, 2, 5, 6)),
        (heap("_ _ _ r .") | {"held": (-1, None)}, SPOT),
        ({"held": (0, 0)}, SPOT),
    ],
    "cards_conserved": [
        (lying(["r1", "b2"], ""), "2 cards play, not 3"),
        (lying(["r1", "b2"], "g3", won="r4"), "4 cards play, not 3"),
        (lying(["r1", "b2"], "r1"), "a card is in play more often than the variant has it"),
        (lying(["r1", "b2"], "g9"), "a card is in play more often than the variant has it"),
    ],
    "display_full": [
        (lying(["r1", ""], "", won="b2 g3"), "a slot is empty before the end"),
        (lying(["r1", ""], "", won="b2 g3") | tidy((0, 1)), "a slot is empty before the end"),
        (lying(["r1", "b2"], "", won="g3") | OVER, END),
        (lying(["", ""], "", won="r1 b2 g3") | OVER, END),
        (lying(["r1", ""], "g3", won="b2") | OVER, END),
    ],
    "readiness": [
        ({"waiting": (0,)}, WAITING),
        (tidy(()), WAITING),
        *((tidy(waiting), ORDER) for waiting in [(1, 0), (0, 0), (0, 2), (-1, 0), (2,)]),
        *((tidy((0, 1), may_keep), ORDER) for may_keep in [(1, 0), (0, 0), (0, 2), (-1, 0)]),
        (tidy((0,), (1,)), ORDER),
        ({"may_keep": (0,)}, ORDER),
        (tidy((1,)), KEPT),
    ],
    "turns": [({"active": 0}, "a seat is active, but no turns are being taken")],
}


def sound(keep="one"):
    return table("r .", troughs=["b g", "b"], piles=["r1", "b2"], draw="g3", unused="r4", keep=keep)


def violation(fields, keep="one"):
    with pytest.raises(pr.InvariantViolation) as caught:
        pr.check_invariants(changed(sound(keep), **fields))
    return caught.value.invariant, str(caught.value)


@pytest.mark.parametrize(
    ("invariant", "fields", "cause"), [(name, *case) for name in BROKEN for case in BROKEN[name]]
)
def test_a_broken_state_names_its_invariant(invariant, fields, cause):
    assert violation(fields) == (invariant, cause)


def test_under_keep_none_nobody_may_keep_or_has_kept_a_tile():
    assert violation(tidy((0, 1), (0,)), "none") == ("readiness", "nobody may keep a tile")
    assert violation(tidy((0,)), "none") == ("readiness", KEPT)
