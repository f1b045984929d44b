"""A score sheet to a log: the keys that every game's sheet has."""

import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from piggyrules import engine
from piggyrules.core.errors import FormatError, LogError, listing, show
from piggyrules.core.game import GameVariant, Result
from piggyrules.formats.builtins import builtin_variant
from piggyrules.formats.decoding import Readable, read_whole
from piggyrules.formats.near_misses import read_tidily
from piggyrules.formats.structure import (
    Unquoted,
    field_types,
    fields,
    fold,
    mapping,
    reader,
    secret,
)
from piggyrules.formats.to_plain import to_dict
from piggyrules.formats.variant_files import embedded_variant
from piggyrules.logs.log import Log
from piggyrules.logs.reading import opened
from piggyrules.registry import GAMES, part_of
from piggyrules.sheets.cells import Cell
from piggyrules.sheets.players import Players
from piggyrules.sheets.sheet import Sheet, SheetReader
from piggyrules.sheets.text import WHAT, parse, tidy

SHEET_VERSION = 1
_KEYS = ("variant", "players", "options", "meta", "winner", "version")
_OWN = "keys of your own go under meta, as in 'meta: {date: 3 May}', and a remark after a #"
_FILE_NAME = re.compile(r"[/\\]|\.\w")


def read_sheet(
    path_or_file: str | os.PathLike[str] | IO[Any], *, variant: str | GameVariant | None = None
) -> Log:
    """The log of a score sheet, from a path or from a file that is open for bytes or text.

    The game is played as the sheet is read, so the log always replays. A sheet of pearls has no
    digs on it, and the log gets the fewest that fill the troughs. What can be read, but may not
    be meant, gives a warning.

    :param variant: A built-in's name or a ``Variant``, to use in place of the sheet's own.
    :raises LogError: For a slip on the sheet; the error has the file and the line.
    :raises SetupError: If ``variant`` is a name that no built-in has.
    :raises OSError: If the file cannot be read.

    >>> import io, piggyrules as pr
    >>> sheet = "{variant: whistle, players: [Ann, Ben], turns: [Ben: 3/3]}"
    >>> pr.read_sheet(io.StringIO(sheet)).actions
    (Lay(player=1, card=3), Guess(player=0, number=3))
    """
    with opened(path_or_file) as (file, source):
        return sheet_in(file, source, variant)


def sheet_in(file: Readable, source: str | None, variant: str | GameVariant | None = None) -> Log:
    """The log of the sheet in an open file, which errors call ``source``."""
    if isinstance(variant, str):
        variant = builtin_variant(variant)
    if not isinstance(variant, GameVariant | None):
        raise TypeError(f"variant: expected a built-in's name or a Variant, not {show(variant)}")
    try:
        text = read_whole(file, WHAT, LogError)
        return read_tidily(partial(_log, given=variant, source=source), text, tidy)
    except FormatError as error:
        raise LogError(error.args[0], source=source, line=error.line, column=error.column) from None


def sheet_readers() -> dict[str, SheetReader]:
    """The reader of each game that has score sheets."""
    return {game: part for game in GAMES if (part := part_of(__package__, game, SheetReader))}


def _log(text: str, given: GameVariant | None, source: str | None) -> Log:
    if (whole := parse(text)).data is None:
        raise whole.slip("the file is empty")
    written = whole.keyed("a score sheet, with lines such as 'players: [Ann, Ben]'")
    cells = {key: whole.blank() for key in _KEYS} | {k: c.called(k) for k, c in written.items()}
    _check_kind(written)
    readers = sheet_readers()
    if given is None and "variant" not in written:
        whole.allow_only([*_KEYS, *(key for other in readers.values() for key in other.keys)], _OWN)
        examples = listing(f"'variant: {game}'" for game in readers)
        raise whole.slip(f"the sheet does not say what was played; add a line such as {examples}")
    variant = given or _variant(cells["variant"])
    if (own := readers.get(variant.game)) is None:
        raise cells["variant"].slip(f"{variant.game} has no score sheets")
    _check_keys(whole, written, variant.game, own)

    cells = {key: cells["options"].blank().called(key) for key in own.spared} | cells
    players = Players(cells["players"], [cells[key] for key in (*own.keys, "options")])
    sheet = Sheet(variant, players, cells, _options(cells["options"], variant.game, own))
    sheet.begin({}, blame="players")
    game = own.play(sheet)
    result = engine.result(game.state)
    _check_winner(cells["winner"], players, result)
    meta = cells["meta"]
    if not (meta.is_blank or isinstance(meta.data, dict)):
        raise meta.expected("keys and values of your own, as in {place: kitchen}")
    for doubt in [*_stray_keys(meta), *players.doubts, *_lost_rules(sheet), *_numbered_off(text)]:
        doubt.source = source
        warnings.warn(str(doubt), stacklevel=1)
    whole.document.warn_of_comments(["meta", "players", "name"], source)
    notes = None if meta.is_blank else meta.data
    log = Log(game.state.setup, game.actions, players.names, notes, result)
    return log._located(source, game.lines)


def _check_kind(cells: dict[str, Cell]) -> None:
    """Refuse another kind of file, or a later version."""
    if "format" in cells:
        raise cells["format"].slip("this is a log or a saved state, and not a score sheet")
    for key in "game", "extends":
        if key in cells and "variant" not in cells:
            raise cells[key].slip(
                f"the key {key} belongs in a variant; a sheet says what was played with 'variant:'"
                if "players" in cells
                else "this is a variant, and not a log or a score sheet"
            )
    cell = cells["version"].called("version") if "version" in cells else None
    if cell and (version := cell.read(reader(int))) != SHEET_VERSION:
        advice = "; upgrade piggyrules to read it" if version > SHEET_VERSION else ""
        raise cell.slip(f"{show(version)} is not known here, only {SHEET_VERSION}{advice}")


def _variant(cell: Cell) -> GameVariant:
    if cell.is_blank or isinstance(cell.data, list):
        raise cell.expected("a built-in variant's name, or a variant's keys")
    if isinstance(cell.data, str) and _FILE_NAME.search(cell.data):
        raise cell.slip(
            f"{show(cell.data)} looks like a file, which a sheet cannot name; "
            "copy its keys into the sheet, or give it with --variant"
        )
    return cell.read(embedded_variant)


def _check_keys(whole: Cell, cells: dict[str, Cell], game: str, own: SheetReader) -> None:
    known = [*_KEYS, *own.keys]
    names = re.findall(r"\w+", fold(str(cells["players"].data))) if "players" in cells else []
    for key, cell in cells.items():
        if key not in known:
            _refuse_misplaced(key, cell, game)
            if key in names:
                raise cell.slip("this line has no place here; a turn begins with '- '")
    spared = own.spared if "options" in cells else ()
    missing = [key for key in ("players", *own.keys) if key not in (*cells, *spared)]
    whole.allow_only(known, "" if missing else _OWN)
    if missing:
        raise whole.slip(f"the key {missing[0]} is missing")


def _refuse_misplaced(key: str, cell: Cell, game: str) -> None:
    """Say where a key belongs, if it has a place."""
    if key in field_types(GAMES[game].variant):
        example = f"variant: {{extends: {game}, {key}: ...}}"
        raise cell.slip(f"{key} belongs in the variant, as in '{example}'")
    if key in sheet_readers()[game].options:
        raise cell.slip(f"{key} is an option, so write 'options: {{{key}: ...}}'")
    if key in GAMES[game].options:
        raise cell.slip(f"{key} follows from the rest of the sheet, so leave it out")
    for other, theirs in sheet_readers().items():
        if other != game and key in theirs.keys:
            cause = f"the key {key} belongs on a sheet of {other}, but the variant is of {game}"
            raise cell.slip(cause)


def _options(cell: Cell, game: str, own: SheetReader) -> dict[str, Any]:
    if cell.is_blank:
        return {}
    cell.read(partial(secret, mapping))  # What is no mapping may be a mistyped situation.
    for key, option in cell.keyed("options and their values").items():
        if key not in own.options:
            _refuse_misplaced(key, option, game)
    types = {key: GAMES[game].options[key] for key in own.options}
    plain = {key: value for key, value in cell.data.items() if fold(key) != "situation"}
    return cell.holding(plain).read(lambda data: fields(data, types, optional=types))


def _check_winner(cell: Cell, players: Players, result: Result | None) -> None:
    written = players.seats(cell)
    if not written or (result is not None and tuple(written) == result.winners):
        return
    if result is None:
        found = "the game is not over where the sheet ends; is something missing or mistyped?"
    else:
        verb = "wins" if len(result.winners) == 1 else "share the win"
        scores = listing((f"{n:,} for {players[s]}" for s, n in enumerate(result.scores)), "and")
        found = f"by the rules {players.group(result.winners)} {verb}: the score is {scores}"
    raise cell.slip(f"the sheet says {players.group(written)}, but {found}")


def _stray_keys(cell: Cell) -> Iterator[LogError]:
    """To YAML, ``{date:3.11., and cold}`` has two keys, and no value."""
    if not isinstance(cell.data, list | dict):
        return
    steps = cell.data if isinstance(cell.data, dict) else range(len(cell.data))
    values = {step: cell.at(step) for step in steps}
    lines = Counter(value.line for value in values.values())
    for key, value in values.items():
        if isinstance(key, str) and isinstance(value.data, Unquoted) and not value.data:
            if ":" in key:
                yield value.slip(f"{show(key)} is one key; put a space after its colon")
            elif lines[value.line] > 1:
                raise value.slip(f"{show(key)} has no value; put text that has a comma in quotes")
        yield from _stray_keys(value)


def _numbered_off(text: str) -> Iterator[LogError]:
    """To YAML, ``#1 Ann: 3/6`` is a comment. One warning is enough for all such lines."""
    if found := re.search(r"(?m)^[ \t]*+(#\d++)[^:\n]++:", text):
        cause = f"{show(found[1])} makes this line a comment; number a turn or round as '1.'"
        yield LogError(cause, line=text.count("\n", 0, found.start()) + 1)


def _lost_rules(sheet: Sheet) -> Iterator[LogError]:
    """The rules on the sheet that the game was played without."""
    cell, used = sheet.cells["variant"], to_dict(sheet.variant)
    standard, players = to_dict(builtin_variant(sheet.variant.game)), len(sheet.players)
    if len(starts := used.get("head_start", [])) > players:
        yield cell.slip(f"head_start has {len(starts)} numbers, but there are {players} players")
    written = [*map(fold, cell.data)] if isinstance(cell.data, dict) else []
    try:
        own = to_dict(_variant(cell))
    except LogError:  # Only a variant that was replaced can be at fault here.
        own = dict.fromkeys(written, ...)
    # A rule is lost if it was spelt out, or if a built-in's rule gives way to the standard one.
    lost = [
        key
        for key in field_types(type(sheet.variant))
        if key != "name" and key in own and own[key] != used.get(key)
        if key in written or used.get(key) == standard.get(key)
    ]
    if lost:
        keys = listing(lost, "and")
        yield cell.slip(f"the variant given in its place drops {keys}; copy what you need there")
