"""Simulate races between ``random`` and ``perfect``, which need no memory and so no seat."""

from collections.abc import Collection

from piggyrules import whistle
from piggyrules.bots.outcomes import Order, Outcome, Shortcut
from piggyrules.bots.playing import outcome_of
from piggyrules.bots.whistle.draws import draw, key_of

# Fewer games between random bots are over before NumPy is loaded and the tables are built.
_WORTH_A_BATCH = 2000
_BATCH_SIZE = 8192


def shortcut_for(variant: whistle.Variant, bots: Collection[str], games: int) -> Shortcut | None:
    """Between ``random`` bots, both ways play the very same games."""
    if not {*bots} <= {"random", "perfect"}:
        return None
    if "perfect" in bots or (games >= _WORTH_A_BATCH and _has_numpy()):
        from piggyrules.bots.whistle.batched import play_together

        return Shortcut(play_together, _BATCH_SIZE)
    return Shortcut(_play_at_random, 1)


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
