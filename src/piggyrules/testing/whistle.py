"""Small races, in which boxes run empty and piglets meet."""

from random import Random
from typing import Any

from hypothesis import strategies as st

from piggyrules.engine import legal_actions
from piggyrules.testing.playing import AWKWARD, TestingPart
from piggyrules.whistle import Action, State, Variant

# These are drawn first, so that they keep their values while the lists shrink.
_PLAIN_KEYS: st.SearchStrategy[dict[str, Any]] = st.builds(
    dict,
    name=st.sampled_from(["small", *AWKWARD]),
    guess_revealed=st.sampled_from([True, False]),
    spare_piglets=st.sampled_from([True, False]),
    jump=st.sampled_from(["same_length", "next_space"]),
    max_cards_per_turn=st.sampled_from([None, 1, 2, 3, 5, 7]),
)


def _different(low: int, high: int, fewest: int, most: int) -> st.SearchStrategy[list[int]]:
    return st.lists(st.integers(low, high), min_size=fewest, max_size=most, unique=True)


@st.composite
def _variants(draw: st.DrawFn, players: int | None) -> Variant:
    keys = draw(_PLAIN_KEYS)
    piglets = draw(st.integers(players or 2, 8))
    track = draw(st.integers(max(3, piglets - 1), 20))  # Two different cards take three spaces.
    apples_to_win = draw(st.integers(1, 6))
    head_start = draw(st.lists(st.integers(0, apples_to_win - 1), max_size=8))[:piglets]
    feed_boxes = draw(_different(0, track - 1, 1, 4))[: track - (piglets - 2)]
    fewest = piglets * (apples_to_win - 1) // len(feed_boxes) + 1
    return Variant(
        track=track,
        feed_boxes=feed_boxes,
        piglets=piglets,
        apples_per_box=fewest + draw(st.integers(0, 2)),
        apples_to_win=apples_to_win,
        cards=draw(_different(1, track - 1, 2, 6)),
        head_start=head_start,
        **keys,
    )


@st.composite
def _options(draw: st.DrawFn, variant: Variant, players: int) -> dict[str, Any]:
    boxes = draw(st.permutations(variant.feed_boxes))
    racing = [space for space in range(variant.track) if space not in boxes]
    spares = variant.piglets - players if variant.spare_piglets else 0
    options: dict[str, st.SearchStrategy[Any]] = {
        "first_player": st.integers(0, players - 1),
        "starts": st.permutations([boxes[seat % len(boxes)] for seat in range(players)]),
        "spares": st.permutations(racing).map(lambda spaces: spaces[:spares]),
    }
    return {name: draw(st.none() | option) for name, option in options.items()}


def _useful_move(state: State, rng: Random) -> Action:
    """Lay low, guess high and whistle: one piglet then makes one long hop after another."""
    return legal_actions(state)[-1 if state.phase == "guess" else 0]


PART = TestingPart(_variants, _options, _useful_move)
