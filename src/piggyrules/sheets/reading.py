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
from piggyrules.registry import GAMES, own_module
from piggyrules.sheets.parts import Part
from piggyrules.sheets.players import Players
from piggyrules.sheets.table import Sheet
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


def game_modules() -> dict[str, Any]:
    """The module of each game that has score sheets."""
    modules = {game: own_module(__package__, game) for game in GAMES}
    return {game: module for game, module in modules.items() if module is not None}


def _log(whole: Part, variant: GameVariant | None, source: str | None) -> Log:
    written = whole.keyed("a score sheet, with lines such as 'players: [Ann, Ben]'")
    parts = {key: part.called(key) for key, part in written.items()}
    _check_version(parts.get("version"))
    _refuse_other_files(written)
    modules = game_modules()
    if variant is None and "variant" not in parts:
        whole.allow_only([*_KEYS, *(key for module in modules.values() for key in module.KEYS)])
        examples = listing(f"'variant: {game}'" for game in modules)
        raise whole.slip(f"the sheet does not say what was played; add a line such as {examples}")
    variant = variant or _variant(parts["variant"])
    if variant.game not in modules:
        raise parts.get("variant", whole).slip(f"{variant.game} has no score sheets")
    _check_keys(whole, written, variant.game, modules)

    module, players = modules[variant.game], Players(parts["players"])
    sheet = Sheet(variant, players, parts, _options(parts.get("options"), variant.game, module))
    sheet.setup({}, blame="players")
    table = module.play(sheet)
    result = engine.result(table.state)
    _check_winner(sheet, result)
    log = Log(table.state.setup, table.actions, players.names, _meta(parts.get("meta")), result)
    return log._located(source, table.lines)


def _check_version(part: Part | None) -> None:
    if part is not None and (version := part.read(reader(int))) != SHEET_VERSION:
        advice = "; upgrade piggyrules to read it" if version > SHEET_VERSION else ""
        raise part.slip(f"{show(version)} is not known here, only {SHEET_VERSION}{advice}")


def _refuse_other_files(parts: dict[str, Part]) -> None:
    if "format" in parts:
        raise parts["format"].slip("this is a log or a saved state, and not a score sheet")
    for key in "game", "extends":
        if key in parts and "variant" not in parts:
            raise parts[key].slip(
                f"the key {key} belongs in a variant, and the key players on a score sheet; "
                "a sheet says what was played with the key variant"
            )


def _variant(part: Part) -> GameVariant:
    if part.is_blank or isinstance(part.data, list):
        raise part.expected("a built-in variant's name, or a variant's keys")
    if isinstance(part.data, str) and _FILE_NAME.search(part.data):
        raise part.slip(
            f"{show(part.data)} looks like a file, which a sheet cannot name; "
            "copy its keys into the sheet, or give it with --variant"
        )
    return part.read(embedded_variant)


def _check_keys(whole: Part, parts: dict[str, Part], game: str, modules: dict[str, Any]) -> None:
    own = modules[game].KEYS
    for other, module in modules.items():
        for key in module.KEYS:
            if key in parts and key not in own:
                cause = f"the key {key} belongs on a sheet of {other}, but the variant is of {game}"
                raise parts[key].slip(cause)
    _refuse_variant_keys({k: v for k, v in parts.items() if k not in own}, game)
    for key in modules[game].OPTIONS:
        if key in parts:
            raise parts[key].slip(f"{key} is an option, so write 'options: {{{key}: ...}}'")
    whole.allow_only([*_KEYS, *own])
    for key in "players", *own:
        if key not in parts:
            raise whole.slip(f"the key {key} is missing")


def _refuse_variant_keys(parts: dict[str, Part], game: str) -> None:
    for key in field_types(GAMES[game].variant):
        if key in parts:
            example = f"variant: {{extends: {game}, {key}: ...}}"
            raise parts[key].slip(f"{key} belongs in the variant, as in '{example}'")


def _options(part: Part | None, game: str, module: Any) -> dict[str, Any]:
    if part is None or part.is_blank:
        return {}
    types, options = GAMES[game].options, part.keyed("options and their values")
    _refuse_variant_keys(options, game)
    for name, option in options.items():
        if name in types and name not in module.OPTIONS:
            raise option.slip(f"{name} follows from the rest of the sheet, so leave it out")
    return part.read(lambda data: fields(data, types, optional=types))


def _check_winner(sheet: Sheet, result: Result | None) -> None:
    part, players = sheet.parts.get("winner"), sheet.players
    if part is None:
        return
    names = [part] if players.knows(part.data) else part.words("a name, or a list of names")
    written = sorted({players.seat(name) for name in names})
    if not written or (result is not None and tuple(written) == result.winners):
        return
    if result is None:
        found = "the game is not over where the sheet ends; is something missing or mistyped?"
    else:
        verb = "wins" if len(result.winners) == 1 else "share the win"
        scores = listing((f"{n:,} for {players[s]}" for s, n in enumerate(result.scores)), "and")
        found = f"by the rules {players.group(result.winners)} {verb}: the score is {scores}"
    raise part.slip(f"the sheet says {players.group(written)}, but {found}")


def _meta(part: Part | None) -> dict[str, Any] | None:
    if part is None or part.is_blank:
        return None
    if not isinstance(part.data, dict):
        raise part.expected("keys and values of your own, as in {place: kitchen}")
    _check_commas(part)
    return part.data


def _check_commas(part: Part) -> None:
    """To YAML, ``{note: wet, and cold}`` has the key ``and cold``, without a value."""
    if isinstance(part.data, list):
        for entry in part.entries("a list"):
            _check_commas(entry)
    elif isinstance(part.data, dict):
        values = {key: part.at(key) for key in part.data}
        lines = Counter(value.line for value in values.values())
        for key, value in values.items():
            if isinstance(value.data, Unquoted) and not value.data and lines[value.line] > 1:
                raise value.slip(f"{show(key)} has no value; put text that has a comma in quotes")
            _check_commas(value)
