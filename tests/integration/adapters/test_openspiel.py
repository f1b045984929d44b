"""OpenSpiel's own tests and algorithms on both games, and the games' parameters."""

import pickle
import subprocess
import sys
from importlib.metadata import version

import attrs
import numpy as np
import pyspiel
import pytest
from hypothesis import given, settings
from open_spiel.python import observation, policy, rl_environment
from open_spiel.python.algorithms import (
    cfr,
    expected_game_score,
    exploitability,
    gambit,
    generate_playthrough,
    ismcts,
    mcts,
)

import piggyrules as pr
from piggyrules.bots import solve
from tests.integration.adapters.samples import (
    LARGEST,
    TABLES,
    TINY_PEARLS,
    TINY_WHISTLE,
    load,
    play,
)
from tests.playing import message, play_out, variant
from tests.strategies import first_states


def conforms(variant, players, max_moves):
    limit = {"max_moves": max_moves} if variant.game == "pearls" else {}
    game = load(variant, players, **limit)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_built_ins_conform(name, players):
    conforms(pr.builtin_variant(name), players, max_moves=40)


@settings(max_examples=12)
@given(first_states(builtins=False))
def test_any_variant_conforms(first):
    conforms(first.setup.variant, first.setup.players, max_moves=30)


@pytest.mark.parametrize("variant", LARGEST, ids=lambda variant: variant.game)
def test_the_largest_variants_play(variant):
    limit = {"max_moves": 5} if variant.game == "pearls" else {}
    game = load(variant, 8, **limit)
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


@pytest.mark.parametrize("name", ["piggyrules_whistle", "piggyrules_pearls(max_moves=6)"])
def test_openspiels_tools_take_the_games(name):
    assert "IsTerminal() = True" in generate_playthrough.playthrough(name, None, seed=1)
    environment = rl_environment.Environment(pyspiel.load_game(name))
    step = environment.reset()
    while not step.last():
        step = environment.step([step.observations["legal_actions"][step.current_player()][0]])
    assert sum(step.rewards) == 0


def test_an_information_state_tensor_that_is_too_large_is_refused():
    race = attrs.evolve(LARGEST[0], name="marathon", cards=range(1, 21))
    game = load(race, 8)
    state = play(game.new_initial_state(), "lay 3")
    observer = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    for ask in (
        game.information_state_tensor_shape,
        lambda: state.information_state_tensor(0),
        lambda: observer.set_from(state, 0),
    ):
        refusal = message(pr.SetupError, ask)
        assert "'marathon' would have 33,609,568 entries, and the limit is 5,000,000" in refusal
    assert not game.get_type().provides_information_state_tensor
    assert state.information_state_string(1) == "seat 1: lay ?"
    assert len(state.observation_tensor(1)) == game.encoding.high.size


@pytest.mark.parametrize(("apples", "provided"), [(59, True), (60, False)])
def test_the_limit_on_the_information_state_tensor(apples, provided):
    # Each apple adds 2,000 rows of 42 entries.
    race = variant("whistle", track=1000, cards=range(1, 21), apples_per_box=1000)
    game = load(attrs.evolve(race, apples_to_win=apples), 2)
    assert game.get_type().provides_information_state_tensor == provided


CPP_BOT = """
import resource, pyspiel, open_spiel.python.games, piggyrules.adapters.openspiel
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
game, evaluator = pyspiel.load_game({game!r}), pyspiel.RandomRolloutEvaluator(1, 0)
state = game.new_initial_state()
while state.is_chance_node():
    state.apply_action(state.legal_actions()[0])
bot = pyspiel.{bot}
bot.step(state)
"""


@pytest.mark.parametrize(
    "bot",
    [
        "MCTSBot(game, evaluator, 2.0, 20, 10, False, 0, False)",
        "ISMCTSBot(0, evaluator, 2.0, 20, -1, "
        "pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT, False, False)",
    ],
    ids=["MCTSBot", "ISMCTSBot"],
)
def test_the_cpp_bots_fare_with_our_games_as_with_openspiels_own_python_game(bot):
    def exit_code(game):
        script = CPP_BOT.format(game=game, bot=bot)
        return subprocess.run([sys.executable, "-c", script], capture_output=True).returncode

    ours = exit_code("piggyrules_whistle")
    assert (exit_code("kuhn_poker"), exit_code("python_kuhn_poker")) == (0, ours)
    assert ours < 0 or version("open_spiel").startswith("1."), "the manual warns of a crash"


def test_cfr_reaches_the_solvers_value():
    race = attrs.evolve(TINY_WHISTLE, cards=[1, 2])
    game, first = load(race), pr.new_game(race, 2)
    solver = cfr.CFRPlusSolver(game)
    for _ in range(300):
        solver.evaluate_and_update_policy()
    found = solver.average_policy()
    payoff, _ = expected_game_score.policy_value(game.new_initial_state(), [found] * 2)
    assert exploitability.nash_conv(game, found) < 5e-3
    assert (payoff + 1) / 2 == pytest.approx(solve(first).value(first), abs=1e-3)


@pytest.mark.parametrize(
    "changes",
    [{}, {"track": 4, "cards": [1, 2], "apples_to_win": 2}, {"max_cards_per_turn": 1}],
    ids=str,
)
def test_many_rounds_of_cfr_reach_the_solvers_value_closely(changes):
    race = attrs.evolve(TINY_WHISTLE, **changes)
    # As a tree in Gambit's format, the game is solved without a call back into Python.
    game = pyspiel.load_efg_game(gambit.export_gambit(load(race)))
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(2000):
        solver.evaluate_and_update_policy()
    payoff, _ = pyspiel.expected_returns(
        game.new_initial_state(), solver.average_policy(), -1, True
    )
    first = pr.new_game(race, 2)
    assert (payoff + 1) / 2 == pytest.approx(solve(first).value(first), abs=1e-5)


def test_openspiel_cannot_exploit_the_solvers_policy():
    game, solution = load(TINY_WHISTLE), solve(pr.new_game(TINY_WHISTLE, 2))
    table = policy.TabularPolicy(game)
    assert exploitability.nash_conv(game, table) > 0.1
    for state, row in zip(table.states, table.action_probability_array, strict=True):
        row[:] = 0
        for action, chance in solution.policy(state.view(state.current_player())).items():
            row[game.encoding.number(action)] = chance
    assert exploitability.nash_conv(game, table) < 1e-9


def searcher(game, rng):
    evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
    bot = ismcts.ISMCTSBot(game, evaluator, uct_c=2, max_simulations=30, random_state=rng)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.uniform))
    return bot


def test_ismcts_wins_a_race_by_guessing_the_only_card_that_is_left():
    game = load(attrs.evolve(TINY_WHISTLE, track=6, feed_boxes=[0, 4], piglets=2, cards=[1, 2]))
    state = play(game.new_initial_state(), "lay 1", "guess 2", "whistle", "lay 2")
    for seed in range(5):
        guess = searcher(game, np.random.RandomState(seed)).step(state)
        assert state.child(guess).returns() == [-1, 1]


def test_ismcts_beats_random_play_in_pearls():
    game, rng, total = load(TINY_PEARLS, max_moves=12), np.random.RandomState(1), 0
    bot = searcher(game, rng)
    for number in range(30):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                outcomes, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choice(outcomes, p=chances))
            elif state.current_player() == number % 2:
                state.apply_action(bot.step(state))
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        total += state.returns()[number % 2]
    assert total > 5


def test_ismcts_searches_the_standard_games_with_its_own_resampler():
    for game in load("whistle"), load("pearls", max_moves=20):
        state = game.new_initial_state()
        while state.current_player() != 1:
            state.apply_action(state.legal_actions()[-1])
        bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(), uct_c=2, max_simulations=10)
        assert bot.step(state) in state.legal_actions()


@settings(max_examples=20)
@given(first_states("whistle"))
def test_the_slowest_race_fits_the_longest_game(first):
    race, players = first.setup.variant, first.setup.players
    game, state, moves = load(race, players), first, 0
    while pr.result(state) is None:  # Lay the highest card, guess the lowest, and end the turn.
        state, _ = pr.apply(state, pr.legal_actions(state)[0 if state.phase == "guess" else -1])
        moves += 1
    assert max(moves, len(play_out(first, seed=0).actions)) <= game.max_game_length()


@pytest.mark.parametrize("name", ["a,b=(c", "100%41", "#\n[State]", "1", "🐷"])
def test_a_variant_survives_in_game_strings_and_pickles(name):
    race = variant("whistle", name=name, track=9, feed_boxes=[0, 4])
    game = load(race, 3, first_player=2, starts="[4 0 0]", spares="[7]")
    state = play(game.new_initial_state(), "lay 2")
    expected = pr.new_game(race, 3, first_player=2, starts=[4, 0, 0], spares=[7])
    for copy in pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)):
        assert copy.new_initial_state().view(2) == pr.view(expected, 2)
    copy = pickle.loads(pickle.dumps(state))
    assert (copy.history(), copy.view(2)) == (state.history(), state.view(2))
    assert play(copy, "guess 2").view(0) == play(state, "guess 2").view(0)


def test_a_pickled_game_loads_in_a_fresh_interpreter_which_then_ends_cleanly():
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    game = load("pearls", 3)
    done = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(game), capture_output=True
    )
    assert (done.returncode, done.stdout.decode().strip()) == (0, str(game))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("whistle(variant=pearls)", "a variant of pearls, not of whistle"),
        ("whistle(variant=whistel)", "no built-in variant is called 'whistel'"),
        ("whistle(variant=game: whistle\ntrack: 1)", "track must be 2 to 1,000"),
        ("whistle(players=5)", "2 to 4 players"),
        ("whistle(starts=[0 x])", "spaces such as [0 12]"),
        ("whistle(starts=[0 1])", "starts on a feed box"),
        ("pearls(max_moves=0)", "max_moves must be 1 to 1,000,000"),
    ],
)
def test_bad_parameters_are_named(text, cause):
    with pytest.raises(pr.PiggyError) as caught:
        pyspiel.load_game(f"piggyrules_{text}")
    assert cause in str(caught.value)


def test_an_illegal_action_is_an_error_and_changes_nothing():
    race, opening = load("whistle").new_initial_state(), load(TINY_PEARLS).new_initial_state()
    over = play(load(TINY_PEARLS, max_moves=1).new_initial_state(), "card 0", "seat 0", "wait")
    for state, number, cause in [
        (race, 6, "seat 0 cannot guess"),
        (race, 14, "seat 0 cannot wait"),
        (race, -2, "no action -2"),
        (opening, 0, "not one of the outcomes"),
        (play(opening, "card 0", "seat 1"), 4, "seat 1 cannot stow"),
        (over, 0, "the game is over"),
    ]:
        before = str(state), state.history()
        assert cause in message(pr.IllegalAction, state.apply_action, number)
        assert (str(state), state.history()) == before


def test_at_the_move_limit_the_scores_decide():
    moves = "card 0", "seat 1", "dig 0", "tile 2", "seat 1", "stow", "seat 1", "claim 0", "card 1"
    ended, going = (
        play(load(TINY_PEARLS, max_moves=n).new_initial_state(), *moves) for n in (3, 4)
    )
    assert (ended.is_terminal(), ended.returns()) == (True, [-1, 1])
    assert (going.is_terminal(), going.returns()) == (False, [0, 0])
