"""The games as PettingZoo environments. It needs the extra ``pettingzoo``."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any, Literal, SupportsIndex

from piggyrules import engine
from piggyrules.core.errors import IllegalAction, SetupError, listing, show
from piggyrules.core.extra import from_extra
from piggyrules.core.game import GameState, GameVariant
from piggyrules.core.shuffle import seed_text
from piggyrules.logs import Log
from piggyrules.registry import GAMES

with from_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv, ParallelEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from piggyrules.adapters import farama
from piggyrules.adapters.episode import Episode
from piggyrules.adapters.games import payoffs

__all__ = ["env", "parallel_env"]

ByAgent = dict[str, Any]


def env(
    variant: str | GameVariant | Mapping[str, Any],
    players: SupportsIndex,
    *,
    max_steps: SupportsIndex | None = farama.MAX_STEPS,
    render_mode: Literal["ansi", "human"] | None = None,
    strict: bool = True,
    max_cycles: SupportsIndex | None = None,
) -> Any:
    """An environment in which one agent acts at a time: a ``pettingzoo.AECEnv``.

    :param variant: A built-in's name, a ``Variant``, or plain data for
        :func:`~piggyrules.variant_from_dict`.
    :param players: The number of agents, named ``player_0``, ``player_1`` and so on by seat.
    :param max_steps: An episode is truncated after this many steps. With ``None`` it never is.
    :param render_mode: With ``"ansi"``, ``render()`` returns a spectator's view as text. With
        ``"human"``, that text is printed after each step.
    :param strict: If true, an action that the mask rules out raises
        :exc:`~piggyrules.IllegalAction`. If false, it is left out, and the agent's info says why.
    :param max_cycles: A limit in PettingZoo's usual unit, in place of ``max_steps``. A cycle is
        as many steps as there are players.
    :raises SetupError: For a bad name, player count, limit or mode.

    .. versionchanged:: 1.1
        The variant can be plain data.

    >>> from piggyrules.adapters.pettingzoo import env
    >>> table = env("whistle", 2)
    >>> table.reset(seed=1)
    >>> table.step(2)
    >>> table.agent_selection, table.view("player_0").laid
    ('player_1', 3)
    """
    table = _InTurn(variant, players, max_steps, render_mode, strict, max_cycles=max_cycles)
    return OrderEnforcingWrapper(table)


def parallel_env(
    variant: str | GameVariant | Mapping[str, Any],
    players: SupportsIndex,
    *,
    max_steps: SupportsIndex | None = farama.MAX_STEPS,
    render_mode: Literal["ansi", "human"] | None = None,
    strict: bool = True,
    max_cycles: SupportsIndex | None = None,
) -> Any:
    """An environment in which all agents act in each step: a ``pettingzoo.ParallelEnv``.

    The arguments are those of :func:`env`, except that a cycle is a single step.

    >>> from piggyrules.adapters.pettingzoo import parallel_env
    >>> table = parallel_env("pearls", 2)
    >>> observations, infos = table.reset(seed=1)
    >>> *_, infos = table.step({"player_0": 7, "player_1": 7})  # Both dig at spot 7.
    >>> [info["refused"] for info in infos.values() if info]
    ['no_tile']
    """
    return _AtOnce(variant, players, max_steps, render_mode, strict, max_cycles=max_cycles)


class _MultiAgentEnv(farama.Environment[Episode]):
    """What the two interfaces have in common."""

    def __init__(self, *arguments: Any, max_cycles: SupportsIndex | None) -> None:
        super().__init__(*arguments)
        setup = self._setup
        if cycles := farama.limit("max_cycles", max_cycles):
            if self._max_steps not in (None, farama.MAX_STEPS):
                raise SetupError("max_steps and max_cycles set the same limit: give only one")
            self._max_steps = cycles * (setup.players if isinstance(self, AECEnv) else 1)
        # It stays None until a seed is given, or else all copies would deal the same games.
        self._seeded: Random | None = None
        self.metadata = {
            "name": f"piggyrules_{setup.variant.game}_v0",
            "render_modes": list(farama.RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(setup.players)]
        self.agents: list[str] = []
        # Each agent has spaces of its own, as a space carries a random generator.
        self.observation_spaces = {
            name: self._new_observation_space() for name in self.possible_agents
        }
        self.action_spaces: ByAgent = {
            name: spaces.Discrete(self.encoding.num_actions) for name in self.possible_agents
        }
        self.state_space = spaces.Box(
            0, np.tile(self.encoding.high, setup.players), dtype=np.float32
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def state(self) -> Any:
        """The observations of all the agents, by seat, joined into one flat array."""
        seats = range(self._setup.players)
        return np.concatenate([self._now.observe(seat)["observation"] for seat in seats])

    def view(self, agent: str) -> Any:
        """What the agent may know, as :func:`piggyrules.view` gives it."""
        return engine.view(self._now.state, self._seat(agent))

    def events(self, agent: str, *, since: int = 0) -> tuple[Any, ...]:
        """The episode's events as the agent may know them. The first ``since`` are left out."""
        return engine.redact(self._now.events[since:], self._seat(agent))

    def log(self) -> Log:
        """The episode so far, with all its secrets. It leaves out waits and refused actions."""
        return Log(self._now.state.setup, self._now.actions, result=engine.result(self._now.state))

    def close(self) -> None:
        """There is nothing to release."""

    def _states(self) -> list[GameState]:
        return [self._now.state]

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            agents = listing(self.possible_agents, "and")
            raise SetupError(f"there is no agent {show(agent)}: the agents are {agents}")
        return self.possible_agents.index(agent)

    def _start(self, seed: SupportsIndex | None, options: farama.Options) -> None:
        seeded = self._seeded if seed is None else Random(seed_text(seed))
        rng = seeded or Random()
        # PettingZoo requires that options which an environment does not know are ignored.
        offered, given = GAMES[self._setup.variant.game].options, farama.checked_options(options)
        known = {key: value for key, value in given.items() if key in offered}
        state = engine.new_game(
            self._setup.variant, self._setup.players, seed=rng.getrandbits(128), **known
        )
        # With a generator of its own, the way an episode goes has no effect on the next deal.
        self._seeded, self._under_way = seeded, Episode(state, Random(rng.getrandbits(128)))
        self.agents = self.possible_agents.copy()
        self._show()

    def _infos(self, refused: Mapping[int, str]) -> ByAgent:
        return {
            agent: {"refused": refused[seat]} if seat in refused else {}
            for seat, agent in enumerate(self.possible_agents)
        }

    def _outcome(self) -> tuple[ByAgent, ByAgent, ByAgent]:
        """The rewards, terminations and truncations."""
        result, agents = engine.result(self._now.state), self.possible_agents
        truncated = result is None and self._now.steps == self._max_steps
        return (
            dict(zip(agents, payoffs(result, len(agents)), strict=True)),
            dict.fromkeys(agents, result is not None),
            dict.fromkeys(agents, truncated),
        )


class _InTurn(_MultiAgentEnv, AECEnv):  # type: ignore[misc]
    def reset(self, seed: SupportsIndex | None = None, options: farama.Options = None) -> None:
        self._start(seed, options)
        self.infos: ByAgent = {agent: {} for agent in self.agents}
        self._hand_on()

    def observe(self, agent: str) -> dict[str, Any]:
        return self._now.observe(self._seat(agent))

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        refused = self._now.step({self._seat(agent): action}, strict=self._strict)
        self.infos[agent] = self._infos(refused)[agent]
        self._hand_on()
        self._show()

    def _hand_on(self) -> None:
        self.rewards, self.terminations, self.truncations = self._outcome()
        self._cumulative_rewards = self.rewards.copy()  # Only the last step has rewards.
        over = any(self.terminations.values()) or any(self.truncations.values())
        self.agent_selection: str = self.agents[0 if over else self._now.pick_seat()]


class _AtOnce(_MultiAgentEnv, ParallelEnv):  # type: ignore[misc]
    def reset(
        self, seed: SupportsIndex | None = None, options: farama.Options = None
    ) -> tuple[ByAgent, ByAgent]:
        self._start(seed, options)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        episode = self._now
        numbers = {self._seat(agent): number for agent, number in actions.items()}
        if not self.agents:
            if numbers:
                raise IllegalAction("the episode is over: call reset", "game_over")
            return {}, {}, {}, {}, {}
        waits = dict.fromkeys(range(len(self.agents)), self.encoding.wait)
        refused = episode.step(waits | numbers, strict=self._strict)
        infos = self._infos(refused)
        rewards, terminations, truncations = self._outcome()
        if any(terminations.values()) or any(truncations.values()):
            self.agents = []
        self._show()
        return self._observations(), rewards, terminations, truncations, infos

    def _observations(self) -> ByAgent:
        return {agent: self._now.observe(seat) for seat, agent in enumerate(self.possible_agents)}
