"""The games of a simulation: the work that goes to another process or machine."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from attrs import field, frozen

from piggyrules import engine
from piggyrules.bots.players.catalog import is_built_in, name_of
from piggyrules.bots.players.seat import Seat, culprit, derive_seed
from piggyrules.bots.protocol import BotSource
from piggyrules.bots.simulation.outcomes import Order, Outcome, Shortcut
from piggyrules.bots.simulation.playing import play_game
from piggyrules.bots.simulation.rows import Row, RowFormat
from piggyrules.bots.simulation.signals import uninterrupted
from piggyrules.core.errors import PiggyError, show
from piggyrules.core.game import GameState, GameVariant, Result
from piggyrules.formats.structure import fold
from piggyrules.logs import Log, write_log
from piggyrules.registry import own_module

T = TypeVar("T")

# A row has this in front of its game's seed. No reader of tables then takes the seed for a number,
# and a run that is given it knows to begin with that very game.
_ONE_GAME = "game-"
_SEED_OF_A_ROW = re.compile(_ONE_GAME + "([0-9a-f]{32})")


class Ending(NamedTuple):
    """All that a report needs to know of a game."""

    shift: int
    """By how many seats the bots had moved on."""
    winners: tuple[int, ...]
    moves: int


class Part(NamedTuple):
    """What came of some games."""

    endings: Counter[Ending]
    rows: str


@frozen
class Series:
    """Numbered games, each of which depends on nothing but these fields and its number."""

    variant: GameVariant
    bots: tuple[BotSource, ...]
    options: Mapping[str, Any] = field(repr=False)  # They can hold secrets, and Dask logs tasks.
    seed: str
    games: int
    max_moves: int
    rotate: bool
    logs: Path | None
    rows: RowFormat | None
    run: bytes = field(factory=lambda: os.urandom(16), repr=False)
    """Makes each run's tasks unlike any before. Dask would answer equal ones from its memory, and
    so repeat the error of a bot that has since been mended, or write no logs."""

    def check(self) -> None:
        """Refuse a bad name or option here, and not in every worker."""
        with _no_exit():
            seed = self._seed_of(0)
            _seat(self.bots, self._begin(seed), seed)

    def shortcut(self) -> Shortcut | None:
        """The quicker way, if the game has one for these bots on this machine."""
        if not all(map(is_built_in, self.bots)):
            return None
        names = [fold(name_of(bot)) for bot in self.bots]
        offer = getattr(own_module("piggyrules.bots", self.variant.game), "shortcut_for", None)
        return offer(self.variant, names, self.games) if offer else None

    def play(self, numbers: range) -> Part:
        seatings = len(self.bots) if self.rotate else 1
        endings: Counter[Ending] = Counter()
        rows: list[Row] = []
        for offset in range(min(seatings, len(numbers))):
            alike = numbers[offset::seatings]
            shift, seeds = alike[0] % seatings, [self._seed_of(number) for number in alike]
            outcomes = list(self._outcomes(alike, seeds, _moved(self.bots, shift)))
            for (winners, moves), count in Counter((o.winners, o.moves) for o in outcomes).items():
                endings[Ending(shift, winners, moves)] = count
            if self.rows:
                names = _moved(tuple(map(name_of, self.bots)), shift)
                games = zip(alike, seeds, outcomes, strict=True)
                rows += [Row(n, _ONE_GAME + seed, names, outcome) for n, seed, outcome in games]
        return Part(endings, self.rows.lines(sorted(rows)) if self.rows else "")

    def _outcomes(
        self, numbers: range, seeds: list[str], bots: Sequence[BotSource]
    ) -> Iterator[Outcome]:
        if (shortcut := self.shortcut()) is None:
            for number, seed in zip(numbers, seeds, strict=True):
                with self._naming(number):
                    outcome = self._play_one(bots, seed)
                self._write_log(number, seed, bots, outcome)
                yield outcome._replace(actions=())  # Thousands of moves, in pearls.
            return
        names = [fold(name_of(bot)) for bot in bots]
        order = Order(self._begin, names, seeds, self.max_moves, self.logs is not None)
        with self._naming(numbers[0]):
            outcomes = shortcut.play(order)
        if self.logs is not None:
            for number, seed, outcome in zip(numbers, seeds, outcomes, strict=True):
                self._write_log(number, seed, bots, outcome)
        yield from outcomes

    def _seed_of(self, number: int) -> str:
        if number == 0 and (row := _SEED_OF_A_ROW.fullmatch(self.seed)):
            return row[1]
        return derive_seed(self.seed, f"game/{number}")

    def _begin(self, seed: str) -> GameState:
        first: GameState = engine.new_game(self.variant, len(self.bots), seed=seed, **self.options)
        return first

    def _play_one(self, bots: Sequence[BotSource], seed: str) -> Outcome:
        first = self._begin(seed)
        seats = _seat(bots, first, seed)
        players, listeners = [seat.act for seat in seats], [seat.observe for seat in seats]
        return play_game(first, seed, self.max_moves, players, listeners)

    def _write_log(
        self, number: int, seed: str, bots: Sequence[BotSource], outcome: Outcome
    ) -> None:
        if self.logs is None:
            return
        result = Result(outcome.winners, outcome.scores) if outcome.winners else None
        meta = {"seed": self.seed, "game": number}
        with self._naming(number):
            log = Log(self._begin(seed).setup, outcome.actions, map(name_of, bots), meta, result)
            with uninterrupted():  # Or a lock and half a file could be left behind.
                write_log(log, self.logs / f"game-{number:06}.jsonl")

    @contextmanager
    def _naming(self, number: int) -> Iterator[None]:
        """An error says which game it came from."""
        try:
            with _no_exit():
                yield
        except Exception as error:
            place = f"game {number} of the seed {show(self.seed)}"
            if isinstance(error, PiggyError):
                raise PiggyError(f"{place}: {error}") from error
            error.add_note(f"in {place}")
            raise


def _seat(bots: Sequence[BotSource], state: GameState, seed: str) -> list[Seat]:
    return [Seat(bot, state.setup, seat, seed=seed) for seat, bot in enumerate(bots)]


def _moved(bots: tuple[T, ...], shift: int) -> tuple[T, ...]:
    """By seat, after each has moved so many seats to the left."""
    return bots[-shift:] + bots[:-shift]


@contextmanager
def _no_exit() -> Iterator[None]:
    """A bot that calls ``sys.exit`` must not end the experiment as if all had gone well."""
    try:
        yield
    except SystemExit as error:
        if bot := culprit(error):
            raise PiggyError(f"{bot} tried to exit, with the code {show(error.code)}") from error
        raise
