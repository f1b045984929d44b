"""Every test of a store again, on a real PostgreSQL, and what only a server can do to one."""

import pytest
import sqlalchemy as sa

from piggyrules.sql import Store, StoreError
from tests.integration import postgresql
from tests.playing import message
from tests.sql import test_store as shared
from tests.sql.test_store import *  # noqa: F403
from tests.sql.test_store import RACE, engine_for, opening


@pytest.fixture(scope="module")
def server():
    with postgresql.running() as server:
        yield server


@pytest.fixture
def url(server):
    return server.new_database()


def test_a_server_that_is_down_gives_an_error_and_the_store_recovers(server, url):
    with_passwords = url.replace("piggy@", "piggy:truffle@") + "&password=truffle"
    with Store(with_passwords) as store:
        game = store.add(opening(RACE, 3))
        server.stop()
        try:
            calls = [store.play, game, RACE.actions[3]], [store.update, game, 0], [store.add, RACE]
            for call in *calls, [Store, with_passwords]:
                failure = message(StoreError, *call)
                assert "nothing was changed: connection" in failure
                assert "truffle" not in failure
        finally:
            server.start()
        assert store.play(game, RACE.actions[3], seen=3).number == 4
        server.stop()
        server.start()
        assert store.ids() == [game]  # It does not trip over the connection from before.


def test_a_connection_that_is_lost_in_the_commit_is_not_said_to_have_changed_nothing(server, url):
    def cut_the_line(connection):
        backend = connection.connection.driver_connection.info.backend_pid
        server.run(f"SELECT pg_terminate_backend({backend}, 60000)")

    with engine_for(url) as engine, Store(engine) as store:
        game = store.add(opening(RACE, 0))
        sa.event.listen(engine, "commit", cut_the_line, once=True)
        failure = message(StoreError, store.play, game, RACE.actions[0])
        assert "may or may not have been saved" in failure
        assert store.play(game, RACE.actions[0], seen=0).number == 1


def test_the_encoding_of_the_database_does_not_matter(server):
    url = server.new_database("ENCODING LATIN1 TEMPLATE template0")
    with Store(url) as store, Store(url) as other:
        shared.test_names_meta_and_the_seed_stay_data(store, other)
