import pytest
from hypothesis import given
from hypothesis import strategies as st

import piggyrules as pr
from tests import strategies
from tests.playing import GAMES, message, play_out


@given(strategies.games(), st.data())
def test_the_same_moves_give_the_same_events_and_views(played, data):
    at = data.draw(st.integers(0, len(played.actions) - 1))
    old = played.states[at]
    new = pr.start_from(old)
    assert new == new.setup.start() == pr.state_from_dict(pr.to_dict(new))
    for action in played.actions[at:]:
        assert pr.view(new, action.player) == pr.view(old, action.player)
        (old, events), (new, again) = pr.apply(old, action), pr.apply(new, action)
        assert again == events


@pytest.mark.parametrize("game", GAMES)
def test_a_first_state_is_given_back_and_a_last_one_refused(game):
    played = play_out(pr.new_game(game, 2, seed=1), seed=1)
    assert pr.start_from(played.states[0]) is played.states[0]
    assert "it is over" in message(pr.SetupError, pr.start_from, played.states[-1])
