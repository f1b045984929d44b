from collections import Counter, deque
from random import Random

import attrs
import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules import bots, pearls
from piggyrules.bots import perfect
from piggyrules.pearls import Claim, Dig, PutBack, Ready, Stow
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.bots.oracle import TINY
from tests.playing import variant
from tests.strategies import first_states


def choices(bot, seat, state, *actions, tries=20):
    """How often a bot that has watched the actions answers with what."""
    heard = []
    for action in actions:
        state, events = pr.apply(state, action)
        heard += events
    seats = [bots.Seat(bot, state.setup, seat, seed=seed) for seed in range(tries)]
    for each in seats:
        each.observe(heard)
    return Counter(each.act(state) for each in seats)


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


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", pr.builtin_variants())
def test_smart_finishes_against_itself(name, players):
    assert bots.simulate(name, ["smart"] * players, games=1, seed=1).unfinished == 0


@settings(max_examples=40)
@given(first_states(builtins=False))
def test_smart_plays_any_variant_legally_and_never_claims_wrongly(state):
    names = ["smart", "random", *["smart"] * 6][: state.setup.players]
    seats = [bots.Seat(name, state.setup, seat, seed=0) for seat, name in enumerate(names)]
    rng = Random(0)
    for _ in range(150):
        if pr.result(state) is None and (action := seats[rng.choice(pr.to_act(state))].act(state)):
            state, events = pr.apply(state, action)
            assert action.player == 1 or not isinstance(action, Claim) or events[0].correct
            for seat in seats:
                seat.observe(events)


@pytest.mark.parametrize("name", ["whistle", "pearls-gentle"])
def test_smart_beats_random(name):
    assert bots.simulate(name, ["random", "smart"], games=5, seed=1).wins == (0, 5)


def test_random_takes_every_legal_action():
    state = pr.new_game("whistle", 2)
    assert set(choices("random", 0, state, tries=60)) == set(pr.legal_actions(state))


def test_smart_bluffs_with_several_cards():
    assert len(choices("smart", 0, pr.new_game("whistle", 2))) >= 4


def test_smart_guesses_the_number_that_gives_least_away():
    state = pr.new_game("whistle", 2)
    assert set(choices("smart", 1, state, Lay(0, 4))) == {Guess(1, 1)}
    # Here a 2 would jump over both spare piglets, to space 6.
    crowded = pr.new_game(variant("whistle", cards=[2, 3, 8, 9, 10, 11]), 2, spares=[2, 4])
    assert set(choices("smart", 1, crowded, Lay(0, 8))) == {Guess(1, 3)}


def test_smart_stops_before_its_card_is_easy_to_guess():
    turn = [
        action for card in (6, 5, 4, 3, 2) for action in (Lay(0, card), Guess(1, 1), Whistle(0))
    ]
    state = pr.new_game("whistle", 2)
    assert set(choices("smart", 0, state, *turn[:2])) == {Whistle(0)}
    assert set(choices("smart", 0, state, *turn[:-1])) == {EndTurn(0)}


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


def test_perfect_draws_from_the_policy():
    state = pr.new_game(TINY, 2)
    policy, drawn = (
        bots.solve(state).policy(pr.view(state, 0)),
        choices("perfect", 0, state, tries=1500),
    )
    assert sum(chance > 0.1 for chance in policy.values()) > 1
    assert {action: drawn[action] / 1500 for action in policy} == pytest.approx(policy, abs=0.04)


def test_perfect_solves_each_race_once(monkeypatch):
    solved = []
    monkeypatch.setattr(perfect, "_solutions", deque(maxlen=3))
    monkeypatch.setattr(perfect, "solve", lambda state: solved.append(state) or bots.solve(state))
    for rules in TINY, attrs.evolve(TINY, cards=[1, 2]), TINY:
        for seats in ["random", "perfect"], ["perfect", "perfect"]:
            bots.simulate(rules, seats, games=5)
    assert len(solved) == 2
