import attrs

import piggyrules as pr
from piggyrules import pearls
from piggyrules.pearls import Claim, Dig, PutBack, Ready, Stow
from tests.bots.watching import choices
from tests.playing import variant


def search(tiles, *cards, **changes):
    """A game of pearls with one-letter colors, and for each face the spots that hide it."""
    rules = variant(
        "pearls",
        colors=list("bgr"),
        tiles=[{"pearls": list(tile)} for tile in tiles],
        cards=[{"pearls": list(card), "points": points} for card, points in cards],
        cards_in_play={2: len(cards)},
        **{"display": len(cards), **changes},
    )
    state = pr.new_game(rules, 2, seed=1)
    dug = [pr.apply(state, Dig(0, spot))[1][0] for spot in range(len(tiles))]
    return state, {"".join(event.tile): event.spot for event in dug}


def test_smart_digs_up_a_needed_tile_that_it_has_seen():
    state, spot = search(["", "", "", "b", "g", "r"], ("br", 1))
    shown = [action for face in "gr" for action in (Dig(1, spot[face]), PutBack(1))]
    assert set(choices("smart", 0, state, *shown)) == {Dig(0, spot["r"])}


def test_smart_leaves_seen_mud_alone_until_the_next_shuffle():
    state, spot = search(["", "b", "r"], ("br", 1))
    shown = [Dig(1, spot[""]), PutBack(1)]
    assert set(choices("smart", 0, state, *shown)) == {Dig(0, spot["b"]), Dig(0, spot["r"])}
    assert len(choices("smart", 0, state, *shown, Claim(1, 0), Ready(0), Ready(1))) == 3


def test_smart_claims_the_richest_card_that_it_can_pay_for():
    state, spot = search(["bw", "g", "r"], ("b", 1), ("br", 2), ("bgr", 3), joker="w")
    slot = pr.view(state, 0).display.index(pearls.Card(["b", "r"], 2))
    assert set(choices("smart", 0, state, Dig(0, spot["bw"]), Stow(0))) == {Claim(0, slot)}


def test_smart_keeps_the_tile_that_is_nearest_to_a_card():
    state, spot = search(["gg", "br", "b", "rr"], ("brrr", 1))
    stowed = [action for face in ("gg", "br", "b") for action in (Dig(0, spot[face]), Stow(0))]
    assert set(choices("smart", 0, state, *stowed, Claim(1, 0))) == {Ready(0, 1)}


def test_smart_waits_when_it_could_only_claim_wrongly():
    state, spot = search(["b"], ("b", 1))
    assert set(choices("smart", 0, state, Dig(1, spot["b"]))) == {None}


def test_p16_smart_takes_known_pearls_before_it_claims():
    state, spot = search(["", "b", "r"], ("b", 1), ("br", 3), take_turns=True)
    before = Dig(0, spot["r"]), PutBack(0), Dig(1, spot["b"]), Stow(1)
    assert set(choices("smart", 1, state, *before)) == {Dig(1, spot["r"])}
    slot = pr.view(state, 0).display.index(pearls.Card(["b", "r"], 3))
    assert set(choices("smart", 1, state, *before, Dig(1, spot["r"]), Stow(1))) == {Claim(1, slot)}


def test_p16_smart_passes_the_turn_where_it_would_otherwise_wait():
    state, spot = search(["", "b"], ("b", 1), take_turns=True)
    before = Dig(0, spot["b"]), Stow(0), Dig(0, spot[""]), PutBack(0)
    assert set(choices("smart", 1, state, *before)) == {Dig(1, spot[""])}
    assert set(choices("smart", 1, state, *before, Dig(1, spot[""]))) == {PutBack(1)}


def test_p16_smart_avoids_an_empty_heap_but_does_not_wait_at_one():
    state, spot = search(["b", "g"], ("b", 1), take_turns=True)
    before = Dig(0, spot["b"]), Stow(0), Dig(0, spot["g"]), PutBack(0), Dig(1, spot["g"])
    assert set(choices("smart", 1, state, *before)) == {PutBack(1)}
    assert set(choices("smart", 1, state, *before, Stow(1))) == {Claim(1, 0)}


def test_p15_smart_prefers_more_cards_for_the_same_points():
    cards = [pearls.Card(["b"], 1), pearls.Card(["g"], 2), pearls.Card(["r"], 1)]
    small, _ = search(["b", "g", "r"], ("b", 1), ("g", 2), ("r", 1), ("bg", 1), display=2)
    rules = attrs.evolve(small.setup.variant, tie_break="most_cards")
    deal = {
        "first_cards": [cards[1], cards[0], cards[2]],
        "first_tiles": [[["b"]], [], [["g"], ["r"]]],
    }
    state = pr.new_game(rules, 2, seed=1, **deal)
    # Seat 1 wins the blue card, and forfeits it to the pile of the red one.
    first = Dig(1, 0), Stow(1), Claim(1, 1), Ready(0), Ready(1)
    second = Claim(1, 1), Ready(0), Ready(1)
    third = Dig(0, 0), Stow(0), Dig(0, 1), Stow(0)
    assert set(choices("smart", 0, state, *first, *second, *third)) == {Claim(0, 1)}
