"""Seeded play through both hosts, boiled down to digests that trained models can rely on.

``python -m tests.integration.adapters.playthroughs`` prints them as JSON. The stored ones were
printed by the first release, so they can be added to but never changed.
"""

import json
from hashlib import sha256
from random import Random

import numpy as np
import pyspiel
from open_spiel.python import observation

import piggyrules as pr
from piggyrules.adapters.pettingzoo import env, parallel_env
from tests.integration.adapters.samples import TINY_PEARLS, TINY_WHISTLE, load

RELEASED = {
    "pearls": ("pearls", 2),
    "pearls-gentle": ("pearls-gentle", 4),
    "pearls-jokers": ("pearls-jokers", 3),
    "tiny pearls": (TINY_PEARLS, 3),
    "whistle": ("whistle", 2),
    "whistle-quick": ("whistle-quick", 4),
    "whistle-strict": ("whistle-strict", 3),
    "tiny whistle": (TINY_WHISTLE, 2),
}


def pick(rng, numbers):
    """One of the numbers. It favors the first, which stows, and the last few, which claim."""
    numbers = list(numbers)[-6:] if rng.random() < 0.3 else list(numbers)
    return int(numbers[0] if rng.random() < 0.5 else numbers[int(rng.random() * len(numbers))])


def in_turn(variant, players):
    table, rng = env(variant, players, max_steps=150), Random(1)
    yield table.encoding.high
    for seed in 7, None:
        table.reset(seed=seed)
        for agent in table.agent_iter():
            seen, reward, terminated, truncated, info = table.last()
            yield from (agent, *seen.values(), reward, terminated, truncated, info)
            over = terminated or truncated
            table.step(None if over else pick(rng, np.flatnonzero(seen["action_mask"])))
        yield table.log().setup.seed, list(map(pr.to_dict, table.log().actions))


def at_once(variant, players):
    table, rng = parallel_env(variant, players, max_steps=80), Random(1)
    for seed in 7, None:
        seen, _ = table.reset(seed=seed)
        while table.agents:
            masks = {agent: np.flatnonzero(seen[agent]["action_mask"]) for agent in seen}
            seen, *rest = table.step({agent: pick(rng, masks[agent]) for agent in masks})
            yield from (array for one in seen.values() for array in one.values())
            yield rest
        yield table.log().setup.seed, list(map(pr.to_dict, table.log().actions))


def openspiel(variant, players):
    limit = {"max_moves": 120} if pr.new_game(variant, players).game == "pearls" else {}
    game = load(variant, players, **limit)
    yield str(game), game.max_game_length(), game.max_history_length(), game.max_chance_outcomes()
    yield game.get_type().provides_information_state_tensor, str(game.get_type().chance_mode)
    private = pyspiel.IIGObservationType(public_info=False, perfect_recall=False)
    secrets = observation.make_observation(game, private)
    state, rng = game.new_initial_state(), Random(1)
    while not state.is_terminal():
        yield state.current_player(), state.legal_actions(), state.chance_outcomes()
        state.apply_action(pick(rng, state.legal_actions()))
        seat = len(state.history()) % players
        yield state.observation_string(seat), state.information_state_string(seat)
        yield secrets.string_from(state, seat)
        yield np.float32(state.observation_tensor(seat))
        if game.get_type().provides_information_state_tensor:
            yield np.float32(state.information_state_tensor(seat))
    yield str(state), state.returns()


def digests(variant, players):
    found = {}
    for way in in_turn, at_once, openspiel:
        hasher = sha256()
        for item in way(variant, players):
            is_array = isinstance(item, np.ndarray)
            hasher.update(item.astype("<f4").tobytes() if is_array else json.dumps(item).encode())
        found[way.__name__] = hasher.hexdigest()[:16]
    return found


if __name__ == "__main__":
    print(json.dumps({name: digests(*table) for name, table in RELEASED.items()}, indent=2))
