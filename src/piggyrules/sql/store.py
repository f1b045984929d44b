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
from piggyrules.logs import Log, Step, Stop
from piggyrules.logs.stop import Reason
from piggyrules.sql import tables
from piggyrules.sql.stored_game import NewGame, Overtaken, StoredGame, Tail
from piggyrules.sql.urls import database_for

T = TypeVar("T")

_GAMES_REMEMBERED = 4096

_id = named("id", text)


class _Memo:
    """What this process last knew of a game. It is checked against the game's rows at each use."""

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
        self._database = database_for(url_or_engine)
        self._memo: Callable[[str], _Memo] = lru_cache(_GAMES_REMEMBERED)(lambda id: _Memo())
        try:
            self._database.examine()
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
        self._database.write(partial(game.insert, id=id))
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
        meta: Mapping[str, Any] | None = None,
    ) -> Step:
        """Play a move as :meth:`.Match.play` does. If this returns, the move is committed.

        Moves for one game wait their turn, and each is judged after those before it.

        :raises IllegalAction: If the move is refused.

        .. versionadded:: 1.1
           The argument ``meta``.
        """

        def play(game: StoredGame) -> Step:
            tail = self._tail(game)
            progress, step = game.progress(tail).play(action, seat, seen, meta)
            self._memo(game.id).tail = game.append(tail, step, progress)
            return step

        return self._write(id, play)

    def stop(
        self,
        id: str,
        reason: Reason,
        player: SupportsIndex | None = None,
        *,
        seen: SupportsIndex | None = None,
    ) -> Stop:
        """Stop a game as :meth:`.Match.stop` does. If this returns, the stop is committed.

        :raises IllegalAction: If the stop is refused.

        .. versionadded:: 1.1
        """

        def stop(game: StoredGame) -> Stop:
            progress, stop = game.progress(self._tail(game)).stop(reason, player, seen)
            game.append_stop(progress)
            return stop

        return self._write(id, stop)

    def update(self, id: str, seat: SupportsIndex | None, *, since: SupportsIndex = 0) -> Update:
        """What to send to a seat that has version ``since``, as :meth:`.Match.update` gives it."""

        def update(game: StoredGame) -> Update:
            tail = self._tail(game)
            events_after = partial(game.events_after, tail)
            return game.progress(tail).update(seat, since, events_after)

        return self._read(id, update)

    def rewind(self, id: str, n: SupportsIndex, *, seen: SupportsIndex | None = None) -> None:
        """Undo all but the game's first ``n`` moves, as :meth:`.Match.rewind` does.

        The other moves are deleted.

        :raises IllegalAction: With the code ``stale``, if ``seen`` is not the current version.
        :raises SetupError: If there are not that many moves.

        .. versionadded:: 1.1
           The argument ``seen``.
        """
        self._write(id, lambda game: game.cut_back(game.counts.rewound(n, seen, game.is_stopped())))

    def delete(self, id: str) -> None:
        """Delete the game and its moves."""
        self._write(id, StoredGame.delete)

    def ids(self, *, finished: bool | None = None) -> list[str]:
        """The games' ids, oldest first: all, or those that are over or stopped, or the others."""
        if is_null(finished):
            rows = self._database.read(lambda call: call.select(tables.GET_IDS))
        else:
            wanted = named("finished", truth)(finished)
            rows = self._database.read(
                lambda call: call.select(tables.GET_IDS_BY_FINISHED, finished=wanted)
            )
        return [id for (id,) in rows]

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
            with suppress(Overtaken):
                return self._database.read(lambda call: read(StoredGame.find(call, _id(id))))

    def _write(self, id: str, write: Callable[[StoredGame], T]) -> T:
        id = _id(id)
        return self._database.write(lambda call: write(StoredGame.lock(call, id)), id)

    def _tail(self, game: StoredGame) -> Tail:
        memo = self._memo(game.id)
        memo.tail = tail = game.tail(memo.tail)
        return tail
