"""Small searches, in which rounds stall and scores tie, and a player who sees through the mud."""

from random import Random
from typing import Any

from hypothesis import strategies as st

from piggyrules.engine import to_act
from piggyrules.pearls import (
    Action,
    CardEntry,
    Claim,
    Dig,
    PutBack,
    State,
    Stow,
    TileEntry,
    Variant,
)
from piggyrules.pearls.pieces import compare, is_right
from piggyrules.testing.playing import AWKWARD, TestingPart, any_move

_LETTERS = st.sampled_from("aZ0 -_:,[]{}&*!|%@\\üß紫🐷")
# Six letters fit in 24 bytes. ``st.text`` is so slow at first that a health check may fail.
_COLORS = st.one_of(
    st.sampled_from(["blue", "green", "red", "Red"]),
    st.sampled_from(AWKWARD),
    st.lists(_LETTERS, min_size=1, max_size=6).map("".join),
)
# These are drawn first, so that they keep their values while the lists shrink.
_PLAIN_KEYS: st.SearchStrategy[dict[str, Any]] = st.builds(
    dict,
    name=st.sampled_from(["small", *AWKWARD]),
    keep=st.sampled_from(["one", "all", "none"]),
    penalty=st.sampled_from([True, False]),
    tie_break=st.sampled_from(["shared", "most_cards"]),
    take_turns=st.booleans(),
    head_start=st.lists(st.integers(0, 3), max_size=8),
)


def _tiles(colors: list[str], fewest: int) -> st.SearchStrategy[TileEntry]:
    faces = st.lists(st.sampled_from(colors), min_size=fewest, max_size=4)
    return st.builds(TileEntry, faces, st.integers(1, 3))


@st.composite
def _cards(draw: st.DrawFn, colors: list[str], tiles: list[TileEntry]) -> CardEntry:
    """A card that the tiles can pay for: some of their pearls, with any color for a joker."""
    supply = [pearl for entry in tiles for pearl in entry.pearls * entry.count]
    picks = draw(st.permutations(supply))[: draw(st.sampled_from([1, 2, 3, 5, 12]))]
    wanted = [pearl if pearl in colors else draw(st.sampled_from(colors)) for pearl in picks]
    return CardEntry(wanted, draw(st.integers(0, 3)), draw(st.integers(1, 3)))


@st.composite
def _variants(draw: st.DrawFn, players: int | None) -> Variant:
    keys = draw(_PLAIN_KEYS)
    names = draw(st.lists(_COLORS, min_size=1, max_size=4, unique=True))
    has_joker = len(names) > 1 and draw(st.booleans())
    colors, joker = (names[1:], names[0]) if has_joker else (names, None)
    tiles = draw(st.lists(_tiles(names, 0), max_size=3))
    tiles += draw(st.lists(_tiles(names, 1), min_size=1, max_size=3))
    cards = draw(st.lists(_cards(colors, tiles), min_size=1, max_size=4))
    count = sum(entry.count for entry in cards)
    display = draw(st.integers(1, min(3, count)))
    # Most cards play, so that there is a draw pile and the game has several rounds.
    in_play = st.integers(0, count - display).map(lambda unused: count - unused)
    seats = [players or draw(st.integers(2, 8)), *draw(st.lists(st.integers(2, 8), max_size=2))]
    return Variant(
        display=display,
        joker=joker,
        cards_in_play={number: draw(in_play) for number in seats},
        colors=colors,
        tiles=tiles,
        cards=cards,
        **keys,
    )


def _useful_move(state: State, rng: Random) -> Action:
    """One seat collects, since pearls that are spread over several troughs may pay for nothing."""
    if state.phase != "search":
        ready: Action = any_move(state, rng)
        return ready
    seats, joker = to_act(state), state.setup.variant.joker
    for seat in seats:
        for slot, pile in enumerate(state.piles):
            if state.troughs[seat] and is_right(state.troughs[seat], pile[0], joker):
                return Claim(seat, slot)
    collector = seats[state.round % len(seats)]
    for seat, spot in enumerate(state.held):
        if spot is not None:
            return Stow(seat) if state.heap[spot] and seat == collector else PutBack(seat)
    card = state.piles[state.round % len(state.piles)][0]
    missing = set(compare(state.troughs[collector], card, joker)[0])
    worth = {
        spot: (len(missing.intersection(tile)), len(tile))
        for spot, tile in enumerate(state.heap)
        if tile is not None
    }
    # P16: with nothing to dig, only a claim can pass the turn on to a seat that would be right.
    return Dig(collector, max(worth, key=worth.__getitem__)) if worth else Claim(collector, 0)


PART = TestingPart(_variants, useful_move=_useful_move)
