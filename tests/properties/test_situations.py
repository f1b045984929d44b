"""The other property tests begin in situations too, also in ones that no play leads to."""

import pytest
from hypothesis import given

from piggyrules.pearls import situation as pearls
from piggyrules.whistle import situation as whistle
from tests import strategies


@pytest.mark.parametrize(("game", "module"), [("whistle", whistle), ("pearls", pearls)])
def test_first_states_have_situations_with_every_key_and_also_none(game, module):
    found = []

    @given(strategies.first_states(game))
    def note(state):
        found.append(state.setup.options.get("situation", {}))

    note()
    assert {key for keys in found for key in keys} == module.Situation.__optional_keys__
    assert {} in found
