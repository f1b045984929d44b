"""Gymnasium's ``VectorEnv``: a batch of games, in which bots move between the learner's steps."""

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from piggyrules import engine
from piggyrules.adapters import farama
from piggyrules.adapters.games import adapted_games
from piggyrules.adapters.payoffs import payoffs
from piggyrules.adapters.training import Options, Training, checked_seed, generator, metadata
from piggyrules.batch.batch import batched_games
from piggyrules.batch.checks import game_index, one_each, room_for
from piggyrules.bots.players.catalog import name_of
from piggyrules.core.errors import IllegalAction, SetupError, listing, show
from piggyrules.core.game import Result
from piggyrules.core.values import named, whole
from piggyrules.formats.structure import fold

Observations = dict[str, Any]
Infos = dict[str, Any]
Flags = NDArray[np.bool_]

_INSTEAD = 'make single environments, as gymnasium.make_vec(..., vectorization_mode="sync") does'


class BatchEnv(VectorEnv[Observations, Any, Any]):
    def __init__(
        self, training: Training, num_envs: SupportsIndex, autoreset_mode: AutoresetMode | str
    ) -> None:
        game, players = training.setup.variant.game, training.setup.players
        if game not in batched_games():
            able = listing(batched_games(), "and")
            raise SetupError(f"only {able} can be played in batches; for {game}, {_INSTEAD}")
        self._lineup_type = adapted_games()[game].Lineup
        # Only two players can have ``perfect``, so all the opponents are of one kind.
        self._bots = [_batched(bot, self._lineup_type.BOTS) for bot in training.opponents][:1]
        self._training, self.encoding = training, training.encoding
        self.num_envs = named("num_envs", whole)(num_envs)
        if self.num_envs < 1:
            raise SetupError(f"num_envs must be at least 1, not {show(self.num_envs)}")
        self._mode = _checked_mode(autoreset_mode)
        self.metadata = {**metadata(), "autoreset_mode": self._mode}
        self.render_mode = training.render_mode
        self.single_observation_space = farama.observation_space(self.encoding)
        self.single_action_space = Discrete(self.encoding.num_actions)
        # The space's bounds, and their copies while it is made, are as large as the observations.
        with room_for("an environment needs", self.num_envs, 6 * self.encoding.high.nbytes):
            self.observation_space = batch_space(self.single_observation_space, self.num_envs)
            self.action_space = batch_space(self.single_action_space, self.num_envs)
        wins = [Result(winners=(seat,), scores=()) for seat in range(players)]
        self._payoffs = np.array([payoffs(result, players) for result in (*wins, None)])
        """By winner and seat. The winner -1 is nobody."""
        self._games: _Games | None = None

    def reset(
        self, *, seed: SupportsIndex | None = None, options: Options = None
    ) -> tuple[Observations, Infos]:
        seed = checked_seed(seed)
        if isinstance(options, Mapping) and "reset_mask" in options:
            games, which = self._now, self._reset_mask(options)
        else:
            first = self._training.new_game(options, "")
            lineup = self._lineup_type(first, self._bots * first.setup.players)
            games = _Games(self._training, lineup, self.num_envs)
            which = np.ones(self.num_envs, bool)
        super().reset(seed=seed)
        rng = generator(self._np_random)
        games.restart(which, rng)
        games.let_the_bots_play(rng)
        self._games = games
        return self._shown(), _infos(np.empty(self.num_envs, object), which)

    def step(self, actions: Any) -> tuple[Observations, Any, Flags, Flags, Infos]:
        games, rng = self._now, generator(self._np_random)
        numbers, ended = one_each("actions", actions, self.num_envs), games.has_ended
        if self._mode == AutoresetMode.DISABLED and ended.any():
            advice = 'call reset(options={"reset_mask": terminated | truncated})'
            raise IllegalAction(f"game {ended.argmax()} is over: {advice}", "game_over")
        refused = games.play(numbers)
        games.restart(ended, rng)
        games.let_the_bots_play(rng)

        # A game that was over before the learner's first step ends with that step.
        terminated = games.races.over & ~ended
        truncated = (games.steps == self._training.max_steps) & ~terminated
        rewards = self._payoffs[np.where(terminated, games.races.winner, -1), games.seats]
        games.has_ended = terminated | truncated
        infos = _infos(refused, np.ones(self.num_envs, bool))
        if self._mode == AutoresetMode.SAME_STEP and games.has_ended.any():
            infos |= _endings(games, refused)
            refused[games.has_ended] = None
            games.restart(games.has_ended, rng)
            games.let_the_bots_play(rng)
        return self._shown(), rewards, terminated, truncated, infos

    def render(self) -> Any:
        return farama.render(self.render_mode, map(self._now.races.state, range(self.num_envs)))

    def action_masks(self) -> Flags:
        """Whether each action number is legal, by game."""
        return np.array(self._now.races.mask)

    def view(self, i: SupportsIndex) -> Any:
        """What the learner may know in game ``i``, as :func:`piggyrules.view` gives it."""
        game = game_index(i, self.num_envs)
        return engine.view(self._now.races.state(game), self._now.seats[game])

    @property
    def _now(self) -> "_Games":
        if self._games is None:
            raise farama.no_game_yet()
        return self._games

    def _shown(self) -> Observations:
        if self.render_mode == "human":
            self.render()
        return _observe(self._now.races, self._now.seats)

    def _reset_mask(self, options: Mapping[str, Any]) -> Flags:
        if len(options) > 1:
            raise SetupError("reset_mask takes no other option, as all the games share one set-up")
        mask = np.asarray(options["reset_mask"])
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise SetupError(f"reset_mask must be an array of {self.num_envs:,} truth values")
        return mask


class _Games:
    """The episodes under way. Between steps, the learner is to act in each that is not over."""

    def __init__(self, training: Training, lineup: Any, size: int) -> None:
        self._training, self._lineup = training, lineup
        self.races = lineup.course.start(size)
        self.seats, self.steps = np.zeros(size, np.intp), np.zeros(size, np.int64)
        self.has_ended = np.zeros(size, bool)

    def restart(self, which: Flags, rng: np.random.Generator) -> None:
        (games,) = which.nonzero()
        self.races = self.races.put(games, self._lineup.course.start(len(games)))
        self.seats[games], self.steps[games] = self._training.draw_seats(rng, len(games)), 0
        self.has_ended = self.has_ended & ~which

    def play(self, numbers: Any) -> Any:
        """Play the learner's actions, and give each refusal's code. An error changes nothing."""
        races, wait = self.races, self._training.encoding.wait
        is_known = (numbers >= 0) & (numbers <= wait)
        is_due = ~(self.has_ended | races.over)
        is_legal = is_known & races.mask[np.arange(len(races)), np.where(is_known, numbers, wait)]
        refused = is_due & ~is_legal
        (faults,) = (refused if self._training.strict else refused & ~is_known).nonzero()
        if len(faults):
            raise races.refusal(int(faults[0]), int(numbers[faults[0]]))
        (games,) = (is_due & is_legal).nonzero()
        self.races = races.put(games, races.take(games).step(numbers[games]))
        self.steps += 1
        codes = np.empty(len(races), object)  # It holds None.
        if refused.any():
            codes[refused] = races.take(refused.nonzero()[0]).refusal_codes(numbers[refused])
        return codes

    def let_the_bots_play(self, rng: np.random.Generator) -> None:
        games, races = np.arange(len(self.races)), self.races
        while len(due := ((races.actor != self.seats[games]) & ~races.over).nonzero()[0]):
            games, races = games[due], races.take(due)
            races = races.step(self._lineup.choose(races, rng.random(len(games))))
            self.races = self.races.put(games, races)


def _observe(races: Any, seats: Any) -> Observations:
    return {"observation": races.observe(seats), "action_mask": races.mask.astype(np.int8)}


def _infos(refused: Any, games: Flags) -> Infos:
    """In Gymnasium, the key with the underscore says which games have an info."""
    return {"refused": refused, "_refused": games.copy()}


def _endings(games: _Games, refused: Any) -> Infos:
    """What ``SyncVectorEnv`` adds to the infos when episodes begin again in the same step."""
    ended = games.has_ended
    (which,) = ended.nonzero()
    last = _observe(games.races.take(which), games.seats[which])
    observations = np.full(len(ended), None)
    observations[which] = [{key: last[key][n] for key in last} for n in range(len(which))]
    return {
        "final_obs": observations,
        "_final_obs": ended.copy(),
        "final_info": _infos(np.where(ended, refused, np.array(None)), ended),
        "_final_info": ended.copy(),
    }


def _batched(bot: Any, able: tuple[str, ...]) -> str:
    if not isinstance(bot, str) or fold(bot) not in able:
        name = show(name_of(bot))
        raise SetupError(f"only {listing(able, 'and')} can play in batches; for {name}, {_INSTEAD}")
    return fold(bot)


def _checked_mode(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        modes = listing(repr(mode.value) for mode in AutoresetMode)
        raise SetupError(
            f"autoreset_mode must be an AutoresetMode or one of {modes}, not {show(given)}"
        ) from None
