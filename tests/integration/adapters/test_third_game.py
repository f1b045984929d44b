"""A new game is refused by name, until it has modules of its own in encoding and adapters."""

import subprocess
import sys
from pathlib import Path

import pyspiel
import pytest

import piggyrules as pr
from piggyrules.adapters.encoding import Encoding
from piggyrules.adapters.pettingzoo import env, parallel_env
from tests.integration.adapters.samples import load
from tests.playing import message

ENCODING = """
from piggyrules.encoding import layout as layouts
from tests.third_game import Oink, PickUp

class Layout(layouts.Layout):
    def actions(self, seat):
        return [Oink(seat), *(PickUp(seat, n + 1) for n in range(self.variant.most))]

    def pieces(self):
        return {"baskets": layouts.Piece((self.players,), self.variant.apples)}

    def fill(self, out, view, memory):
        out["baskets"][:] = layouts.from_viewer(view.baskets, view)

PART = layouts.Encoder(Layout)
"""

ADAPTER = """
from piggyrules import engine
from piggyrules.adapters import games, trees

class Tree(trees.Tree):
    @classmethod
    def load(cls, variant, parameters):
        players = parameters["players"]
        return cls(engine.new_game(variant, players), max_moves=players + variant.apples)

PART = games.Adapter(Tree)
"""

BOTH_HOSTS = """
import sys
from piggyrules import adapters, encoding, registry
from tests.third_game import GAME

registry.register(GAME)
encoding.__path__.append(sys.argv[1] + "/encoding")
adapters.__path__.append(sys.argv[1] + "/adapters")

import pyspiel
from pettingzoo.test import api_test, parallel_api_test
from piggyrules.adapters import openspiel, pettingzoo

api_test(pettingzoo.env("windfall", 3), 30)
parallel_api_test(pettingzoo.parallel_env("windfall", 3), 30)
game = pyspiel.load_game("piggyrules_windfall(players=3)")
pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
"""


@pytest.mark.parametrize("make", [Encoding, env, parallel_env])
def test_pettingzoo_refuses_it_by_name(make, third_game):
    assert message(pr.SetupError, make, "windfall", 2) == (
        "the game 'windfall' has no action numbers and observations: "
        "the adapters can play pearls and whistle"
    )


def test_openspiel_refuses_it_by_name(third_game):
    assert "Unknown game 'piggyrules_windfall'" in message(pyspiel.SpielError, load, "windfall")
    refusal = message(pr.SetupError, pyspiel.load_game, "piggyrules_whistle(variant=windfall)")
    assert "a variant of windfall, not of whistle" in refusal


def test_two_modules_bring_it_into_both_hosts(tmp_path):
    for layer, source in ("encoding", ENCODING), ("adapters", ADAPTER):
        (tmp_path / layer).mkdir()
        (tmp_path / layer / "windfall.py").write_text(source, encoding="utf-8")
    # OpenSpiel cannot forget a game, so it is registered in another process.
    done = subprocess.run(
        [sys.executable, "-c", BOTH_HOSTS, tmp_path],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
