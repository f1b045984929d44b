"""What our own tests add to ``piggyrules.testing``: any text, given deals, and situations.

Each strategy takes a game's name, or ``None`` for either game. ``builtins=False`` leaves out the
built-in variants, whose games are longer, and ``situations=False`` begins each game at its start.
"""

import attrs
from hypothesis import reject
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules import testing
from piggyrules.testing import strategies as shipped
from piggyrules.testing.playing import part_for
from tests.playing import GAMES

_MOSTLY = st.sampled_from([True, True, True, False])

seeds = st.integers() | st.text(max_size=12)


@st.composite
def variants(draw, game=None, *, builtins=True):
    game = game or draw(st.sampled_from(GAMES))
    variant = draw(testing.variants(game) if builtins else part_for(game).variants(None))
    return attrs.evolve(variant, name=draw(st.just(variant.name) | st.text(max_size=12)))


def _some(pieces, most, fewest=0):
    count = st.integers(fewest, most)
    return st.builds(lambda order, n: order[:n], st.permutations(pieces), count)


def _deals(setup):
    variant = setup.variant
    options = {
        "first_cards": _some(variant.all_cards, variant.cards_in_play[setup.players]),
        "first_tiles": st.lists(_some(variant.all_tiles, len(variant.all_tiles)), max_size=3),
    }
    return st.fixed_dictionaries({}, optional=options)


@st.composite
def _some_keys(draw, *groups):
    """A situation with some of the groups of keys. Those of one group need each other."""
    return {key: group[key] for group in groups if draw(_MOSTLY) for key in group}


@st.composite
def _race_situations(draw, setup, options):
    variant, seats = setup.variant, range(setup.players)
    free, positions = [space for space in range(variant.track) if space not in setup.spares], []
    for _ in seats:
        positions.append(draw(st.sampled_from(free)))
        free = [space for space in free if space in variant.feed_boxes or space not in positions]
    apples = [draw(st.integers(0, variant.apples_to_win - 1)) for _ in seats]
    boxes = [variant.apples_per_box] * len(variant.feed_boxes)
    for _ in range(sum(apples)):
        boxes[draw(st.sampled_from([box for box, left in enumerate(boxes) if left]))] -= 1
    most = min(len(variant.cards), variant.max_cards_per_turn or len(variant.cards))
    card, *revealed = draw(_some(variant.cards, most, fewest=1))
    phases = [{}, {"laid": card}, *[{"phase": "decide"}] * bool(revealed)]
    return draw(
        _some_keys(
            {"positions": positions},
            {"apples": apples} | draw(st.sampled_from([{"boxes": boxes}, {}])),
            {"active": draw(st.sampled_from(seats))},
            {"revealed": revealed} | draw(st.sampled_from(phases)),
        )
    )


@st.composite
def _cards_anywhere(draw, setup, first_cards):
    """Each card in play lies in any place, and is named or yet to be dealt."""
    variant, slots = setup.variant, setup.variant.display
    in_play, left = variant.cards_in_play[setup.players], list(variant.all_cards)
    for card in first_cards:
        left.remove(card)
    named = draw(_some(left, in_play - len(first_cards)))
    cards = draw(st.permutations(named + [None] * (in_play - len(named))))
    places = [[card] for card in cards[:slots]] + [[] for _ in range(1 + setup.players)]
    for card in cards[slots:]:
        places[draw(st.just(slots) | st.integers(0, len(places) - 1))].append(card)
    return {"piles": places[:slots], "draw_pile": places[slots], "stacks": places[slots + 1 :]}


@st.composite
def _tiles_anywhere(draw, setup):
    """Any tiles are in the troughs, in a search or between rounds."""
    variant, seats = setup.variant, range(setup.players)
    waiting = draw(st.just([]) | _some(seats, len(seats), fewest=1))
    kept = {"none": 0, "one": 1, "all": 4}[variant.keep]
    heap, troughs = draw(st.permutations(variant.all_tiles)), []
    for seat in seats:
        pearls = [spot for spot, tile in enumerate(heap) if tile]
        spots = pearls[: draw(st.integers(0, kept if waiting and seat not in waiting else 4))]
        troughs.append([heap[spot] for spot in spots])
        heap = [None if spot in spots else tile for spot, tile in enumerate(heap)]
    if waiting:
        may_keep = draw(_some(waiting, len(waiting) if kept else 0))
        tidy = {"troughs": troughs, "phase": "tidy", "waiting": waiting}
        return tidy | draw(_some_keys({"heap": heap}, {"may_keep": may_keep}))
    active = draw(st.sampled_from(seats)) if variant.take_turns else None
    spots = (spot for spot, tile in enumerate(heap) if tile is not None)
    holds = [active in (None, seat) and draw(st.booleans()) for seat in seats]
    held = [next(spots, None) if one else None for one in holds]
    return {"troughs": troughs} | draw(_some_keys({"heap": heap, "held": held, "active": active}))


@st.composite
def _search_situations(draw, setup, options):
    cards = draw(_cards_anywhere(setup, options.get("first_cards", ())))
    return draw(_some_keys(cards, draw(_tiles_anywhere(setup)), {"round": draw(st.integers(1, 9))}))


@st.composite
def first_states(draw, game=None, *, builtins=True, situations=True):
    """A new game, with any number of players, seed and options that its variant allows.

    Half of them begin in a situation, which is valid, but which no play need lead to.
    """
    setup = draw(shipped.first_states(draw(variants(game, builtins=builtins)))).setup
    race = setup.variant.game == "whistle"
    options = dict(setup.options) if race else draw(_deals(setup))
    if situations and draw(st.booleans()):
        situation = _race_situations if race else _search_situations
        options["situation"] = draw(situation(setup, options))
    try:
        return pr.new_game(setup.variant, setup.players, seed=draw(seeds), **options)
    except pr.SetupError as error:
        if "(P12, P18)" not in str(error):  # The search would have stalled.
            raise
        reject()


def games(game=None, **kinds):
    """A game played to its end, as a ``Played`` with ``states``, ``actions`` and ``events``."""
    return first_states(game, **kinds).flatmap(shipped.games_from)


def states(game=None, **kinds):
    """Any state of such a game, from the first to the last."""
    return first_states(game, **kinds).flatmap(shipped.states_from)


def viewers(state):
    """A seat of that state's game, or ``None`` for a spectator."""
    return st.sampled_from([*range(state.setup.players), None])
