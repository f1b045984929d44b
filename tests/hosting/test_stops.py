"""Who wins a stopped game, and what is refused. ``tests/sql`` holds all three hosts to a match."""

import pickle

import attrs
import pytest
from pydantic import TypeAdapter, ValidationError

import piggyrules as pr
from piggyrules import bots, render
from piggyrules.pearls import Claim, Dig, Stow
from piggyrules.whistle import Guess, Lay
from tests.playing import message, variant
from tests.samples import case

RACE = pr.Match.start(pr.new_game("whistle", 2))


@pytest.mark.parametrize("game", ["whistle", "pearls"])
@pytest.mark.parametrize(
    ("scores", "stop", "winners"),
    [
        ((0, 3), ("resigned", 1), (0,)),
        ((3, 2, 1), ("resigned", 0), (1,)),
        ((3, 2, 1), ("timed_out", 2), (0,)),
        ((1, 3, 1), ("timed_out", 1), (0, 2)),
        ((2, 2, 2), ("resigned", 0), (1, 2)),
        ((3, 2, 1), ("abandoned",), ()),
    ],
)
def test_w12_p13_p14_the_best_of_the_other_seats_win(game, scores, stop, winners):
    match = pr.Match.start(pr.new_game(variant(game, head_start=scores), len(scores)))
    assert match.stop(*stop).stopped.result == pr.Result(winners, scores)


@pytest.mark.parametrize(("tie_break", "winners"), [("shared", (0, 1)), ("most_cards", (1,))])
def test_p15_a_tie_among_the_other_seats_is_broken_as_the_variant_says(tie_break, winners):
    rules = variant(
        "pearls",
        display=1,
        cards_in_play={3: 3},
        tiles=[{"pearls": ["red"], "count": 3}],
        cards=[{"pearls": ["red"], "points": 2, "count": 3}],
        head_start=(2, 0, 9),
        tie_break=tie_break,
    )
    log = pr.Log(pr.new_game(rules, 3).setup, [Dig(1, 0), Stow(1), Claim(1, 0)])
    assert pr.Match.from_log(log).stop("resigned", 2).stopped.result == pr.Result(
        winners, (2, 2, 9)
    )


def test_a_stop_makes_a_version_but_no_move_and_the_rules_know_nothing_of_it():
    match = RACE.stop("resigned", 1, seen=0)
    assert (match.version, match.moves, match.state, RACE.stopped) == (1, 0, RACE.state, None)
    update = match.update(0)
    assert (match.log.result, update.view.result, update.view.legal_actions) == (None, None, ())
    assert match.log.stopped == update.stopped == match.stopped
    assert pickle.loads(pickle.dumps(match)) == pr.Match.from_log(match.log) == match
    assert pr.view_from_dict(pr.to_dict(update.view), update.view.variant) == update.view


def test_an_update_lacks_its_legal_actions_only_if_the_game_is_stopped():
    going, stopped = (pr.to_dict(match.update(0)) for match in (RACE, RACE.stop("abandoned")))
    read, context = TypeAdapter(pr.Update).validate_python, {"variant": RACE.state.setup.variant}
    for mixed in going | {"view": stopped["view"]}, stopped | {"view": going["view"]}:
        assert "legal_actions: these do" in message(ValidationError, read, mixed, context=context)


def test_a_game_that_is_over_or_stopped_says_so_even_to_who_is_late():
    stopped, over = RACE.stop("abandoned"), pr.Match.from_log(case("whistle-2"))
    for call, first in (
        (stopped.play, Lay(0, 1)),
        (stopped.stop, "abandoned"),
        (over.stop, "abandoned"),
    ):
        with pytest.raises(pr.IllegalAction) as refusal:
            call(first, seen=0)
        assert refusal.value.code == "game_over"


@pytest.mark.parametrize(
    ("stop", "says"),
    [
        (("bored", 0), "must be resigned, timed_out or abandoned, not 'bored'"),
        (("resigned",), "needs a player"),
        (("abandoned", 0), "takes no player"),
        (("timed_out", 2), "no seat 2"),
    ],
)
def test_a_reason_and_its_player_must_fit(stop, says):
    assert says in message(pr.SetupError, RACE.stop, *stop)


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_nobody_is_asked_to_move_in_a_stopped_game(game):
    match = pr.Match.start(pr.new_game(game, 2))
    stopped, move = match.stop("abandoned"), pr.legal_actions(match.state, 0)[0]
    view = stopped.update(0).view
    with pytest.raises(pr.IllegalAction) as refusal:
        stopped.play(move)
    assert render.prompt(view) == render.explain(refusal.value, view) == "The game is over."
    assert bots.hint(view) is None


def test_a_meta_is_copied_and_is_in_no_update():
    meta = {"at": [1]}
    match, step = RACE.play(Lay(0, 1), meta=meta)
    meta["at"].append(2)
    step.meta["at"].append(3)
    match.log.move_meta[1]["at"].append(4)
    assert match.log.move_meta == {1: {"at": [1]}}
    assert match.update(0) == RACE.play(Lay(0, 1))[0].update(0)
    assert match.rewind(0).play(Lay(0, 1))[0].log.move_meta == {}
    assert attrs.evolve(match.log, actions=()).move_meta == {}
    assert "from 1" in message(pr.LogError, attrs.evolve, match.log, move_meta={0: meta})


@pytest.mark.parametrize(
    ("meta", "error"),
    [
        ("noon", TypeError),
        ({"at": object()}, TypeError),
        ({"at": float("nan")}, pr.LogError),
        ({"at": "x" * 2**20}, pr.LogError),
    ],
    ids=["text", "object", "nan", "huge"],
)
def test_a_meta_that_a_line_cannot_hold_is_refused_and_the_move_with_it(meta, error, tmp_path):
    assert "meta" in message(error, RACE.play, Lay(0, 1), meta=meta)
    with pr.Recorder.create(tmp_path / "game.jsonl", RACE.state) as recorder:
        assert "meta" in message(error, recorder.apply, Lay(0, 1), meta=meta)
        assert recorder.match == pr.Match.from_log(pr.read_log(tmp_path / "game.jsonl")) == RACE


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_recorder_resumes_a_stop_and_can_undo_it(line_end, tmp_path):
    match, path = RACE.play(Lay(0, 1), meta={"at": 1})[0].stop("resigned", 1), tmp_path / "g.jsonl"
    path.write_text(pr.dump_log(match.log), encoding="utf-8", newline=line_end)
    with pr.Recorder.resume(path) as recorder:
        assert recorder.match == match
        assert "stopped" in message(pr.IllegalAction, recorder.apply, Guess(1, 1), after=0)
        recorder.rewind(1)
        recorder.apply(Guess(1, 1))
    assert pr.read_log(path) == match.rewind(1).play(Guess(1, 1))[0].log


def test_a_stop_that_is_cut_off_is_dropped_whole(tmp_path):
    text, path = pr.dump_log(RACE.stop("abandoned").log), tmp_path / "game.jsonl"
    for size in range(text.index("\n") + 2, len(text) - 1):
        path.write_bytes(text[:size].encode())
        with pytest.warns(UserWarning, match="cut off"), pr.Recorder.resume(path) as recorder:
            assert recorder.match == RACE
