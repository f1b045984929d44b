import signal
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from piggyrules import registry
from tests.third_game import GAME

pytest.register_assert_rewrite("tests.playing", "tests.properties.laws")

# Every run tries the same examples, and none fails for being on a slow machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job begins deaf to Ctrl-C, which some tests press.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def third_game():
    """While the test runs, there is a third game, ``windfall``."""
    with patch.dict(registry.GAMES):
        registry.register(GAME)
        yield GAME
