import pytest


@pytest.fixture
def url(tmp_path):
    """An empty database. The integration tests run ``test_store`` again, on PostgreSQL."""
    return f"sqlite:///{tmp_path / 'games.db'}"
