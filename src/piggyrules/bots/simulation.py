"""Many games between bots."""

import errno
import os
from collections import Counter, deque
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing
from fractions import Fraction
from pathlib import Path
from typing import Any, SupportsIndex

from piggyrules.bots.protocol import BotSource
from piggyrules.bots.report import Report
from piggyrules.bots.series import Outcome, Series
from piggyrules.core.errors import SetupError, show
from piggyrules.core.extra import require
from piggyrules.core.game import GameVariant
from piggyrules.core.values import FrozenMap, named, several, whole
from piggyrules.engine import given_or_drawn

MAX_MOVES = 10_000

# These two limit the memory that a run takes. The first also limits how many workers it can use.
_TASKS_IN_FLIGHT = 512
_GAMES_A_TASK = 100


def simulate(
    variant: str | GameVariant,
    bots: Iterable[BotSource],
    *,
    games: SupportsIndex = 1000,
    seed: str | SupportsIndex | None = None,
    options: Mapping[str, Any] | None = None,
    max_moves: SupportsIndex = MAX_MOVES,
    executor: Executor | None = None,
    logs: str | os.PathLike[str] | None = None,
    progress: bool = False,
) -> Report:
    """Play games between bots, and count the wins.

    Where several seats can act at once, chance picks the one that acts next.

    :param variant: A built-in's name or a ``Variant``.
    :param bots: One for each seat, as for :class:`Seat`.
    :param games: How many to play.
    :param seed: The same seed gives the same report, with any executor. ``None`` draws one.
    :param options: Set-up options for :func:`piggyrules.new_game`.
    :param max_moves: A game that needs more moves, waits included, counts as unfinished.
    :param executor: Where to play the games. It is left running. With ``None``, they are played
        in this thread.
    :param logs: A folder for a log of each game, ``game-000000.jsonl`` and so on.
    :param progress: Whether to show a bar on standard error. It needs the extra ``bots``.
    :raises SetupError: For a bad variant, bot, option or number.
    :raises PiggyError: If a bot breaks the rules, or calls ``sys.exit``. Any other exception of a
        bot is passed on, with notes that name the bot and the game.
    :raises OSError: If ``logs`` already holds such logs, or cannot be written.

    >>> from piggyrules import bots
    >>> report = bots.simulate("whistle", ["smart", "random"], games=20, seed=1)
    >>> report.wins, report.unfinished
    ((20.0, 0.0), 0)
    """
    total = _positive("games", games)
    series = Series(
        variant,
        named("bots", several)(bots),
        dict(options or {}),
        given_or_drawn(seed),
        _positive("max_moves", max_moves),
        None if logs is None else Path(logs).absolute(),
    )
    series.check()
    if progress:
        require("tqdm", "the progress bar")
    if series.logs is not None:
        _make_room(series.logs)
    with ExitStack() as stack:
        outcomes: Iterable[Outcome] = stack.enter_context(closing(_play(series, total, executor)))
        if progress:
            from tqdm import tqdm

            outcomes = stack.enter_context(tqdm(outcomes, total=total, unit=" games"))
        return _tally(series, total, outcomes)


def _positive(name: str, value: SupportsIndex) -> int:
    number = named(name, whole)(value)
    if number < 1:
        raise SetupError(f"{name} must be at least 1, not {show(number)}")
    return number


def _make_room(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("game-*.jsonl")):
        reason = "this folder holds the logs of another run; name an empty one"
        raise FileExistsError(errno.EEXIST, reason, str(folder))


def _play(series: Series, games: int, executor: Executor | None) -> Generator[Outcome, None, None]:
    if executor is None:
        for number in range(games):
            yield from series.play(range(number, number + 1))
        return
    # Executor.map would submit every task at once.
    size = min(games // _TASKS_IN_FLIGHT + 1, _GAMES_A_TASK)
    pending: deque[Future[list[Outcome]]] = deque()
    try:
        for first in range(0, games, size):
            pending.append(executor.submit(Series.play, series, range(games)[first : first + size]))
            if len(pending) == _TASKS_IN_FLIGHT:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _tally(series: Series, games: int, outcomes: Iterable[Outcome]) -> Report:
    wins = [Fraction()] * len(series.bots)
    lengths: Counter[int] = Counter()
    for winners, moves in outcomes:
        for seat in winners:
            wins[seat] += Fraction(1, len(winners))
        if winners:
            lengths[moves] += 1
    return Report(
        seed=series.seed,
        games=games,
        unfinished=games - lengths.total(),
        wins=tuple(map(float, wins)),
        lengths=FrozenMap(dict(sorted(lengths.items()))),
    )
