"""Each sentence of a hint is held to what the reducer does after that very move."""

import re
from collections import Counter
from random import Random

import attrs
import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules import bots, pearls
from piggyrules.pearls import Claim, Dig, PutBack, Ready, Stow
from tests import strategies
from tests.bots.pearls.searches import BLUE, BOX, MUD, RED, search, take
from tests.playing import variant


def pays(state, seat, trough, slot):
    troughs = tuple(tuple(trough) if n == seat else t for n, t in enumerate(state.troughs))
    there = attrs.evolve(state, phase="search", active=None, troughs=troughs)
    return pr.apply(there, Claim(seat, slot))[1][0].correct


def lacking(state, seat, trough, slot):
    """The pearls of the card that must be added before the reducer accepts a claim."""
    added = [(pearl,) for pearl in state.piles[slot][0].pearls]
    for tile in added[:]:
        rest = added[:]
        rest.remove(tile)
        if pays(state, seat, [*trough, *rest], slot):
            added = rest
    return Counter(pearl for (pearl,) in added)


def counted(text):
    return Counter({color: int(n) for n, color in re.findall(r"(\d+) (?!pearl)(\w+)", text)})


class Facts:
    """A pattern for each sentence, with a method that says whether it is true."""

    def __init__(self, state, events, action):
        self.state, self.events, self.action, self.seat = state, events, action, action.player
        self.after, self.then = pr.apply(state, action)
        self.trough, self.slots = state.troughs[self.seat], range(len(state.piles))

    def lack(self, trough, slot):
        return lacking(self.state, self.seat, trough, slot)

    def gain(self, slot):
        """How many pearls the slot lacks without the stowed or kept tile, and with it."""
        now = self.after.troughs[self.seat]
        return self.lack(now[:-1], slot).total(), self.lack(now, slot).total()

    def was_dug(self):
        starts = [n for n, e in enumerate(self.events) if isinstance(e, pearls.RoundStarted)]
        digs = self.events[max(starts, default=0) :]
        return any(isinstance(e, pearls.TileDug) and e.spot == self.action.spot for e in digs)

    def slot_of(self, text):
        return [Counter(pile[0].pearls) for pile in self.state.piles].index(counted(text))

    def claims(self, text, correct):
        card = self.state.piles[self.action.slot][0]
        return Counter(card.pearls) == counted(text) and self.then[0].correct == correct

    def held(self):
        return self.state.heap[self.state.held[self.seat]]

    def only_wrong_claims(self, state):
        actions = pr.legal_actions(state, self.seat)
        return actions and all(
            isinstance(each, Claim) and not pr.apply(state, each)[1][0].correct for each in actions
        )


TRUE_IF = {
    r"Dig up a new tile\.": lambda f: isinstance(f.action, Dig) and not f.was_dug(),
    r"If you find (.+), you have enough for a card\.": lambda f, text: (
        any(pays(f.state, f.seat, [*f.trough, *zip(counted(text).elements())], n) for n in f.slots)
        and counted(text).total() == min(f.lack(f.trough, slot).total() for slot in f.slots)
    ),
    r"Dig up the tile with (.+) again\. You have seen where it lies\.": lambda f, text: (
        f.was_dug() and Counter(f.then[0].tile) == counted(text)
    ),
    r"Only mud is left\. Dig up a tile and put it back, to pass your turn\.": lambda f: (
        isinstance(f.action, Dig)
        and not any(f.state.heap)
        and pr.apply(f.after, PutBack(f.seat))[0].active != f.seat
    ),
    r"Stow the tile in your trough\.": lambda f: f.action == Stow(f.seat),
    r"Keep the tile with ([^.]+)\.": lambda f, text: Counter(*f.then[0].kept) == counted(text),
    r"It helps with the card that shows (.+)\.": lambda f, text: (
        f.gain(f.slot_of(text))[0] > f.gain(f.slot_of(text))[1] > 0
    ),
    r"Then you have enough for the card that shows (.+)!": lambda f, text: (
        f.gain(f.slot_of(text))[0] > f.gain(f.slot_of(text))[1] == 0
    ),
    r"Extra pearls do no harm\.": lambda f: all(len({*f.gain(slot)}) == 1 for slot in f.slots),
    r"Put the tile back\. It is only mud\.": lambda f: f.action == PutBack(f.seat) and not f.held(),
    r"Put the tile back\. It is the last one, .* wrong claim\.": lambda f: (
        f.action == PutBack(f.seat) and f.only_wrong_claims(pr.apply(f.state, Stow(f.seat))[0])
    ),
    r"Claim the card that shows (.+)! You have enough for it\.": lambda f, text: f.claims(
        text, correct=True
    ),
    r"Claim the card that shows (.+)\. You do not .* left to dig\.": lambda f, text: (
        f.claims(text, correct=False) and f.only_wrong_claims(f.state)
    ),
    r"Get ready, and keep no tile\. None of them helps with a card on show\.": lambda f: (
        f.action == Ready(f.seat)
        and not f.then[0].kept
        and all(f.lack([tile], slot) == f.lack([], slot) for tile in f.trough for slot in f.slots)
    ),
    r"Get ready\. The next round begins when everybody is ready\.": lambda f: (
        f.action == Ready(f.seat) and (f.after.phase == "search") == (len(f.state.waiting) == 1)
    ),
}


def check_a_game(state, seed, most=150):
    """Ask for a hint at each move, and follow two in three. Gives the patterns that were met."""
    rng, events, met = Random(seed), [], set()
    while (able := pr.to_act(state)) and (most := most - 1):
        view = pr.view(state, rng.choice(able))
        hint = bots.hint(view, events, seed=seed)
        if hint is None:
            assert len(able) > 1
            assert not any(state.heap[spot] for spot in view.heap)
            continue
        facts, rest = Facts(state, events, hint.action), hint.reason
        while rest:
            found = next(filter(None, (re.match(pattern, rest) for pattern in TRUE_IF)))
            assert TRUE_IF[found.re.pattern](facts, *found.groups()), hint
            rest = rest[found.end() :].lstrip()
            met.add(found.re.pattern)
        german = bots.hint(view, events, seed=seed, language="de")
        assert german.action == hint.action
        assert not re.search(r"\b(the|you|stelle|platz)\b", german.reason.lower())
        whims = [action for action in view.legal_actions if not isinstance(action, Claim)]
        action = rng.choice(whims) if whims and rng.random() < 1 / 3 else hint.action
        state, new = pr.apply(state, action)
        events += new
    return met


def test_every_sentence_is_true_of_its_move():
    small = {
        "colors": ["blue", "red", "green"],
        "joker": "white",
        "display": 2,
        "cards_in_play": {2: 8},
        "cards": [
            {"pearls": ["red"], "points": 1, "count": 4},
            {"pearls": ["blue", "blue", "red"], "points": 2, "count": 4},
        ],
    }
    faces = ["red"], ["blue"], ["blue"], ["green"], ["white"]
    met = set()
    for seed in range(12):
        tiles = [{"pearls": tile} for tile in [*faces, *[[]] * (seed % 3)]]
        rules = variant("pearls", **small, tiles=tiles, take_turns=bool(seed % 4))
        met |= check_a_game(pr.new_game(rules, 2, seed=seed), seed)
    turns = attrs.evolve(rules, tiles=[{"pearls": tile} for tile in faces])
    for own, held in ([["green"]], None), ([], 0):  # Seat 1 has all but the green pearl.
        situation = {"troughs": [own, [t for t in faces if t != ["green"]]], "held": [held, None]}
        met |= check_a_game(pr.new_game(turns, 2, seed=1, situation=situation), 1, most=2)
    assert met == set(TRUE_IF)


@pytest.mark.parametrize("name", ["pearls", "pearls-gentle", "pearls-turns"])
def test_every_sentence_is_true_in_the_built_in_variants(name):
    assert len(check_a_game(pr.new_game(name, 3, seed=1), seed=1, most=80)) > 5


@settings(max_examples=30)
@given(strategies.states("pearls", builtins=False))
def test_there_is_a_legal_hint_in_any_situation(state):
    for seat in pr.to_act(state):
        view = pr.view(state, seat)
        if hint := bots.hint(view, seed=1):
            assert hint.action in view.legal_actions
        else:
            assert not view.heap
            assert len(pr.to_act(state)) > 1


def hint_after(*actions, **arguments):
    log = search(*actions)
    steps = list(pr.replay(log))
    events = [event for step in steps for event in step.events]
    return bots.hint(pr.view(steps[-1].state, 0), events, **arguments)


def test_a_hint_recalls_what_another_player_put_back():
    shown = Dig(1, BLUE), PutBack(1)
    assert hint_after(*shown) == bots.Hint(
        Dig(0, BLUE), "Dig up the tile with 1 blue pearl again. You have seen where it lies."
    )
    assert hint_after(*shown, language="de").reason == (
        "Hol dir das Plättchen, das 1 blaue Perle zeigt. Du hast schon gesehen, wo es liegt."
    )
    assert hint_after(*take(0, RED)) == bots.Hint(
        Claim(0, 0), "Claim the card that shows 1 red pearl! You have enough for it."
    )


def test_a_hint_never_leaves_a_pearl_to_the_others_as_a_bot_does_after_a_stall():
    troughs = [[], [["red"]] * 4 + [["blue"]] * 3]
    cards = [[pearls.Card(["red"], 2)], [pearls.Card(["blue", "blue"], 3)]]
    state = pr.new_game(BOX, 2, seed=1, situation={"troughs": troughs, "piles": cards})
    state, _ = pr.apply(state, Dig(0, state.heap.index(("blue",))))
    seat = bots.Seat("smart", state.setup, 0)
    seat.observe([pearls.Stalled()])
    assert seat.act(state) == PutBack(0)
    assert bots.hint(pr.view(state, 0), [pearls.Stalled()]).action == Stow(0)


def test_a_hint_knows_no_tile_that_has_not_been_dug():
    spots = {hint_after(Dig(1, MUD), PutBack(1), seed=seed).action.spot for seed in range(100)}
    assert spots == set(range(len(BOX.all_tiles))) - {MUD}
