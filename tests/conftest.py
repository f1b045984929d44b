import pytest
from hypothesis import HealthCheck, settings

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
