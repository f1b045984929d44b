"""A match as a value, its refusals and its updates, by example."""

import copy
import pickle
import threading
import tracemalloc
from random import Random

import pytest
from jsonschema import Draft202012Validator

import piggyrules as pr
from piggyrules import bots, pearls, render, whistle
from piggyrules.bots.players.seat import make_bot
from piggyrules.sql import Store
from tests.playing import message
from tests.samples import case, states_of


def start(name, **more):
    return pr.Match.start(pr.new_game(name, 2, seed="truffle"), **more)


def after(match, *actions):
    for action in actions:
        match, _ = match.play(action)
    return match


def code(match, action, **sent):
    try:
        match.play(action, **sent)
    except pr.IllegalAction as refusal:
        assert refusal.action is action
        return refusal.code
    return "played"


def test_a_move_gives_a_new_match_and_leaves_the_old():
    first = start("whistle", names=["Ada", "Bo"], meta={"table": [7]})
    three, step = first.play(whistle.Lay(0, 3))
    five, _ = first.play(whistle.Lay(0, 5))
    assert [step] == list(pr.replay(three.log))
    assert (first.moves, first.version, three.moves, three.version) == (0, 0, 1, 1)
    assert five.log == pr.Log(first.state.setup, [whistle.Lay(0, 5)], ["Ada", "Bo"], {"table": [7]})
    first.meta["table"].clear()
    first.log.meta["table"].clear()
    assert (five.names, five.meta) == (("Ada", "Bo"), {"table": [7]})
    with pytest.raises(AttributeError):
        first.version = 9


def test_a_match_begins_with_a_first_state_or_a_true_log():
    later = after(start("whistle"), whistle.Lay(0, 3)).state
    assert "first state" in message(pr.SetupError, pr.Match.start, later)
    assert "expected a state" in message(TypeError, pr.Match.start, "whistle")
    assert "expected a Log" in message(TypeError, pr.Match.from_log, "game.jsonl")
    assert "use Match.start" in message(TypeError, pr.Match)
    illegal = pr.Log(later.setup, [whistle.Lay(1, 3)])
    assert "move 1 is illegal" in message(pr.LogError, pr.Match.from_log, illegal)


def test_a_rewind_can_go_to_any_move_and_counts_as_a_version():
    log = case("pearls-3")
    match = pr.Match.from_log(log)
    assert (match.log, match.version) == (log, len(log.actions))
    for n, state in enumerate(states_of(log)[:200]):
        earlier = match.rewind(n)
        assert (earlier.state, earlier.moves, earlier.version) == (state, n, match.version + 1)
    assert match.rewind(5).log == pr.Log(log.setup, log.actions[:5], log.names, log.meta)
    assert match.rewind(match.moves).version == match.version + 1
    for n in -1, match.moves + 1:
        assert "can keep 0 to" in message(pr.SetupError, match.rewind, n)


def test_the_seat_is_checked_first_then_the_version_and_then_the_rules():
    match, illegal = start("whistle"), whistle.Lay(0, 9)
    assert code(match, illegal, seat=1, seen=1) == "not_your_seat"
    assert code(match, illegal, seat=0, seen=1) == "stale"
    assert code(match, illegal, seat=0, seen=0) == "not_in_hand"
    assert code(match, pearls.Stow(0), seat=0, seen=0) == "wrong_game"
    assert "expected an action" in message(TypeError, match.play, None, seat=0, seen=5)
    assert message(TypeError, match.play, illegal, seen="0").startswith("seen: expected a whole")
    assert message(TypeError, match.play, illegal, seat=False).startswith("seat: expected a whole")
    assert message(TypeError, match.update, 0, since=1.0).startswith("since: expected a whole")


def test_a_repeated_move_is_late_even_when_it_is_legal_again():
    match = after(start("whistle"), whistle.Lay(0, 3), whistle.Guess(1, 3))
    match = after(match, whistle.Lay(1, 3), whistle.Guess(0, 3))
    assert [code(match, whistle.Lay(0, 3), seen=n) for n in (0, 4)] == ["stale", "played"]


def test_where_all_act_at_once_only_a_new_round_makes_a_move_late():
    match = after(start("pearls"), pearls.Dig(0, 0))
    assert code(match, pearls.Claim(1, 0), seen=0) == "played"
    match = after(match, pearls.Claim(0, 0), pearls.Ready(0))
    assert code(match, pearls.Claim(1, 0), seen=0) == "wrong_phase"
    assert code(match, pearls.Ready(1), seen=2) == "played"
    match = after(match, pearls.Ready(1), pearls.Dig(0, 0))
    assert [code(match, pearls.Claim(1, 0), seen=n) for n in (3, 4)] == ["stale", "played"]
    match = after(match, pearls.Claim(0, 0))
    assert code(match, pearls.Ready(1), seen=3) == "stale"


def test_p16_the_search_takes_turns_and_the_tidying_does_not():
    match = after(start("pearls-turns"), pearls.Dig(0, 0))
    assert code(match, pearls.Claim(0, 0), seen=0) == "stale"
    match = after(match, pearls.Claim(0, 0), pearls.Ready(0))
    assert code(match, pearls.Claim(0, 0), seen=1) == "stale"
    assert code(match, pearls.Ready(1), seen=2) == "played"
    assert code(after(match, pearls.Ready(1)), pearls.Ready(1), seen=3) == "stale"


@pytest.mark.parametrize(("name", "refusal"), [("whistle-2", "stale"), ("pearls-3", "game_over")])
def test_the_last_move_of_a_game_cannot_be_played_twice(name, refusal):
    log = case(name)
    match = pr.Match.from_log(log)
    assert code(match, log.actions[-1], seen=match.version - 1) == refusal
    assert code(match, log.actions[-1], seen=match.version) == "game_over"


def test_an_update_is_plain_data_that_its_schema_describes():
    match = after(start("whistle"), whistle.Lay(0, 3))
    data = pr.to_dict(match.update(1))
    assert data == {
        "version": 1,
        "view": pr.to_dict(pr.view(match.state, 1)),
        "events": [{"event": "card_laid", "player": 0, "card": None}],
        "reset": False,
    }
    schema = Draft202012Validator(pr.json_schema("update"))
    assert schema.is_valid(data)
    assert not schema.is_valid(data | {"events": [{"event": "stalled"}]})
    assert not schema.is_valid(data | {"reset": 0})
    assert "no seat 2" in message(pr.SetupError, match.update, 2)


def test_no_repr_shows_a_secret():
    assert repr(start("pearls", meta={"key": "acorn"})) == (
        "<Match of 'pearls': players=2, phase='search', moves=0, version=0>"
    )
    three, five = (after(start("whistle"), whistle.Lay(0, card)) for card in (3, 5))
    assert repr([three, three.update(1)]) == repr([five, five.update(1)])


def test_equal_matches_have_the_same_past():
    first = start("pearls")
    one, other = (after(first, pearls.Dig(0, spot), pearls.PutBack(0)) for spot in (0, 1))
    assert one.state == other.state
    assert len({one, other, pr.Match.from_log(one.log), one.rewind(2)}) == 3
    assert first not in (start("pearls", names=["Ada", "Bo"]), first.state)


def test_a_long_match_needs_no_recursion_and_a_move_copies_none_of_it():
    def use():
        log = pr.Log(start("pearls").state.setup, [pearls.Dig(0, 0), pearls.PutBack(0)] * 10_000)
        match = pr.Match.from_log(log).rewind(19_998)
        tracemalloc.start()
        match.play(pearls.Dig(0, 0))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        again = pickle.loads(pickle.dumps(match))
        found.extend([again == copy.deepcopy(match), again.version, again.update(0, since=9).reset])
        found.append(len(pr.to_dict(match.update(0, since=0))["events"]))

    found, peaks, usual = [], [], threading.stack_size(1 << 20)  # Too small for a deep free.
    try:
        (thread := threading.Thread(target=use)).start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert found == [True, 20_001, True, 19_998]
    assert peaks[0] < 20_000


def test_a_recorder_gives_its_match(tmp_path):
    first = start("whistle", names=["Ada", "Bo"])
    with pr.Recorder.create(tmp_path / "game.jsonl", first.state, names=first.names) as recorder:
        recorder.apply(whistle.Lay(0, 3))
        recorder.rewind(0)
        recorder.apply(whistle.Lay(0, 5), after=0)
    assert recorder.match == after(after(first, whistle.Lay(0, 3)).rewind(0), whistle.Lay(0, 5))
    with pr.Recorder.resume(tmp_path / "game.jsonl") as recorder:
        assert recorder.match == after(first, whistle.Lay(0, 5))


@pytest.mark.parametrize("name", ["whistle", "pearls", "pearls-turns"])
def test_a_bot_that_is_seated_anew_from_a_match_plays_as_a_kept_one(name):
    class SmartWithTheSameLuck:
        def __init__(self):
            self.smart = make_bot("smart", match.state.setup)

        def act(self, view, events, rng):
            return self.smart.act(view, events, Random(match.version))

    def seated(match, seat):
        bot = bots.Seat(SmartWithTheSameLuck, match.state.setup, seat)
        bot.observe(match.update(seat).events)
        return bot

    match, rng = start(name), Random(0)
    kept = [seated(match, seat) for seat in (0, 1)]
    while match.moves < 150 and (due := pr.to_act(match.state)):
        seat = rng.choice(due)
        action = kept[seat].act(match.state)
        assert seated(match, seat).act(match.state) == action
        if action:
            match, step = match.play(action)
            for bot in kept:
                bot.observe(step.events)


def test_a_set_of_names_is_refused_wherever_names_are_seated(tmp_path):
    state, names = pr.new_game("whistle", 2), {"Ann", "Ben"}
    with Store("sqlite://") as store:
        for seat_them in (
            lambda: pr.Log(state.setup, (), names),
            lambda: pr.Match.start(state, names=names),
            lambda: pr.Recorder.create(tmp_path / "game.jsonl", state, names=names),
            lambda: store.create(state, names=names),
            lambda: render.to_svg(pr.view(state, 0), names=names),
        ):
            assert "not a set, which has no order" in message(TypeError, seat_them)
    assert not any(tmp_path.iterdir())
    assert pr.Match.start(state, names={"Ben": 5, "Ann": 7}.keys()).names == ("Ben", "Ann")


def test_a_rewind_is_stale_unless_it_was_made_for_the_current_version():
    match, _ = pr.Match.start(pr.new_game("pearls", 2)).play(pr.pearls.Dig(0, 0))
    undone = match.rewind(0, seen=1)
    assert undone == match.rewind(0)
    for late, n, seen in (match, 0, 0), (match, 0, 2), (match, 0, -1), (undone, 1, 1):
        with pytest.raises(pr.IllegalAction, match="the rewind was made for version") as caught:
            late.rewind(n, seen=seen)
        assert caught.value.code == "stale"
    with pytest.raises(TypeError, match="seen"):
        match.rewind(0, seen="1")
