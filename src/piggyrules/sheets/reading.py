"""A score sheet to a log: the keys that every game's sheet has."""

import os
import re
from collections import Counter
from typing import IO, Any

from piggyrules import engine
from piggyrules.core.errors import LogError, listing, show
from piggyrules.core.game import GameVariant, Result
from piggyrules.formats.builtins import builtin_variant
from piggyrules.formats.decoding import Readable
from piggyrules.formats.structure import Unquoted, field_types, fields, reader
from piggyrules.formats.variant_files import embedded_variant
from piggyrules.logs.log import Log
from piggyrules.logs.reading import opened
from piggyrules.registry import GAMES, part_of
from piggyrules.sheets.cells import Cell
from piggyrules.sheets.players import Players
from piggyrules.sheets.sheet import Sheet, SheetReader
from piggyrules.sheets.text import parse

SHEET_VERSION = 1
_KEYS = ("variant", "players", "options", "meta", "winner", "version")
_FILE_NAME = re.compile(r"[/\\]|\.\w")


def read_sheet(
    path_or_file: str | os.PathLike[str] | IO[Any], *, variant: str | GameVariant | None = None
) -> Log:
    """The log of a score sheet, from a path or from a file that is open for bytes or text.

    The game is played as the sheet is read, so the log always replays. A sheet of pearls has no
    digs on it, and the log gets the fewest that fill the troughs.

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
        return _log(parse(file), variant, source)
    except LogError as error:
        error.source = source
        raise


def sheet_readers() -> dict[str, SheetReader]:
    """The reader of each game that has score sheets."""
    return {game: part for game in GAMES if (part := part_of(__package__, game, SheetReader))}


def _log(whole: Cell, variant: GameVariant | None, source: str | None) -> Log:
    written = whole.keyed("a score sheet, with lines such as 'players: [Ann, Ben]'")
    cells = {key: whole.blank() for key in _KEYS} | {k: c.called(k) for k, c in written.items()}
    _check_kind(written)
    readers = sheet_readers()
    if variant is None and "variant" not in written:
        whole.allow_only([*_KEYS, *(key for other in readers.values() for key in other.keys)])
        examples = listing(f"'variant: {game}'" for game in readers)
        raise whole.slip(f"the sheet does not say what was played; add a line such as {examples}")
    variant = variant or _variant(cells["variant"])
    if (own := readers.get(variant.game)) is None:
        raise cells["variant"].slip(f"{variant.game} has no score sheets")
    _check_keys(whole, written, variant.game, own)

    players = Players(cells["players"])
    sheet = Sheet(variant, players, cells, _options(cells["options"], variant.game, own))
    sheet.begin({}, blame="players")
    game = own.play(sheet)
    result = engine.result(game.state)
    _check_winner(cells["winner"], players, result)
    log = Log(game.state.setup, game.actions, players.names, _meta(cells["meta"]), result)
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
    for key, cell in cells.items():
        if key not in known:
            _refuse_misplaced(key, cell, game)
    whole.allow_only(known)
    for key in "players", *own.keys:
        if key not in cells:
            raise whole.slip(f"the key {key} is missing")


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
    for key, option in cell.keyed("options and their values").items():
        if key not in own.options:
            _refuse_misplaced(key, option, game)
    types = {key: GAMES[game].options[key] for key in own.options}
    return cell.read(lambda data: fields(data, types, optional=types))


def _check_winner(cell: Cell, players: Players, result: Result | None) -> None:
    names = [cell] if players.knows(cell.data) else cell.words("a name, or a list of names")
    written = sorted({players.seat(name) for name in names})
    if not written or (result is not None and tuple(written) == result.winners):
        return
    if result is None:
        found = "the game is not over where the sheet ends; is something missing or mistyped?"
    else:
        verb = "wins" if len(result.winners) == 1 else "share the win"
        scores = listing((f"{n:,} for {players[s]}" for s, n in enumerate(result.scores)), "and")
        found = f"by the rules {players.group(result.winners)} {verb}: the score is {scores}"
    raise cell.slip(f"the sheet says {players.group(written)}, but {found}")


def _meta(cell: Cell) -> dict[str, Any] | None:
    if cell.is_blank:
        return None
    if not isinstance(cell.data, dict):
        raise cell.expected("keys and values of your own, as in {place: kitchen}")
    _check_commas(cell)
    return cell.data


def _check_commas(cell: Cell) -> None:
    """To YAML, ``{note: wet, and cold}`` has the key ``and cold``, without a value."""
    if isinstance(cell.data, list):
        for entry in cell.entries("a list"):
            _check_commas(entry)
    elif isinstance(cell.data, dict):
        values = {key: cell.at(key) for key in cell.data}
        lines = Counter(value.line for value in values.values())
        for key, value in values.items():
            if isinstance(value.data, Unquoted) and not value.data and lines[value.line] > 1:
                raise value.slip(f"{show(key)} has no value; put text that has a comma in quotes")
            _check_commas(value)
