"""How the strategies play a game to its end, and what they need to know of each game."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from hypothesis import strategies as st

from piggyrules.engine import apply, legal_actions
from piggyrules.registry import GAMES, part_of

Player = Callable[[Any, Random], Any]

AWKWARD = ["no", "null", "010", "1.5", "~", " a ", "a: b", "#", "<b>&", "'\"", "🐷"]
"""Words that YAML, JSON or a page could take for something else."""


def any_move(state: Any, rng: Random) -> Any:
    """A legal action. Its kind is chosen first, and is seldom one that cuts the phase short."""
    actions, moves = legal_actions(state), GAMES[state.game].moves
    kinds = list(dict.fromkeys(map(type, actions)))
    [kind] = rng.choices(kinds, [5 if state.phase in moves[k].leads_to else 1 for k in kinds])
    return rng.choice([action for action in actions if type(action) is kind])


class TestingPart(NamedTuple):
    """What the strategies know of a game."""

    variants: Callable[[int | None], st.SearchStrategy[Any]] = lambda players: st.nothing()
    """Small variants that allow that many players, so that rare things happen often."""
    options: Callable[[Any, int], st.SearchStrategy[Any]] = lambda variant, players: st.just({})
    """Set-up options for a variant and a number of players."""
    useful_move: Player = any_move
    """A legal action towards the end."""


def part_for(game: str) -> TestingPart:
    return part_of(__package__, game, TestingPart) or TestingPart()


class Played(NamedTuple):
    """A whole game. ``actions[n]`` leads from ``states[n]`` to the next, with ``events[n]``."""

    states: list[Any]
    actions: list[Any]
    events: list[tuple[Any, ...]]


def play(state: Any, player: Player, seed: int, whim: float) -> Played:
    """Let the player finish the game. Of the first 200 moves, a share of ``whim`` is any move."""
    rng, played = Random(seed), Played([state], [], [])
    while state.phase != "over":
        whimsical = len(played.actions) < 200 and rng.random() < whim
        action = (any_move if whimsical else player)(state, rng)
        state, events = apply(state, action)
        played.states.append(state)
        played.actions.append(action)
        played.events.append(events)
    return played
