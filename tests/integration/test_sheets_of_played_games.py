"""Any game, under any house rules, can be written down and read back."""

import json
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import piggyrules as pr
from piggyrules import pearls
from tests.sheets.sheets import events_of, outline, read, write_down
from tests.strategies import games

pytestmark = pytest.mark.filterwarnings("ignore:.*head_start has")

NAMES = ["No", "007", "Ann: the elder", "Zoë", "null", "Ben, Jr.", "~", "小明"]


def is_between_turns(state):
    return state.phase == "over" or (state.phase == "lay" and not state.revealed)


def written_and_read(played, stop):
    states, actions = played.states[: stop + 1], played.actions[:stop]
    names = NAMES[: states[0].setup.players]
    sheet = write_down(states, actions, names)
    if "display" in sheet and "options" in sheet:  # JSON has no other word for an empty spot.
        assume(not any("null" in tile for tile in states[0].setup.variant.all_tiles))
    log = read(json.dumps(sheet))
    assert log.names == tuple(names)
    assert log.result == pr.result(states[-1])
    return log


@settings(max_examples=150)
@given(games("whistle"), st.data())
def test_a_race_reads_back_move_for_move(played, data):
    ends = [n for n, state in enumerate(played.states) if n and is_between_turns(state)]
    stop = data.draw(st.sampled_from(ends[::-1]))
    log = written_and_read(played, stop)
    assert (log.setup, list(log.actions)) == (played.states[0].setup, played.actions[:stop])


def fewest_passes(state, stowers, claimer):
    """The shortest way round the table that gives all stowers a turn, and ends at the claimer."""
    way = [(state.active + step) % state.setup.players for step in range(20)]
    return next(n for n in range(20) if stowers <= {*way[: n + 1]} and claimer in (None, way[n]))


def searches(states, actions):
    """For each round: its first state, its last, and the actions between them."""
    start = 0
    for number, (before, after) in enumerate(pairwise(states)):
        if before.phase != "search":
            start = number + 1
        elif after.phase != "search":
            yield states[start], after, actions[start : number + 1]


def count(kind, actions):
    return sum(isinstance(action, kind) for action in actions)


@settings(max_examples=150)
@given(games("pearls"), st.data())
def test_a_search_reads_back_to_the_same_outline_with_the_fewest_digs(played, data):
    started = [
        number
        for number, events in enumerate(played.events, 1)
        if isinstance(events[-1], pearls.RoundStarted)
    ]
    stop = data.draw(st.sampled_from([len(played.actions), *started[::-1], 0]))
    log = written_and_read(played, stop)
    assert outline(events_of(log)) == outline(sum(played.events[:stop], ()))

    states = [log.setup.start(), *(step.state for step in pr.replay(log))]
    real = searches(played.states[: stop + 1], played.actions)
    for (first, last, moves), (_, end, made_up) in zip(
        real, searches(states, log.actions), strict=True
    ):
        assert list(map(sorted, end.troughs)) == list(map(sorted, last.troughs))
        if first.round == states[0].round + 1 and states[0].phase == "tidy":
            continue  # P18: a sheet does not say who kept what before its first round.
        assert count(pearls.Stow, made_up) == count(pearls.Stow, moves)
        if any(spot is not None for spot in first.held):
            continue  # P18: a tile in a hand takes no dig, and putting it back passes the turn.
        passes = 0
        if first.setup.variant.take_turns:
            stowers = {move.player for move in moves if isinstance(move, pearls.Stow)}
            claimer = moves[-1].player if isinstance(moves[-1], pearls.Claim) else None
            passes = fewest_passes(first, stowers, claimer)
        assert count(pearls.Dig, made_up) == count(pearls.Stow, moves) + passes
        assert count(pearls.Dig, made_up) <= count(pearls.Dig, moves)
