import json
from pathlib import Path

import pytest

from tests.integration.adapters.playthroughs import RELEASED, digests

STORED = json.loads(Path(__file__).with_name("playthroughs.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RELEASED)
def test_seeded_play_is_as_in_the_first_release(name):
    assert digests(*RELEASED[name]) == STORED[name]
