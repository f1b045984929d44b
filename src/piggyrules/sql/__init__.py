"""Matches in an SQLite or PostgreSQL database. It needs the extra ``sql``."""

from piggyrules.core.extra import require as _require

_require("sqlalchemy", "a store", extra="sql")

from piggyrules.sql.database import StoreError  # noqa: E402
from piggyrules.sql.store import Store  # noqa: E402

__all__ = ["Store", "StoreError"]
