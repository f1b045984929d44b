"""What users stored opens in every later release. Add samples here; never change one."""

import json

import pytest

import piggyrules as pr
from tests.samples import DATA, case, states_of

STORED = DATA / "stored"
CASES = {"whistle": "whistle-strict-3", "pearls": "pearls-tiny-2"}


@pytest.mark.parametrize("game", CASES)
def test_a_log_of_version_1(game, tmp_path):
    log, played = pr.read_log(path := STORED / "v1" / f"{game}.jsonl"), case(CASES[game])
    assert list(pr.replay(log)) == list(pr.replay(played))
    assert (log.names[:2], log.result) == (("Rosé", "Ben 🐷"), played.result)
    assert log.meta == {"table": 7, "tags": ["a", 1.5, None, True]}
    pr.write_log(log, tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == path.read_bytes()


@pytest.mark.parametrize("path", sorted(STORED.glob("v1/*.json")), ids=lambda path: path.stem)
def test_a_saved_state_of_version_1(path):
    game, moves = path.stem.split("-after-")
    assert (
        pr.state_from_dict(json.loads(path.read_text()))
        == (states_of(case(CASES[game]))[int(moves)])
    )


@pytest.mark.parametrize("game", CASES)
def test_a_variant_of_version_1(game):
    assert pr.load_variant(STORED / "v1" / f"{game}.yaml") == case(CASES[game]).setup.variant


@pytest.mark.parametrize("path", sorted(STORED.glob("*/*.json")), ids=lambda path: path.stem)
def test_a_saved_state_is_written_as_it_was(path):
    saved = json.loads(path.read_text())
    assert json.dumps(pr.to_dict(pr.state_from_dict(saved))) == json.dumps(saved)


@pytest.mark.parametrize("game", CASES)
def test_a_game_that_began_in_a_situation(game, tmp_path):
    stored = STORED / "situations"
    log = pr.read_log(path := stored / f"{game}-sheet.jsonl")
    assert pr.read_sheet(stored / f"{game}-sheet.yaml") == log
    assert pr.result(states_of(log)[-1]) == log.result is not None
    pr.write_log(log, tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == path.read_bytes()
    saved = json.loads((stored / f"{game}-again.json").read_text())
    assert pr.state_from_dict(saved) == pr.start_from(states_of(log)[1])


@pytest.mark.parametrize("name", pr.builtin_variants())
def test_a_builtin_never_changes(name):
    assert pr.builtin_variant(name) == pr.load_variant(STORED / "builtins" / f"{name}.yaml")


def test_no_builtin_goes_away():
    assert {path.stem for path in STORED.glob("builtins/*")} == set(pr.builtin_variants())


def test_stopped_games_and_the_metas_of_their_moves():
    race, search, abandoned = logs = [*pr.read_logs(path := STORED / "stops" / "games.jsonl")]
    assert race.stopped == pr.Stop("resigned", 1, pr.Result((0,), (3, 0, 0)))
    assert search.stopped.reason == "timed_out" and abandoned.stopped.result.winners == ()
    assert race.move_meta == {1: {"at": 1.5, "by": "Rosé"}, 3: {}}
    assert [pr.Match.from_log(log).moves for log in logs] == [31, 70, 0]
    assert "".join(map(pr.dump_log, logs)).encode() == path.read_bytes()
