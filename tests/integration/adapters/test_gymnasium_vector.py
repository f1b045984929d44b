"""The ``VectorEnv`` on batches."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import piggyrules as pr
from piggyrules import bots
from piggyrules.adapters.gymnasium import env, vector_env
from tests.batch.following import any_numbers
from tests.playing import message, variant

SMALL = variant("whistle", track=8, feed_boxes=(0, 4), cards=(1, 2, 3), apples_to_win=2)
ONE_HOP = variant("whistle", track=6, feed_boxes=(0, 3), cards=(3, 4), apples_to_win=1)


class Lowest:
    def act(self, view, events, rng):
        return view.legal_actions[0]


class Zeros:
    """Draws with which ``random`` takes the first legal action, as ``Lowest`` does."""

    random = staticmethod(np.zeros)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("rules", "players", "seat"),
    [
        (SMALL, 2, 0),
        (SMALL, 2, 1),
        (variant("whistle-quick", head_start=(0, 1), jump="next_space"), 4, 2),
        (ONE_HOP, 3, 2),
    ],
)
def test_it_steps_exactly_as_gymnasiums_own_vector_of_single_games(rules, players, seat, mode):
    alike = {"seat": seat, "max_steps": 9}
    ours = vector_env(rules, players, num_envs=6, autoreset_mode=mode, **alike)
    singles = [lambda: env(rules, players, opponents=Lowest, **alike)] * 6
    theirs = SyncVectorEnv(singles, autoreset_mode=mode)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    ours.np_random, rng, endings = Zeros(), np.random.default_rng(1), 0
    assert_same(ours.reset(), theirs.reset())
    for _ in range(60):
        actions = np.where(rng.random(6) < 0.8, any_numbers(ours.action_masks(), rng), 1)
        *_, terminated, truncated, _ = step = ours.step(actions)
        assert_same(step, theirs.step(actions))
        endings += terminated.sum()
        if mode == AutoresetMode.DISABLED and (ended := terminated | truncated).any():
            assert "is over: call reset" in message(pr.IllegalAction, ours.step, actions)
            assert_same(*(each.reset(options={"reset_mask": ended}) for each in (ours, theirs)))
    assert endings


def assert_same(ours, theirs):
    """The infos come last. Gymnasium cannot compare them, as their arrays hold objects."""
    assert data_equivalence(ours[:-1], theirs[:-1], exact=True)
    np.testing.assert_equal(listed(ours[-1]), listed(theirs[-1]))


def listed(infos):
    return {k: listed(v) if isinstance(v, dict) else v.tolist() for k, v in infos.items()}


def run(tables, steps=12):
    """The observations on the way, with the first legal action in each game."""
    return np.array(
        [tables.step(tables.action_masks().argmax(axis=1))[0]["observation"] for _ in range(steps)]
    )


@pytest.mark.parametrize("seat", [0, 1])
def test_a_learner_that_plays_perfectly_against_perfect_gets_the_games_value(seat):
    start, rng = pr.new_game(SMALL, 2), np.random.default_rng(1)
    solution, known = bots.solve(start), {}
    tables = vector_env(SMALL, num_envs=3000, opponents="Perfect", seat=seat)
    observations, _ = tables.reset(seed=1)
    returns = np.zeros(3000)
    while not returns.all():
        actions = observations["action_mask"].argmax(axis=1)
        for game in (returns == 0).nonzero()[0]:
            if (key := observations["observation"][game].tobytes()) not in known:
                known[key] = np.cumsum([*solution.policy(tables.view(game)).values()])[:-1]
            legal = observations["action_mask"][game].nonzero()[0]
            actions[game] = legal[known[key].searchsorted(rng.random())]
        observations, rewards, *_ = tables.step(actions)
        returns = np.where(returns == 0, rewards, returns)
    assert np.mean(returns == 1 - 2 * seat) == pytest.approx(solution.value(start), abs=0.03)


@pytest.mark.parametrize(
    ("rules", "players", "bot"), [("whistle", 3, "random"), (SMALL, 2, "perfect")]
)
def test_seats_are_drawn_for_each_game_and_observed_from_there(rules, players, bot):
    tables = vector_env(rules, players, num_envs=40, opponents=bot, seat=None)
    tables.reset(seed=1)
    last, views = run(tables, 50)[-1], [tables.view(game) for game in range(40)]
    assert {view.viewer for view in views} == set(range(players))
    assert np.array_equal(last, [tables.encoding.observe(view) for view in views])


@pytest.mark.parametrize("opponents", ["random", "perfect"])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_play_alike_only_after_a_seed(duplicate, opponents):
    tables = vector_env(SMALL, num_envs=30, opponents=opponents)
    tables.reset()
    assert not np.array_equal(run(duplicate(tables)), run(duplicate(tables)))
    tables.reset(seed=0)
    twin, first = duplicate(tables), run(tables)
    tables.reset(seed=0)
    assert np.array_equal(first, run(twin)) and np.array_equal(first, run(tables))
    tables.reset(seed=1)
    assert not np.array_equal(first, run(tables))


def test_make_vec_gives_it_and_gymnasiums_wrappers_take_it():
    tables = gymnasium.make_vec("piggyrules/Whistle-v0", 5, opponents="random", max_episode_steps=3)
    assert type(tables) is type(vector_env("whistle", num_envs=1))
    recorded = RecordEpisodeStatistics(tables)
    recorded.reset(seed=1)
    for _ in range(3):
        *_, truncated, infos = recorded.step(recorded.action_space.sample())
    assert truncated.all() and infos["episode"]["l"].tolist() == [3] * 5


@pytest.mark.parametrize("opponents", ["random", "easy"])
def test_options_hold_in_every_game_until_the_next_full_reset(opponents):
    tables = vector_env(SMALL, num_envs=2, max_steps=1, opponents=opponents)
    tables.reset(seed=np.int64(1), options={"spares": iter([1, 7])})
    run(tables)
    assert tables.view(0).spares == tables.view(1).spares == (1, 7)
    assert "W4" in message(pr.SetupError, tables.reset, options={"first_player": 2})
    tables.reset(options={"reset_mask": [True, False]})
    assert tables.view(0).spares == (1, 7)
    tables.reset()
    assert tables.view(0).spares == pr.new_game(SMALL, 2).setup.spares


@pytest.mark.parametrize(
    ("strict", "number", "reason"), [(True, 6, "seat 0 cannot guess"), (False, -1, "no action -1")]
)
def test_an_error_names_the_game_and_changes_nothing(strict, number, reason):
    tables = vector_env("whistle-quick", num_envs=3, strict=strict)
    tables.reset(seed=1)
    twin, refusal = copy.deepcopy(tables), message(pr.IllegalAction, tables.step, [0, number, 0])
    assert refusal.startswith("game 1: ") and reason in refusal
    assert np.array_equal(run(tables), run(twin))


def test_it_renders_each_game():
    tables, single = (
        vector_env(SMALL, num_envs=2, render_mode="ansi"),
        env(SMALL, render_mode="ansi"),
    )
    tables.reset(), single.reset()
    assert tables.render() == (single.render(),) * 2


@pytest.mark.parametrize(
    ("game", "opponents"),
    [("Whistle", "easy"), ("Whistle", ["medium", Lowest]), ("Pearls", ["beginner", "easy"])],
)
def test_any_bot_plays_the_same_games_as_in_single_environments(game, opponents):
    table = {"players": 3, "opponents": opponents, "num_envs": 2}
    ours = vector_env(game.lower(), **table)
    theirs = gymnasium.make_vec(f"piggyrules/{game}-v0", vectorization_mode="sync", **table)
    ours.reset(seed=1), theirs.reset(seed=1)
    ended = np.zeros(2, bool)
    while not ended.all():
        masks = ours.action_masks()
        assert masks[1].tolist() == ours.encoding.mask(ours.view(1)).astype(bool).tolist()
        got, expected = (tables.step(masks.argmax(axis=1)) for tables in (ours, theirs))
        assert np.array_equal(got[0]["observation"], expected[0]["observation"])
        ended |= got[2]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"opponents": "easy", "num_envs": 10**12}, "too large for this machine's memory"),
        ({"opponents": "easy", "autoreset_mode": "soon"}, "or 'Disabled', not 'soon'"),
        ({"opponents": "perfect", "players": 3}, "cannot play whistle with 3 players"),
        ({"num_envs": 0}, "num_envs must be at least 1"),
        ({"num_envs": 10**12}, "too large for this machine's memory"),
        ({"autoreset_mode": "soon"}, "'NextStep', 'SameStep' or 'Disabled', not 'soon'"),
    ],
)
def test_a_bad_argument_is_refused_at_once(arguments, reason):
    given = {"variant": "whistle", "num_envs": 2} | arguments
    assert reason in message(pr.SetupError, vector_env, **given)


@pytest.mark.parametrize(
    "options",
    [{"reset_mask": [1, 0]}, {"reset_mask": [True]}, {"reset_mask": [True] * 2, "first_player": 1}],
)
@pytest.mark.parametrize("opponents", ["random", "easy"])
def test_a_bad_reset_mask_is_refused(options, opponents):
    tables = vector_env(SMALL, num_envs=2, opponents=opponents)
    tables.reset()
    assert message(pr.SetupError, tables.reset, options=options).startswith("reset_mask ")
