"""W13 to W15 and P14 to P17 in both hosts. The conformance tests try random mixtures of them."""

import attrs
import numpy as np
import pyspiel
import pytest

import piggyrules as pr
from piggyrules import pearls
from piggyrules.adapters.encoding import Encoding
from piggyrules.adapters.pettingzoo import env, parallel_env
from tests.integration.adapters.samples import TINY_PEARLS, load, play
from tests.playing import message, variant

IN_TURNS = attrs.evolve(TINY_PEARLS, take_turns=True)
DIG, STOW, PUT_BACK, CLAIM, READY, WAIT = 0, 4, 5, 6, 7, 11
RED = ("red",)


def legal(observation):
    return np.flatnonzero(observation["action_mask"]).tolist()


def active(encoding, observation):
    return encoding.pieces(np.float32(observation))["active"].tolist()


def test_w13_w14_w15_a_race_under_house_rules_is_the_same_in_both_hosts():
    race = variant("whistle", head_start=[0, 2], spare_piglets=False, jump="next_space")
    table, state = env(race, 2), load(race).new_initial_state()
    table.reset()
    # Seat 0 hops to 6, and seat 1 from 12 by 18 and 0 to 6, from where it jumps one space.
    for move in [
        *("lay 1", "guess 6", "end_turn"),
        *("lay 1", "guess 6", "whistle", "lay 2", "guess 6", "whistle", "lay 3", "guess 6"),
    ]:
        table.step(state.string_to_action(move))
        state = play(state, move)
    observation = table.observe("player_1")["observation"]
    assert observation.tolist() == state.observation_tensor(1)
    pieces = table.encoding.pieces(observation)
    assert pieces["positions"].argmax(axis=1).tolist() == [7, 6]
    assert pieces["apples"].tolist() == [3, 0]
    assert not pieces["spares"].any()


def test_w14_openspiel_refuses_spares_that_the_variant_does_not_have():
    race = variant("whistle", spare_piglets=False)
    assert load(race, spares="[]").new_initial_state().view(0).spares == ()
    assert "W14" in message(pr.SetupError, load, race, spares="[1 2]")


# Seat 0 wins a card of 1 point. Seat 1 has as many points as its head start, and no card.
SCORING = pytest.mark.parametrize(
    ("rules", "returns"),
    [
        ({}, [1, -1]),
        ({"head_start": [0, 2]}, [-1, 1]),
        ({"head_start": [0, 1]}, [0, 0]),
        ({"head_start": [0, 1], "tie_break": "most_cards"}, [1, -1]),
    ],
    ids=str,
)


@SCORING
@pytest.mark.parametrize("cards", [1, 2], ids=["played out", "cut short"])
def test_p14_p15_count_in_openspiels_returns(rules, returns, cards):
    search = attrs.evolve(IN_TURNS, cards_in_play={2: cards}, **rules)
    moves = ["card 0", "dig 0", "tile 2", "stow", "claim 0", *["card 1"] * (cards - 1)]
    state = play(load(search, max_moves=3).new_initial_state(), *moves)
    assert (state.view(0).result is None) == (cards == 2)
    assert (state.is_terminal(), state.returns()) == (True, returns)


@SCORING
def test_p14_p15_count_in_pettingzoos_rewards(rules, returns):
    search = attrs.evolve(IN_TURNS, cards_in_play={2: 1}, **rules)
    in_turn, at_once = env(search, 2), parallel_env(search, 2)
    for table in in_turn, at_once:
        table.reset(options={"first_cards": [pearls.Card(RED, 1)], "first_tiles": [[RED]]})
    for number in DIG, STOW, CLAIM:
        in_turn.step(number)
        _, rewards, terminations, _, _ = at_once.step({"player_0": number})
    assert all(terminations.values())
    assert list(rewards.values()) == list(in_turn.rewards.values()) == returns


def test_p14_a_head_start_earns_nothing_in_a_truncated_episode():
    table = parallel_env(attrs.evolve(TINY_PEARLS, head_start=[5]), 2, max_cycles=1)
    table.reset()
    _, rewards, _, truncations, _ = table.step({})
    assert all(truncations.values()) and not any(rewards.values())


def test_p16_adds_a_last_piece_and_changes_no_other():
    turns, at_once = Encoding("pearls-turns", 3), Encoding("pearls-jokers", 3)
    assert list(turns.pieces(turns.high)) == [*at_once.pieces(at_once.high), "active"]
    assert turns.high.tolist() == [*at_once.high, 1, 1, 1]
    assert turns.num_actions == at_once.num_actions


def test_p16_one_agent_at_a_time():
    table = env(IN_TURNS, 3)
    table.reset(seed=1)

    def turn():
        seen = table.observe("player_2")["observation"]
        return table.agent_selection, active(table.encoding, seen)

    assert turn() == ("player_0", [0, 1, 0])
    assert "cannot wait" in message(pr.IllegalAction, table.step, WAIT)
    table.step(DIG)
    table.step(PUT_BACK)
    assert turn() == ("player_1", [0, 0, 1])
    table.step(CLAIM)
    for _ in range(3):
        assert turn()[1] == [0, 0, 0]
        table.step(READY)
    assert turn() == ("player_1", [0, 0, 1])


def test_p16_all_agents_at_once():
    table = parallel_env(IN_TURNS, 2, strict=False)
    seen, _ = table.reset(seed=1)
    assert list(map(legal, seen.values())) == [[0, 1, 2, 3, CLAIM], [WAIT]]
    assert table.step({})[-1] == {"player_0": {"refused": "cannot_wait"}, "player_1": {}}
    table.step({"player_0": DIG})
    # The turn passes in this step, but too late for the other agent's dig.
    seen, *_, infos = table.step({"player_0": PUT_BACK, "player_1": DIG + 1})
    assert infos == {"player_0": {}, "player_1": {"refused": "not_your_turn"}}
    assert list(map(legal, seen.values())) == [[WAIT], [0, 1, 2, 3, CLAIM]]
    assert [active(table.encoding, one["observation"]) for one in seen.values()] == [[0, 1], [1, 0]]


def test_p16_in_openspiel_chance_picks_a_seat_only_between_rounds():
    game = load(IN_TURNS)
    state = play(game.new_initial_state(), "card 0")
    assert (state.current_player(), state.legal_actions()) == (0, [0, 1, 2, 3, CLAIM])
    state = play(state, "dig 0", "tile 0", "put_back")
    assert state.current_player() == 1
    assert active(game.encoding, state.observation_tensor(0)) == [0, 1]
    assert '"active": 1' in state.observation_string(0)
    state = play(state, "claim 0")
    assert [state.action_to_string(n) for n in state.legal_actions()] == ["seat 0", "seat 1"]


@pytest.mark.parametrize("make", [env, parallel_env])
def test_p17_a_given_deal_is_played_and_stays_secret(make):
    def everything_shown(table):
        shown = [table.state().tolist(), table.render(), str(table)]
        return shown + [(table.view(agent), table.events(agent)) for agent in table.agents]

    def dealt(second_card, tile):
        table = make(IN_TURNS, 2, render_mode="ansi")
        cards = [{"pearls": RED, "points": 1}, second_card]
        table.reset(seed=1, options={"first_cards": cards, "first_tiles": [[tile]]})
        return table

    red, blue = dealt(pearls.Card(RED, 1), RED), dealt(pearls.Card(["blue"], 2), ["blue"])
    assert everything_shown(red) == everything_shown(blue)
    for table, tile in (red, RED), (blue, ("blue",)):
        table.step(DIG if make is env else {"player_0": DIG})
        assert table.view("player_1").hands[0].tile == tile
        assert table.log().setup.start().draw_pile[0].pearls == tile
    red.reset()
    assert not red.log().setup.options
    assert "P17" in message(pr.SetupError, red.reset, options={"first_tiles": [[["green"]]]})


@pytest.mark.parametrize("option", ["first_cards", "first_tiles"])
def test_p17_openspiel_refuses_a_given_deal_by_name(option):
    refusal = message(pyspiel.SpielError, load, "pearls", **{option: "[[[purple]]]"})
    assert option in refusal and "purple" not in refusal
