import warnings
from collections import Counter
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules.adapters.games import payoffs
from piggyrules.adapters.pettingzoo import env, parallel_env
from piggyrules.render import to_text
from tests.integration.adapters.samples import LARGEST, TABLES, TINY_PEARLS
from tests.playing import message
from tests.strategies import first_states

# PettingZoo's tests import one of its own games in a way that it has deprecated.
with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from pettingzoo import test as host

# PettingZoo says this of every environment with an action mask, but for a list of its own.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
)

BOTH = env, parallel_env


def conforms(variant, players, cycles, **limit):
    host.api_test(env(variant, players, **limit), cycles)
    host.seed_test(partial(env, variant, players, **limit), cycles)
    host.parallel_api_test(parallel_env(variant, players, **limit), cycles)
    # These pay no heed to action masks.
    lenient = [partial(make, variant, players, strict=False, **limit) for make in BOTH]
    host.parallel_seed_test(lenient[1], cycles)
    host.state_test(lenient[0](), lenient[1](), num_cycles=2)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_built_ins_conform(name, players):
    conforms(name, players, cycles=60)


@settings(max_examples=20)
@given(first_states(builtins=False))
def test_any_variant_conforms(first):
    conforms(first.setup.variant, first.setup.players, cycles=40, max_steps=30)


@pytest.mark.parametrize("variant", LARGEST, ids=lambda variant: variant.game)
def test_the_largest_variants_conform(variant):
    conforms(variant, 8, cycles=3)


@pytest.mark.parametrize("name", ["whistle", "pearls"])
def test_rendering(name, capsys):
    host.render_test(partial(env, name, 2))
    capsys.readouterr()
    table = parallel_env(name, 2, render_mode="human")
    table.reset()
    assert capsys.readouterr().out == to_text(pr.view(table.log().setup.start(), None)) + "\n"


@pytest.mark.parametrize("make", BOTH)
def test_rendering_without_a_mode_only_warns(make):
    table = started(make, "whistle", 2)
    with pytest.warns(UserWarning, match='render_mode="ansi"'):
        assert table.render() is None


def started(make, *args, seed=0, **kwargs):
    table = make(*args, **kwargs)
    table.reset(seed=seed)
    return table


def sample(table, agent, observation):
    return table.action_space(agent).sample(observation["action_mask"])


@pytest.mark.parametrize("variant", ["whistle-quick", TINY_PEARLS], ids=["whistle", "pearls"])
def test_an_episode_in_turn_is_a_game_of_the_reducer(variant):
    table, rewards = started(env, variant, 3), {}
    for seat, agent in enumerate(table.agents):
        table.action_space(agent).seed(seat)
    for agent in table.agent_iter():
        observation, rewards[agent], terminated, truncated, _ = table.last()
        assert not truncated
        table.step(None if terminated else sample(table, agent, observation))
    log = table.log()
    steps = list(pr.replay(log))
    assert table.view("player_1") == pr.view(steps[-1].state, 1)
    events = [event for step in steps for event in step.events]
    assert table.events("player_1", since=1) == pr.redact(events[1:], 1)
    best = [seat for seat in range(3) if rewards[f"player_{seat}"] == max(rewards.values())]
    assert tuple(best) == log.result.winners
    assert sum(rewards.values()) == pytest.approx(0)


@pytest.mark.parametrize("variant", ["whistle-quick", TINY_PEARLS], ids=["whistle", "pearls"])
def test_a_parallel_episode_is_a_game_of_the_reducer(variant):
    table = parallel_env(variant, 2)
    observations, _ = table.reset(seed=0)
    for seat, agent in enumerate(table.agents):
        table.action_space(agent).seed(seat)
    while table.agents:
        actions = {agent: sample(table, agent, observations[agent]) for agent in table.agents}
        observations, rewards, terminations, _, _ = table.step(actions)
        for agent, observation in observations.items():
            expected = table.encoding.observe(table.view(agent), table.events(agent))
            assert np.array_equal(observation["observation"], expected)
    *_, last = pr.replay(table.log())
    assert all(terminations.values())
    assert list(rewards.values()) == payoffs(pr.result(last.state), 2)


def test_the_guesser_observes_nothing_of_the_laid_card():
    seen = {"player_0": set(), "player_1": set()}
    for number in range(6):
        table = started(env, "whistle", 2)
        table.step(number)
        for agent, observations in seen.items():
            arrays = (array.tobytes() for array in table.observe(agent).values())
            observations.add((*arrays, table.events(agent), str(table.infos[agent])))
    assert list(map(len, seen.values())) == [6, 1]


def test_a_race_for_a_tile_is_fair_seeded_and_costs_nothing():
    def loser(seed, agents):
        table = started(parallel_env, TINY_PEARLS, 2, seed=seed)
        _, rewards, _, _, infos = table.step(dict.fromkeys(agents, 0))
        assert set(rewards.values()) == {0}
        [agent] = [agent for agent in infos if infos[agent] == {"refused": "no_tile"}]
        return agent

    losers = [loser(seed, ["player_0", "player_1"]) for seed in range(200)]
    assert 75 < losers.count("player_0") < 125
    assert losers[:20] == [loser(seed, ["player_1", "player_0"]) for seed in range(20)]


@pytest.mark.parametrize("make", BOTH)
def test_a_variant_can_be_plain_data_and_an_option_a_generator(make):
    table, card = make(pr.to_dict(TINY_PEARLS), 2), TINY_PEARLS.all_cards[-1]
    table.reset(options={"first_cards": (card for _ in range(1))})
    assert table.log().setup.variant == TINY_PEARLS
    assert table.log().setup.options == {"first_cards": (card,)}


def test_the_later_of_two_claims_is_refused():
    table = started(parallel_env, "pearls", 2)
    claim = table.encoding.number(pr.pearls.Claim(0, 0))
    infos = table.step(dict.fromkeys(table.agents, claim))[-1]
    assert [info["refused"] for info in infos.values() if info] == ["wrong_phase"]
    assert len(table.log().actions) == 1


def test_in_turn_any_seat_may_be_the_quickest():
    table, turns = started(env, "pearls", 3), Counter()
    for agent in table.agent_iter(600):
        turns[agent] += 1
        table.step(table.encoding.wait)
    assert all(160 < turns[agent] < 240 for agent in table.agents)
    assert table.log().actions == ()


@pytest.mark.parametrize(
    ("number", "code"), [(6, "wrong_phase"), (14, "cannot_wait"), (15, "no_such_action")]
)
def test_an_illegal_action_is_an_error_and_changes_nothing(number, code):
    in_turn, at_once = started(env, "whistle", 2), started(parallel_env, "whistle", 2)
    for table, action in (in_turn, number), (at_once, {"player_0": number}):
        with pytest.raises(pr.IllegalAction) as caught:
            table.step(action)
        assert caught.value.code == code
        assert (table.log().actions, len(table.agents)) == ((), 2)
    in_turn.step(0)
    assert in_turn.last()[1:4] == (0, False, False)


def test_a_guess_cannot_ride_along_with_the_lay():
    both = {"player_0": 0, "player_1": 6}
    for seed in range(8):
        table = started(parallel_env, "whistle", 2, seed=seed)
        assert "cannot guess" in message(pr.IllegalAction, table.step, both)
        assert table.log().actions == ()
        table = started(parallel_env, "whistle", 2, seed=seed, strict=False)
        assert table.step(both)[-1] == {"player_0": {}, "player_1": {"refused": "wrong_phase"}}
        assert table.log().actions == (pr.whistle.Lay(0, 1),)
    assert "no action 15" in message(pr.IllegalAction, table.step, {"player_1": 15})


def test_the_step_limit_truncates_without_rewards():
    table = started(parallel_env, "pearls", 2, max_steps=2)
    assert not any(table.step({})[3].values())
    _, rewards, terminations, truncations, _ = table.step({})
    assert not any(rewards.values()) and not any(terminations.values())
    assert all(truncations.values())
    assert table.step({}) == ({}, {}, {}, {}, {})
    assert "call reset" in message(pr.IllegalAction, table.step, {"player_0": 0})


@pytest.mark.parametrize("limits", [{}, {"max_steps": None}], ids=str)
@pytest.mark.parametrize(("make", "steps"), [(env, 12), (parallel_env, 4)])
def test_a_cycle_is_a_step_for_each_agent(make, steps, limits):
    table = started(make, "pearls", 3, max_cycles=4, **limits)
    for _ in range(steps):
        assert table.agents and not (make is env and table.last()[3])
        table.step(table.encoding.wait if make is env else {})
    assert table.last()[3] if make is env else not table.agents


def test_max_cycles_may_exceed_the_default_limit():
    table = started(env, TINY_PEARLS, 2, max_cycles=5001)
    for _ in range(10_001):
        table.step(table.encoding.wait)
    assert not any(table.truncations.values())
    table.step(table.encoding.wait)
    assert all(table.truncations.values())


@pytest.mark.parametrize("make", BOTH)
def test_the_state_is_what_the_agents_know_between_them(make):
    table = started(make, "whistle", 3)
    table.step(2 if make is env else {"player_0": 2})
    assert table.state_space.contains(table.state())
    rows = table.state().reshape(3, -1)
    for agent, row in zip(table.agents, rows, strict=True):
        assert np.array_equal(row, table.encoding.observe(table.view(agent)))
    assert table.encoding.pieces(rows[0])["laid"].tolist() == [0, 0, 1, 0, 0, 0]


def test_without_strict_an_agent_in_turn_is_told_why_and_tries_again():
    table = started(env, "whistle", 2, strict=False)
    table.step(6)
    assert (table.agent_selection, table.last()[4]) == ("player_0", {"refused": "wrong_phase"})
    table.step(0)
    assert table.infos == {"player_0": {}, "player_1": {}}
    assert table.log().actions == (pr.whistle.Lay(0, 1),)


def test_a_seed_fixes_all_the_episodes_that_follow():
    def seeds(table, seed):
        table.reset(seed=seed)
        first = table.log().setup.seed
        table.reset()
        return first, table.log().setup.seed

    one, other = env("pearls", 2), parallel_env("pearls", 2)
    assert len({*seeds(one, None), *seeds(other, None), *seeds(one, 1), *seeds(one, 2)}) == 8
    assert seeds(one, 1) == seeds(other, np.int64(1))


def test_reset_takes_set_up_options():
    table = env("whistle", 2)
    table.reset(options={"first_player": 1, "spares": [1, 2], "unknown": 1})
    assert (table.agent_selection, table.view("player_0").spares) == ("player_1", (1, 2))
    assert "W4" in message(pr.SetupError, table.reset, options={"first_player": 2})
    assert "expected a mapping" in message(TypeError, table.reset, options=["spares"])
    table.reset()
    assert table.agent_selection == "player_0"


def test_bad_arguments_are_named():
    assert "2 to 4 players" in message(pr.SetupError, env, "whistle", 5)
    assert "max_steps" in message(pr.SetupError, env, "whistle", 2, max_steps=0)
    assert "max_cycles" in message(pr.SetupError, env, "whistle", 2, max_cycles=0)
    assert "max_cycles" in message(TypeError, parallel_env, "whistle", 2, max_cycles=2.5)
    assert "only one" in message(pr.SetupError, env, "whistle", 2, max_steps=5, max_cycles=5)
    assert "call reset" in message(pr.SetupError, parallel_env("whistle", 2).state)
    assert "max_steps" in message(TypeError, env, "whistle", 2, max_steps="9")
    with pytest.raises(pr.SetupError, match="render_mode"):
        env("whistle", 2, render_mode="rgb_array")
    assert "strict" in message(TypeError, parallel_env, "whistle", 2, strict="no")
    assert "call reset" in message(pr.SetupError, parallel_env("whistle", 2).step, {})
    table = started(parallel_env, "whistle", 2)
    assert "no agent 'player_2'" in message(pr.SetupError, table.step, {"player_2": 0})
