"""Many games between bots."""

import errno
import os
import warnings
from collections import Counter, deque
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing
from fractions import Fraction
from pathlib import Path
from typing import Any, SupportsIndex

from piggyrules.bots.players.catalog import importing_from_here
from piggyrules.bots.protocol import BotSource
from piggyrules.bots.simulation.report import Report
from piggyrules.bots.simulation.rows import format_of, new_file
from piggyrules.bots.simulation.series import Ending, Series, Tally
from piggyrules.core.extra import require
from piggyrules.core.game import GameState, GameVariant
from piggyrules.core.values import FrozenMap, at_least_one, named, sequence, truth
from piggyrules.engine import given_or_drawn, new_game
from piggyrules.registry import GAMES

MAX_MOVES = 10_000

# These limit the memory that a run takes. The first two also limit how many workers it can use.
_TASKS_IN_FLIGHT = 512
_BATCHES_IN_FLIGHT = 64
_GAMES_A_TASK = 100
_GAMES_A_BATCH = 8192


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
    rotate: bool = False,
    rows: str | os.PathLike[str] | None = None,
) -> Report:
    """Play games between bots, and count the wins.

    Where several seats can act at once, chance picks the one that acts next.

    :param variant: A built-in's name or a ``Variant``.
    :param bots: One for each seat, as for :class:`Seat`.
    :param games: How many to play.
    :param seed: The same seed gives the same report, with any executor. ``None`` draws one.
        With the seed of a row, the run begins with that row's game.
    :param options: Set-up options for :func:`piggyrules.new_game`.
    :param max_moves: A game that needs more moves, waits included, counts as unfinished.
    :param executor: Where to play the games. It is left running. With ``None``, they are played
        in this thread.
    :param logs: A folder for a log of each game, ``game-000000.jsonl`` and so on.
    :param progress: Whether to show a bar on standard error. It needs the extra ``bots``.
    :param rotate: Whether the bots go through every order of seating, one game in each. The report
        then counts the wins by bot too. A head start stays with its seat, with a warning.
    :param rows: A new file for :ref:`a row for each game <rows>`. Its name ends in ``.csv`` for
        CSV, and in ``.jsonl`` or ``.ndjson`` for JSON Lines.
    :raises SetupError: For a bad variant, bot, option or number, or another kind of ``rows``.
    :raises PiggyError: If a bot breaks the rules, or calls ``sys.exit``. Any other exception of a
        bot is passed on, with notes that name the bot and the game.
    :raises OSError: If ``logs`` already holds such logs, ``rows`` exists, or either cannot be
        written.

    >>> from piggyrules import bots
    >>> report = bots.simulate("whistle", ["smart", "random"], games=20, seed=1)
    >>> report.wins, report.unfinished
    ((20.0, 0.0), 0)
    """
    total, seats = at_least_one("games", games), named("bots", sequence)(bots)
    first = new_game(variant, len(seats), seed=0, **dict(options or {}))
    series = Series(
        setup=first.setup,
        bots=seats,
        seed=given_or_drawn(seed),
        games=total,
        max_moves=at_least_one("max_moves", max_moves),
        rotate=named("rotate", truth)(rotate),
        logs=None if logs is None else named("logs", Path)(logs).absolute(),
        rows=None if rows is None else format_of(named("rows", Path)(rows)),
    )
    series.check()
    if rotate and len(set(_head_start(first))) > 1:
        warnings.warn(
            "the head start stays with its seat while the bots rotate, so each bot has it in turn; "
            "to give it to one bot, do not rotate",
            stacklevel=2,
        )
    if progress:
        require("tqdm", "the progress bar")
        from tqdm import tqdm
    if series.logs is not None:
        _make_room(series.logs)
    endings: Counter[Ending] = Counter()
    # Each task sees to its own imports, but one thread must not undo that while another plays.
    with importing_from_here(seats), ExitStack() as stack:
        append = None if rows is None else stack.enter_context(new_file(Path(rows), len(seats)))
        bar = stack.enter_context(tqdm(total=total, unit=" games")) if progress else None
        for tally in stack.enter_context(closing(_play(series, executor))):
            endings.update(tally.endings)
            if append:
                append(tally.rows)
            if bar is not None:
                bar.update(tally.endings.total())
    return _report(series, endings)


def _head_start(first: GameState) -> tuple[int, ...]:
    """The scores of a new game. A lead in a situation is none, and can be a secret."""
    usual = new_game(first.setup.variant, first.setup.players, seed=0)
    return GAMES[first.game].standing(usual, None).scores


def _make_room(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("game-*.jsonl")):
        reason = "this folder holds the logs of another run; name an empty one"
        raise FileExistsError(errno.EEXIST, reason, str(folder))


def _play(series: Series, executor: Executor | None) -> Generator[Tally, None, None]:
    size, games = _task_size(series, executor), range(series.games)
    tasks = (games[first : first + size] for first in games[::size])
    if executor is None:
        yield from map(series.play, tasks)
        return
    # Executor.map would submit every task at once.
    most = _TASKS_IN_FLIGHT if size <= _GAMES_A_TASK else _BATCHES_IN_FLIGHT
    pending: deque[Future[Tally]] = deque()
    try:
        for numbers in tasks:
            pending.append(executor.submit(Series.play, series, numbers))
            if len(pending) == most:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _task_size(series: Series, executor: Executor | None) -> int:
    if series.seatless():
        # A log takes far longer to write than its game to play, and its moves take memory.
        return _GAMES_A_TASK if series.logs else _GAMES_A_BATCH
    return 1 if executor is None else min(series.games // _TASKS_IN_FLIGHT + 1, _GAMES_A_TASK)


def _report(series: Series, endings: Counter[Ending]) -> Report:
    seats = len(series.bots)
    by_seat, by_bot = [Fraction()] * seats, [Fraction()] * seats
    lengths: Counter[int] = Counter()
    for (winners, winning_bots, moves), games in endings.items():
        for seat, bot in zip(winners, winning_bots, strict=True):
            by_seat[seat] += Fraction(games, len(winners))
            by_bot[bot] += Fraction(games, len(winners))
        if winners:
            lengths[moves] += games
    return Report(
        seed=series.seed,
        games=series.games,
        unfinished=series.games - lengths.total(),
        wins=tuple(map(float, by_seat)),
        lengths=FrozenMap(dict(sorted(lengths.items()))),
        bot_wins=tuple(map(float, by_bot)) if series.rotate else (),
    )
