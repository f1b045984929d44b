"""What the environments for PettingZoo and for Gymnasium have in common."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Generic, SupportsIndex, TypeVar

import numpy as np
from gymnasium import spaces
from gymnasium.vector import VectorEnv

from piggyrules import engine
from piggyrules.adapters.encoding import Encoding
from piggyrules.core.errors import SetupError, listing, show
from piggyrules.core.game import GameState, GameVariant
from piggyrules.core.values import named, truth, whole_or_none
from piggyrules.formats import variant_from_dict
from piggyrules.render import to_text

PlayT = TypeVar("PlayT")
Options = Mapping[str, Any] | None

MAX_STEPS = 10_000
RENDER_MODES = ("ansi", "human")


class NoSuchMode(SetupError, TypeError):
    """Stable-Baselines3 asks for ``rgb_array``, and after a ``TypeError`` does without."""


class Environment(Generic[PlayT]):
    """Its checked arguments, the play that is under way, and how that is shown."""

    def __init__(
        self,
        variant: str | GameVariant | Mapping[str, Any],
        players: SupportsIndex,
        max_steps: SupportsIndex | None,
        render_mode: str | None,
        strict: bool,
    ) -> None:
        rules = variant_from_dict(variant) if isinstance(variant, Mapping) else variant
        self._setup = engine.new_game(rules, players, seed=0).setup
        self.encoding = Encoding(rules, players)
        self._max_steps = limit("max_steps", max_steps)
        self._strict = named("strict", truth)(strict)
        if render_mode not in (None, *RENDER_MODES):
            modes = listing((None, *RENDER_MODES))
            raise NoSuchMode(f"render_mode must be {modes}, not {show(render_mode)}")
        self.render_mode = render_mode
        self._under_way: PlayT | None = None

    def render(self) -> Any:
        """A spectator's view as text, unless the mode is to print it."""
        if self.render_mode is None:
            advice = 'make the environment with render_mode="ansi" or "human"'
            warnings.warn(f"render() has nothing to show: {advice}", stacklevel=2)
            return None
        texts = tuple(to_text(engine.view(state, None)) for state in self._states())
        if self.render_mode == "ansi":
            return texts if isinstance(self, VectorEnv) else texts[0]
        print("\n\n".join(texts))
        return None

    def _states(self) -> Iterable[GameState]:
        raise NotImplementedError

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    @property
    def _now(self) -> PlayT:
        if self._under_way is None:
            raise SetupError("there is no game yet: call reset first")
        return self._under_way

    def _new_observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, self.encoding.high, dtype=np.float32),
            action_mask=spaces.Box(0, 1, (self.encoding.num_actions,), np.int8),
        )


def checked_options(given: Options) -> Mapping[str, Any]:
    if not isinstance(given, Mapping | None):
        raise TypeError(f"options: expected a mapping, not {show(given)}")
    return given or {}


def limit(name: str, given: SupportsIndex | None) -> int | None:
    steps = named(name, whole_or_none)(given)
    if steps is not None and steps < 1:
        raise SetupError(f"{name} must be None or at least 1, not {show(steps)}")
    return steps
