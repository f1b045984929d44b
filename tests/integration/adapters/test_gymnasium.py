"""One learner against bots, as a Gymnasium ``Env``. Any warning fails a test."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

import piggyrules as pr
from piggyrules.adapters.gymnasium import env, vector_env
from tests.playing import message, variant

HOUSE_WHISTLE = variant("whistle", head_start=(1,), spare_piglets=False, jump="next_space")
HOUSE_PEARLS = variant("pearls-turns", head_start=(2,), tie_break="most_cards")
ONE_HOP = variant("whistle", track=6, feed_boxes=(0, 3), cards=(3, 4), apples_to_win=1)


def play(table, seed=None, **options):
    """An episode of random legal actions, and what its last step gave."""
    rng, (observation, _) = np.random.default_rng(0), table.reset(seed=seed, options=options)
    while True:
        assert observation in table.observation_space
        assert np.array_equal(observation["action_mask"], table.action_masks())
        legal = observation["action_mask"].nonzero()[0]
        observation, reward, terminated, truncated, info = table.step(rng.choice(legal))
        assert info == {"refused": None}
        if terminated or truncated:
            return reward, terminated, truncated
        assert reward == 0


@pytest.mark.parametrize(
    ("rules", "players", "more"),
    [
        ("whistle", 2, {}),
        ("whistle-quick", 2, {"opponents": "perfect", "seat": 1}),
        (HOUSE_WHISTLE, 4, {"opponents": ["smart", "random", "smart"], "seat": None}),
        ("pearls", 2, {"render_mode": "ansi"}),
        (HOUSE_PEARLS, 3, {"opponents": "smart", "seat": None}),
    ],
)
def test_it_passes_check_env(rules, players, more):
    check_env(env(rules, players, **more))


@pytest.mark.parametrize("game", ["Whistle", "Pearls"])
def test_it_is_registered(game):
    table = gymnasium.make(f"piggyrules.adapters.gymnasium:piggyrules/{game}-v0", players=3)
    check_env(table.unwrapped)
    assert table.unwrapped.log().setup.variant == pr.builtin_variant(game.lower())


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
@pytest.mark.parametrize("name", ["piggyrules/Whistle-v0", "piggyrules/Pearls-v0"])
def test_stable_baselines3_gets_the_type_error_after_which_it_asks_for_no_pictures(name):
    with pytest.raises(TypeError, match="must be None, ansi or human, not 'rgb_array'") as caught:
        gymnasium.make(name, render_mode="rgb_array")
    assert isinstance(caught.value, pr.SetupError)


@pytest.mark.parametrize("rules", [HOUSE_WHISTLE, HOUSE_PEARLS])
def test_a_spec_with_house_rules_is_saved_as_json(rules):
    name = f"piggyrules/{rules.game.capitalize()}-v0"
    for table in (
        env(rules, np.int64(3), opponents=iter(["smart", "random"]), seat=np.int64(1)),
        gymnasium.make(name, variant=pr.to_dict(rules), players=3, opponents="smart", seat=1),
    ):
        again = gymnasium.make(EnvSpec.from_json(table.spec.to_json()))
        table.reset(seed=1), again.reset(seed=1)
        assert again.unwrapped.log() == table.unwrapped.log()
        assert again.unwrapped.log().setup.variant == rules


def test_the_spec_of_a_vector_environment_is_saved_too():
    tables = gymnasium.make_vec("piggyrules/Whistle-v0", 2, variant=pr.to_dict(HOUSE_WHISTLE))
    again = gymnasium.make_vec(EnvSpec.from_json(tables.spec.to_json()))
    again.reset()
    assert again.view(1).variant == HOUSE_WHISTLE


def test_options_and_opponents_can_be_generators():
    card, table = pr.builtin_variant("pearls").all_cards[-1], env("pearls")
    _, info = table.reset(seed=1, options={"first_cards": (card for _ in range(1))})
    assert (table.view().display[0], info) == (card, {"refused": None})
    tables = vector_env("whistle", 3, num_envs=2, opponents=("random" for _ in range(2)))
    tables.reset(options={"spares": (space for space in [5])})
    assert tables.view(1).spares == (5,)


def test_opponents_in_a_set_are_refused_as_they_have_no_order():
    refusal = message(TypeError, env, "whistle", 3, opponents={"smart", "random"})
    assert refusal.startswith("opponents: ")


def test_make_can_collect_the_pictures():
    table = gymnasium.make("piggyrules/Whistle-v0", render_mode="ansi_list")
    table.reset(seed=1)
    table.step(0)
    first, second = table.render()
    assert first != second == table.unwrapped.render()


def test_pearls_is_vectorized_by_gymnasium_itself():
    tables = gymnasium.make_vec("piggyrules/Pearls-v0", num_envs=2, opponents="smart")
    observations, _ = tables.reset(seed=1)
    assert observations in tables.observation_space


@pytest.mark.parametrize(
    ("rules", "players"), [(HOUSE_WHISTLE, 3), (HOUSE_PEARLS, 2), ("pearls", 3)]
)
def test_an_episode_is_a_game_whose_result_is_the_reward(rules, players):
    table = env(rules, players, opponents="smart", seat=1)
    reward, terminated, truncated = play(table, 1)
    *_, last = pr.replay(log := table.log())
    assert (terminated, truncated, pr.result(last.state)) == (True, False, log.result)
    assert reward == (1 if log.result.winners == (1,) else -1 / (players - 1))
    assert table.view() == pr.view(last.state, 1)
    assert "the episode is over" in message(pr.IllegalAction, table.step, 0)


def test_opponents_sit_from_the_learners_left_on_and_the_seat_can_be_drawn():
    table, names = env("whistle", 3, opponents=["smart", "random"], seat=None), set()
    for seed in range(20):
        table.reset(seed=seed)
        assert table.log().names[table.view().viewer] == "learner"
        names.add(" ".join(table.log().names))
    assert names == {"learner smart random", "random learner smart", "smart random learner"}


def test_neither_side_sees_the_others_card_and_a_bot_hears_each_event_once():
    heard = []

    class Listener:
        def act(self, view, events, rng):
            heard.extend(events)
            return rng.choice(view.legal_actions)

    table = env("whistle", opponents=Listener, seat=1)
    observation, _ = table.reset(seed=1)
    assert not table.encoding.pieces(observation["observation"])["laid"].any()
    assert table.events() == (pr.whistle.CardLaid(0, None),)
    heard.clear()
    play(table, 1)
    events = pr.redact([event for step in pr.replay(table.log()) for event in step.events], 0)
    assert len(heard) > 50 and tuple(heard) == events[: len(heard)]


def test_an_illegal_action_is_left_out_or_if_strict_an_error():
    table, strict = env("whistle", max_steps=2), env("whistle", strict=True)
    first, _ = table.reset()
    again, *rest = table.step(6)
    assert rest == [0, False, False, {"refused": "wrong_phase"}]
    assert np.array_equal(first["observation"], again["observation"])
    assert "there is no action 15" in message(pr.IllegalAction, table.step, 15)
    assert table.step(6)[1:4] == (0, False, True)
    strict.reset()
    assert "cannot guess" in message(pr.IllegalAction, strict.step, 6)


def test_a_game_that_ends_before_the_learner_acts_is_an_episode_of_one_step():
    table = env(ONE_HOP, 3, seat=2)
    observation, _ = table.reset(seed=1)
    assert observation["action_mask"].nonzero()[0].tolist() == [table.encoding.wait]
    assert table.step(table.encoding.wait)[1:4] == (-0.5, True, False)


def test_bots_that_wait_for_ever_truncate_the_episode():
    class Sleeper:
        def act(self, view, events, rng):
            return None

    assert play(env("pearls", 3, opponents=Sleeper, max_steps=None), 1) == (0, False, True)


def test_options_hold_for_one_episode_and_a_refused_reset_changes_nothing():
    table, twin = env("whistle"), env("whistle")
    play(table, 1, starts=(12, 0))
    assert table.log().setup.options["starts"] == (12, 0)
    assert "no option 'start'" in message(pr.SetupError, table.reset, seed=2, options={"start": 1})
    for name in "variant", "players":
        assert f"{name} is no option" in message(pr.SetupError, table.reset, options={name: 3})
    twin.reset(seed=1)
    assert play(table) == play(twin) and table.log() == twin.log()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_deal_alike_only_after_a_seed(duplicate):
    def next_deal(table):
        table.reset()
        return table.log().setup.seed

    table = env("pearls", opponents="smart")
    table.reset()
    twin = duplicate(table)
    assert [table.step(81)[1] for _ in range(9)] == [twin.step(81)[1] for _ in range(9)]
    assert table.log() == twin.log()
    assert len({next_deal(duplicate(table)), next_deal(duplicate(table)), next_deal(table)}) == 3
    table.reset(seed=np.int64(0))
    assert next_deal(duplicate(table)) == next_deal(table)


def test_it_renders_a_spectators_view(capsys):
    table = env("whistle", render_mode="ansi")
    table.reset()
    env("whistle", render_mode="human").reset()
    assert "must lay a card" in table.render()
    assert capsys.readouterr().out == table.render() + "\n"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"opponents": "clever"}, "there is no bot 'clever'"),
        ({"opponents": "perfect", "players": 3}, "cannot play whistle with 3 players"),
        ({"opponents": ["smart", "smart"]}, "a bot for each seat but the learner's: 1, not 2"),
        ({"seat": 2}, "seat"),
        ({"max_steps": 0}, "max_steps must be None or at least 1"),
    ],
)
def test_a_bad_argument_is_refused_at_once(arguments, reason):
    assert reason in message(pr.SetupError, env, "whistle", **arguments)


def test_other_mistakes_are_named(third_game):
    assert "call reset first" in message(pr.SetupError, env("whistle").step, 0)
    assert "0 or more, not -1" in message(pr.SetupError, env("whistle").reset, seed=-1)
    assert "the game 'windfall'" in message(pr.SetupError, env, "windfall")
