"""Valid situations that no play leads to, drawn by a seed."""

from contextlib import suppress
from random import Random

from attrs import evolve

import piggyrules as pr
from tests.playing import variant

RACE = variant(
    "whistle", track=9, feed_boxes=[0, 4], apples_per_box=5, apples_to_win=3, cards=[1, 2, 4]
)
_RACES = [{}, {"guess_revealed": False}, {"jump": "next_space", "max_cards_per_turn": 2}]
_SEARCHES = [
    {},
    {"take_turns": True},
    {"keep": "all"},
    {"keep": "none", "take_turns": True},
]


def odd(game, seed, players=None):
    """A first state. Successive seeds go through the phases."""
    rng = Random(f"{game}/{seed}")
    while True:
        with suppress(pr.SetupError):
            count = players or rng.choice([2, 3])
            rules, situation = (_race if game == "whistle" else _search)(rng, count, seed)
            return pr.new_game(rules, count, seed=seed, situation=situation)


def _race(rng, players, seed):
    phase, cards = ("lay", "guess", "decide")[seed % 3], rng.sample(RACE.cards, 3)
    apples = [rng.randrange(3) for _ in range(players)]
    emptier = 5 - sum(apples)  # All the apples come from one box, as far as it has them.
    return evolve(RACE, **rng.choice(_RACES)), {
        "phase": phase,
        "active": rng.randrange(players),
        "positions": [rng.randrange(9) for _ in range(players)],
        "apples": apples,
        "boxes": rng.sample([max(emptier, 0), 5 + min(emptier, 0)], 2),
        "revealed": cards[: rng.randrange(3)],
        "laid": cards[2] if phase == "guess" else None,
    }


def _search(rng, players, seed):
    rules = variant("pearls-jokers", cards_in_play={2: 8, 3: 8}, **rng.choice(_SEARCHES))
    seats, pearls = range(players), [tile for tile in rules.all_tiles if tile]
    troughs, piles, stacks = [[] for _ in seats], [[None], [None], [None]], [[] for _ in seats]
    for tile in rng.sample(pearls, rng.choice([0, 2, 6, len(pearls) - 1, len(pearls)])):
        rng.choice(troughs).append(tile)
    for _ in range(rng.randrange(3, 6)):
        rng.choice(piles + stacks).append(None)
    situation = {"round": rng.choice([1, 2, 5000]), "troughs": troughs}
    if seed % 2:
        waiting = rng.sample(seats, rng.randint(1, players))
        may_keep = rng.sample(waiting, rng.randint(0, len(waiting)))
        situation |= {"phase": "tidy", "waiting": waiting, "may_keep": may_keep}
    else:
        situation["held"] = [rng.choice([None, rng.randrange(25)]) for _ in seats]
        situation["active"] = rng.choice(seats) if rules.take_turns else None
    return rules, situation | {"piles": piles, "stacks": stacks}
