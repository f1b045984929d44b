"""Both games as PettingZoo environments. It needs the extra ``pettingzoo``."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import Any, Literal, SupportsIndex

import piggyrules as pr
from piggyrules.adapters.extras import from_extra
from piggyrules.adapters.payoffs import payoffs
from piggyrules.core.errors import listing, show
from piggyrules.core.shuffle import seed_text
from piggyrules.core.values import named, truth, whole_or_none
from piggyrules.render import to_text

with from_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv, ParallelEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from piggyrules.adapters.encoding import Encoding
from piggyrules.adapters.episode import Episode

__all__ = ["env", "parallel_env"]

ByAgent = dict[str, Any]


def env(
    variant: str | pr.GameVariant,
    players: SupportsIndex,
    *,
    max_steps: SupportsIndex | None = 10_000,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Any:
    """An environment in which one agent acts at a time: a ``pettingzoo.AECEnv``.

    :param variant: A built-in's name or a ``Variant``.
    :param players: The number of agents, named ``player_0``, ``player_1`` and so on by seat.
    :param max_steps: After so many steps an episode is truncated; with ``None``, never.
    :param render_mode: ``"ansi"`` returns a spectator's view as text, and ``"human"`` prints it.
    :raises SetupError: For a bad name, player count, limit or mode.

    >>> from piggyrules.adapters.pettingzoo import env
    >>> table = env("whistle", 2)
    >>> table.reset(seed=1)
    >>> table.step(2)
    >>> table.agent_selection, table.view("player_0").laid
    ('player_1', 3)
    """
    return OrderEnforcingWrapper(_InTurn(variant, players, max_steps, render_mode))


def parallel_env(
    variant: str | pr.GameVariant,
    players: SupportsIndex,
    *,
    max_steps: SupportsIndex | None = 10_000,
    render_mode: Literal["ansi", "human"] | None = None,
    strict: bool = True,
) -> Any:
    """An environment in which all agents act in each step: a ``pettingzoo.ParallelEnv``.

    The other arguments are those of :func:`env`.

    :param strict: Whether an action that the mask rules out raises
        :exc:`~piggyrules.IllegalAction`. If not, it is left out, and the agent's info says why.

    >>> from piggyrules.adapters.pettingzoo import parallel_env
    >>> table = parallel_env("pearls", 2)
    >>> observations, infos = table.reset(seed=1)
    >>> *_, infos = table.step({"player_0": 7, "player_1": 7})  # Both dig at spot 7.
    >>> [info["refused"] for info in infos.values() if info]
    ['no_tile']
    """
    table = _AtOnce(variant, players, max_steps, render_mode)
    table._strict = named("strict", truth)(strict)
    return table


class _Table:
    """What the two interfaces have in common."""

    def __init__(
        self,
        variant: str | pr.GameVariant,
        players: SupportsIndex,
        max_steps: SupportsIndex | None,
        render_mode: str | None,
    ) -> None:
        self._setup = setup = pr.new_game(variant, players, seed=0).setup
        self._max_steps = named("max_steps", whole_or_none)(max_steps)
        if self._max_steps is not None and self._max_steps < 1:
            raise pr.SetupError(f"max_steps must be None or 1 or more, not {show(max_steps)}")
        if render_mode not in (None, "ansi", "human"):
            raise pr.SetupError(f"render_mode must be None, ansi or human, not {show(render_mode)}")
        self._rng = Random()
        self._episode: Episode | None = None
        self.render_mode = render_mode
        self.metadata = {
            "name": f"piggyrules_{setup.variant.game}_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.encoding = Encoding(setup.variant, setup.players)
        self.possible_agents = [f"player_{seat}" for seat in range(setup.players)]
        self.agents: list[str] = []
        # Each agent has spaces of its own, as a space carries a random generator.
        self.observation_spaces = {name: self._new_space() for name in self.possible_agents}
        self.action_spaces: ByAgent = {
            name: spaces.Discrete(self.encoding.num_actions) for name in self.possible_agents
        }

    def _new_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, self.encoding.high, dtype=np.float32),
            action_mask=spaces.Box(0, 1, (self.encoding.num_actions,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def view(self, agent: str) -> Any:
        """What the agent may know, as :func:`piggyrules.view` gives it."""
        return pr.view(self._now.state, self._seat(agent))

    def events(self, agent: str, *, since: int = 0) -> tuple[Any, ...]:
        """The episode's events, less the first ``since``, redacted for the agent."""
        return pr.redact(self._now.events[since:], self._seat(agent))

    def log(self) -> pr.Log:
        """The episode so far, with all its secrets. Waits and refused actions are no moves."""
        return pr.Log(self._now.state.setup, self._now.actions, result=pr.result(self._now.state))

    def render(self) -> str | None:
        if self.render_mode is None:
            raise pr.SetupError("to render, make the environment with a render_mode")
        text = to_text(pr.view(self._now.state, None))
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _now(self) -> Episode:
        if self._episode is None:
            raise pr.SetupError("there is no game yet: call reset first")
        return self._episode

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            agents = listing(self.possible_agents, "and")
            raise pr.SetupError(f"there is no agent {show(agent)}: the agents are {agents}")
        return self.possible_agents.index(agent)

    def _start(self, seed: SupportsIndex | None, options: Mapping[str, Any] | None) -> None:
        rng = self._rng if seed is None else Random(seed_text(seed))
        # PettingZoo requires that options which an environment does not know are ignored.
        known = {key: value for key, value in (options or {}).items() if key in self._setup.options}
        state = pr.new_game(
            self._setup.variant, self._setup.players, seed=rng.getrandbits(128), **known
        )
        # With a generator of its own, the way an episode goes has no effect on the next deal.
        self._rng, self._episode = rng, Episode(self.encoding, state, Random(rng.getrandbits(128)))
        self.agents = self.possible_agents.copy()
        self._show()

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _outcome(self) -> tuple[ByAgent, ByAgent, ByAgent]:
        """The rewards, terminations and truncations."""
        result, agents = pr.result(self._now.state), self.possible_agents
        truncated = result is None and self._now.steps == self._max_steps
        return (
            dict(zip(agents, payoffs(result, len(agents)), strict=True)),
            dict.fromkeys(agents, result is not None),
            dict.fromkeys(agents, truncated),
        )


class _InTurn(_Table, AECEnv):  # type: ignore[misc]
    def reset(
        self, seed: SupportsIndex | None = None, options: Mapping[str, Any] | None = None
    ) -> None:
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
        self._now.step({self._seat(agent): action})
        self._hand_on()
        self._show()

    def _hand_on(self) -> None:
        self.rewards, self.terminations, self.truncations = self._outcome()
        self._cumulative_rewards = self.rewards.copy()  # Only the last step has rewards.
        over = any(self.terminations.values()) or any(self.truncations.values())
        self.agent_selection: str = self.agents[0 if over else self._now.pick_seat()]


class _AtOnce(_Table, ParallelEnv):  # type: ignore[misc]
    _strict: bool

    def reset(
        self, seed: SupportsIndex | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        self._start(seed, options)
        return self._observations(), {agent: {} for agent in self.agents}

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        episode = self._now
        numbers = {self._seat(agent): number for agent, number in actions.items()}
        if not self.agents:
            if numbers:
                raise pr.IllegalAction("the episode is over: call reset", "game_over")
            return {}, {}, {}, {}, {}
        waits = dict.fromkeys(range(len(self.agents)), self.encoding.wait)
        refused = episode.step(waits | numbers, strict=self._strict)
        infos = {
            agent: {"refused": refused[seat]} if seat in refused else {}
            for seat, agent in enumerate(self.agents)
        }
        rewards, terminations, truncations = self._outcome()
        if any(terminations.values()) or any(truncations.values()):
            self.agents = []
        self._show()
        return self._observations(), rewards, terminations, truncations, infos

    def _observations(self) -> ByAgent:
        return {agent: self._now.observe(seat) for seat, agent in enumerate(self.possible_agents)}
