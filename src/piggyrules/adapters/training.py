"""A learner against bots: what Gymnasium's single and vector environments have in common."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np

from piggyrules import engine
from piggyrules.adapters.farama import RENDER_MODES, Environment, Options, PlayT, checked_options
from piggyrules.bots.players.seat import make_bot
from piggyrules.bots.protocol import BotSource
from piggyrules.core.errors import SetupError, show
from piggyrules.core.game import GameState, seat_or_none
from piggyrules.core.values import named, sequence, whole_or_none
from piggyrules.encoding.layout import Indices

# Gymnasium warns unless an environment that renders has a frame rate. Nothing here waits.
METADATA = {"render_modes": list(RENDER_MODES), "render_fps": 1}


class Training(Environment[PlayT]):
    _np_random: np.random.Generator | None

    def __init__(
        self,
        *arguments: Any,
        opponents: BotSource | Iterable[BotSource],
        seat: SupportsIndex | None,
    ) -> None:
        super().__init__(*arguments)
        self._opponents = _one_a_seat(opponents, self._setup.players - 1)
        """From the learner's left on."""
        for bot in self._opponents:
            make_bot(bot, self._setup)
        self._seat = seat_or_none(seat, self._setup.players)
        self.metadata: dict[str, Any] = dict(METADATA)

    def _new_game(self, options: Options, seed: str) -> GameState:
        given = checked_options(options)
        if "seed" in given:
            raise SetupError("seed is no option: give it as reset(seed=...)")
        for name in "variant", "players":
            if name in given:
                raise SetupError(f"{name} is no option: give it when you make the environment")
        setup = self._setup
        state: GameState = engine.new_game(setup.variant, setup.players, seed=seed, **given)
        return state

    def _generator(self) -> np.random.Generator:
        """An environment keeps none until it has a seed, or all its copies would play alike."""
        return self._np_random or np.random.default_rng()

    def _draw_seats(self, rng: np.random.Generator, games: int) -> Indices:
        """The learner's seat in each of some new games."""
        if self._seat is None:
            return rng.integers(self._setup.players, size=games)
        return np.full(games, self._seat)


def checked_seed(given: SupportsIndex | None) -> int | None:
    seed = named("seed", whole_or_none)(given)
    if seed is not None and seed < 0:
        raise SetupError(f"in Gymnasium a seed must be 0 or more, not {show(seed)}")
    return seed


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
