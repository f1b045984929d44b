"""Any game, under any house rules and set-up options, can be reviewed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules import bots
from piggyrules.bots.advice.reviews import reviewer
from piggyrules.render import languages
from piggyrules.render.commentary import as_text
from piggyrules.render.words import Words
from tests.integration.test_sheets_of_played_games import written_and_read
from tests.playing import play_out
from tests.strategies import first_states, games


def is_a_small_race_for_two(state):
    variant = state.setup.variant
    return state.setup.players == 2 and variant.track * variant.apples_to_win < 40


def is_told(review, log):
    table = pr.view(log.setup.start(), None)
    every = (Words(table, log.names, language=code) for code in languages())
    texts = {"\n".join(as_text(reviewer(log).coach(review, log, words))) for words in every}
    return len(texts) == len(languages())


@settings(max_examples=40)
@given(first_states("whistle", builtins=False).filter(is_a_small_race_for_two), st.integers(0, 9))
def test_skill_and_luck_add_up_to_the_result_of_any_race(start, seed):
    log = pr.Log(start.setup, play_out(start, seed).actions)
    review = bots.review(log)
    won = float(review.result.winners == (0,))
    assert review.start + review.skill + review.luck == pytest.approx(won, abs=1e-8)
    assert is_told(review, log)


@pytest.mark.filterwarnings("ignore:.*head_start has")
@settings(max_examples=40)
@given(games("pearls"))
def test_a_sheet_holds_nothing_against_a_player_that_the_real_game_does_not(played):
    def found(review, *kinds):
        return {(each.round, each.player) for each in review.findings if each.kind in kinds}

    moves = len(played.actions)
    logs = pr.Log(played.states[0].setup, played.actions), written_and_read(played, moves)
    real, written = map(bots.review, logs)
    assert found(written, "known_mud") == set()
    assert found(written, "missed_claim") <= found(real, "missed_claim")
    for kinds in ["wrong_claim"], ["missed_claim", "near_miss"]:
        assert found(written, *kinds) == found(real, *kinds)
    assert all(map(is_told, (real, written), logs))
