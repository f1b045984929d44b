"""Gymnasium's ``Env``: one game, in which bots move between the learner's steps."""

from random import Random
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from piggyrules import engine
from piggyrules.adapters import farama
from piggyrules.adapters.episode import Episode
from piggyrules.adapters.payoffs import payoffs
from piggyrules.adapters.training import Options, Training, checked_seed, generator, metadata
from piggyrules.bots.players.catalog import name_of
from piggyrules.bots.players.seat import Seat, derive_seed
from piggyrules.core.errors import IllegalAction
from piggyrules.logs import Log

Observation = dict[str, Any]

_MOST_BOT_MOVES = 10_000  # in a row. Bots that may wait could do so for ever.


class SingleEnv(gymnasium.Env[Observation, Any]):
    def __init__(self, training: Training) -> None:
        self._training, self.encoding = training, training.encoding
        self.metadata, self.render_mode = metadata(), training.render_mode
        self.observation_space = farama.observation_space(self.encoding)
        self.action_space = gymnasium.spaces.Discrete(self.encoding.num_actions)
        self._game: _Game | None = None

    def reset(
        self, *, seed: SupportsIndex | None = None, options: Options = None
    ) -> tuple[Observation, dict[str, Any]]:
        # Checked first, so that a refused reset does not use up or change the seed.
        options = self._training.new_game(options, "").setup.options
        super().reset(seed=checked_seed(seed))
        rng = generator(self._np_random)
        # An episode draws only here, so the way it goes has no effect on the next.
        (seat,), secret = self._training.draw_seats(rng, 1), rng.bytes(16).hex()
        self._game = _Game(self._training, options, int(seat), secret)
        return self._shown(), {"refused": None}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self._now
        if game.has_ended:
            raise IllegalAction("the episode is over: call reset", "game_over")
        refusal = game.play(action, strict=self._training.strict)
        result = engine.result(game.state)
        reward = payoffs(result, game.state.setup.players)[game.seat]
        terminated = result is not None
        truncated = not terminated and (game.is_stuck or game.steps == self._training.max_steps)
        game.has_ended = terminated or truncated
        return self._shown(), reward, terminated, truncated, {"refused": refusal}

    def render(self) -> Any:
        texts = farama.render(self.render_mode, [self._now.state])
        return texts[0] if texts else None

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

    @property
    def _now(self) -> "_Game":
        if self._game is None:
            raise farama.no_game_yet()
        return self._game

    def _shown(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return self._now.observe(self._now.seat)


class _Game(Episode):
    """An episode that rests whenever the learner is to act. ``steps`` counts the learner's."""

    def __init__(self, training: Training, options: Options, seat: int, secret: str) -> None:
        state = training.new_game(options, derive_seed(secret, "deal"))
        super().__init__(state, Random(derive_seed(secret, "scheduler")))
        self.seat, self.has_ended, self.is_stuck = seat, False, False
        players = state.setup.players
        bots = {(seat + 1 + n) % players: bot for n, bot in enumerate(training.opponents)}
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
