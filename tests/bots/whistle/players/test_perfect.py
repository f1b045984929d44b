import pickle
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import attrs
import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.whistle.players import perfect
from piggyrules.bots.whistle.simulation import lineup
from piggyrules.bots.whistle.solver import cache
from tests.bots.oracle import TINY
from tests.bots.watching import choices

SMALL = attrs.evolve(TINY, cards=[1, 2])
TABLES = [pr.new_game(attrs.evolve(SMALL, track=track), 2) for track in range(5, 11)]


@pytest.fixture
def solved(monkeypatch):
    """The states that the bot has solved, starting with none."""
    states = []
    empty = cache.SolutionCache()
    for module in perfect, lineup:
        monkeypatch.setattr(module, "solution_for", empty.solution_for)
    monkeypatch.setattr(cache, "solve", lambda state: states.append(state) or bots.solve(state))
    return states


def first_move(state):
    return bots.Seat("perfect", state.setup, 0).act(state)


def test_perfect_draws_from_the_policy():
    state = pr.new_game(TINY, 2)
    policy, drawn = (
        bots.solve(state).policy(pr.view(state, 0)),
        choices("perfect", 0, state, tries=1500),
    )
    assert sum(chance > 0.1 for chance in policy.values()) > 1
    assert {action: drawn[action] / 1500 for action in policy} == pytest.approx(policy, abs=0.04)


def test_perfect_solves_each_race_once_whatever_its_name(solved):
    for rules in TINY, SMALL, attrs.evolve(TINY, name="another"):
        for seats in ["random", "perfect"], ["perfect", "perfect"]:
            bots.simulate(rules, seats, games=5)
    assert len(solved) == 2


def test_a_host_that_makes_a_new_seat_for_each_move_solves_each_table_once(solved):
    for state in TABLES * 3:
        first_move(state)
    assert len(solved) == len(TABLES)


def test_a_solution_is_kept_while_a_bot_uses_it_even_if_memory_is_short(solved, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES", 0)
    seats = [bots.Seat("perfect", state.setup, 0) for state in TABLES]
    for seat, state in list(zip(seats, TABLES, strict=True)) * 3:
        seat.act(state)
        first_move(state)
    assert len(solved) == len(TABLES)


def test_unused_solutions_are_dropped_when_memory_is_short(solved, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES", 0)
    for table in 0, 0, 1, 0:
        first_move(TABLES[table])
    assert len(solved) == 3


def test_only_the_same_race_waits_for_a_solution(solved, monkeypatch):
    begun, go_on, solve = Event(), Event(), cache.solve

    def slowly(state):
        if state.setup.variant == TABLES[0].setup.variant:
            begun.set()
            go_on.wait()
        return solve(state)

    monkeypatch.setattr(cache, "solve", slowly)
    with ThreadPoolExecutor(4) as pool:
        try:
            waiting = [pool.submit(first_move, TABLES[0]) for _ in range(3)]
            assert begun.wait(60)
            assert pool.submit(first_move, TABLES[1]).result(60)
        finally:
            go_on.set()
    assert all(future.result() for future in waiting)
    assert len(solved) == 2


def test_a_pickled_seat_plays_on_and_does_not_carry_the_solution():
    state = pr.new_game(TINY, 2)
    seat = bots.Seat("perfect", state.setup, 0)
    seat.act(state)
    data = pickle.dumps(seat)
    copy = pickle.loads(data)
    assert [copy.act(state) for _ in range(20)] == [seat.act(state) for _ in range(20)]
    assert len(data) < len(pickle.dumps(bots.solve(state))) / 2


def test_perfect_plays_each_house_rule_by_its_own_solution(solved):
    changes = {}, {"jump": "next_space"}, {"spare_piglets": False}, {"head_start": [0, 1]}
    for change in changes * 2:
        bots.simulate(attrs.evolve(SMALL, **change), ["perfect", "perfect"], games=3)
    assert len(solved) == len(changes)
