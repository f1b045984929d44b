"""One learner against bots, as Gymnasium environments. It needs the extra ``gymnasium``.

Importing it registers ``piggyrules/Whistle-v0`` and ``piggyrules/Pearls-v0``.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal, SupportsIndex

from piggyrules.bots.protocol import BotSource
from piggyrules.core.extra import from_extra
from piggyrules.core.game import GameVariant
from piggyrules.formats import to_dict
from piggyrules.formats.structure import fold

with from_extra("gymnasium"):
    import gymnasium

from piggyrules.adapters.farama import MAX_STEPS, limit
from piggyrules.adapters.games import adapted_games
from piggyrules.adapters.single_env import SingleEnv
from piggyrules.adapters.training import METADATA
from piggyrules.adapters.vector_env import BatchEnv, OneByOneEnv

__all__ = ["env", "vector_env"]


def env(
    variant: str | GameVariant | Mapping[str, Any],
    players: SupportsIndex = 2,
    *,
    opponents: BotSource | Iterable[BotSource] = "random",
    seat: SupportsIndex | None = 0,
    max_steps: SupportsIndex | None = MAX_STEPS,
    render_mode: Literal["ansi", "human"] | None = None,
    strict: bool = False,
) -> Any:
    """One game at a time, with bots in all the seats but the learner's: a ``gymnasium.Env``.

    :param variant: A built-in's name, a ``Variant``, or plain data for
        :func:`~piggyrules.variant_from_dict`.
    :param players: The number of seats, the learner's included.
    :param opponents: One bot for all the other seats, or a list of bots from the learner's left on.
        A bot is a name or a class, as for :class:`~piggyrules.bots.Seat`.
    :param seat: The learner's seat. With ``None``, it is drawn for each episode.
    :param max_steps: An episode is truncated after this many steps of the learner. With ``None``
        there is no such limit.
    :param render_mode: With ``"ansi"``, ``render()`` returns a spectator's view as text. With
        ``"human"``, that text is printed after each step.
    :param strict: If false, an action that the mask rules out is left out, and the info says why.
        If true, it raises :exc:`~piggyrules.IllegalAction`.
    :raises SetupError: For a bad name, player count, bot, seat, limit or mode.

    .. versionchanged:: 1.1
        The variant can be plain data, and every info has the key ``refused``.

    >>> from piggyrules.adapters.gymnasium import env
    >>> table = env("whistle", opponents="smart")
    >>> observation, info = table.reset(seed=1)
    >>> observation["action_mask"].nonzero()
    (array([0, 1, 2, 3, 4, 5]),)
    """
    made = SingleEnv(
        variant, players, max_steps, render_mode, strict, opponents=opponents, seat=seat
    )
    setup = made._setup
    # From a spec, Gymnasium can make the environment again. In plain data, it can be saved too.
    arguments = {
        "variant": variant if isinstance(variant, str) else to_dict(setup.variant),
        "players": setup.players,
        "opponents": made._opponents,
        "seat": made._seat,
        "max_steps": made._max_steps,
        "render_mode": render_mode,
        "strict": strict,
    }
    made.spec = replace(gymnasium.spec(_id(setup.variant.game)), kwargs=arguments)
    return made


def vector_env(
    variant: str | GameVariant | Mapping[str, Any],
    players: SupportsIndex = 2,
    *,
    num_envs: SupportsIndex,
    opponents: BotSource | Iterable[BotSource] = "random",
    seat: SupportsIndex | None = 0,
    max_steps: SupportsIndex | None = MAX_STEPS,
    render_mode: Literal["ansi", "human"] | None = None,
    strict: bool = False,
    autoreset_mode: Any = "NextStep",
    max_episode_steps: SupportsIndex | None = None,
) -> Any:
    """Many games at once: a ``gymnasium.vector.VectorEnv``.

    The arguments that are not listed here are those of :func:`env`.

    :param num_envs: The number of games.
    :param opponents: Races against ``"random"`` or ``"perfect"`` are played on a batch, and all
        other games one by one, which is far slower.
    :param autoreset_mode: A ``gymnasium.vector.AutoresetMode``, or its value.
    :param max_episode_steps: Gymnasium's own name for ``max_steps``, which ``make_vec`` passes on.
        The lower of the two counts.
    :raises SetupError: As :func:`env` does, and for more games than fit in this machine's memory.

    .. versionchanged:: 1.1
        It takes every game and every bot.

    >>> from piggyrules.adapters.gymnasium import vector_env
    >>> tables = vector_env("whistle", 4, num_envs=1000)
    >>> observations, infos = tables.reset(seed=1)
    >>> observations["action_mask"].shape
    (1000, 15)
    """
    limits = limit("max_steps", max_steps), limit("max_episode_steps", max_episode_steps)
    lower = min(filter(None, limits), default=None)
    arguments = variant, players, lower, render_mode, strict
    one = SingleEnv(*arguments, opponents=opponents, seat=seat)
    seating: dict[str, Any] = {"opponents": one._opponents, "seat": seat}
    bots = adapted_games()[one._setup.variant.game].batch_bots
    if bots and all(isinstance(bot, str) and fold(bot) in bots.BOTS for bot in one._opponents):
        return BatchEnv(num_envs, autoreset_mode, bots, *arguments, **seating)
    return OneByOneEnv(num_envs, autoreset_mode, partial(SingleEnv, *arguments, **seating))


def _id(game: str) -> str:
    return f"piggyrules/{game.capitalize()}-v0"


def _register() -> None:
    vars(env)["metadata"] = METADATA  # There ``make`` looks for modes such as "ansi_list".
    for game, part in adapted_games().items():
        if _id(game) not in gymnasium.registry:  # It is there already if this module is reloaded.
            gymnasium.register(
                _id(game),
                entry_point=f"{__name__}:env",
                vector_entry_point=f"{__name__}:vector_env" if part.batch_bots else None,
                kwargs={"variant": game},
            )


_register()
