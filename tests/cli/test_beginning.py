"""``--from``, and the command that a review prints."""

import io
import json
import os
import shlex
import sys
from pathlib import Path

import pytest

import piggyrules as pr
from piggyrules import bots, pearls
from piggyrules.cli import main
from piggyrules.sheets import has_made_up_moves
from tests.bots.oracle import TINY
from tests.playing import play_out
from tests.sheets.sheets import PEARLS, write_down

RACE = play_out(pr.new_game(TINY, 2), 2)
LOG = pr.Log(RACE.states[0].setup, RACE.actions, ["Ann", "Ben"], result=pr.result(RACE.states[-1]))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command in a folder that has a race as a log. Gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    pr.write_log(LOG, "race.jsonl")

    def run(command, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        try:
            status = main(shlex.split(command))
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


def save(state, name="state.json", encoding="utf-8"):
    Path(name).write_text(json.dumps(pr.to_dict(state), indent=1, sort_keys=True), encoding)


def test_play_begins_there_with_the_names_and_can_go_on(run):
    command = "play --from race.jsonl --upto 1 --seats human,human --log again.jsonl"
    status, out, _ = run(command, "guess 1\n")
    assert (status, "began in the middle" in " ".join(out.split())) == (0, True)
    assert run(command)[0] == 0
    again = pr.read_log("again.jsonl")
    assert again.setup.start() == pr.start_from(RACE.states[1])
    assert (again.names, again.actions) == (LOG.names, (pr.whistle.Guess(1, 1),))
    assert "does not begin where --from says" in run(command.replace("1", "2"))[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_state_gives_what_its_log_does(run, encoding):
    save(RACE.states[3], encoding=encoding)
    for command in "solve", "simulate --bots perfect,smart --games 5 --seed 1 --rotate":
        told = run(f"{command} --from state.json")
        assert (told[0], told) == (0, run(f"{command} --from race.jsonl --upto 3"))


def test_a_game_from_a_sheet_has_real_moves_and_a_seed_of_its_own(run):
    Path("sheet.yaml").write_text(PEARLS, "utf-8")
    command = "play --from sheet.yaml --upto 3 --log again.jsonl"
    assert run(command)[0] == run(command)[0] == 0
    assert not has_made_up_moves(pr.read_log("again.jsonl"))


def test_simulate_keeps_the_cards_even_of_a_first_state(run):
    save(first := pr.new_game("pearls", 2))
    assert run("simulate --from state.json --bots smart,smart --games 2 --logs logs")[0] == 0
    starts = [pr.read_log(path).setup.start() for path in Path("logs").iterdir()]
    assert [(s.piles, s.draw_pile) for s in starts] == [(first.piles, first.draw_pile)] * 2


@pytest.mark.parametrize(
    "typed",
    [
        "situation: {laid: 987}",
        "situation{laid: 987, phase=guess}",
        "situation={laid: 987}",
        "situation={laid:987}",
        "situation={laid: 987x}",
        "situation={laid: [987}",
        "situation={laid: *987}",
        "situation={987, 987}",
        "situation=987",
        "situation={laid: {987: a, 987: b}}",
        "situation={laid: !987 }",
    ],
)
def test_a_bad_option_is_not_quoted(run, typed):
    status, _, err = run(f"play whistle --option '{typed}'")
    assert (status > 0, "987" in err) == (True, False), err


def test_solve_tells_nothing_of_a_laid_card(run):
    Path("tiny.yaml").write_text(pr.dump_variant(TINY), "utf-8")
    for form in "", "--json":
        told = {
            run(f"solve tiny.yaml {form} --option 'situation={{laid: {n}}}'") for n in (1, 2, 4)
        }
        assert len(told) == 1
    assert told == {run("solve tiny.yaml --json")}


def test_solve_tells_of_a_decision_and_of_the_cards_that_are_left(run):
    state = pr.new_game(TINY, 2, situation={"phase": "decide", "active": 1, "revealed": [1]})
    save(state)
    found, solution = json.loads(run("solve --from state.json --json")[1]), bots.solve(state)
    assert found["first_player_wins"] == 1 - solution.value(state)
    assert found.keys() == json.loads(run("solve --from race.jsonl --upto 0 --json")[1]).keys()
    assert (found["first_lay"]["1"], sum(found["first_lay"].values())) == (0, pytest.approx(1))
    best = "whistle" if solution.policy(pr.view(state, 1))[pr.whistle.Whistle(1)] else "stop"
    assert f"It is best to {best}." in run("solve --from state.json")[1]


@pytest.mark.parametrize(
    "file", ["race.jsonl", "-- '-a b.jsonl'", "sheet.yaml --variant tiny.yaml"]
)
def test_the_review_prints_the_command_that_tries_the_losers_worst_move_again(run, file):
    pr.write_log(LOG, "-a b.jsonl")
    Path("tiny.yaml").write_text(pr.dump_variant(TINY), "utf-8")
    sheet = write_down(RACE.states, RACE.actions, ["Ann", "Ben"]) | {"variant": "whistle"}
    Path("sheet.yaml").write_text(json.dumps(sheet), "utf-8")
    losers = [move for move in bots.review(LOG).moves if move.player not in LOG.result.winners]
    worst = max(losers, key=lambda move: move.loss)
    said, command = run(f"review {file}")[1].splitlines()[-1].split(": piggyrules ")
    assert said == f"To try again from move {worst.move}"
    status, out, _ = run(f"{command} --log again.jsonl")
    assert (status, f"You are {LOG.names[worst.player]}." in " ".join(out.split())) == (0, True)
    assert pr.read_log("again.jsonl").setup.start() == pr.start_from(RACE.states[worst.move - 1])


def test_a_game_of_an_archive_must_be_taken_out_first(run):
    Path("all.jsonl").write_bytes(Path("race.jsonl").read_bytes() * 2)
    assert "--from" not in run("review all.jsonl --game 2")[1]
    assert "choose one with 'convert --game N'" in run("solve --from all.jsonl --upto 1")[2]


def test_in_a_search_that_is_tried_again_the_person_moves_first(run):
    pr.write_log(pr.Log(pr.new_game("pearls", 2).setup, [pearls.Dig(0, 0)]), "search.jsonl")
    run("play --from search.jsonl --seats smart,human --log again.jsonl", "claim 0\n")
    assert pr.read_log("again.jsonl").actions[0] == pearls.Claim(1, 0)


def test_a_search_is_tried_again_from_a_wrong_claim_against_the_same_bot(run):
    moves, meta = [pearls.Dig(0, 0), pearls.Claim(1, 0)], {"seats": ["random", "human"]}
    pr.write_log(pr.Log(pr.new_game("pearls", 2).setup, moves, meta=meta), "search.jsonl")
    command = "play --from search.jsonl --upto 1 --seats random,human --language de"
    told = run("review search.jsonl --language de")[1].replace('"', "")  # Windows needs quotes.
    assert told.endswith(f"Zug 2: piggyrules {command}\n")
    pr.write_log(pr.Log(pr.new_game("pearls", 2).setup, moves[:1]), "faultless.jsonl")
    assert "--from" not in run("review faultless.jsonl")[1]


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("solve", 2, "name a VARIANT"),
        ("play race.jsonl", 1, "race.jsonl: this is a game, and not a variant; to begin there"),
        ("solve state.json", 1, "put --from before it"),
        ("simulate --bots smart,smart", 2, "name a VARIANT"),
        ("play whistle --upto 0", 2, "--upto: it needs --from"),
        ("play whistle --from race.jsonl", 2, "only a score sheet"),
        ("solve --from race.jsonl --option first_player=1", 2, "not allowed with --from"),
        ("solve --from state.json --upto 1", 2, "is a saved state"),
        ("play --from race.jsonl", 1, "race.jsonl: this game is over; choose an earlier moment"),
        ("play --from race.jsonl --upto 999", 1, "there is no move 999"),
        ("play --from state.json --seats human,human,smart", 1, "has 2 seats, not 3"),
        ("simulate --from state.json --bots smart,smart,smart", 1, "has 2 seats, not 3"),
        ("solve --from cut.json", 1, "cut.json: this saved state is not valid JSON"),
        ("solve --from wrong.json", 1, "wrong.json: this state breaks an invariant"),
    ],
)
def test_what_does_not_fit_gets_one_message(run, command, status, cause):
    save(RACE.states[1])
    saved = Path("state.json").read_text("utf-8")
    Path("cut.json").write_text(saved[:-9], "utf-8")
    Path("wrong.json").write_text(saved.replace('"phase": "guess"', '"phase": "lay"'), "utf-8")
    found, out, err = run(command)
    assert (found, out, cause in err) == (status, "", True), err
