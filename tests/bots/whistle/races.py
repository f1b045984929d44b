"""Races that are small enough for the oracle, and two poor policies."""

from random import Random

import attrs

import piggyrules as pr
from piggyrules.whistle import Guess, Lay
from tests.bots.oracle import TINY
from tests.playing import after, variant

START = pr.new_game(TINY, 2)


def tiny(options=None, /, **changes):
    return pr.new_game(attrs.evolve(TINY, **changes), 2, **(options or {}))


RACES = {
    "plain": START,
    "strict": tiny(guess_revealed=False, max_cards_per_turn=2),
    "one card a turn": tiny(max_cards_per_turn=1),
    "boxes run empty": tiny(piglets=2, feed_boxes=[0, 1, 3], apples_per_box=1, cards=[1, 2]),
    "every move wins": tiny(piglets=2, feed_boxes=range(6), apples_to_win=1),
    "options": tiny({"starts": [3, 0], "spares": [1], "first_player": 1}, cards=[1, 2]),
    "head start": tiny(head_start=[0, 1, 1]),
    "no spares": tiny(spare_piglets=False, cards=[1, 2]),
    "simple jumps": tiny({"spares": [2]}, jump="next_space", cards=[2, 4]),
    "all house rules": tiny(head_start=[1], spare_piglets=False, jump="next_space"),
    "from a decision": after(START, Lay(0, 2), Guess(1, 1)),
}

ODD_TABLES = {
    **RACES,
    "standard": pr.new_game("whistle", 2),
    "strict for three": pr.new_game("whistle-strict", 3),
    "eight piglets": pr.new_game(variant("whistle-quick", piglets=8, apples_per_box=5), 8),
    "twenty cards": pr.new_game(variant("whistle", cards=range(1, 21), max_cards_per_turn=9), 2),
    "far apart": pr.new_game(variant("whistle-quick", track=999, cards=[40, 41, 998]), 4),
    "no way out": pr.new_game(variant("whistle-quick", guess_revealed=False), 2),
    "a situation": pr.new_game(
        "whistle", 3, situation={"apples": [3, 3, 2], "boxes": [0, 8], "revealed": [1], "laid": 2}
    ),
}

HOUSE_RULES = {"head_start": [1, 1], "spare_piglets": False, "jump": "next_space"}


def uniform(view):
    return dict.fromkeys(view.legal_actions, 1 / len(view.legal_actions))


def whimsical(view):
    """Another mix in every view, and the same one each time."""
    rng = Random(repr((view.viewer, view.phase, view.positions, view.apples, view.revealed)))
    weights = {action: rng.random() for action in view.legal_actions}
    return {action: weight / sum(weights.values()) for action, weight in weights.items()}
