"""Every test of a store again, on a real PostgreSQL, and what only a server can do to one."""

import gc
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

import piggyrules as pr
from piggyrules.sql import Store, StoreError
from tests.integration import postgresql
from tests.playing import message
from tests.sql import test_store as shared
from tests.sql.test_interrupts import *  # noqa: F403
from tests.sql.test_store import *  # noqa: F403
from tests.sql.test_store import RACE, check_that_threads_can_share, engine_for, opening, run


@pytest.fixture(scope="module")
def server():
    with postgresql.running() as server:
        yield server


@pytest.fixture
def url(server):
    yield (url := server.new_database())
    server.run(f"DROP DATABASE {sa.make_url(url).database} (FORCE)")  # Before it reaches the disk.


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


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_the_encoding_of_the_database_does_not_matter(encoding, server):
    url = server.new_database(f"ENCODING {encoding} TEMPLATE template0")
    with Store(url) as store, Store(url) as other:
        shared.test_names_meta_and_the_seed_stay_data(store, other)


# SQLAlchemy 2.0 does not close the connection that it has failed on.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_an_engine_that_cannot_read_sql_ascii_is_told_the_remedy(server):
    url = server.new_database("ENCODING SQL_ASCII TEMPLATE template0")
    with engine_for(url) as engine:
        assert "client_encoding=utf8" in message(pr.SetupError, Store, engine)
    gc.collect()
    with engine_for(url + "&client_encoding=utf8") as engine:
        assert Store(engine).ids() == []


@pytest.mark.parametrize("scheme", ["postgres", "postgres+psycopg"])
def test_a_url_may_begin_as_those_of_hosting_providers_do(scheme, url):
    with Store(url.replace("postgresql+psycopg", scheme)) as store:
        assert store.ids() == []


def test_tables_in_a_translated_schema_are_found_and_their_version_is_heeded(url):
    run(url, "CREATE SCHEMA toys")
    with engine_for(url) as plain:
        engine = plain.execution_options(schema_translate_map={None: "toys"})
        game = Store(engine).add(RACE)
        assert Store(engine).load(game).log == RACE
        assert run(url, "SELECT * FROM toys.piggyrules_version") == [(1,)]
        run(url, "INSERT INTO toys.piggyrules_version VALUES (1)")  # As release 1.0 does.
        assert Store(engine).ids() == [game]
        run(url, "INSERT INTO toys.piggyrules_version VALUES (2)")
        assert "have version 2" in message(pr.FormatError, Store, engine)


def test_a_store_works_behind_pgbouncer_and_leaves_nothing_on_its_connections(server, url):
    pooled = url.replace("5432", "6432")
    left = "SELECT current_setting('lock_timeout'), (SELECT count(*) FROM pg_prepared_statements)"
    with server.behind_pgbouncer(), engine_for(pooled) as engine, Store(pooled) as other:
        for given in pooled + "&timeout=60", pooled, engine:
            with Store(given) as store:
                check_that_threads_can_share(store, other)
                assert store.load(store.add(RACE)).log == RACE
            assert [run(pooled, left) for _ in range(4)] == [[("0", 0)]] * 4


@pytest.mark.parametrize("whose", ["store", "engine"])
def test_a_lock_timeout_of_the_connection_is_kept(whose, store, url):
    game, impatient = store.add(opening(RACE, 0)), url + "&options=-clock_timeout%3D20"
    with engine_for(impatient) as engine, engine.connect() as holder:
        holder.exec_driver_sql("SELECT * FROM piggyrules_games FOR UPDATE")
        with Store(impatient if whose == "store" else engine) as waiter:
            assert waiter._database._patience == 0.02
            assert "lock timeout" in message(StoreError, waiter.play, game, RACE.actions[0])


def test_threads_that_wait_for_one_game_share_a_connection_and_a_time_limit(url):
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with Store(url + "&timeout=2&connect_timeout=60") as store, engine_for(url) as engine:
        locked, free = store.add(opening(RACE, 0)), store.add(opening(RACE, 0))
        with engine.connect() as holder, ThreadPoolExecutor(39) as pool:
            holder.exec_driver_sql(f"SELECT * FROM piggyrules_games WHERE id='{locked}' FOR UPDATE")
            call = message, StoreError, store.play, locked, RACE.actions[0]
            began, moves = time.monotonic(), [pool.submit(*call) for _ in range(39)]
            assert store.play(free, RACE.actions[0]).number == store.update(free, 0).version == 1
            while not all(move.done() for move in moves):
                assert run(url, waiting)[0][0] < 5
                time.sleep(0.2)
            assert all("nothing was changed" in move.result() for move in moves)
            assert time.monotonic() - began < 39  # One after another, they would take twice that.


def test_a_frozen_server_gives_an_error_and_the_move_is_not_saved_when_it_thaws(server, url):
    with Store(url + "&timeout=2") as store, ThreadPoolExecutor(1) as pool:
        game = store.add(opening(RACE, 0))
        with server.frozen():
            reading = pool.submit(message, StoreError, store.update, game, 0)
            failure = message(StoreError, store.play, game, RACE.actions[0])
            assert "nothing was changed" in failure and "time" in failure
            assert "time" in reading.result()
        assert store.play(game, RACE.actions[0], seen=0).number == 1


def test_a_call_that_hangs_on_a_dead_connection_does_not_block_its_game_for_good(url):
    with Store(url + "&timeout=2") as store:
        game = store.add(opening(RACE, 0))
        [(pid,)] = store._database.read(
            lambda call: call.select(sa.text("SELECT pg_backend_pid()"))
        )
        os.kill(pid, signal.SIGSTOP)
        try:
            for _ in range(2):  # One hangs, and one waits behind it.
                assert "nothing was changed" in message(StoreError, store.delete, game)
            assert store.play(game, RACE.actions[0]).number == 1
        finally:
            os.kill(pid, signal.SIGCONT)


def test_a_commit_that_gets_no_answer_is_not_said_to_have_changed_nothing(store, url):
    game = store.add(opening(RACE, 0))
    run(
        url,
        "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        "SET LOCAL lock_timeout = 0; PERFORM pg_advisory_xact_lock(7); RETURN NULL; END $$",
        "CREATE CONSTRAINT TRIGGER is_slow AFTER INSERT ON piggyrules_lines "
        "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION stall()",
    )
    with Store(url + "&timeout=2") as hasty, engine_for(url) as engine, engine.begin() as holder:
        holder.exec_driver_sql("SELECT pg_advisory_xact_lock(7)")
        assert "may or may not" in message(StoreError, hasty.play, game, RACE.actions[0])
        holder.commit()
        assert hasty.play(game, RACE.actions[1], seen=1).number == 2
