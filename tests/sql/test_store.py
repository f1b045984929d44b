"""What a store does on any database. ``Match`` is the model that it must follow."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle
from random import Random

import attrs
import pytest
import sqlalchemy as sa

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.sql import Store, StoreError
from tests.playing import any_move, message, useful_move
from tests.samples import DATA, case

RACE = case("whistle-2")
SEARCH = case("pearls-3")

# For long tests in which no two calls overlap, so that SQLite's slower journal would add nothing.
ONE_JOURNAL = pytest.mark.parametrize("url", ["wal"], indirect=True, ids=["once"])


def opening(log, moves):
    return pr.Log(log.setup, log.actions[:moves])


@pytest.fixture
def store(url):
    with Store(url) as store:
        yield store


@pytest.fixture
def other(url, store):
    """A second store on that database, as another process would have."""
    with Store(url) as other:
        yield other


@contextmanager
def engine_for(url, **options):
    engine = sa.create_engine(url, **options)
    try:
        yield engine
    finally:
        engine.dispose()


def run(url, *statements):
    with engine_for(url) as engine, engine.begin() as connection:
        for statement in statements:
            result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def outcome(play, *args, **kwargs):
    try:
        return play(*args, **kwargs)
    except pr.IllegalAction as refusal:
        return refusal.code


@ONE_JOURNAL
@pytest.mark.parametrize("name", ["whistle", "pearls", "pearls-turns", "windfall"])
def test_stores_that_take_turns_at_random_all_follow_one_match(name, store, other, url, third_game):
    rng, state = Random(name), pr.new_game(name, 3, seed=1)
    game, match = store.create(state), pr.Match.start(state)
    with Store(url) as rare:
        for _ in range(150):
            player, reader = rng.choices([store, other, rare], [20, 10, 1], k=2)
            if rng.random() < 0.03 or pr.result(match.state):
                keep = max(0, match.moves - rng.choice([0, 1, 2, 5]))
                match = match.rewind(keep)
                player.rewind(game, keep)
            else:
                action = any_move(match.state, rng)
                sent = {"seat": action.player, "seen": match.version - rng.choice([0, 0, 0, 0, 2])}
                expected = outcome(match.play, action, **sent)
                if not isinstance(expected, str):
                    match, expected = expected
                assert outcome(player.play, game, action, **sent) == expected
            seat, since = rng.choice([None, 0, 1]), match.version - rng.choice([-1, 0, 1, 3, 40])
            assert reader.update(game, seat, since=since) == match.update(seat, since=since)
        assert rare.load(game) == match


@ONE_JOURNAL
@pytest.mark.parametrize("name", ["whistle-quick", "pearls", "windfall"])
def test_a_match_a_recorder_and_stores_agree_on_stops_metas_and_rewinds(
    name, store, other, tmp_path, monkeypatch, third_game
):
    monkeypatch.setattr("os.fsync", lambda _: None)  # Only for speed.
    rng, state, path = Random(name), pr.new_game(name, 3, seed=1), tmp_path / "game.jsonl"
    game, match, codes = store.create(state), pr.Match.start(state), set()
    with pr.Recorder.create(path, state) as recorder:
        for turn in range(100):
            writer, reader = rng.choices([store, other], k=2)
            seen, luck = match.version - rng.choice([0, 0, 0, 0, -1, 2]), rng.random()
            if luck < (0.5 if match.stopped or pr.result(match.state) else 0.02):
                keep = max(0, match.moves - rng.choice([0, 0, 1, 2]))
                match = match.rewind(keep)
                writer.rewind(game, keep)
                recorder.rewind(keep)
            elif luck > 0.85 or pr.result(match.state):
                why = rng.choice([("resigned", 0), ("timed_out", 2), ("abandoned",)])
                expected = outcome(match.stop, *why, seen=seen)
                codes.add(expected if isinstance(expected, str) else "stopped")
                if not isinstance(expected, str):
                    match, expected = expected, expected.stopped
                assert outcome(writer.stop, game, *why, seen=seen) == expected
                assert outcome(recorder.stop, *why, seen=seen) == expected
            else:
                action, meta = any_move(match.state, rng), rng.choice([None, {}, {"at é": [turn]}])
                sent = {"seat": rng.choices([action.player, 0], [9, 1])[0], "seen": seen}
                expected = outcome(match.play, action, **sent, meta=meta)
                if not isinstance(expected, str):
                    match, expected = expected
                    assert expected.meta == meta == match.log.move_meta.get(match.moves)
                assert outcome(writer.play, game, action, **sent, meta=meta) == expected
                assert outcome(recorder.apply, action, **sent, meta=meta) == expected
            since = match.version - rng.choice([-1, 0, 1, 3, 40])
            assert reader.update(game, 1, since=since) == match.update(1, since=since)
            assert reader.ids(finished=True) == [game] * bool(match.stopped or match.log.result)
            if match.stopped or turn % 10 == 0:
                assert reader.load(game) == recorder.match == match
                assert path.read_text(encoding="utf-8") == pr.dump_log(match.log)
                assert pr.read_log(path) == match.log
    assert codes == {"stopped", "stale", "game_over"}


@ONE_JOURNAL
@pytest.mark.parametrize("moves", [0, 30, 31, 32, 63, 64])
def test_a_stop_is_a_line_that_release_1_0_cannot_get_past(moves, store, url):
    """That release replays the lines up to ``moves``, from its cache or from the state on the last
    32nd line. So it either reads the stop as a move or finds no state, and calls the game damaged.
    """
    match = pr.Match.from_log(opening(SEARCH, moves)).stop("abandoned")
    store.stop(game := store.add(opening(SEARCH, moves)), "abandoned")
    added, line = store.add(match.log), pr.dump_log(match.log).splitlines()[-1]
    rows = "piggyrules_lines JOIN piggyrules_games ON game = serial WHERE number = moves"
    found = run(url, f"SELECT finished, moves, version, line, state FROM {rows}")
    assert found == [(True, moves + 1, moves + 1, line, None)] * 2
    for id in game, added:
        with Store(url) as fresh:
            assert outcome(fresh.play, id, SEARCH.actions[moves]) == "game_over"
            for since in 0, moves, moves + 1:
                assert fresh.update(id, 0, since=since) == match.update(0, since=since)
            assert f"0 to {moves} moves" in message(pr.SetupError, fresh.rewind, id, moves + 1)
            fresh.rewind(id, moves)
        assert store.play(id, SEARCH.actions[moves]).number == moves + 1


def test_a_new_store_can_catch_up_from_any_version(store, url):
    match = pr.Match.from_log(opening(SEARCH, 96))
    game = store.add(match.log)
    for since in 0, 31, 32, 33, 63, 64, 65, 95, 96, 97:
        with Store(url) as fresh:
            assert fresh.update(game, 1, since=since) == match.update(1, since=since)


def test_moves_that_replace_undone_ones_are_not_taken_for_them(store, other):
    game = store.create(pr.new_game("whistle", 2))
    store.play(game, whistle.Lay(0, 3))
    other.rewind(game, 0)
    other.play(game, whistle.Lay(0, 5))
    assert store.play(game, whistle.Guess(1, 5)).state.positions == (0, 17)


@pytest.mark.parametrize("moves", [0, 30, 62, 64])
def test_a_store_notices_that_a_backup_was_restored_and_played_on(moves, store, other, url):
    """The two histories have the same version and the same last move."""
    digs = [pearls.Dig(0, 0), pearls.PutBack(0)] * (moves // 2)
    game = store.add(pr.Log(SEARCH.setup, digs))
    for action in pearls.Dig(0, 0), pearls.Dig(1, 1):
        store.play(game, action)
    run(
        url,
        f"DELETE FROM piggyrules_lines WHERE number > {moves}",
        f"UPDATE piggyrules_games SET moves = {moves}, version = {moves}",
    )
    for action in pearls.Dig(0, 5), pearls.Dig(1, 1):
        other.play(game, action)
    assert isinstance(outcome(store.play, game, pearls.Dig(2, 5)), str)
    assert store.update(game, 0, since=moves) == other.load(game).update(0, since=moves)


def test_a_rewind_that_is_late_or_repeated_changes_nothing(store):
    game = store.add(opening(RACE, 3))
    store.rewind(game, 2, seen=3)
    store.play(game, RACE.actions[2])
    for seen in 3, 4, 6:
        assert outcome(store.rewind, game, 2, seen=seen) == "stale"
    assert (store.load(game).moves, store.load(game).version) == (3, 5)


def with_a_deal(rounds):
    """A game whose deal and moves both grow with ``rounds``, as those of a sheet do."""
    tiles = pr.builtin_variant("pearls").all_tiles[-20:]
    start = pr.new_game("pearls", 2, seed=1, first_tiles=[tiles] * rounds)
    return pr.Log(start.setup, [pearls.Dig(0, 0), pearls.PutBack(0)] * 2 * rounds)


def test_the_size_of_a_game_with_a_long_deal_grows_in_step_with_its_moves(store, url):
    for rounds in 50, 100:
        store.add(with_a_deal(rounds))
    size = "sum(length(line) + coalesce(length(state), 0))"
    [(short,), (long,)] = run(url, f"SELECT {size} FROM piggyrules_lines GROUP BY game ORDER BY 1")
    assert long < 2.1 * short


def check_saved_states(url, log, numbers):
    rows = run(url, "SELECT number, state FROM piggyrules_lines WHERE state IS NOT NULL")
    steps = [step for step in pr.replay(log) if step.number in numbers]
    assert dict(rows) == {step.number: json.dumps(pr.to_dict(step.state)) for step in steps}


def test_a_long_deal_keeps_the_two_states_from_which_release_1_0_plays_on(store, other, url):
    log = with_a_deal(50)
    game, match = store.add(opening(log, 127)), pr.Match.from_log(opening(log, 130))
    check_saved_states(url, log, [64, 96])
    for action in log.actions[127:130]:
        store.play(game, action)
    check_saved_states(url, log, [96, 128])
    for since in 130, 100, 70, 3:
        assert other.update(game, 0, since=since) == match.update(0, since=since)
    for moves, saved in (127, [64, 96]), (64, [32, 64]), (31, []):
        store.rewind(game, moves)
        check_saved_states(url, log, saved)
        assert other.play(game, log.actions[moves]) == list(pr.replay(log))[moves]


def test_an_ordinary_game_keeps_every_saved_state_as_release_1_0_does(store, url):
    store.play(store.add(opening(SEARCH, 127)), SEARCH.actions[127])
    check_saved_states(url, SEARCH, [32, 64, 96, 128])


def test_a_move_and_an_update_read_only_the_end_of_a_long_game(store, url):
    game = store.add(opening(SEARCH, 100))
    run(url, "DELETE FROM piggyrules_lines WHERE number < 96")
    with Store(url) as fresh:
        assert fresh.play(game, SEARCH.actions[100]).number == 101
        assert fresh.update(game, 0, since=97).version == 101


@pytest.mark.parametrize("change", ["rewind", "delete", "play"])
def test_a_read_that_is_overtaken_gives_one_version_whole(change, store, url):
    game, before = store.add(opening(RACE, 9)), pr.Match.from_log(opening(RACE, 9))

    def interfere(connection, cursor, statement, *_):
        if "piggyrules_lines" in statement and pending:
            pending.pop()()

    def replace_the_last_move():
        store.rewind(game, 8)
        store.play(game, next(a for a in pr.legal_actions(before.rewind(8).state) if a != last))

    last = RACE.actions[8]
    changes = {
        "rewind": replace_the_last_move,
        "delete": lambda: store.delete(game),
        "play": lambda: store.play(game, RACE.actions[9]),
    }
    with engine_for(url) as engine:
        reader, pending = Store(engine), [changes[change]]
        sa.event.listen(engine, "before_cursor_execute", interfere)
        if change == "delete":
            message(LookupError, reader.load, game)
        else:
            assert reader.load(game) == (before if change == "play" else store.load(game))
    assert not pending


def test_a_refused_move_changes_nothing(store):
    game = store.add(opening(RACE, 0))
    assert outcome(store.play, game, whistle.Lay(0, 3), seat=1, seen=9) == "not_your_seat"
    assert outcome(store.play, game, whistle.Lay(0, 9), seat=0, seen=9) == "stale"
    assert outcome(store.play, game, pearls.Stow(0), seat=0, seen=0) == "wrong_game"
    assert "expected an action" in message(TypeError, store.play, game, {"action": "lay"})
    assert message(pr.SetupError, store.rewind, game, 1) == "can keep 0 to 0 moves, not 1"
    assert "no seat 2" in message(pr.SetupError, store.update, game, 2)
    assert store.load(game) == pr.Match.from_log(opening(RACE, 0))


def test_ids_are_listed_by_age_and_by_whether_the_game_is_over(store):
    new, over = store.create(RACE.setup.start()), store.add(RACE)
    ending = store.add(opening(RACE, -1))
    assert (store.ids(finished=False), store.ids(finished=True)) == ([new, ending], [over])
    store.play(ending, RACE.actions[-1])
    store.rewind(over, 3)
    assert (store.ids(finished=False), store.ids(finished=True)) == ([new, over], [ending])
    assert store.ids() == [new, over, ending]
    assert store.load(ending).log == RACE
    assert "expected True or False" in message(TypeError, store.ids, finished="no")


def test_a_log_that_does_not_replay_is_not_stored(store):
    assert "move 1 is illegal" in message(
        pr.LogError, store.add, pr.Log(RACE.setup, RACE.actions[1:])
    )
    false = attrs.evolve(opening(RACE, 3), result=RACE.result)
    assert "false result" in message(pr.LogError, store.add, false)
    too_long = {"note": "x" * 2**20}
    assert "limit" in message(pr.LogError, store.create, RACE.setup.start(), meta=too_long)
    assert store.ids() == []


def test_a_deleted_game_is_gone_for_every_store_and_leaves_no_rows(store, other, url):
    game = store.add(opening(RACE, 3))
    other.delete(game)
    assert run(url, "SELECT count(*) FROM piggyrules_lines") == [(0,)]
    later = other.add(opening(RACE, 3))  # SQLite gives it the same row.
    for unknown in game, "", "\0", "\ud800", "' OR 1=1 --", later.upper() + " ", later + "\n":
        calls = [store.load], [store.delete], [store.update, 0], [store.rewind, 0]
        for method, *args in *calls, [store.play, RACE.actions[3]]:
            assert "no game has the id" in message(LookupError, method, unknown, *args)
    assert message(TypeError, store.load, 1) == "id: expected text, not 1"
    assert store.ids() == [later]


def test_names_meta_and_the_seed_stay_data(store, other):
    awkward = [
        "a\0b",
        "'); DROP TABLE piggyrules_games; --",
        "%s :id ? \\u0000\r\n",
        "🐷\ud800\u2028",
    ]
    meta = {text: [text, 2**70, 1.0, None] for text in awkward}
    state = pr.new_game("pearls", 4, seed="\0é🐷")
    game, match = store.create(state, names=awkward, meta=meta), pr.Match.start(state)
    for _ in range(33):
        match, step = match.play(useful_move(match.state, Random(match.moves)))
        store.play(game, step.action)
    loaded = other.load(game)
    assert (list(loaded.names), loaded.meta, loaded.state) == (awkward, meta, match.state)
    assert other.update(game, 0, since=33).view == pr.view(match.state, 0)


def put_back_and_dig(store, game, seat):
    """Each seat has a spot of its own, so all these moves are legal and timely in any order."""
    moves = [pearls.Dig(seat, seat), pearls.PutBack(seat)] * 4
    return [store.play(game, move, seat=seat, seen=0) for move in moves]


def check_that_threads_can_share(store, *others):
    """Threads with one pool wait for each other. Only those of ``others`` meet in the database."""
    game, stores = store.create(pr.new_game("pearls", 4)), cycle([store, *others])
    with ThreadPoolExecutor(4) as pool:
        played = pool.map(put_back_and_dig, stores, [game] * 4, range(4))
        steps = sorted((step for steps in played for step in steps), key=lambda step: step.number)
    assert steps == list(pr.replay(store.load(game).log))
    assert len(steps) == 32


def test_threads_can_share_a_store(store):
    check_that_threads_can_share(store)


@pytest.mark.parametrize("level", ["AUTOCOMMIT", "SERIALIZABLE"])
@pytest.mark.parametrize("given_as", ["argument", "option"])
def test_an_engine_may_have_any_isolation_level(level, given_as, other, url):
    def fail_after_the_line(connection, cursor, statement, *_):
        if statement.startswith("UPDATE"):
            raise MemoryError

    chosen = {"isolation_level": level}
    with engine_for(url, **chosen if given_as == "argument" else {}) as engine:
        store = Store(engine.execution_options(**chosen) if given_as == "option" else engine)
        check_that_threads_can_share(store, other)
        game = store.create(RACE.setup.start())
        sa.event.listen(engine, "before_cursor_execute", fail_after_the_line)
        message(MemoryError, store.play, game, whistle.Lay(0, 3))
        assert other.play(game, whistle.Lay(0, 5), seen=0).number == 1


def test_stores_that_start_together_make_the_tables_once(url):
    def create(_):
        with Store(url) as store:
            return store.create(RACE.setup.start())

    with ThreadPoolExecutor(6) as pool:
        games = set(pool.map(create, range(6)))
    with Store(url) as store:
        assert sorted(store.ids()) == sorted(games)


def test_closing_leaves_a_given_engine_open(url):
    with engine_for(url) as engine:
        pool = engine.pool
        with Store(engine) as store:
            pass
        store.close()
        assert message(pr.PiggyError, store.ids) == "the store is closed"
        assert engine.pool is pool
        assert pool.checkedin() == 1


def test_a_call_that_outlasts_the_store_leaves_no_connection_open(store):
    database = store._database
    database.read(lambda _: store.close())
    assert database._engine.pool.checkedin() == 0


def test_a_locked_database_gives_an_error_and_changes_nothing(store, url):
    game, is_sqlite = store.add(opening(RACE, 3)), url.startswith("sqlite")
    impatient = url + ("?timeout=0.02" if is_sqlite else "&timeout=0.02&connect_timeout=60")
    with Store(impatient) as store, engine_for(url) as engine, engine.connect() as holder:
        holder.exec_driver_sql(
            "BEGIN IMMEDIATE" if is_sqlite else "LOCK piggyrules_games IN EXCLUSIVE MODE"
        )
        calls = [store.play, game, RACE.actions[3]], [store.rewind, game, 0], [store.delete, game]
        for call in *calls, [store.stop, game, "abandoned"], [store.add, RACE]:
            cause = message(StoreError, *call).partition("nothing was changed: ")[2]
            assert "lock" in cause
        assert (store.ids(), store.update(game, 0).version) == ([game], 3)
        holder.rollback()
        assert store.play(game, RACE.actions[3], seen=3).number == 4


@contextmanager
def full(engine):
    """SQLite gets a real limit. PostgreSQL has none, so a trigger fails the commit instead."""
    if engine.name == "sqlite":
        with engine.connect() as connection:  # The pool has only this one.
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        yield
        engine.dispose()
    else:
        run(
            engine.url,
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full "
            "USING DETAIL = NEW.line; END $$",
            "CREATE CONSTRAINT TRIGGER is_full AFTER INSERT ON piggyrules_lines "
            "INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()",
        )
        yield
        run(engine.url, "DROP TRIGGER is_full ON piggyrules_lines")


def test_a_full_database_gives_an_error_with_no_secret_and_changes_nothing(url):
    with engine_for(url) as engine, Store(engine) as store:
        game = store.add(opening(SEARCH, 0))
        with full(engine):
            with pytest.raises(StoreError, match=r"nothing was changed: .*full") as caught:
                for saved, action in enumerate(SEARCH.actions):
                    store.play(game, action, seen=saved)
            assert isinstance(caught.value, OSError)
            assert isinstance(caught.value.__cause__, engine.dialect.loaded_dbapi.Error)
            secret = pr.new_game("pearls", 2, seed="truffle")
            assert "truffle" not in message(StoreError, store.create, secret, meta={"": "x" * 9999})
            assert store.ids() == [game]
            assert store.load(game) == pr.Match.from_log(opening(SEARCH, saved))
        assert store.play(game, action, seen=saved).number == saved + 1


def test_tables_of_a_later_version_are_refused_by_name(store, url):
    run(url, "UPDATE piggyrules_version SET version = 2", "DROP TABLE piggyrules_lines")
    refusal = message(pr.FormatError, Store, url)
    assert "the tables have version 2, but only version 1 is known here; upgrade" in refusal
    with engine_for(url) as engine:
        assert not sa.inspect(engine).has_table("piggyrules_lines")
    run(url, "DELETE FROM piggyrules_version")
    assert "should have one row, but has 0" in message(pr.FormatError, Store, url)


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM piggyrules_lines WHERE number = 33",
        "UPDATE piggyrules_lines SET line = 'oink', state = NULL",
        "UPDATE piggyrules_lines SET line = '[]' WHERE number = 33",
        """UPDATE piggyrules_lines SET line = '{"action": "dig", "player": 9, "spot": 0}'
           WHERE number = 33""",
        """UPDATE piggyrules_lines SET line = '{"stopped": {}}' WHERE number = 34""",
        """UPDATE piggyrules_lines SET line = '{"stopped": {"reason": "abandoned", "player": null,
           "result": {"winners": [], "scores": [0, 0, 0]}}}' WHERE number = 33""",
    ],
    ids=["missing", "no JSON", "no move", "illegal", "no stop", "a move after a stop"],
)
def test_a_damaged_game_is_named_and_can_be_deleted(damage, store, other, url):
    game = store.add(opening(SEARCH, 34))
    run(url, damage)
    for method, *args in [other.load], [other.update, 0], [other.play, SEARCH.actions[34]]:
        assert f"the stored game {game} is damaged" in message(pr.LogError, method, game, *args)
    other.delete(game)


def restore(url, sample):
    with engine_for(url) as engine, closing(engine.raw_connection()) as raw:
        dump = (DATA / "stored" / sample / f"store-{engine.name}.sql").read_text()
        cursor = raw.cursor()
        (cursor.executescript if engine.name == "sqlite" else cursor.execute)(dump)
        raw.commit()


def test_stored_stops_and_metas_open_whole(url):
    restore(url, "stops")
    logs = [*pr.read_logs(DATA / "stored" / "stops" / "games.jsonl")]
    with Store(url) as store:
        assert [store.load(game).log for game in store.ids(finished=True)] == logs
        assert [store.update(game, 0).stopped for game in store.ids()] == [x.stopped for x in logs]


def test_tables_of_version_1_open_whole(url):
    restore(url, "v1")
    with Store(url) as store:
        [race], [search] = store.ids(finished=True), store.ids(finished=False)
        assert store.load(race).log == pr.read_log(DATA / "stored" / "v1" / "whistle.jsonl")
        log = pr.read_log(DATA / "stored" / "v1" / "pearls.jsonl")
        match = pr.Match.from_log(attrs.evolve(log, actions=log.actions[:50], result=None))
        match = match.rewind(40)
        for action in log.actions[40:70]:
            match, _ = match.play(action)
        assert store.update(search, 1, since=66) == match.update(1, since=66)
        assert store.load(search) == match
        for action in log.actions[70:]:
            store.play(search, action)
        assert store.load(search).log == log
        assert store.ids() == [race, search] and store.add(log) == store.ids()[2]
