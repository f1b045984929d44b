"""What the library loads and what it keeps. How much that costs is in ``benchmarks/``."""

import gc
import subprocess
import sys
import weakref

import attrs
import pytest

import piggyrules as pr
from tests.samples import random_moves


def test_importing_loads_no_library_but_attrs_and_playing_no_numpy():
    program = """
import sys, piggyrules as pr
loaded = lambda: sorted({"yaml", "numpy", "json"} & set(sys.modules))
print(loaded())
pr.apply(pr.new_game("pearls", 2), pr.pearls.Dig(0, 0))
print("yaml" in loaded(), "numpy" in loaded())
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\nTrue False\n"


@pytest.mark.parametrize("name", ["whistle", "pearls"])
def test_no_cache_keeps_a_dead_game_alive(name, tmp_path):
    def play():
        start = pr.new_game(attrs.evolve(pr.builtin_variant(name), name="mine"), 2)
        with pr.Recorder.create(tmp_path / "g.jsonl", start) as recorder:
            for action, _ in random_moves(start, 30):
                recorder.apply(action)
        states = [start, recorder.state]
        states += [step.state for step in pr.replay(pr.read_log(tmp_path / "g.jsonl"))]
        states += [pr.sample_state(pr.view(start, 0), 1), pr.state_from_dict(pr.to_dict(start))]
        return [weakref.ref(x) for s in states for x in (s, s.setup, s.setup.variant)]

    references = play()
    gc.collect()
    assert [reference() for reference in references if reference()] == []
