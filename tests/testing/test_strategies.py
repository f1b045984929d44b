"""The shipped strategies, under Hypothesis's default settings, as a user has them."""

from random import Random
from typing import get_args
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis.errors import FailedHealthCheck

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.testing import logs, playing, states, variants
from tests.playing import GAMES, message, variant

SEEDS = [1, 2, 3]
SECONDS_A_MOVE = 0.0002  # Several times what a move takes.


def examples(strategy, number=1, most=100):
    """The health checks get a clock that counts moves, and so is the same on a busy machine."""
    found, moves = [], 0

    def apply(state, action):
        nonlocal moves
        moves += 1
        return pr.apply(state, action)

    @seed(number)
    @settings(max_examples=most, suppress_health_check=[], deadline=200)
    @given(strategy)
    def note(example):
        found.append(example)

    with (
        patch.object(playing, "apply", apply),
        patch("time.perf_counter", lambda: moves * SECONDS_A_MOVE),
    ):
        note()
    return found


def shrunk(strategy, condition):
    """A few tries, since Hypothesis now and then stops short of the smallest example."""
    phases = settings(phases=[Phase.generate, Phase.shrink])
    return (find(strategy, condition, settings=phases, random=Random(n)) for n in range(4))


def kinds_of_event(found):
    return {type(event) for log in found for step in pr.replay(log) for event in step.events}


@pytest.mark.parametrize("number", SEEDS)
def test_100_states_of_whistle_have_every_phase(number):
    found = examples(states("whistle"), number)
    assert {state.phase for state in found} == {"lay", "guess", "decide", "over"}
    assert {state.setup.players for state in found} == {2, 3, 4}
    assert {state.setup.variant.name for state in found} == {"whistle"}


@pytest.mark.parametrize("number", SEEDS)
def test_100_states_of_pearls_have_every_phase_a_card_beneath_and_the_last_round(number):
    found = examples(states("pearls"), number)
    assert {state.phase for state in found} == {"search", "tidy", "over"}
    searches = [state for state in found if state.phase == "search"]
    assert any(len(pile) > 1 for state in found for pile in state.piles)
    assert any(not state.draw_pile for state in searches)
    assert any(state.round == 1 for state in searches)
    assert any(state.draw_pile and any(state.stacks) for state in searches)


@pytest.mark.parametrize("number", SEEDS)
@pytest.mark.parametrize("game", [whistle, pearls], ids=["whistle", "pearls"])
def test_100_logs_are_whole_games_with_every_likely_event(game, number):
    found = examples(logs(game.Variant.game), number)
    assert None not in [log.result for log in found]  # A replay checks that they are right.
    assert set(get_args(game.Event)) - kinds_of_event(found) <= {pearls.Stalled}


def test_logs_show_stalls_where_the_variant_makes_them_likely():
    rules = variant(
        "pearls",
        tiles=[{"pearls": ["red"], "count": 2}],
        cards=[{"pearls": ["red", "red"], "points": 1, "count": 30}],
    )
    assert pearls.Stalled in kinds_of_event(examples(logs(rules), most=30))


@pytest.mark.parametrize("name", pr.builtin_variants())
def test_each_built_in_passes_the_health_checks_with_the_most_players(name):
    found = examples(logs(name, np.int64(4)), most=20)
    assert {(log.setup.variant.name, log.setup.players) for log in found} == {(name, 4)}


def test_very_long_games_fail_the_health_checks():
    with pytest.raises(FailedHealthCheck):
        examples(logs(variant("whistle", track=1000, apples_per_box=100, apples_to_win=20)))


def test_without_arguments_they_give_both_games():
    assert {each.game for each in examples(variants(), most=30)} == set(GAMES)
    assert {state.game for state in examples(states(), most=30)} == set(GAMES)
    assert {log.setup.variant.game for log in examples(logs(), most=30)} == set(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_the_variants_of_one_game_include_built_ins(game):
    found = examples(variants(game))
    assert {each.game for each in found} == {game}
    assert {each.name in pr.builtin_variants() for each in found} == {True, False}


@pytest.mark.parametrize("players", [2, 8])
def test_players_alone_gives_variants_for_that_many(players):
    found = {
        (state.game, state.setup.players) for state in examples(states(players=players), most=40)
    }
    assert found == {(game, players) for game in GAMES}


@pytest.mark.usefixtures("third_game")
def test_a_game_without_a_part_is_played_at_random():
    assert {state.phase == "over" for state in examples(states("windfall"))} == {True, False}


@pytest.mark.parametrize("game", GAMES)
def test_a_state_shrinks_to_the_first_of_a_plain_game(game):
    assert pr.new_game(game, 3, seed=0) in shrunk(states(game), lambda s: s.setup.players > 2)


def test_a_state_shrinks_to_the_earliest_that_fails():
    races = shrunk(states("whistle"), lambda state: any(state.apples))
    assert (2, 1) in ((race.setup.players, sum(race.apples)) for race in races)
    searches = shrunk(states("pearls"), lambda state: any(state.stacks))
    assert (1, 0) in ((s.round, s.setup.players - len(s.waiting)) for s in searches)


def test_a_log_shrinks_to_a_short_game_for_two():
    log = next(shrunk(logs("pearls"), lambda log: log.setup.seed != "0"))
    claims = [action for action in log.actions if isinstance(action, pearls.Claim)]
    assert (log.setup.players, log.setup.seed) == (2, "1")
    assert len(claims) == len(log.setup.start().draw_pile) + 1  # None is wrong.


def test_a_variant_shrinks_to_the_least_that_fails():
    races = shrunk(variants("whistle"), lambda rules: rules.jump == "next_space")
    assert (3, 2, (1, 2), 1) in ((v.track, v.piglets, v.cards, v.apples_to_win) for v in races)
    searches = shrunk(variants("pearls"), lambda rules: rules.tie_break == "most_cards")
    assert (1, 1, False) in ((len(v.all_tiles), len(v.all_cards), v.take_turns) for v in searches)


@pytest.mark.parametrize("strategy", [states, logs])
@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        (["pearl"], pr.SetupError, "no built-in variant is called 'pearl'"),
        (["mine.yaml"], pr.SetupError, "load_variant reads a file"),
        (["whistle", 5], pr.SetupError, "'whistle' is for 2 to 4 players, not 5"),
        (["pearls", 0], pr.SetupError, "'pearls' is for 2, 3 or 4 players, not 0"),
        ([None, 9], pr.SetupError, "a game is for 2 to 8 players, not 9"),
        ([None, "2"], TypeError, "players: expected a whole number"),
        ([2], TypeError, "expected a built-in variant's name or a Variant, not 2"),
        ([variants()], TypeError, "expected a built-in variant's name or a Variant"),
    ],
)
def test_a_bad_argument_is_refused_at_once(strategy, arguments, kind, words):
    assert words in message(kind, strategy, *arguments)


def test_variants_takes_only_the_name_of_a_game():
    cause = message(pr.SetupError, variants, "whistle-quick")
    assert cause == "game must be pearls or whistle, not 'whistle-quick'"
