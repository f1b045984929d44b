"""What the environments for PettingZoo and for Gymnasium have in common."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from piggyrules import engine
from piggyrules.adapters.encoding import Encoding
from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.game import GameState, GameVariant, Setup
from piggyrules.core.values import named, whole_or_none
from piggyrules.formats import variant_from_dict
from piggyrules.render import to_text

MAX_STEPS = 10_000
RENDER_MODES = ("ansi", "human")


class NoSuchMode(SetupError, TypeError):
    """Stable-Baselines3 asks for ``rgb_array``, and after a ``TypeError`` does without."""


def setup_of(variant: str | GameVariant | Mapping[str, Any], players: SupportsIndex) -> Setup:
    rules = variant_from_dict(variant) if isinstance(variant, Mapping) else variant
    return engine.new_game(rules, players, seed=0).setup


def limit(name: str, given: SupportsIndex | None) -> int | None:
    steps = named(name, whole_or_none)(given)
    if steps is not None and steps < 1:
        raise SetupError(f"{name} must be None or at least 1, not {show(steps)}")
    return steps


def observation_space(encoding: Encoding) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, encoding.high, dtype=np.float32),
        action_mask=spaces.Box(0, 1, (encoding.num_actions,), np.int8),
    )


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode not in (None, *RENDER_MODES):
        modes = listing((None, *RENDER_MODES))
        raise NoSuchMode(f"render_mode must be {modes}, not {show(render_mode)}")
    return render_mode


def render(render_mode: str | None, states: Iterable[GameState]) -> tuple[str, ...] | None:
    """A spectator's view of each state, as text to return, unless the mode is to print it."""
    if render_mode is None:
        advice = 'make the environment with render_mode="ansi" or "human"'
        warnings.warn(f"render() has nothing to show: {advice}", stacklevel=3)
        return None
    texts = tuple(to_text(engine.view(state, None)) for state in states)
    if render_mode == "ansi":
        return texts
    print("\n\n".join(texts))
    return None


def no_game_yet() -> SetupError:
    return SetupError("there is no game yet: call reset first")
