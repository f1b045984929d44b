"""Hypothesis strategies for valid variants, set-ups, whole games and the states on their way.

Each takes a game's name, or ``None`` for either game. The variants are small, so that boxes run
empty, piglets meet and rounds stall; the built-ins come up too. Hypothesis favors the first of
several choices, so the lists start with values that make for eventful games.
"""

from hypothesis import strategies as st

import piggyrules as pr
from piggyrules import pearls, whistle
from tests.playing import GAMES, play_out

# Words that YAML, JSON or a page could take for something else.
_AWKWARD = st.sampled_from(
    ["no", "null", "010", "1.5", "~", " a ", "a: b", "#", "<b>&", "'\"", "🐷"]
)
_NAMES = _AWKWARD | st.text(max_size=12)
# Six printable characters fit in 24 bytes.
_COLORS = (
    st.sampled_from(["blue", "green", "red", "Red"])
    | _AWKWARD
    | st.text("aZ0 -_:,[]{}&*!|%@\\üß紫🐷", min_size=1, max_size=6)
)

seeds = st.integers() | st.text(max_size=12)


def _different(low, high, **sizes):
    return st.lists(st.integers(low, high), unique=True, **sizes)


@st.composite
def _whistle_variants(draw):
    track = draw(st.sampled_from([12, 7, 20, 5, 4, 3]))  # Two different cards take three spaces.
    feed_boxes = draw(_different(0, track - 1, min_size=1, max_size=4))
    piglets = draw(st.integers(2, min(8, track - len(feed_boxes) + 2)))
    apples_to_win = draw(st.sampled_from([4, 3, 6, 2, 1]))
    fewest = piglets * (apples_to_win - 1) // len(feed_boxes) + 1
    return whistle.Variant(
        name=draw(_NAMES),
        track=track,
        feed_boxes=feed_boxes,
        piglets=piglets,
        apples_per_box=fewest + draw(st.integers(0, 2)),
        apples_to_win=apples_to_win,
        cards=draw(_different(1, track - 1, min_size=2, max_size=6)),
        guess_revealed=draw(st.booleans()),
        max_cards_per_turn=draw(st.none() | st.integers(1, 7)),
        head_start=draw(st.lists(st.integers(0, apples_to_win - 1), max_size=piglets)),
        spare_piglets=draw(st.sampled_from([True, False])),
        jump=draw(st.sampled_from(["same_length", "next_space"])),
    )


@st.composite
def _card_entries(draw, colors, tiles, joker):
    """A card that the tiles can pay for: some of their pearls, a joker as any color."""
    supply = [pearl for entry in tiles for pearl in entry.pearls * entry.count]
    picks = draw(st.permutations(supply))[: draw(st.sampled_from([5, 3, 2, 1, 12]))]
    wanted = [draw(st.sampled_from(colors)) if pearl == joker else pearl for pearl in picks]
    return pearls.CardEntry(wanted, draw(st.integers(0, 3)), draw(st.sampled_from([3, 2, 1])))


def _tile_entries(colors, fewest):
    faces = st.lists(st.sampled_from(colors), min_size=fewest, max_size=4)
    return st.builds(pearls.TileEntry, faces, st.sampled_from([2, 1, 3]))


@st.composite
def _pearls_variants(draw):
    names = draw(st.lists(_COLORS, min_size=1, max_size=4, unique=True))
    has_joker = len(names) > 1 and draw(st.booleans())
    colors, joker = (names[1:], names[0]) if has_joker else (names, None)
    tiles = draw(st.lists(_tile_entries(names, 0), max_size=3))
    tiles += draw(st.lists(_tile_entries(names, 1), min_size=1, max_size=3))
    cards = draw(st.lists(_card_entries(colors, tiles, joker), min_size=1, max_size=4))
    count = sum(entry.count for entry in cards)
    display = draw(st.integers(1, min(3, count)))
    # Most cards play, so that there is a draw pile and the game has several rounds.
    in_play = st.integers(0, count - display).map(lambda unused: count - unused)
    return pearls.Variant(
        name=draw(_NAMES),
        display=display,
        keep=draw(st.sampled_from(["one", "all", "none"])),
        penalty=draw(st.sampled_from([True, False])),
        joker=joker,
        cards_in_play=draw(st.dictionaries(st.integers(2, 8), in_play, min_size=1, max_size=3)),
        colors=colors,
        tiles=tiles,
        cards=cards,
        head_start=draw(st.lists(st.integers(0, 3), max_size=8)),
        tie_break=draw(st.sampled_from(["shared", "most_cards"])),
        take_turns=draw(st.booleans()),
    )


@st.composite
def variants(draw, game=None, *, builtins=True):
    """A valid variant. One in ten or so is a built-in, whose games are much longer."""
    game = game or draw(st.sampled_from(GAMES))
    if builtins and draw(st.integers(0, 9)) == 5:
        names = [name for name in pr.builtin_variants() if name.startswith(game)]
        return pr.builtin_variant(draw(st.sampled_from(names)))
    return draw(_whistle_variants() if game == "whistle" else _pearls_variants())


@st.composite
def _whistle_options(draw, variant, players):
    boxes = draw(st.permutations(variant.feed_boxes))
    racing = [space for space in range(variant.track) if space not in boxes]
    spares = variant.piglets - players if variant.spare_piglets else 0
    options = {
        "first_player": st.integers(0, players - 1),
        "starts": st.permutations([boxes[seat % len(boxes)] for seat in range(players)]),
        "spares": st.permutations(racing).map(lambda spaces: spaces[:spares]),
    }
    return draw(st.fixed_dictionaries({}, optional=options))


def _some(pieces, most):
    return st.builds(lambda order, n: order[:n], st.permutations(pieces), st.integers(0, most))


def _pearls_options(variant, players):
    options = {
        "first_cards": _some(variant.all_cards, variant.cards_in_play[players]),
        "first_tiles": st.lists(_some(variant.all_tiles, len(variant.all_tiles)), max_size=3),
    }
    return st.fixed_dictionaries({}, optional=options)


@st.composite
def first_states(draw, game=None, *, builtins=True):
    """A new game, with any number of players, seed and options that its variant allows."""
    variant = draw(variants(game, builtins=builtins))
    if variant.game == "whistle":
        players = draw(st.integers(2, variant.piglets))
        return pr.new_game(variant, players, **draw(_whistle_options(variant, players)))
    players = draw(st.sampled_from(list(variant.cards_in_play)))
    deal = draw(_pearls_options(variant, players))
    return pr.new_game(variant, players, seed=draw(seeds), **deal)


@st.composite
def games(draw, game=None, *, builtins=True):
    """A game played to its end, as a ``Played`` with ``states``, ``actions`` and ``events``."""
    first = draw(first_states(game, builtins=builtins))
    whim = draw(st.sampled_from([0.5, 0.9, 0.2, 0.0]))
    return play_out(first, draw(st.integers(0, 2**32)), whim=whim)


@st.composite
def states(draw, game=None, *, builtins=True):
    """Any state of such a game, from the first to the last."""
    played = draw(games(game, builtins=builtins))
    return played.states[-1 - draw(st.integers(0, len(played.actions)))]


def viewers(state):
    """A seat of that state's game, or ``None`` for a spectator."""
    return st.sampled_from([*range(state.setup.players), None])
