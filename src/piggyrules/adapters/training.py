"""A learner against bots: what Gymnasium's single and vector environments have in common."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np

from piggyrules import engine
from piggyrules.adapters import farama
from piggyrules.adapters.encoding import Encoding
from piggyrules.bots.players.seat import make_bot
from piggyrules.bots.protocol import BotSource
from piggyrules.core.errors import SetupError, show
from piggyrules.core.game import GameState, GameVariant, seat_or_none
from piggyrules.core.values import named, sequence, truth, whole_or_none

Options = Mapping[str, Any] | None


class Training:
    """The checked arguments of an environment."""

    def __init__(
        self,
        variant: str | GameVariant | Mapping[str, Any],
        players: SupportsIndex,
        *,
        opponents: BotSource | Iterable[BotSource],
        seat: SupportsIndex | None,
        max_steps: SupportsIndex | None,
        render_mode: str | None,
        strict: bool,
    ) -> None:
        self.setup = setup = farama.setup_of(variant, players)
        self.encoding = Encoding(setup.variant, setup.players)
        self.opponents = _one_a_seat(opponents, setup.players - 1)
        """From the learner's left on."""
        for bot in self.opponents:
            make_bot(bot, setup)
        self.seat = seat_or_none(seat, setup.players)
        self.max_steps = farama.limit("max_steps", max_steps)
        self.render_mode = farama.checked_mode(render_mode)
        self.strict = named("strict", truth)(strict)

    def new_game(self, options: Options, seed: str) -> GameState:
        if not isinstance(options, Mapping | None):
            raise TypeError(f"options: expected a mapping, not {show(options)}")
        if "seed" in (options or {}):
            raise SetupError("seed is no option: give it as reset(seed=...)")
        for name in "variant", "players":
            if name in (options or {}):
                raise SetupError(f"{name} is no option: give it when you make the environment")
        setup = self.setup
        state: GameState = engine.new_game(setup.variant, setup.players, seed=seed, **options or {})
        return state

    def draw_seats(self, rng: np.random.Generator, games: int) -> Any:
        """The learner's seat in each of some new games."""
        if self.seat is None:
            return rng.integers(self.setup.players, size=games)
        return np.full(games, self.seat)


def metadata() -> dict[str, Any]:
    # Gymnasium warns unless an environment that renders has a frame rate. Nothing here waits.
    return {"render_modes": list(farama.RENDER_MODES), "render_fps": 1}


def checked_seed(given: SupportsIndex | None) -> int | None:
    seed = named("seed", whole_or_none)(given)
    if seed is not None and seed < 0:
        raise SetupError(f"in Gymnasium a seed must be 0 or more, not {show(seed)}")
    return seed


def generator(seeded: np.random.Generator | None) -> np.random.Generator:
    """An environment keeps none until it has a seed, or all its copies would play alike."""
    return seeded or np.random.default_rng()


def _one_a_seat(opponents: Any, seats: int) -> tuple[BotSource, ...]:
    if isinstance(opponents, str) or callable(opponents):
        return (opponents,) * seats
    bots: tuple[BotSource, ...] = named("opponents", sequence)(opponents)
    if len(bots) != seats:
        raise SetupError(
            f"opponents must be one bot, or a list with a bot for each seat but the learner's: "
            f"{seats}, not {len(bots)}"
        )
    return bots
