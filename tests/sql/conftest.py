import sqlite3

import pytest


@pytest.fixture(params=["delete", "wal"])
def url(request, tmp_path):
    """An empty database with each kind of journal.

    The integration tests run ``test_store`` and ``test_interrupts`` again, on PostgreSQL.
    """
    connection = sqlite3.connect(tmp_path / "games.db")
    connection.execute(f"PRAGMA journal_mode = {request.param}")
    connection.execute("CREATE TABLE users (name)")  # Else a store may choose the journal.
    connection.close()
    return f"sqlite:///{tmp_path / 'games.db'}"
