"""Gymnasium's ``VectorEnv``: many games, in which bots move between the learner's steps."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space

from piggyrules import engine
from piggyrules.adapters.farama import Options
from piggyrules.adapters.games import BatchBots, payoffs
from piggyrules.adapters.training import Training, checked_seed
from piggyrules.batch.batch import Games
from piggyrules.batch.checks import game_index, one_each, room_for
from piggyrules.core.errors import IllegalAction, SetupError, listing, show
from piggyrules.core.game import GameState, Result
from piggyrules.core.values import at_least_one
from piggyrules.encoding.layout import Codes, Flags, Indices
from piggyrules.formats.structure import fold

Observations = dict[str, Any]
Infos = dict[str, Any]

_ONE_ENV = 50_000  # Bytes, roughly.


class OneByOneEnv(SyncVectorEnv):
    """For the games and bots that no batch can play. It has the methods of ``BatchEnv``."""

    envs: list[Any]

    def __init__(
        self, num_envs: SupportsIndex, mode: AutoresetMode | str, make: Callable[[], Any]
    ) -> None:
        games, checked = at_least_one("num_envs", num_envs), _checked_mode(mode)
        with room_for("an environment needs", games, _ONE_ENV):
            super().__init__([make] * games, autoreset_mode=checked)
        self.encoding = self.envs[0].encoding

    def reset(self, *, seed: Any = None, options: Options = None) -> tuple[Any, Infos]:
        seed, which = checked_seed(seed), _reset_mask(options, self.num_envs)
        if which is not None:
            return super().reset(seed=seed, options={"reset_mask": which})
        # Gymnasium would give the options to the first episodes only, and a generator to one game.
        self.set_attr("_standing_options", self.envs[0]._new_game(options, "").setup.options)
        return super().reset(seed=seed)

    def action_masks(self) -> Flags:
        return np.array(self.call("action_masks"))

    def view(self, i: SupportsIndex) -> Any:
        return self.envs[game_index(i, self.num_envs)].view()


class BatchEnv(Training[Games], VectorEnv[Observations, Any, Any]):
    """Between steps, the learner is to act in each game that is not over."""

    def __init__(
        self,
        num_envs: SupportsIndex,
        mode: AutoresetMode | str,
        make_bots: type[BatchBots],
        *arguments: Any,
        **seating: Any,
    ) -> None:
        super().__init__(*arguments, **seating)
        self._make_bots, players = make_bots, self._setup.players
        # Only two players can have ``perfect``, so all the opponents are of one kind.
        self._bot = fold(str(self._opponents[0]))
        self.num_envs = at_least_one("num_envs", num_envs)
        self._mode = self.metadata["autoreset_mode"] = _checked_mode(mode)
        self.single_observation_space = self._new_observation_space()
        self.single_action_space = Discrete(self.encoding.num_actions)
        # The space's bounds, and their copies while it is made, are as large as the observations.
        with room_for("an environment needs", self.num_envs, 6 * self.encoding.high.nbytes):
            self.observation_space = batch_space(self.single_observation_space, self.num_envs)
            self.action_space = batch_space(self.single_action_space, self.num_envs)
        wins = [Result(winners=(seat,), scores=()) for seat in range(players)]
        self._payoffs = np.array([payoffs(result, players) for result in wins])
        """By winner and seat."""
        self._seats, self._steps = np.zeros((2, self.num_envs), np.intp)
        self._has_ended = np.zeros(self.num_envs, bool)

    def reset(
        self, *, seed: SupportsIndex | None = None, options: Options = None
    ) -> tuple[Observations, Infos]:
        seed, which = checked_seed(seed), _reset_mask(options, self.num_envs)
        if which is None:
            bots = self._make_bots(self._new_game(options, ""), [self._bot] * self._setup.players)
            self._bots, self._under_way = bots, bots.course.start(self.num_envs)
            which = np.ones(self.num_envs, bool)
        super().reset(seed=seed)
        self._go_on(which, self._generator())
        return self._shown(), _infos(_no_refusals(self.num_envs), which)

    def step(self, actions: Any) -> tuple[Observations, Any, Flags, Flags, Infos]:
        ended, rng = self._has_ended, self._generator()
        if self._mode == AutoresetMode.DISABLED and ended.any():
            advice = 'call reset(options={"reset_mask": terminated | truncated})'
            raise IllegalAction(f"game {ended.argmax()} is over: {advice}", "game_over")
        numbers, refused = one_each("actions", actions, self.num_envs), _no_refusals(self.num_envs)
        try:  # Most learners keep to the mask. The games that have ended begin again anyway.
            self._under_way = self._now.step(numbers)
        except IllegalAction:
            refused = self._play_the_legal(numbers)
        self._steps += 1
        self._go_on(ended, rng)

        # A game that was over before the learner's first step ends with that step.
        terminated = self._now.over & ~ended
        truncated = ~terminated & (self._max_steps is not None and self._steps == self._max_steps)
        self._has_ended = terminated | truncated
        rewards, (over,) = np.zeros(self.num_envs), terminated.nonzero()
        rewards[over] = self._payoffs[self._now.take(over).winner, self._seats[over]]
        infos = _infos(refused, np.ones(self.num_envs, bool))
        if self._mode == AutoresetMode.SAME_STEP and self._has_ended.any():
            infos |= self._endings(refused)
            refused[self._has_ended] = None
            self._go_on(self._has_ended, rng)
        return self._shown(), rewards, terminated, truncated, infos

    def action_masks(self) -> Flags:
        """Whether each action number is legal, by game."""
        return np.array(self._now.mask)

    def view(self, i: SupportsIndex) -> Any:
        """What the learner may know in game ``i``, as :func:`piggyrules.view` gives it."""
        game = game_index(i, self.num_envs)
        return engine.view(self._now.state(game), self._seats[game])

    def _play_the_legal(self, numbers: Codes) -> Codes:
        """It gives the code of each action that is refused. An error changes nothing."""
        batch, wait = self._now, self.encoding.wait
        is_known = (numbers >= 0) & (numbers <= wait)
        is_due = ~(self._has_ended | batch.over)
        is_legal = is_known & batch.mask[np.arange(len(batch)), np.where(is_known, numbers, wait)]
        refused = is_due & ~is_legal
        (faults,) = (refused if self._strict else refused & ~is_known).nonzero()
        if len(faults):
            raise batch.refusal(int(faults[0]), int(numbers[faults[0]])) from None
        (games,) = (is_due & is_legal).nonzero()
        self._under_way = batch.put(games, batch.take(games).step(numbers[games]))
        codes = _no_refusals(len(batch))
        if refused.any():
            codes[refused] = batch.take(refused.nonzero()[0]).refusal_codes(numbers[refused])
        return codes

    def _go_on(self, restarts: Flags, rng: np.random.Generator) -> None:
        """Begin those games again, and let the bots play in all."""
        (games,) = restarts.nonzero()
        batch = some = self._now.put(games, self._bots.course.start(len(games)))
        self._seats[games], self._steps[games] = self._draw_seats(rng, len(games)), 0
        self._has_ended = self._has_ended & ~restarts
        games = np.arange(len(batch))
        while len(due := ((some.actor != self._seats[games]) & ~some.over).nonzero()[0]):
            games, some = games[due], some.take(due)
            some = some.step(self._bots.choose(some, rng.random(len(games))))
            batch = batch.put(games, some)
        self._under_way = batch

    def _endings(self, refused: Codes) -> Infos:
        """What ``SyncVectorEnv`` adds to the infos when episodes begin again in the same step."""
        ended = self._has_ended
        (games,) = ended.nonzero()
        last = _observe(self._now.take(games), self._seats[games])
        observations = np.empty(len(ended), object)
        observations[games] = [{key: last[key][n] for key in last} for n in range(len(games))]
        return {
            "final_obs": observations,
            "_final_obs": ended.copy(),
            "final_info": _infos(np.where(ended, refused, np.array(None)), ended),
            "_final_info": ended.copy(),
        }

    def _states(self) -> Iterable[GameState]:
        return map(self._now.state, range(self.num_envs))

    def _shown(self) -> Observations:
        self._show()
        return _observe(self._now, self._seats)


def _reset_mask(options: Options, games: int) -> Flags | None:
    """Which games a reset is for, or ``None`` if it is a full one."""
    if not isinstance(options, Mapping) or "reset_mask" not in options:
        return None
    if len(options) > 1:
        raise SetupError("reset_mask takes no other option, as all the games share one set-up")
    mask = np.asarray(options["reset_mask"])
    if mask.shape != (games,) or mask.dtype != np.bool_:
        raise SetupError(f"reset_mask must be an array of {games:,} truth values")
    return mask


def _observe(batch: Games, seats: Indices) -> Observations:
    return {"observation": batch.observe(seats), "action_mask": batch.mask.astype(np.int8)}


def _no_refusals(games: int) -> Codes:
    return np.empty(games, object)  # It holds None.


def _infos(refused: Codes, games: Flags) -> Infos:
    """In Gymnasium, the key with the underscore says which games have an info."""
    return {"refused": refused, "_refused": games.copy()}


def _checked_mode(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        modes = listing(repr(mode.value) for mode in AutoresetMode)
        raise SetupError(
            f"autoreset_mode must be an AutoresetMode or one of {modes}, not {show(given)}"
        ) from None
