"""The games of a simulation: the work that goes to another process or machine."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from attrs import field, frozen

from piggyrules import engine
from piggyrules.bots.blame import culprit
from piggyrules.bots.catalog import name_of
from piggyrules.bots.protocol import BotSource
from piggyrules.bots.seat import Seat, derive_seed
from piggyrules.bots.signals import uninterrupted
from piggyrules.core.errors import PiggyError, show
from piggyrules.core.game import GameState, GameVariant
from piggyrules.logs import Log, write_log
from piggyrules.registry import GAMES


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    """Empty if the game is unfinished."""
    moves: int


class Table(NamedTuple):
    """A game before its first move."""

    state: GameState
    seats: list[Seat]
    scheduler: Random
    """Picks who acts next, where several seats can."""


@frozen
class Series:
    """Numbered games, each of which depends on nothing but these fields and its number."""

    variant: str | GameVariant
    bots: tuple[BotSource, ...]
    options: Mapping[str, Any] = field(repr=False)  # They can hold secrets, and Dask logs tasks.
    seed: str
    max_moves: int
    logs: Path | None
    run: bytes = field(factory=lambda: os.urandom(16), repr=False)
    """Makes each run's tasks unlike any before. Dask would answer equal ones from its memory, and
    so repeat the error of a bot that has since been mended, or write no logs."""

    def check(self) -> None:
        """Refuse a bad name or option here, and not in every worker."""
        with _no_exit():
            self._begin(0)

    def play(self, numbers: range) -> list[Outcome]:
        outcomes = []
        for number in numbers:
            try:
                with _no_exit():
                    outcomes.append(self._play_one(number))
            except PiggyError as error:
                raise PiggyError(f"{self._place(number)}: {error}") from error
            except Exception as error:
                error.add_note(f"in {self._place(number)}")
                raise
        return outcomes

    def _begin(self, number: int) -> Table:
        seed = derive_seed(self.seed, f"game/{number}")
        state = engine.new_game(self.variant, len(self.bots), seed=seed, **self.options)
        seats = [Seat(bot, state.setup, seat, seed=seed) for seat, bot in enumerate(self.bots)]
        return Table(state, seats, Random(derive_seed(seed, "scheduler")))

    def _play_one(self, number: int) -> Outcome:
        state, seats, scheduler = self._begin(number)
        game, actions = GAMES[state.game], []
        at_once = game.at_once(state.setup.variant)
        for _ in range(self.max_moves):  # Waiting counts too, or it could go on for ever.
            if not (able := game.to_act(state)):
                break
            action = seats[scheduler.choice(able) if at_once else able[0]].act(state)
            if action is not None:
                state, events = game.apply(state, action)
                actions.append(action)
                for seat in seats:
                    seat.observe(events)
        result = engine.result(state)
        if self.logs is not None:
            meta = {"seed": self.seed, "game": number}
            log = Log(state.setup, actions, map(name_of, self.bots), meta, result)
            with uninterrupted():  # Or a lock and half a file could be left behind.
                write_log(log, self.logs / f"game-{number:06}.jsonl")
        return Outcome(result.winners if result else (), len(actions))

    def _place(self, number: int) -> str:
        return f"game {number} of the seed {show(self.seed)}"


@contextmanager
def _no_exit() -> Iterator[None]:
    """A bot that calls ``sys.exit`` must not end the experiment as if all had gone well."""
    try:
        yield
    except SystemExit as error:
        if bot := culprit(error):
            raise PiggyError(f"{bot} tried to exit, with the code {show(error.code)}") from error
        raise
