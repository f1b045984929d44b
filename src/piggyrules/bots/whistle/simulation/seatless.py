"""Simulate races between ``random`` and ``perfect``, which have no memory, in batches."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from piggyrules import whistle
from piggyrules.bots.simulation.playing import Outcome, outcome_of
from piggyrules.bots.simulation.series import Series
from piggyrules.core.errors import SetupError

# Fewer games between random bots are over before NumPy is loaded and the tables are built.
_WORTH_A_BATCH = 2000
_WORD = 2**64 - 1


def play_races(series: Series, bots: Sequence[str], seeds: Sequence[str]) -> list[Outcome]:
    """``random`` plays the same games on the reducer, if there is no NumPy or no batch for them."""
    first = series.begin(seeds[0])  # The game has no chance in it, so all begin alike.
    assert isinstance(first, whistle.State)
    keys = [int(seed[:16], 16) for seed in seeds]
    if set(bots) != {"random"}:
        return _in_a_batch(series, first, bots, keys)
    if series.games >= _WORTH_A_BATCH:
        with suppress(ImportError, SetupError):
            return _in_a_batch(series, first, bots, keys)
    return [_at_random(series, first, key) for key in keys]


def draw(key: Any, move: int) -> Any:
    """A number from 0 up to 1 for a game's key, or an array of them for an array of ``uint64``.

    It is the generator SplitMix64. To seed a ``Random`` takes longer than a game in a batch.
    """
    bits = (key + ((move + 1) * 0x9E3779B97F4A7C15 & _WORD)) & _WORD
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _WORD
    return ((bits ^ bits >> 31) >> 11) * 2.0**-53


def _at_random(series: Series, state: whistle.State, key: int) -> Outcome:
    actions = []
    for move in range(series.max_moves):
        if not (legal := whistle.legal_actions(state)):
            break
        actions.append(legal[int(draw(key, move) * len(legal))])
        state, _ = whistle.apply(state, actions[-1])
    return outcome_of(state, actions)._replace(actions=actions if series.logs else ())


def _in_a_batch(
    series: Series, first: whistle.State, bots: Sequence[str], game_keys: list[int]
) -> list[Outcome]:
    import numpy as np

    from piggyrules.bots.whistle.simulation.lineup import Lineup

    lineup, keys, size = Lineup(first, bots), np.array(game_keys, np.uint64), len(game_keys)
    races, running = lineup.course.start(size), np.arange(size)
    winner, moves = np.full(size, -1), np.full(size, series.max_moves)
    scores = np.zeros((size, len(bots)), np.intp)
    actions: Sequence[Any] = [[] for _ in running] if series.logs else [()] * size

    for move in range(series.max_moves):
        numbers = lineup.choose(races, draw(keys, move))
        if series.logs:
            choices = zip(running.tolist(), races.actor.tolist(), numbers.tolist(), strict=True)
            for game, seat, number in choices:
                actions[game].append(races.layout.action(seat, number))
        races = races.step(numbers)
        if races.over.any():  # The longest race takes twice as many moves as most do.
            (over,), (others,) = races.over.nonzero(), (~races.over).nonzero()
            ended, games = races.take(over), running[over]
            winner[games], scores[games], moves[games] = ended.winner, ended.apples(), move + 1
            races, running, keys = races.take(others), running.take(others), keys.take(others)
            if not len(races):
                break
    scores[running] = races.apples()

    winners = [() if seat < 0 else (seat,) for seat in winner.tolist()]
    return list(map(Outcome, winners, scores.tolist(), moves.tolist(), actions))
