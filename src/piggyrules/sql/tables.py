"""The tables, their version, and each statement that a store runs on them."""

import sqlalchemy as sa

from piggyrules.core.errors import FormatError, show
from piggyrules.hosting.progress import Counts
from piggyrules.sql.calls import Call
from piggyrules.sql.database import Database

VERSION = 1
STATE_EVERY = 32
"""A move is stored with its state if its number is a multiple of this. Version 1 fixes it."""

_ALL = sa.MetaData()
_KEY = sa.BigInteger().with_variant(sa.Integer, "sqlite")  # SQLite numbers rows only by that name.

_version = sa.Table("piggyrules_version", _ALL, sa.Column("version", sa.Integer, nullable=False))

_games = sa.Table(
    "piggyrules_games",
    _ALL,
    sa.Column("serial", _KEY, primary_key=True),
    sa.Column("id", sa.Text, nullable=False, unique=True),
    sa.Column("finished", sa.Boolean, nullable=False, index=True),
    *(sa.Column(name, sa.BigInteger, nullable=False) for name in Counts._fields),
)

# Line 0 is the header of the game's log, and line n is its move n, or a stop. All text is JSON in
# ASCII, so NUL and the database's encoding cannot matter.
_lines = sa.Table(
    "piggyrules_lines",
    _ALL,
    sa.Column("game", _KEY, sa.ForeignKey(_games.c.serial), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("line", sa.Text, nullable=False),
    sa.Column("state", sa.Text),
)

# These are built once, since building a statement takes longer than running it.
_THAT_GAME = _games.c.id == sa.bindparam("game_id")

ADD_GAME = _games.insert().inline()
GET_GAME = sa.select(_games.c.serial, *_games.c[Counts._fields]).where(_THAT_GAME)
LOCK_GAME = GET_GAME.with_for_update()
SET_GAME = _games.update().where(_THAT_GAME)
DELETE_GAME = _games.delete().where(_THAT_GAME)
GET_IDS = sa.select(_games.c.id).order_by(_games.c.serial)
GET_IDS_BY_FINISHED = GET_IDS.where(_games.c.finished == sa.bindparam("finished"))

ADD_LINE = _lines.insert()
GET_LINES = (
    sa.select(_lines.c.line)
    .join(_games)
    .where(_THAT_GAME, _games.c.rewound_at == sa.bindparam("rewound_at"))
    .where(_lines.c.number.between(sa.bindparam("first"), sa.bindparam("last")))
    .order_by(_lines.c.number)
)
# The header is left out, since it can be large and never changes.
GET_ROWS = GET_LINES.with_only_columns(
    sa.case((_lines.c.number > 0, _lines.c.line)), _lines.c.state
)
_OF_THAT_GAME = _lines.c.game == sa.bindparam("serial")
SET_STATE = _lines.update().where(_OF_THAT_GAME, _lines.c.number == sa.bindparam("at"))
DELETE_LINES = _lines.delete().where(_OF_THAT_GAME, _lines.c.number >= sa.bindparam("first"))


def prepare(database: Database) -> None:
    """Make the tables if they are missing, and refuse those of another version."""
    if (found := database.read(_versions)) is None:
        found = database.set_up(_make_tables)
    if not found:
        message = f"the table {_version.name} should have one row, but has 0"
        raise FormatError(message, source=database.name)
    if unknown := [version for version in found if version != VERSION]:
        raise FormatError(
            f"the tables have version {show(unknown[0])}, but only version {VERSION} is known "
            "here; upgrade piggyrules to use them",
            source=database.name,
        )


def _make_tables(call: Call) -> list[int]:
    if (found := _versions(call)) is not None:  # Another process was quicker.
        return found
    _ALL.create_all(call.connection)
    call.change(_version.insert(), {"version": VERSION})
    return [VERSION]


def _versions(call: Call) -> list[int] | None:
    """There can be several: with a ``schema_translate_map``, release 1.0 adds one at each start."""
    schema = call.connection.schema_for_object(_version)
    if not sa.inspect(call.connection).has_table(_version.name, schema):
        return None
    return [version for (version,) in call.select(sa.select(_version.c.version))]
