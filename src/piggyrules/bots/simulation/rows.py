"""A line for each game of a simulation, as CSV or JSON Lines."""

import csv
import errno
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from piggyrules.bots.simulation.playing import Outcome
from piggyrules.bots.simulation.signals import uninterrupted
from piggyrules.core.errors import SetupError, listing, printable, show
from piggyrules.core.speed import shared
from piggyrules.formats.to_plain import json_line

# Where a spreadsheet could see a formula begin. In many countries, it ends a cell at a semicolon.
_FORMULA = re.compile(r"(^|[,;])(?=[ \"]*[-=+@\uff0d\uff1d\uff0b\uff20])")

# A row has this in front of its game's seed. No reader of tables then takes the seed for a number,
# and a run that is given it knows to begin with that very game.
ONE_GAME = "game-"

Row = tuple[int, str, tuple[str, ...], Outcome]
"""A game's number and seed, its bots by seat, and its end. A class would slow a batch down."""
RowFormat = Callable[[Iterable[Row]], str]


def format_of(path: Path) -> RowFormat:
    formats = {".csv": _csv_lines, ".jsonl": _json_lines, ".ndjson": _json_lines}
    if path.suffix.lower() not in formats:
        raise SetupError(f"a file of rows must end in {listing(formats)}, unlike {show(path.name)}")
    return formats[path.suffix.lower()]


@contextmanager
def new_file(path: Path, seats: int) -> Iterator[Callable[[str], None]]:
    """A function that appends lines. A file that gets none is removed, to make way for a rerun."""
    header = _csv_header(seats).encode() if format_of(path) is _csv_lines else b""
    if path.exists():
        reason = "this file exists already; name a new one for the rows"
        raise FileExistsError(errno.EEXIST, reason, str(path))
    whole = 0  # The bytes that are written, in whole lines.

    def append(lines: str) -> None:
        nonlocal whole
        rest = memoryview((b"" if whole else header) + lines.encode())
        with uninterrupted():
            try:
                while rest:
                    rest = rest[file.write(rest) :]
            except OSError as error:
                file.truncate(whole)
                raise OSError(error.errno, error.strerror, str(path)) from None
            whole = file.tell()

    file = io.FileIO(path, "x")
    try:
        with file:
            yield append
    finally:
        if not whole:
            path.unlink(missing_ok=True)


def _csv_header(seats: int) -> str:
    by_seat = [f"{name}_{seat}" for name in ("seat", "score", "winner") for seat in range(seats)]
    return ",".join(["game", "seed", *by_seat, "moves"]) + "\n"


def _csv_lines(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        (game, ONE_GAME + seed, *_as_text(seats), *scores, *_flags(winners, len(seats)), moves)
        for game, seed, seats, (winners, scores, moves, _) in rows
    )
    return text.getvalue()


@shared
def _as_text(names: tuple[str, ...]) -> Sequence[str]:
    """An apostrophe keeps a spreadsheet from computing what follows."""
    return [_FORMULA.sub(r"\1'", printable(name)) for name in names]


@shared
def _flags(winners: tuple[int, ...], seats: int) -> Sequence[int]:
    return [int(seat in winners) for seat in range(seats)]


def _json_lines(rows: Iterable[Row]) -> str:
    """Only the names need escapes. To encode each whole row would take longer than its game."""
    return "".join(
        f'{{"game": {game}, "seed": "{ONE_GAME}{seed}", "seats": {_as_json(seats)}, '
        f'"scores": {[*scores]}, "winners": {[*winners]}, "moves": {moves}}}\n'
        for game, seed, seats, (winners, scores, moves, _) in rows
    )


@shared
def _as_json(names: tuple[str, ...]) -> str:
    # Half a surrogate pair is valid JSON, but pandas refuses it.
    return json_line([name.encode(errors="backslashreplace").decode() for name in names])
