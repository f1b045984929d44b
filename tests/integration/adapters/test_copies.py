"""Copies of a PettingZoo environment deal different games, unless a seed says otherwise."""

import copy
import multiprocessing
import pickle

import pytest
from supersuit import concat_vec_envs_v1, pettingzoo_env_to_vec_env_v1

from piggyrules.adapters.pettingzoo import env, parallel_env

# Python warns of a fork while there are threads, and NumPy starts some.
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


def next_deal(table):
    table.reset()
    return table.log().setup.seed


def of_a_deep_copy(table):
    return next_deal(copy.deepcopy(table))


def of_a_pickle(table):
    return next_deal(pickle.loads(pickle.dumps(table)))


def of_a_fork(table):
    context = multiprocessing.get_context("fork")
    deals = context.SimpleQueue()
    child = context.Process(target=lambda: deals.put(next_deal(table)))
    child.start()
    child.join()
    assert child.exitcode == 0
    return deals.get()


@pytest.mark.parametrize("make", [env, parallel_env])
@pytest.mark.parametrize("deal", [of_a_deep_copy, of_a_pickle, of_a_fork])
def test_copies_deal_alike_only_after_a_seed(deal, make):
    table = make("pearls", 2)
    deals = [deal(table), deal(table), next_deal(table)]
    deals += deal(table), deal(table), next_deal(table)
    assert len(set(deals)) == 6
    table.reset(seed=1)
    assert deal(table) == deal(table) == next_deal(table)


@pytest.mark.parametrize("seed", [0, None])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_plays_on_the_same_episode(duplicate, seed):
    table = parallel_env("pearls", 4)
    table.reset(seed=seed)
    twin, digs = duplicate(table), dict.fromkeys(table.agents, 0)
    assert table.step(digs)[-1] == twin.step(digs)[-1]
    assert table.log() == twin.log()


@pytest.mark.parametrize("processes", [0, 2])
def test_supersuits_tables_deal_different_games_in_every_episode(processes):
    table = parallel_env("pearls", 2, max_cycles=1)
    vector = pettingzoo_env_to_vec_env_v1(table)
    vector = concat_vec_envs_v1(vector, 4, num_cpus=processes)
    waits, episodes = [table.encoding.wait] * 8, []
    try:
        vector.reset()
        for _ in range(5):  # Each step ends an episode, and SuperSuit starts the next.
            episodes.append(vector.step(waits)[0]["observation"][::2])
    finally:
        vector.close()
    # One display can come twice by chance, so compare each table's five.
    assert len({b"".join(seen[index].tobytes() for seen in episodes) for index in range(4)}) == 4
