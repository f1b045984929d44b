"""An episode can begin in a situation (W16, P18), in any phase and with any seat to act."""

import numpy as np
import pytest

import piggyrules as pr
from piggyrules.adapters import gymnasium, pettingzoo
from piggyrules.adapters.encoding import Encoding
from tests.batch.following import any_numbers
from tests.playing import GAMES
from tests.situations import odd

EACH = pytest.mark.parametrize(("game", "seed"), [(g, seed) for g in GAMES for seed in range(6)])


def any_number(observation, rng):
    return any_numbers(observation["action_mask"][None], rng)[0]


@EACH
def test_gymnasium(game, seed):
    setup, rng = odd(game, seed).setup, np.random.default_rng(seed)
    for seat in range(setup.players):
        env = gymnasium.env(setup.variant, setup.players, seat=seat, max_steps=40, strict=True)
        (observation, _), ended = env.reset(seed=seed, options=dict(setup.options)), []
        while not any(ended):
            assert env.observation_space.contains(observation)
            observation, _, *ended, _ = env.step(any_number(observation, rng))
        assert env.log().setup.options == setup.options
        assert pr.view(pr.Match.from_log(env.log()).state, seat) == env.view()


@pytest.mark.parametrize("opponents", ["random", "perfect", "easy"])
@pytest.mark.parametrize("seed", range(6))
def test_gymnasiums_vector_begins_each_episode_there(seed, opponents):
    first, rng = odd("whistle", seed, players=2), np.random.default_rng(seed)
    (actor,), options = pr.to_act(first), dict(first.setup.options)
    for seat in 0, 1:
        given = {"seat": seat, "opponents": opponents, "autoreset_mode": "SameStep"}
        env = gymnasium.vector_env(first.setup.variant, num_envs=4, strict=True, **given)
        (observations, _), episodes = env.reset(seed=seed, options=options), 0
        for _ in range(40):
            assert env.observation_space.contains(observations)
            observations, _, ended, _, _ = env.step(any_numbers(observations["action_mask"], rng))
            episodes += ended.sum()
            if seat == actor:
                assert all(env.view(n) == pr.view(first, seat) for n in ended.nonzero()[0])
        assert episodes >= 4


@EACH
def test_pettingzoo_in_turn(game, seed):
    setup, rng = odd(game, seed).setup, np.random.default_rng(seed)
    env = pettingzoo.env(setup.variant, setup.players, max_steps=40)
    env.reset(seed=seed, options=setup.options)
    first = env.unwrapped.log().setup.start()
    assert first.setup.options == setup.options
    assert env.possible_agents.index(env.agent_selection) in pr.to_act(first)
    for agent in env.agent_iter():
        observation, _, *ended, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        env.step(None if any(ended) else any_number(observation, rng))
    assert pr.Match.from_log(env.unwrapped.log()).moves > 0


@EACH
def test_pettingzoo_in_parallel(game, seed):
    setup, rng = odd(game, seed).setup, np.random.default_rng(seed)
    env = pettingzoo.parallel_env(setup.variant, setup.players, max_steps=40)
    observations, _ = env.reset(seed=seed, options=setup.options)
    first, encoding = env.unwrapped.log().setup.start(), Encoding(setup.variant, setup.players)
    assert first.setup.options == setup.options
    for seat, seen in enumerate(observations.values()):
        assert np.array_equal(seen["action_mask"], encoding.mask(pr.view(first, seat)))
    while env.agents:
        assert all(env.observation_space(a).contains(o) for a, o in observations.items())
        observations, *_ = env.step({a: any_number(o, rng) for a, o in observations.items()})
    assert pr.Match.from_log(env.unwrapped.log()).moves > 0


def hiding(game, n):
    """Situations that differ only in what seat 1 may not know."""
    if game == "whistle":
        return {"laid": n + 1}
    rules = pr.builtin_variant("pearls-turns")
    cards, heap = rules.all_cards, rules.all_tiles[::-1] if n else rules.all_tiles
    return {
        "active": 1,
        "heap": heap,
        "piles": [[cards[0], cards[4 + n]], [cards[1]], [cards[2]]],
        "draw_pile": [cards[6 + n], None, None, None],
        "stacks": [[cards[3], cards[8 + n], None, None], []],
    }


@pytest.mark.parametrize("rules", ["whistle", "pearls-turns"])
@pytest.mark.parametrize("kind", ["single", "random", "easy", "parallel"])
def test_its_secrets_are_in_no_observation_info_or_picture(rules, kind):
    def shown(n):
        if kind == "parallel":
            env = pettingzoo.parallel_env(rules, 2, render_mode="ansi")
        elif kind == "single":
            env = gymnasium.env(rules, seat=1, render_mode="ansi")
        else:
            env = gymnasium.vector_env(
                rules, num_envs=2, seat=1, opponents=kind, render_mode="ansi"
            )
        seen, infos = env.reset(seed=1, options={"situation": hiding(rules, n)})
        arrays = seen.get("player_1", seen).values()
        return [array.tolist() for array in arrays], repr(infos), env.render()

    assert shown(0) == shown(1)
