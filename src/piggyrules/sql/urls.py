"""From a URL or an engine to a database, or to a message that says what is wrong with it."""

from math import isnan

import sqlalchemy as sa

from piggyrules.core.errors import SetupError, show
from piggyrules.sql.calls import FOREVER
from piggyrules.sql.database import Database
from piggyrules.sql.postgresql import PostgreSQL
from piggyrules.sql.sqlite import SQLite

_KINDS: dict[str, type[SQLite | PostgreSQL]] = {"sqlite": SQLite, "postgresql": PostgreSQL}
_EXAMPLES = "sqlite:///games.db or postgresql+psycopg://user@host/games"
_BAD_OPTION = "an option after the ? in the database's URL is repeated, or has the wrong form"


def database_for(given: str | sa.URL | sa.Engine) -> Database:
    if isinstance(given, sa.Engine):
        return _kind(given.url)(given, is_ours=False)
    url = _url(given)
    kind = _kind(url)
    try:
        return kind.at(url.difference_update_query(["timeout"]), _timeout(url))
    except (sa.exc.ArgumentError, ValueError, TypeError):
        raise SetupError(_BAD_OPTION) from None  # The cause may quote a password.


def _url(given: object) -> sa.URL:
    if not isinstance(given, str | sa.URL):
        raise TypeError(f"expected an Engine, or a URL such as {_EXAMPLES}, not {show(given)}")
    try:
        url = sa.make_url(given)
    except (sa.exc.ArgumentError, ValueError):  # The text may hold a password, so it is not shown.
        raise SetupError(f"expected a database's URL, such as {_EXAMPLES}") from None
    backend, _, driver = url.drivername.partition("+")
    if backend == "postgres":  # Hosting providers hand out this name, which SQLAlchemy lacks.
        url = url.set(drivername=f"postgresql+{driver or 'psycopg'}")
    if backend == "sqlite" and any([url.host, url.port, url.username, url.password]):
        raise SetupError("an SQLite URL has three slashes and then the file: sqlite:///games.db")
    if "\0" in (url.database or ""):
        raise SetupError("a database's name cannot have the character NUL")
    return url


def _kind(url: sa.URL) -> type[SQLite | PostgreSQL]:
    if (name := url.get_backend_name()) not in _KINDS:
        raise SetupError(f"the database must be sqlite or postgresql, not {show(name)}")
    try:
        is_async = url.get_dialect().is_async
    except sa.exc.NoSuchModuleError:
        raise SetupError(f"SQLAlchemy has no driver called {show(url.drivername)}") from None
    if is_async:
        raise SetupError(f"a store cannot use {url.drivername}, which is a driver for asyncio")
    return _KINDS[name]


def _timeout(url: sa.URL) -> float | None:
    if "timeout" not in url.query:
        return None
    if isnan(seconds := float(str(url.query["timeout"]))):
        raise ValueError
    return min(max(0, seconds), FOREVER)
