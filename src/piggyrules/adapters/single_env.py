"""Gymnasium's ``Env``: one game, in which bots move between the learner's steps."""

from collections.abc import Sequence
from random import Random
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from piggyrules import engine
from piggyrules.adapters.episode import Episode
from piggyrules.adapters.farama import Options
from piggyrules.adapters.games import payoffs
from piggyrules.adapters.training import Training, checked_seed
from piggyrules.bots.players.catalog import name_of
from piggyrules.bots.players.seat import Seat, derive_seed
from piggyrules.bots.protocol import BotSource
from piggyrules.core.errors import IllegalAction
from piggyrules.core.game import GameState
from piggyrules.logs import Log

Observation = dict[str, Any]

_MOST_BOT_MOVES = 10_000  # in a row. Bots that may wait could do so for ever.


class SingleEnv(Training["_LearnersEpisode"], gymnasium.Env[Observation, Any]):
    _standing_options: Options = None
    """Those of the vector environment that this is part of. They hold for every episode."""

    def __init__(self, *arguments: Any, **seating: Any) -> None:
        super().__init__(*arguments, **seating)
        self.observation_space = self._new_observation_space()
        self.action_space = gymnasium.spaces.Discrete(self.encoding.num_actions)

    def reset(
        self, *, seed: SupportsIndex | None = None, options: Options = None
    ) -> tuple[Observation, dict[str, Any]]:
        # Checked first, so that a refused reset does not use up or change the seed.
        options = self._new_game(self._standing_options or options, "").setup.options
        super().reset(seed=checked_seed(seed))
        rng = self._generator()
        # An episode draws only here, so the way it goes has no effect on the next.
        (seat,), secret = self._draw_seats(rng, 1), rng.bytes(16).hex()
        state = self._new_game(options, derive_seed(secret, "deal"))
        self._under_way = _LearnersEpisode(state, self._opponents, int(seat), secret)
        return self._shown(), {"refused": None}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self._now
        if game.has_ended:
            raise IllegalAction("the episode is over: call reset", "game_over")
        refusal = game.play(action, strict=self._strict)
        result = engine.result(game.state)
        reward = payoffs(result, game.state.setup.players)[game.seat]
        terminated = result is not None
        truncated = not terminated and (game.is_stuck or game.steps == self._max_steps)
        game.has_ended = terminated or truncated
        return self._shown(), reward, terminated, truncated, {"refused": refusal}

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action number is legal, under the name that maskable learners look for."""
        return self.encoding.mask(self.view()).astype(bool)

    def view(self) -> Any:
        """What the learner may know, as :func:`piggyrules.view` gives it."""
        return engine.view(self._now.state, self._now.seat)

    def events(self, *, since: int = 0) -> tuple[Any, ...]:
        """The episode's events as the learner may know them. The first ``since`` are left out."""
        return engine.redact(self._now.events[since:], self._now.seat)

    def log(self) -> Log:
        """The episode so far, with all its secrets. It leaves out waits and refused actions."""
        game = self._now
        return Log(game.state.setup, game.actions, game.names, result=engine.result(game.state))

    def _states(self) -> list[GameState]:
        return [self._now.state]

    def _shown(self) -> Observation:
        self._show()
        return self._now.observe(self._now.seat)


class _LearnersEpisode(Episode):
    """An episode that rests whenever the learner is to act. ``steps`` counts the learner's."""

    def __init__(
        self, state: GameState, opponents: Sequence[BotSource], seat: int, secret: str
    ) -> None:
        super().__init__(state, Random(derive_seed(secret, "scheduler")))
        self.seat, self.has_ended, self.is_stuck = seat, False, False
        players = state.setup.players
        bots = {(seat + 1 + n) % players: bot for n, bot in enumerate(opponents)}
        self.names = [name_of(bots.get(player, "learner")) for player in range(players)]
        self._bots = {n: Seat(bot, state.setup, n, seed=secret) for n, bot in bots.items()}
        self._told = dict.fromkeys(bots, 0)
        self._let_the_bots_play()

    def play(self, number: SupportsIndex, *, strict: bool) -> str | None:
        """The learner's action and the bots' replies. If the action is refused, this says why."""
        if engine.result(self.state):  # It was over before the learner's first step.
            self.layout.action(self.seat, number)
            return None
        refused = self.step({self.seat: number}, strict=strict)
        self._let_the_bots_play()
        return refused.get(self.seat)

    def _let_the_bots_play(self) -> None:
        for _ in range(_MOST_BOT_MOVES):
            if engine.result(self.state) or (seat := self.pick_seat()) == self.seat:
                return
            self._bots[seat].observe(self.events[self._told[seat] :])
            self._told[seat] = len(self.events)
            if (action := self._bots[seat].act(self.state)) is not None:
                self.apply(action)
        self.is_stuck = True
