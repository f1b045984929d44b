"""The games of a simulation: the work that goes to another process or machine."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager
from functools import cache
from itertools import permutations, repeat
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from piggyrules.bots.players.catalog import importing_from_here, names_of
from piggyrules.bots.players.seat import Seat, culprit, derive_seed
from piggyrules.bots.protocol import BotSource, part_for
from piggyrules.bots.simulation.playing import Outcome, play_game
from piggyrules.bots.simulation.rows import ONE_GAME, Row, RowFormat
from piggyrules.bots.simulation.signals import uninterrupted
from piggyrules.core.errors import PiggyError, show
from piggyrules.core.game import GameState, Result, Setup
from piggyrules.core.shuffle import shuffle
from piggyrules.formats.structure import fold
from piggyrules.logs import Log, write_log

_SEED_OF_A_ROW = re.compile(ONE_GAME + "([0-9a-f]{32})")


class Ending(NamedTuple):
    """All that a report needs to know of a game."""

    winners: tuple[int, ...]
    winning_bots: tuple[int, ...]
    """The same, as indexes of the bots in the order given."""
    moves: int


class Tally(NamedTuple):
    """What came of some games."""

    endings: Counter[Ending]
    rows: str


class Seatless(NamedTuple):
    """A far quicker way to play some built-in bots against each other than in seats."""

    bots: Set[str]
    play: Callable[["Series", Sequence[str], Sequence[str]], list[Outcome]]
    """From the bots by seat and a seed for each game. An outcome must depend on neither the other
    seeds nor the size of the run."""


@frozen
class Series:
    """Numbered games, each of which depends on nothing but these fields and its number."""

    setup: Setup = field(repr=False)  # It can hold secrets, and Dask logs tasks.
    """What all the games begin with, but for the seed."""
    bots: tuple[BotSource, ...]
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
        """Refuse a bad bot here, and not in every worker."""
        with importing_from_here(self.bots), _no_exit():
            seed = self._seed_of(0)
            _seat(self.bots, self.begin(seed), seed)

    def seatless(self) -> Seatless | None:
        """The quicker way, if the game has one for all these bots."""
        way = part_for(self.setup.variant.game).seatless
        fits = way and all(isinstance(bot, str) and fold(bot) in way.bots for bot in self.bots)
        return way if fits else None

    def play(self, numbers: range) -> Tally:
        names = names_of(self.bots)
        orders = _every_order(len(names)) if self.rotate else [tuple(range(len(names)))]
        # The games with the same names in the same seats are played together, as one batch.
        tables: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for first in numbers[: len(orders)]:
            seats = tuple(names[bot] for bot in orders[first % len(orders)])
            tables[seats] += range(first, numbers.stop, len(orders))
        rows: list[Row] = []
        with importing_from_here(self.bots):
            for seats, alike in tables.items():
                seeds = [self._seed_of(number) for number in alike]
                outcomes = list(self._outcomes(alike, seeds, seats))
                rows += zip(alike, seeds, repeat(seats), outcomes)
        counts = Counter((n % len(orders), end.winners, end.moves) for n, _, _, end in rows)
        endings: Counter[Ending] = Counter()
        for (order, winners, moves), games in counts.items():
            endings[Ending(winners, tuple(orders[order][seat] for seat in winners), moves)] += games
        return Tally(endings, self.rows(sorted(rows)) if self.rows else "")

    def _outcomes(
        self, numbers: list[int], seeds: list[str], seats: tuple[str, ...]
    ) -> Iterator[Outcome]:
        if seatless := self.seatless():
            with self._naming(numbers[0]):
                outcomes = seatless.play(self, [*map(fold, seats)], seeds)
            if self.logs:
                for number, seed, outcome in zip(numbers, seeds, outcomes, strict=True):
                    self._write_log(number, seed, seats, outcome)
            yield from outcomes
            return
        bots = [self.bots[names_of(self.bots).index(name)] for name in seats]
        for number, seed in zip(numbers, seeds, strict=True):
            with self._naming(number):
                first = self.begin(seed)
                outcome = play_game(first, _seat(bots, first, seed), seed, self.max_moves)
            self._write_log(number, seed, seats, outcome)
            yield outcome._replace(actions=())  # Thousands of moves, in pearls.

    def _seed_of(self, number: int) -> str:
        if number == 0 and (row := _SEED_OF_A_ROW.fullmatch(self.seed)):
            return row[1]
        return derive_seed(self.seed, f"game/{number}")

    def begin(self, seed: str) -> GameState:
        setup: Any = self.setup
        first: GameState = (setup if setup.seed is None else evolve(setup, seed=seed)).start()
        return first

    def _write_log(self, number: int, seed: str, seats: Sequence[str], outcome: Outcome) -> None:
        if self.logs is None:
            return
        result = Result(outcome.winners, outcome.scores) if outcome.winners else None
        meta = {"seed": self.seed, "game": number}
        with self._naming(number):
            log = Log(self.begin(seed).setup, outcome.actions, seats, meta, result)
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


@cache
def _every_order(bots: int) -> list[tuple[int, ...]]:
    """Each has a bot's index for each seat. The first is the order given.

    The bots go once round the table, and then get other neighbors. Those come shuffled, so that
    a run which is too short for all the orders favors no pair of neighbors.
    """
    given, *others = ((0, *rest) for rest in permutations(range(1, bots)))
    circles = [given, *shuffle(others, "orders", "")]
    return [circle[-shift:] + circle[:-shift] for circle in circles for shift in range(bots)]


@contextmanager
def _no_exit() -> Iterator[None]:
    """A bot that calls ``sys.exit`` must not end the experiment as if all had gone well."""
    try:
        yield
    except SystemExit as error:
        if bot := culprit(error):
            raise PiggyError(f"{bot} tried to exit, with the code {show(error.code)}") from error
        raise
