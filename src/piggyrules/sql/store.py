"""Many matches in one database."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, Self, SupportsIndex, TypeVar

import sqlalchemy as sa

from piggyrules.core.game import GameState
from piggyrules.core.values import is_null, named, text, truth
from piggyrules.hosting import Match, Update
from piggyrules.logs import Log, Step
from piggyrules.sql import tables
from piggyrules.sql.database import Database
from piggyrules.sql.stored_game import NewGame, Overtaken, StoredGame, Tail

T = TypeVar("T")

_GAMES_REMEMBERED = 4096

_id = named("id", text)


class _Memo:
    """What this process last knew of a game. It is checked against the game's row at each use."""

    tail: Tail | None = None


class Store:
    """Matches in a database, which any number of threads and processes can use at once.

    The methods that take an ``id`` raise a :exc:`LookupError` if no game has it. If the database
    fails, any method raises a :exc:`StoreError`.

    :param url_or_engine: An SQLAlchemy URL or ``Engine``, for SQLite or PostgreSQL. The store makes
        its tables there if they are missing.
    :raises FormatError: If the tables are of a later version.
    :raises SetupError: If the URL is malformed, or is for another kind of database.

    >>> import piggyrules as pr
    >>> from piggyrules.sql import Store
    >>> with Store("sqlite:///games.db") as store:
    ...     game = store.create(pr.new_game("whistle", 2))
    ...     step = store.play(game, pr.whistle.Lay(0, 3), seat=0, seen=0)
    ...     store.update(game, 1).events
    ...
    (CardLaid(player=0, card=None),)
    """

    def __init__(self, url_or_engine: str | sa.URL | sa.Engine) -> None:
        self._database = Database(url_or_engine)
        self._memo: Callable[[str], _Memo] = lru_cache(_GAMES_REMEMBERED)(lambda id: _Memo())
        try:
            tables.prepare(self._database)
        except BaseException:
            self.close()
            raise

    def create(
        self,
        state: GameState,
        *,
        names: Iterable[str] | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> str:
        """Begin a game as :meth:`.Match.start` does, and give it an id that nobody can guess."""
        return self.add(Match.start(state, names=names, meta=meta).log)

    def add(self, log: Log) -> str:
        """Store the game in a log, finished or not, and give its new id.

        :raises LogError: If the log has an illegal move or a false result, or could not be written.
        """
        game, id = NewGame.of(log), secrets.token_hex(16)
        with self._database.writing() as connection:
            game.insert(connection, id)
        self._memo(id).tail = Tail(game.progress)
        return id

    def load(self, id: str) -> Match:
        """The game as it is now. This replays all its moves, which the other methods do not."""
        return self._read(id, StoredGame.match)

    def play(
        self,
        id: str,
        action: Any,
        *,
        seat: SupportsIndex | None = None,
        seen: SupportsIndex | None = None,
    ) -> Step:
        """Play a move as :meth:`.Match.play` does. If this returns, the move is committed.

        Moves for one game wait their turn, and each is judged after those before it.

        :raises IllegalAction: If the move is refused.
        """
        with self._database.writing() as connection:
            game = StoredGame.lock(connection, _id(id))
            tail = self._tail(game)
            progress, step = tail.progress.play(action, seat, seen)
            game.append(step, progress)
        self._memo(game.id).tail = tail.then(progress, step.events)
        return step

    def update(self, id: str, seat: SupportsIndex | None, *, since: SupportsIndex = 0) -> Update:
        """What to send to a seat that has version ``since``, as :meth:`.Match.update` gives it."""

        def update(game: StoredGame) -> Update:
            tail = self._tail(game)
            return tail.progress.update(seat, since, partial(game.events_after, tail))

        return self._read(id, update)

    def rewind(self, id: str, n: SupportsIndex) -> None:
        """Undo all but the game's first ``n`` moves. The others are deleted.

        :raises SetupError: If there are not that many.
        """
        with self._database.writing() as connection:
            game = StoredGame.lock(connection, _id(id))
            game.cut_back(game.counts.rewound(n))

    def delete(self, id: str) -> None:
        """Delete the game and its moves."""
        with self._database.writing() as connection:
            StoredGame.lock(connection, _id(id)).delete()

    def ids(self, *, finished: bool | None = None) -> list[str]:
        """The games' ids, oldest first: all, or only those that are over, or only the others."""
        with self._database.reading() as connection:
            if is_null(finished):
                return list(connection.scalars(tables.GET_IDS))
            wanted = {"finished": named("finished", truth)(finished)}
            return list(connection.scalars(tables.GET_IDS_BY_FINISHED, wanted))

    def close(self) -> None:
        """Close the store's connections. An ``Engine`` that you passed in stays open."""
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read(self, id: str, read: Callable[[StoredGame], T]) -> T:
        """Reading takes no lock, so it begins again if a rewind gets in between."""
        while True:
            with self._database.reading() as connection, suppress(Overtaken):
                return read(StoredGame.find(connection, _id(id)))

    def _tail(self, game: StoredGame) -> Tail:
        memo = self._memo(game.id)
        memo.tail = tail = game.tail(memo.tail)
        return tail
