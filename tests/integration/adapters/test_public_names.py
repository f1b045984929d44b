import gymnasium as gym
import pyspiel

from piggyrules.adapters import gymnasium, openspiel, pettingzoo
from tests import surface


def offered():
    yield from surface.of_modules("piggyrules.adapters.encoding", pettingzoo.__name__)
    yield from surface.of_modules(openspiel.__name__, gymnasium.__name__)
    yield from sorted(name for name in gym.registry if name.startswith("piggyrules/"))
    for make in pettingzoo.env, pettingzoo.parallel_env:
        yield from surface.members(f"{make.__name__}(...)", type(make("whistle", 2).unwrapped))
    for name in "piggyrules_whistle", "piggyrules_pearls":
        game = pyspiel.load_game(name)
        yield str(game)
    yield from surface.members("state", type(game.new_initial_state()))


def test_the_public_names_and_their_signatures():
    assert surface.changes(surface.pinned("adapters"), list(offered())) == []
