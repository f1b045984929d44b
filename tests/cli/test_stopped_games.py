"""Each command that takes a log takes a stopped one."""

import json
from pathlib import Path

import pytest

import piggyrules as pr
from piggyrules.cli import main
from tests.bots.whistle.races import START
from tests.samples import DATA

ARCHIVE = DATA / "stored" / "stops" / "games.jsonl"


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Gives the output of a command that succeeds, and says nothing on standard error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", None)
    pr.write_log(next(pr.read_logs(ARCHIVE)), "race.jsonl")

    def run(*args):
        status, (out, errors) = main([*map(str, args)]), capsys.readouterr()
        assert (status, errors) == (0, "")
        return out

    return run


def test_check_and_convert(run):
    assert run("check", "race.jsonl").endswith("31 moves, stopped\n")
    assert "3 games, of which 0 finished and 3 stopped" in run("check", ARCHIVE)
    assert run("convert", ARCHIVE) == ARCHIVE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("upto", "has_stop"), [([], True), (["--upto=31"], True), (["--upto=30"], False)]
)
def test_replay_ends_with_the_stop_if_it_gets_that_far(run, upto, has_stop):
    last = json.loads(run("replay", "race.jsonl", "--json", *upto).splitlines()[-1])
    stop = {"reason": "resigned", "player": 1, "result": {"winners": [0], "scores": [3, 0, 0]}}
    assert (last["result"], last.get("stopped", "none")) == (None, stop if has_stop else "none")
    assert ("Ben gives up. Ann wins!" in run("replay", "race.jsonl", *upto)) == has_stop


def test_play_shows_a_stopped_log_and_leaves_it_alone(run):
    before = Path("race.jsonl").read_bytes()
    out = run("play", "--log", "race.jsonl", "--seats", "random,random,random")
    assert out.splitlines()[-1].startswith("Ben gives up. Ann wins!")
    assert ("Type a move" in out, Path("race.jsonl").read_bytes()) == (False, before)


def test_a_new_game_can_begin_where_one_was_stopped(run):
    run("play", "--from", "race.jsonl", "--seats", "random,random,random", "--log", "again.jsonl")
    stopped, again = pr.Match.from_log(pr.read_log("race.jsonl")), pr.read_log("again.jsonl")
    assert again.setup.start() == pr.start_from(stopped.state)
    assert again.result and not again.stopped


@pytest.mark.parametrize("state", [START, pr.new_game("pearls", 2)], ids=["whistle", "pearls"])
def test_a_review_tells_of_the_stop(run, state):
    match, _ = pr.Match.start(state, names=["Ann", "Ben"]).play(pr.legal_actions(state)[0])
    pr.write_log(match.stop("timed_out", 0).log, "late.jsonl")
    out = run("review", "late.jsonl")
    assert "Ann has run out of time. Ben wins!" in out and "not over" not in out
