from random import Random

import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules import bots
from piggyrules.pearls import Claim, Dig, PutBack, Stow
from piggyrules.pearls.pieces import shortfall
from tests import strategies
from tests.bots.pearls.searches import BLUE, MUD, RED, search, take
from tests.bots.watching import choices
from tests.playing import variant

LEVELS = "beginner", "easy", "medium"


def moves(state, names, seed_for):
    """A game's states and actions, with a new seat for each move, as on a server."""
    events, order = [], Random(1)
    for ask in range(3000):
        if not (able := pr.to_act(state)):
            return
        player = order.choice(able)
        seat = bots.Seat(names[player], state.setup, player, seed=seed_for(ask))
        seat.observe(events)
        if action := seat.act(state):
            yield state, action
            state, new = pr.apply(state, action)
            events += new
    pytest.fail("the game does not end")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", ["pearls", "pearls-turns"])
def test_a_level_that_is_seated_anew_does_just_what_one_that_is_kept_does(name, level):
    make, kept, heard = bots.protocol.part_for("pearls").players[level].make, {}, []
    state, order = pr.new_game(variant(name, cards_in_play={2: 6}), 2, seed=1), Random(1)
    while able := pr.to_act(state):
        view, seed = pr.view(state, order.choice(able)), order.random()
        bot, told = kept.get(view.viewer, (make(), 0))
        action = bot.act(view, heard[told:], Random(seed))
        kept[view.viewer] = bot, len(heard)
        assert make().act(view, heard, Random(seed)) == action
        if action:
            state, events = pr.apply(state, action)
            heard += events


@pytest.mark.parametrize("seed", range(3))
def test_beginners_finish_although_a_host_gives_them_the_same_seed_each_time(seed):
    state = pr.new_game(variant("pearls", cards_in_play={2: 5}), 2, seed=1)
    assert len([*moves(state, ["beginner"] * 2, lambda ask: seed)]) < 1000


@settings(max_examples=20)
@given(strategies.first_states("pearls", builtins=False))
def test_no_level_plays_absurdly_in_any_variant(first):
    names, joker = LEVELS * 3, first.setup.variant.joker
    for state, action in moves(first, names, lambda ask: ask):
        view = pr.view(state, action.player)
        trough, hand = view.troughs[action.player], view.hands[action.player]
        if isinstance(action, Claim) and (
            lack := shortfall(trough, view.display[action.slot], joker)
        ):
            assert hand is None
            assert (lack == 1 and trough) or (view.variant.take_turns and not view.heap)
        if isinstance(action, PutBack) and hand.tile:
            assert all(shortfall([*trough, hand.tile], card, joker) for card in view.display)


def test_a_lower_level_waits_more_often_but_only_before_it_digs():
    state = search().setup.start()
    waits = [
        sum(choices(level, seat, state, tries=100)[None] for seat in (0, 1))
        for level in (*LEVELS, "smart")
    ]
    assert waits[0] > waits[1] > waits[2] > waits[3] == 0
    for seat in 0, 1:
        assert set(choices("beginner", seat, state, Dig(seat, RED))) == {Stow(seat)}
        assert set(choices("beginner", seat, state, *take(seat, RED))) == {Claim(seat, 0)}


def test_a_beginner_forgets_the_tile_that_it_saw_longest_ago():
    state = search().setup.start()

    def digs(*spots):
        shown = [action for spot in spots for action in (Dig(1, spot), PutBack(1))]
        return set(choices("beginner", 0, state, *shown, tries=200)) - {None}

    assert digs(RED, MUD) == digs(RED, MUD, RED, BLUE) == {Dig(0, RED)}
    assert digs(RED, MUD, BLUE) == {Dig(0, BLUE)}


def test_a_level_claims_too_soon_only_right_after_the_tile_that_tempts_it():
    state = search().setup.start()
    tempted = choices("beginner", 0, state, *take(0, BLUE), tries=200)
    assert 0 < tempted[Claim(0, 1)] < 60
    later = choices("beginner", 0, state, *take(0, BLUE), Dig(0, MUD), PutBack(0), tries=200)
    assert not any(
        isinstance(action, Claim) for action in [*later, *tempted.keys() - {Claim(0, 1)}]
    )


@pytest.mark.parametrize("take_turns", [False, True])
@pytest.mark.parametrize("levels", [LEVELS, ("smart",), ("smart", "beginner")])
def test_p12_the_levels_finish_although_a_card_needs_every_pearl(levels, take_turns):
    rules = variant(
        "pearls",
        tiles=[{"pearls": ["red"], "count": 12}, {"pearls": [], "count": 4}],
        cards=[{"pearls": ["red"] * 12, "points": 1, "count": 5}],
        cards_in_play={8: 5},
        take_turns=take_turns,
    )
    assert bots.simulate(rules, (levels * 8)[:8], games=1, seed=1).unfinished == 0


@pytest.mark.parametrize("name", ["pearls", "pearls-turns"])
def test_p18_the_levels_go_on_from_a_situation(name):
    troughs = [[["blue"], ["red", "red"]], [], [["green"]]]
    for situation in {"held": [3, None, None]}, {"phase": "tidy", "round": 4}:
        options = {"situation": {"troughs": troughs, "stacks": [[None] * 3] * 3, **situation}}
        assert bots.simulate(name, LEVELS, games=2, seed=1, options=options).unfinished == 0
