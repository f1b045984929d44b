"""A new game needs only its package: the laws, logs, commands and random bot all take it."""

import io
import json
from random import Random

import pytest
from jsonschema import Draft202012Validator

import piggyrules as pr
from piggyrules.cli import build_parser, main
from tests.playing import play_out
from tests.properties import laws

pytestmark = pytest.mark.usefixtures("third_game")


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    played = play_out(pr.new_game("windfall", 2), seed=1)
    log = pr.Log(played.states[0].setup, played.actions, names=["Ann", "Ben"])
    pr.write_log(log, "game.jsonl")
    (tmp_path / "mine.yaml").write_text("game: windfall\napples: 3\n")

    def run(line, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main(line.split()), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_laws_of_the_reducer_hold(players, tmp_path):
    played = play_out(pr.new_game("windfall", players, first_player=1), seed=players)
    laws.a_variant_round_trips(played.states[0].setup.variant)
    laws.a_log_replays_the_game(played, tmp_path / "game.jsonl")
    for old, action, events, new in zip(
        played.states, played.actions, played.events, played.states[1:], strict=False
    ):
        laws.apply_is_pure(old, action)
        laws.a_step_is_in_order(old, action, new, events)
        laws.a_move_round_trips("windfall", action, events)
    for state in played.states:
        pr.check_invariants(state)
        laws.apply_accepts_exactly_the_legal_actions(state)
        laws.secrets_make_no_difference(state, 0, Random(0))
        laws.a_sample_gives_the_view_back(state, 0, seed=0)
        laws.a_view_round_trips(pr.view(state, 0))
        laws.a_state_round_trips(state)
        laws.corruption_is_rejected(state)


def test_the_schemas_describe_it():
    state = pr.new_game("windfall", 2)
    Draft202012Validator(pr.json_schema("view")).validate(pr.to_dict(pr.view(state, 0)))
    variants = Draft202012Validator(pr.json_schema("variant"))
    assert variants.is_valid({"game": "windfall", "most": 5})
    assert not variants.is_valid({"game": "windfall", "most": 6})


# The command line, its exit status, and some of what it prints.
COMMANDS = [
    ("variants", 0, "windfall"),
    ("variants windfall", 0, "apples: 7"),
    ("check game.jsonl", 0, "a log of 'windfall', 2 players"),
    ("check mine.yaml", 0, "a variant of windfall; inherits most (standard value)"),
    ("replay game.jsonl", 0, "Ann"),
    ("replay game.jsonl --json", 0, '"event": "apples_picked"'),
    ("replay game.jsonl --html game.html", 0, ""),
    ("review game.jsonl", 1, "there is no review for windfall"),
    ("convert game.jsonl", 0, '"action": "pick_up"'),
    ("schema action", 0, "windfall.PickUp"),
    ("play windfall --seats random,random --log new.jsonl", 0, "win"),
    ("simulate mine.yaml --bots random,random --games 5 --option first_player=1", 0, "random"),
    ("simulate windfall --bots smart,random --games 5", 1, "cannot play windfall"),
    ("solve windfall", 1, "windfall"),
]


@pytest.mark.parametrize(("line", "status", "says"), COMMANDS)
def test_a_command_takes_it_or_refuses_it_by_name(run, line, status, says):
    code, text = run(line)
    assert code == status, text
    assert says in text


def test_that_is_every_command():
    (chooser,) = build_parser()._subparsers._group_actions
    assert {line.split()[0] for line, _, _ in COMMANDS} == set(chooser.choices)


def test_a_person_types_its_moves(run, tmp_path):
    typed = "oink\npick up 2\npick 1\n"
    assert run("play mine.yaml --seats human,random --log new.jsonl", typed)[0] == 0
    lines = [json.loads(line) for line in (tmp_path / "new.jsonl").read_text().splitlines()]
    assert {"action": "pick_up", "player": 0, "count": 2} in lines
    assert lines[-1] == {"result": {"winners": [0], "scores": [2, 1]}}
