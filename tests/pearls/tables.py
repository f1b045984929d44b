"""Positions of pearls. Only this and ``test_invariants`` know a ``State``'s fields.

Colors are letters here: ``b``, ``g``, ``r``, and ``w`` for the joker. ``"rb"`` is a tile with two
pearls, ``"."`` is mud and ``"_"`` an empty spot. ``"rrb2"`` is a card worth 2 points.
"""

from itertools import chain

import attrs

import piggyrules as pr
from piggyrules.pearls import Card, CardEntry, Claim, Dig, Hand, PutBack, Ready, Stow, TileEntry
from tests.playing import after, variant


def tile(word):
    return None if word == "_" else tuple(sorted(word.strip(".")))


def tiles(words):
    return tuple(map(tile, words.split()))


def card(word):
    pearls = word.rstrip("0123456789")
    return Card(tuple(pearls), int(word.removeprefix(pearls)))


def cards(words):
    return tuple(map(card, words.split()))


def hand(spot, word):
    return Hand(spot, tile(word))


def changed(state, **fields):
    """The state with other fields, whether or not a game can be in it."""
    return attrs.evolve(state, **fields)


def secrets(state):
    """All that lies face down: ``heap`` by spot, and ``piles``, ``draw_pile`` and ``stacks``."""
    heap = tuple(None if spot in state.held else each for spot, each in enumerate(state.heap))
    return {"heap": heap} | {key: getattr(state, key) for key in ("piles", "draw_pile", "stacks")}


def table(heap, *, troughs=("", ""), piles=("r1",), draw="r1", stacks=(), unused="", **keys):
    """A search in round 1, in a variant of just these tiles and cards. ``keys`` change it.

    Piles and stacks go top first. The heap ends in an empty spot for each tile in a trough.
    """
    players = len(troughs)
    fields = {
        "troughs": tuple(map(tiles, troughs)),
        "piles": tuple(map(cards, piles)),
        "draw_pile": cards(draw),
        "stacks": tuple(map(cards, stacks or [""] * players)),
    }
    every_tile = [each for each in chain(tiles(heap), *fields["troughs"]) if each is not None]
    in_play = list(chain(*fields["piles"], fields["draw_pile"], *fields["stacks"]))
    rules = variant(
        "pearls",
        display=len(piles),
        cards_in_play={players: len(in_play)},
        colors=["b", "g", "r"],
        tiles=[TileEntry(each) for each in every_tile],
        cards=[CardEntry(each.pearls, each.points) for each in (*in_play, *cards(unused))],
        **keys,
    )
    spots = tiles(heap) + (None,) * (len(every_tile) - len(tiles(heap)))
    state = changed(pr.new_game(rules, players, seed="mud"), heap=spots, **fields)
    pr.check_invariants(state)
    return state


def gather(seat, *spots):
    """The actions that bring the tiles on these spots into the seat's trough."""
    return [action for spot in spots for action in (Dig(seat, spot), Stow(seat))]


def next_round(state):
    """Everybody who is still waiting gets ready, and names no tile."""
    return after(state, *map(Ready, pr.to_act(state)))


def arguments(state):
    """For each kind of action, every argument that could be legal, and its neighbors."""
    spots, slots = range(-1, len(state.heap) + 1), range(-1, len(state.piles) + 1)
    keeps = [None, *range(-1, max(map(len, state.troughs)) + 1)]
    return {Dig: spots, Stow: None, PutBack: None, Claim: slots, Ready: keeps}


def with_other_secrets(state, viewer, rng):
    """A state that differs only in what ``viewer`` may not know: the seed, a given deal,
    and all that is face down.
    """
    rules, setup = state.setup.variant, state.setup
    spots = pr.view(state, None).heap
    source = dict(zip(spots, rng.sample(spots, len(spots)), strict=True))
    heap = tuple(state.heap[source.get(spot, spot)] for spot in range(len(state.heap)))

    # The final scores tell what the stacks are worth, so those then stay as they are.
    known = range(setup.players) if state.phase == "over" else [viewer]
    stacks = [(s, len(s) if seat in known else 1) for seat, s in enumerate(state.stacks)]
    piles = [(pile, 1) for pile in state.piles]
    unseen = list(rules.all_cards)
    for pile, shown in stacks + piles:
        for each in pile[:shown]:
            unseen.remove(each)
    rng.shuffle(unseen)

    def dealt(pile, shown):
        return pile[:shown] + tuple(unseen.pop() for _ in pile[shown:])

    return changed(
        state,
        setup=pr.new_game(rules, setup.players, seed=rng.getrandbits(64)).setup,
        heap=heap,
        stacks=tuple(dealt(*stack) for stack in stacks),
        piles=tuple(dealt(*pile) for pile in piles),
        draw_pile=dealt(state.draw_pile, 0),
    )


def corruptions(state):
    """Pairs of an invariant and a state that breaks it."""
    some_tile, some_card = state.setup.variant.all_tiles[-1], state.setup.variant.all_cards[0]
    doubled = (state.troughs[0] + (some_tile,), *state.troughs[1:])
    yield "tiles_conserved", changed(state, troughs=doubled)
    if pr.view(state, None).heap:
        yield "tiles_conserved", changed(state, heap=(None,) * len(state.heap))
    yield "cards_conserved", changed(state, draw_pile=(*state.draw_pile, some_card))
    if state.draw_pile:
        yield "cards_conserved", changed(state, draw_pile=state.draw_pile[1:])
    yield "turns", changed(state, active=0 if state.active is None else None)
    yield "readiness", changed(state, waiting=() if state.waiting else (0,))
