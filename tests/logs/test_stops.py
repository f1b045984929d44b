"""A stop's line, and the ``meta`` on a move's."""

import io
import json

import pytest

import piggyrules as pr
from tests.playing import message
from tests.samples import DATA, HEADER, LAY, case

RESULT = {"winners": [0], "scores": [0, 0]}
STOP = {"reason": "resigned", "player": 1, "result": RESULT}
STORED = [*pr.read_logs(DATA / "stored" / "stops" / "games.jsonl")]


def text(*lines):
    return "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)


def test_the_lines_are_written_as_they_are_read():
    lines = text(json.loads(LAY) | {"meta": {"at": 7}}, {"stopped": STOP})
    log = pr.parse_log(text(HEADER) + lines)
    assert (log.stopped, log.result) == (pr.Stop("resigned", 1, pr.Result((0,), (0, 0))), None)
    assert [step.meta for step in pr.replay(log)] == [log.move_meta[1]] == [{"at": 7}]
    assert pr.dump_log(log).endswith(lines)
    assert (
        pr.parse_log(text(HEADER) + lines.replace("meta", "Meta ").replace("stop", "STOP")) == log
    )


@pytest.mark.parametrize("log", STORED, ids=lambda log: log.stopped.reason)
def test_they_pass_through_plain_data_and_a_data_frame(log):
    assert pr.log_from_dict(json.loads(json.dumps(pr.to_dict(log)))) == log
    rows = [json.loads(line) for line in pr.dump_log(log).splitlines()]
    nulls = dict.fromkeys(key for row in rows for key in row) | {"result": None}
    assert pr.parse_log(text(*(nulls | row for row in rows))) == log


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"result": RESULT | {"winners": [1]}}, "false result"),
        ({"result": RESULT | {"scores": [1, 0]}}, "false result"),
        ({"reason": "abandoned", "player": None}, "false result"),
        ({"player": 2}, "false stop"),
        ({"player": None}, "needs a player"),
        ({"reason": "bored"}, "reason"),
        ({"result": None}, "result"),
        ({"why": "bedtime"}, "unknown key 'why'"),
    ],
    ids=str,
)
def test_a_false_or_malformed_stop_is_refused_at_its_line(change, says):
    with pytest.raises(pr.LogError, match=says) as caught:
        list(pr.replay(pr.parse_log(text(HEADER, LAY, {"stopped": STOP | change}))))
    assert caught.value.line == 3


@pytest.mark.parametrize("line", [LAY, {"stopped": STOP}, {"result": RESULT}], ids=str)
def test_nothing_may_follow_a_stop_but_the_next_game(line):
    stopped = text(HEADER, {"stopped": STOP})
    assert "the stop must be the last line" in message(
        pr.LogError, pr.parse_log, stopped + text(line)
    )
    assert [*pr.read_logs(io.StringIO(stopped * 2))] == [pr.parse_log(stopped)] * 2


def test_a_game_that_is_over_cannot_have_been_stopped():
    data = pr.to_dict(case("whistle-2")) | {"stopped": STOP}
    assert "not with both" in message(pr.LogError, pr.log_from_dict, data)
    log = pr.log_from_dict(data | {"result": None})
    assert "but it is over" in message(pr.LogError, pr.Match.from_log, log)


@pytest.mark.parametrize(
    "own",
    [
        *({"meta": value} for value in ("noon", 7, [1], None, True)),
        *({"stopped": value} for value in (False, "15:04", 1.5, {"clock": 1}, STOP)),
    ],
    ids=str,
)
def test_keys_of_the_users_own_by_these_names_are_ignored_on_a_move(own):
    move, log = json.loads(LAY) | own, pr.parse_log(text(HEADER, LAY))
    assert pr.parse_log(text(HEADER, move)) == log
    assert pr.log_from_dict(pr.to_dict(log) | {"moves": [move]}) == log


def test_a_meta_may_look_like_any_other_line():
    for meta in json.loads(HEADER), {"stopped": STOP}, {"result": RESULT}, {"\ud83d": "\0"}:
        log = pr.parse_log(text(HEADER, json.loads(LAY) | {"meta": meta}))
        assert (log.move_meta, log.stopped, log.result) == ({1: meta}, None, None)
        assert pr.parse_log(pr.dump_log(log)) == log
