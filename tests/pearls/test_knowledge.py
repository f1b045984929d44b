"""What bots and reviews work out from the rules."""

import pytest

from piggyrules.pearls import RoundStarted, TileDug, TilePutBack
from piggyrules.pearls.pieces import shortfall
from piggyrules.pearls.views import remember
from tests.pearls.tables import card, tiles


@pytest.mark.parametrize(
    ("trough", "lacking"),
    [("", 4), ("g", 4), ("rb", 2), ("r w", 2), ("w", 3), ("rr bw", 0), ("rr bb w", 0)],
)
def test_p7_the_shortfall_is_the_missing_pearls_less_the_jokers(trough, lacking):
    assert shortfall(tiles(trough), card("rrbb1"), "w") == lacking


def test_p4_dug_tiles_are_remembered_until_the_next_shuffle():
    before, digs = {7: ()}, [TileDug(0, 2, ("r",)), TilePutBack(0, 2)]
    assert remember(before, digs) == {7: (), 2: ("r",)}
    assert remember(before, [*digs, RoundStarted(2, 9), TileDug(1, 0, ())]) == {0: ()}
    assert before == {7: ()}
