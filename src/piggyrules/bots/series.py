"""The games of a simulation: the work that goes to another process or machine."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import Any

from attrs import frozen

from piggyrules import engine
from piggyrules.bots.catalog import name_of
from piggyrules.bots.protocol import BotSource
from piggyrules.bots.seat import Seat, derive_seed
from piggyrules.core.errors import PiggyError, show
from piggyrules.core.game import GameState, GameVariant
from piggyrules.logs import Log, write_log

# The winners, none if the game is unfinished, and the number of moves.
Outcome = tuple[tuple[int, ...], int]


@frozen
class Series:
    """Numbered games, each of which depends on nothing but these fields and its number."""

    variant: str | GameVariant
    bots: tuple[BotSource, ...]
    options: Mapping[str, Any]
    seed: str
    max_moves: int
    logs: Path | None

    def begin(self, number: int) -> tuple[GameState, list[Seat], Random]:
        """A game's first state, its bots and its scheduler."""
        seed = derive_seed(self.seed, f"game/{number}")
        state = engine.new_game(self.variant, len(self.bots), seed=seed, **self.options)
        seats = [Seat(bot, state.setup, seat, seed=seed) for seat, bot in enumerate(self.bots)]
        return state, seats, Random(derive_seed(seed, "scheduler"))

    def play(self, numbers: range) -> list[Outcome]:
        outcomes = []
        for number in numbers:
            try:
                outcomes.append(self._play_one(number))
            except PiggyError as error:
                raise PiggyError(f"{self._place(number)}: {error}") from error
            except Exception as error:
                error.add_note(f"in {self._place(number)}")
                raise
        return outcomes

    def _play_one(self, number: int) -> Outcome:
        state, seats, scheduler = self.begin(number)
        actions = []
        for _ in range(self.max_moves):  # Waiting counts too, or it could go on for ever.
            if not (able := engine.to_act(state)):
                break
            action = seats[scheduler.choice(able)].act(state)
            if action is not None:
                state, events = engine.apply(state, action)
                actions.append(action)
                for seat in seats:
                    seat.observe(events)
        result = engine.result(state)
        if self.logs is not None:
            meta = {"seed": self.seed, "game": number}
            log = Log(state.setup, actions, map(name_of, self.bots), meta, result)
            write_log(log, self.logs / f"game-{number:06}.jsonl")
        return (result.winners if result else ()), len(actions)

    def _place(self, number: int) -> str:
        return f"game {number} of the seed {show(self.seed)}"
