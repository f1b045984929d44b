"""The screen between a game, with its secrets, and a bot."""

from collections.abc import Iterable
from hashlib import sha256
from random import Random
from typing import Any, SupportsIndex, TypeVar

from piggyrules import engine
from piggyrules.bots.players.catalog import find_bot, is_built_in, name_of, not_a_bot
from piggyrules.bots.protocol import Bot, BotSource
from piggyrules.core.errors import PiggyError, printable, show
from piggyrules.core.game import GameAction, GameState, Setup, seat_of
from piggyrules.registry import GAMES

ActionT = TypeVar("ActionT")


class Seat:
    """A bot at its seat for one game. It hands the bot only what that seat may know.

    :param bot: ``"random"``, ``"beginner"``, ``"easy"``, ``"medium"``, ``"smart"``, ``"perfect"``,
        ``"module:name"``, or a bot's class.
    :param setup: The game's ``state.setup``.
    :param player: The seat.
    :param seed: The seed of the bot's random generator. With ``None``, a new one is drawn.
    :raises SetupError: If there is no such bot or seat, or the bot cannot play this game.

    >>> import piggyrules as pr
    >>> from piggyrules import bots
    >>> state = pr.new_game("whistle", 2)
    >>> seat = bots.Seat("smart", state.setup, 1, seed=7)
    >>> state, events = pr.apply(state, pr.whistle.Lay(0, 3))
    >>> seat.observe(events)
    >>> seat.act(state)
    Guess(player=1, number=1)
    """

    def __init__(
        self,
        bot: BotSource,
        setup: Setup,
        player: SupportsIndex,
        *,
        seed: str | SupportsIndex | None = None,
    ) -> None:
        if not isinstance(setup, Setup):
            raise TypeError(f"expected a game's state.setup, not {show(setup)}")
        self._player = seat_of(player, setup.players)
        self._name, self._bot = name_of(bot), make_bot(bot, setup)
        self._rng = Random(derive_seed(engine.given_or_drawn(seed), f"seat/{self._player}"))
        self._view = GAMES[setup.variant.game].view
        self._events: list[Any] = []

    def observe(self, events: Iterable[object]) -> None:
        """Pass on the events of a move, whoever made it."""
        self._events += events

    def act(self, state: GameState[Any, ActionT, Any, Any]) -> ActionT | None:
        """The bot's action, for you to apply. It is ``None`` if the bot cannot act, or waits.

        :raises PiggyError: If the bot answers with anything but an action of its own seat.
        """
        view = self._view(state, self._player)
        if not view.legal_actions:
            return None
        events, self._events = engine.redact(self._events, self._player), []
        try:
            action: ActionT | None = self._bot.act(view, events, self._rng)
        except BaseException as error:
            _name_culprit(error, self._title())
            raise
        if action is None:
            if len(engine.to_act(state)) == 1:
                raise self._fault("gave no action, but no other seat can act")
        elif not isinstance(action, GameAction):
            raise self._fault(f"gave {show(action)}, which is not an action")
        elif action.player != self._player:
            raise self._fault(f"tried to act for seat {show(action.player)}")
        return action

    def _fault(self, what: str) -> PiggyError:
        return PiggyError(f"{self._title()} {what}")

    def _title(self) -> str:
        return f"the bot {show(self._name)} in seat {self._player}"


def make_bot(source: BotSource, setup: Setup) -> Bot:
    make = find_bot(source, setup) if isinstance(source, str) else source
    if not callable(make):
        raise TypeError(f"expected a bot's name or class, not {show(source)}")
    try:
        bot = make()
    except TypeError as error:
        raise not_a_bot(source, printable(str(error))) from error
    except BaseException as error:
        if not is_built_in(source):  # Ours can only lack an extra, and then they say so.
            _name_culprit(error, f"the bot {show(name_of(source))}")
        raise
    if not callable(getattr(bot, "act", None)):
        raise not_a_bot(source, "it has no method act")
    return bot


def _name_culprit(error: BaseException, bot: str) -> None:
    """Mark an exception as a bot's own, and let it keep its type.

    Unmarked, a ``BrokenPipeError`` would pass for the end of our output, and a ``SystemExit`` for
    success. Ctrl-C is not the bot's fault, and our own errors already say what is wrong.
    """
    if not isinstance(error, KeyboardInterrupt | PiggyError):
        error.add_note(f"raised by {bot}")
        vars(error).setdefault("_piggyrules_culprit", bot)


def culprit(error: BaseException) -> str | None:
    """The bot that raised the error, if one did."""
    return vars(error).get("_piggyrules_culprit")


def derive_seed(seed: str, label: str) -> str:
    """A seed for one purpose, which does not give away the seed that it comes from."""
    return sha256(f"piggyrules/{label}/{seed}".encode()).hexdigest()[:32]
