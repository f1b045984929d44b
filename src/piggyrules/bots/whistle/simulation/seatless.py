"""Simulate races between the built-in bots without a ``Seat`` for each.

``random`` and ``perfect`` have no memory, so they can play in batches. ``smart`` needs to hear only
the guesses, which are no secret, so nothing has to be redacted for it.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from piggyrules import whistle
from piggyrules.bots.players.catalog import Uniform, bots_for
from piggyrules.bots.players.seat import generator_for
from piggyrules.bots.protocol import Bot
from piggyrules.bots.simulation.outcomes import Order, Outcome, Shortcut
from piggyrules.bots.simulation.playing import outcome_of, play_game
from piggyrules.bots.whistle.players.smart import Smart
from piggyrules.bots.whistle.simulation.draws import draw, key_of

# Fewer games between random bots are over before NumPy is loaded and the tables are built.
_WORTH_A_BATCH = 2000
_BATCH_SIZE = 8192


def shortcut_for(variant: whistle.Variant, bots: Collection[str], games: int) -> Shortcut:
    """Between ``random`` bots, both ways play the very same games."""
    if "smart" in bots:
        return Shortcut(_play_with_smart, 1)
    if "perfect" in bots or (games >= _WORTH_A_BATCH and _has_numpy()):
        from piggyrules.bots.whistle.simulation.batched import play_together

        return Shortcut(play_together, _BATCH_SIZE)
    return Shortcut(_play_at_random, 100)  # So many share the cost of setting up.


def _has_numpy() -> bool:
    try:
        import numpy  # noqa: F401
    except ImportError:
        return False
    return True


def _play_at_random(order: Order) -> list[Outcome]:
    first = order.begin(order.seeds[0])  # The game has no chance in it, so all begin alike.
    return [_one_race(first, key_of(seed), order.max_moves) for seed in order.seeds]


def _one_race(state: whistle.State, key: int, max_moves: int) -> Outcome:
    actions = []
    for move in range(max_moves):
        if not (legal := whistle.legal_actions(state)):
            break
        actions.append(legal[int(draw(key, move) * len(legal))])
        state, _ = whistle.apply(state, actions[-1])
    return outcome_of(state, actions)


def _play_with_smart(order: Order) -> list[Outcome]:
    """These are the games that seats would play."""
    first = order.begin(order.seeds[0])
    classes = bots_for(first.setup)
    tables = ((seed, [classes[name]() for name in order.bots]) for seed in order.seeds)
    return [_race_with_smart(first, seed, bots, order.max_moves) for seed, bots in tables]


def _race_with_smart(first: whistle.State, seed: str, bots: list[Bot], max_moves: int) -> Outcome:
    listeners = [bot.hear for bot in bots if isinstance(bot, Smart)]

    def observe(events: Sequence[whistle.Event]) -> None:
        if type(events[0]) is whistle.Guessed:
            for hear in listeners:
                hear(events[0])

    players = [_player(bot, first, seat, seed) for seat, bot in enumerate(bots)]
    return play_game(first, seed, max_moves, players, [observe])


def _player(bot: Bot, first: whistle.State, seat: int, seed: str) -> Callable[[Any], Any]:
    """Only ``perfect`` needs a view."""
    rng = generator_for(seed, seat)
    if isinstance(bot, Smart):
        return partial(bot.choose, first.setup.variant, first.setup.spares, seat, rng)
    if isinstance(bot, Uniform):
        return lambda state: rng.choice(whistle.legal_actions(state))
    return lambda state: bot.act(whistle.view(state, seat), (), rng)
