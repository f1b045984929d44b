"""Ctrl-C leaves a move whole or absent, the database free, and the store in working order."""

import pytest
import sqlalchemy as sa

import piggyrules as pr
from piggyrules.sql import Store, calls
from tests.interrupting import at_every_line
from tests.sql.test_store import RACE, engine_for, opening


@pytest.fixture(autouse=True)
def no_long_wait_for_a_call_that_never_began(monkeypatch):
    monkeypatch.setattr(calls, "_TO_WIND_UP", 0.05)


def check_interrupts(store, other, method, *arguments):
    before = pr.Match.from_log(opening(RACE, 3))
    after = {"play": before.play(RACE.actions[3])[0], "rewind": before.rewind(1)}
    after["stop"] = before.stop("abandoned")
    games, outcomes = [store.add(before.log)], set()
    for _ in at_every_line(lambda: getattr(store, method)(games[-1], *arguments)):
        with pytest.raises(pr.IllegalAction):  # This waits its turn, and must commit nothing.
            store.play(games[-1], RACE.actions[0], seen=99)
        games.append(other.add(before.log))
        match = other.load(games[-2])
        outcomes.add(match)
        assert store.update(games[-2], 0) == match.update(0)
    assert outcomes == {before, after.get(method, before)}
    assert store.ids() == games


@pytest.mark.parametrize(
    "call",
    [("play", RACE.actions[3]), ("stop", "abandoned"), ("rewind", 1), ("update", 0)],
    ids=str,
)
def test_an_interrupt_at_any_line_does_no_harm(call, url):
    with Store(url) as store, Store(url) as other:
        check_interrupts(store, other, *call)


def test_an_interrupt_at_any_line_does_no_harm_to_an_engine(url):
    with engine_for(url) as engine, Store(engine) as store, Store(url) as other:
        check_interrupts(store, other, "play", RACE.actions[3])


def test_an_interrupt_at_any_line_erases_no_database_in_memory():
    with Store("sqlite://") as store:
        check_interrupts(store, store, "play", RACE.actions[3])


def test_a_commit_that_is_interrupted_says_so_and_is_not_left_to_the_next_write(url):
    def interrupt(_):
        raise KeyboardInterrupt

    with engine_for(url) as engine, Store(engine) as store:
        game = store.add(opening(RACE, 0))
        sa.event.listen(engine, "commit", interrupt, once=True)
        with pytest.raises(KeyboardInterrupt) as caught:
            store.play(game, RACE.actions[0])
        assert "may or may not have been saved" in caught.value.__notes__[0]
        store.add(RACE)
        assert store.load(game).moves == 0


def test_a_store_works_where_no_thread_can_be_started(url, monkeypatch):
    def refuse(*_):
        raise RuntimeError("can't create new thread at interpreter shutdown")

    monkeypatch.setattr(calls._thread, "start_new_thread", refuse)
    with Store(url) as store:
        assert store.load(store.add(RACE)).log == RACE
