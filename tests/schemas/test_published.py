"""The JSON Schemas accept what we write, refuse what we do not, and follow the classes."""

import json
import random
from functools import cache
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from jsonschema import Draft202012Validator

import piggyrules as pr
from piggyrules.cli import main
from piggyrules.registry import GAMES
from spec.schemas import generate
from tests import strategies

ROOT = Path(__file__).parents[2]
SCHEMAS = ROOT / "spec" / "schemas"
KINDS = ("variant", "log-line", "action", "event", "view")

LONG_COLORS = [letter * 24 for letter in "abcdefghijkl"]
EXTREMES = [
    {"game": "whistle", "track": 3, "feed_boxes": [0], "cards": [1, 2]}
    | {"piglets": 2, "apples_per_box": 1, "apples_to_win": 1, "max_cards_per_turn": 1},
    {"game": "whistle", "track": 1000, "feed_boxes": [0, 999], "cards": [*range(980, 1000)]}
    | {"piglets": 8, "apples_per_box": 1000, "apples_to_win": 100}
    | {"head_start": [99] * 8, "spare_piglets": False, "jump": "next_space"},
    {"game": "whistle", "track": 1000, "feed_boxes": [*range(1000)], "piglets": 2},
    {"game": "pearls", "display": 1, "cards_in_play": {"2": 1}, "colors": ["a"], "joker": "j"}
    | {"tiles": [{"pearls": ["a"]}], "cards": [{"pearls": ["a"], "points": 0}]},
    {"game": "pearls", "display": 10, "cards_in_play": {"8": 200}, "colors": LONG_COLORS}
    | {"joker": "z" * 24, "tiles": [{"pearls": ["z" * 24] * 4, "count": 500}]}
    | {"cards": [{"pearls": LONG_COLORS, "points": 1000, "count": 200}]}
    | {"head_start": [1000] * 8, "tie_break": "most_cards", "take_turns": True},
    {"game": "pearls", "colors": ["a"], "tiles": [{"pearls": ["a"]}] * 500}
    | {"cards": [{"pearls": ["a"], "points": 1}] * 200},
]


@cache
def schema(kind):
    return json.loads((SCHEMAS / f"{kind}.schema.json").read_text(encoding="utf-8"))


@cache
def validator(kind):
    return Draft202012Validator(schema(kind))


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def shape(data):
    """What is left of data without its numbers and the repeats in its lists."""
    if isinstance(data, dict):
        return frozenset((key, shape(value)) for key, value in data.items())
    if isinstance(data, list):
        return frozenset(map(shape, data))
    return type(data)


@cache
def written():
    """Plain data of each shape that occurs in the stored games and in random ones, by kind."""
    found = {"action": {}, "event": {}, "view": {}}

    def note(state, action):
        state, events = pr.apply(state, action)
        views = [pr.view(state, seat) for seat in (None, action.player)]
        seen = {"action": [action], "event": events + pr.redact(events, None), "view": views}
        for kind, values in seen.items():
            for value in values:
                data = pr.to_dict(value)
                found[kind][type(value), data.get("phase"), shape(data)] = data
        return state

    for path in (ROOT / "tests/data/cases").glob("*[0-9].jsonl"):
        log = pr.read_log(path)
        state = log.setup.start()
        for action in log.actions:
            state = note(state, action)
    rng = random.Random(0)
    for name in pr.builtin_variants():
        state = pr.new_game(name, 4, seed=0)
        for _ in range(100):
            if actions := pr.legal_actions(state):
                state = note(state, rng.choice(actions))
    return {kind: [*shapes.values()] for kind, shapes in found.items()}


def spoiled(data):
    """Copies of the data with one fault each: a key too many or too few, or a wrong type."""
    if isinstance(data, dict):
        yield data | {"colour": 1}
        for key, value in data.items():
            if not (key == "active" and data["game"] == "pearls"):  # That one is optional.
                yield {other: data[other] for other in data if other != key}
            yield from (data | {key: wrong} for wrong in spoiled(value))
    elif isinstance(data, list):
        yield "text"
        for item in data[:1]:
            yield from ([wrong] for wrong in spoiled(item))
    else:
        yield 1.5
        yield from {int: (-1, True, "1"), bool: (1,), str: (1,)}.get(type(data), ())


@pytest.mark.parametrize("kind", KINDS)
def test_a_schema_is_valid(kind):
    Draft202012Validator.check_schema(schema(kind))


def test_the_files_are_what_the_classes_give():
    stored = {path.name: path.read_text(encoding="utf-8") for path in SCHEMAS.glob("*.json")}
    assert stored == generate.schemas(), "run: python spec/schemas/generate.py"


@pytest.mark.parametrize("kind", ["action", "event", "view"])
def test_what_we_write_is_accepted(kind):
    for data in written()[kind]:
        validator(kind).validate(data)


@settings(max_examples=30)
@given(strategies.states(builtins=False))
def test_generated_variants_and_their_play_are_accepted(state):
    validator("variant").validate(pr.to_dict(state.setup.variant))
    for seat in None, 0:
        validator("view").validate(pr.to_dict(pr.view(state, seat)))
    for action in pr.legal_actions(state)[-2:]:
        validator("action").validate(pr.to_dict(action))
        for event in pr.apply(state, action)[1]:
            validator("event").validate(pr.to_dict(event))


@pytest.mark.parametrize("kind", ["action", "event"])
def test_the_samples_cover_every_class(kind):
    classes = {
        cls for game in GAMES.values() for cls in (game.moves if kind == "action" else game.events)
    }
    assert len({data[kind] for data in written()[kind]}) == len(classes)


@pytest.mark.parametrize("kind", ["action", "event", "view"])
def test_data_with_one_fault_is_refused(kind):
    by_size = sorted(written()[kind], key=lambda data: len(str(shape(data))))
    richest = {data.get(kind) or data["game"]: data for data in by_size}
    for data in richest.values():
        if kind == "view":  # Each copy would have dozens of actions to check again.
            data = data | {"legal_actions": data["legal_actions"][:1]}
        for wrong in spoiled(data):
            assert not validator(kind).is_valid(wrong), wrong


def test_an_unknown_word_is_refused():
    seen = pr.to_dict(pr.view(pr.new_game("whistle", 2), 0))
    assert not validator("view").is_valid(seen | {"phase": "search"})
    assert not validator("view").is_valid(seen | {"game": "pearls"})
    assert not validator("view").is_valid(
        seen | {"legal_actions": [{"action": "stow", "player": 0}]}
    )
    assert not validator("action").is_valid({"action": "no_such_move", "player": 0})
    assert not validator("variant").is_valid({"game": "pearls", "keep": "two"})


def test_a_variant_needs_its_game_or_a_builtin_of_that_game_to_extend():
    assert validator("variant").is_valid({"extends": "pearls-turns", "keep": "all"})
    for wrong in {}, {"game": "whistle", "extends": "pearls"}, {"extends": "pearls", "track": 9}:
        assert not validator("variant").is_valid(wrong)


def test_the_package_and_the_command_give_the_schemas_by_name(capsys):
    assert main(["schema"]) == 0
    names = capsys.readouterr().out.split()
    assert sorted(names) == sorted(path.name.split(".")[0] for path in SCHEMAS.glob("*.json"))
    assert main(["schema", " View"]) == 0
    assert json.loads(capsys.readouterr().out) == pr.json_schema("view")
    with pytest.raises(pr.SetupError, match="did you mean log-line"):
        pr.json_schema("logline")


def test_changing_a_schema_does_not_change_the_next():
    def empty(part):
        for inner in [*part.values()] if isinstance(part, dict) else part:
            if isinstance(inner, dict | list):
                empty(inner)
        part.clear()

    for kind in KINDS:
        empty(pr.json_schema(kind))
    test_the_files_are_what_the_classes_give()


def test_a_client_can_ask_for_one_game():
    only_whistle = validator("action").evolve(schema={"$ref": "#/$defs/whistle.Action"})
    assert only_whistle.is_valid({"action": "whistle", "player": 0})
    assert not only_whistle.is_valid({"action": "stow", "player": 0})


@pytest.mark.parametrize("name", pr.builtin_variants())
def test_a_builtin_is_accepted_as_shipped_and_as_dumped(name):
    shipped = next(Path(pr.__file__).parent.glob(f"*/variants/{name}.yaml")).read_text("utf-8")
    for text in shipped, pr.dump_variant(pr.builtin_variant(name)):
        # An editor sees YAML as JSON, where keys are text.
        validator("variant").validate(json.loads(json.dumps(yaml.safe_load(text))))


@pytest.mark.parametrize("data", EXTREMES)
def test_variants_at_the_limits_are_accepted(data):
    validator("variant").validate(pr.to_dict(pr.variant_from_dict(data)))


def beyond(data, part):
    """Copies of the data with one value just outside the range that its schema gives."""
    if "$ref" in part:
        part = schema("variant")["$defs"][part["$ref"].rpartition("/")[2]]
    for bound, step in ("minimum", -1), ("maximum", 1):
        if bound in part:
            yield part[bound] + step
    for bound, step in ("minLength", -1), ("maxLength", 1):
        if bound in part:
            yield "x" * (part[bound] + step)
    if isinstance(data, list):
        for bound, step in ("minItems", -1), ("maxItems", 1):
            if part[bound] + step >= 0:
                yield (data * 1001)[: part[bound] + step]
        if part.get("uniqueItems"):
            yield [*data, data[0]]
        yield from ([wrong, *data[1:]] for wrong in beyond(data[0], part["items"]))
    if isinstance(data, dict):
        for key, value in data.items():
            inner = part.get("properties", {}).get(key) or part["additionalProperties"]
            yield from (data | {key: wrong} for wrong in beyond(value, inner))


@pytest.mark.parametrize("extreme", [EXTREMES[1], EXTREMES[4]], ids=["whistle", "pearls"])
def test_what_is_out_of_range_for_the_schema_is_so_for_the_library(extreme):
    data = pr.to_dict(pr.variant_from_dict(extreme))
    wrongs = [*beyond(data, {"$ref": f"#/$defs/{data['game']}.Variant"})]
    if data["game"] == "pearls":
        wrongs += [data | {"cards_in_play": counts} for counts in ({}, {"1": 10}, {"9": 10})]
    assert len(wrongs) > 15
    for wrong in wrongs:
        assert not validator("variant").is_valid(wrong), wrong
        with pytest.raises(pr.VariantError):
            pr.variant_from_dict(wrong)


@pytest.mark.parametrize(
    "case",
    [
        *("whistle-strict-3", "whistle-house-3", "whistle-situation-3"),
        *("pearls-tiny-2", "pearls-house-2", "pearls-situation-2"),
    ],
)
def test_every_line_of_a_log_is_accepted(case, tmp_path):
    stored, copied = ROOT / f"tests/data/cases/{case}.jsonl", tmp_path / "copy.jsonl"
    log = pr.read_log(stored)
    names = [f"Pig {seat}" for seat in range(log.setup.players)]
    with pr.Recorder.create(copied, log.setup.start(), names=names, meta={"a": [1]}) as recorder:
        for action in log.actions:
            recorder.apply(action)
    assert "result" in lines(copied)[-1]
    for line in {json.dumps(line) for line in lines(stored) + lines(copied)}:
        validator("log-line").validate(json.loads(line))


@pytest.mark.parametrize(
    "change",
    [
        {"version": 2},
        {"format": "piggyrules-state"},
        {"variant": "poker"},
        {"variant": "pearls"},
        {"variant": "pearls", "seed": 7},
        {"variant": "pearls", "seed": "7" * 1025},
        {"variant": "pearls", "seed": "7", "options": {"first_player": 1}},
        {"variant": {"game": "whistle", "trak": 30}},
        {"players": 1},
        {"options": {"starts": 0}},
        {"options": {"situation": {"postions": [9, 3]}}},
        {"options": {"situation": {"laid": "3"}}},
        {"names": [1, 2]},
        {"meta": []},
        {"date": "today"},
    ],
    ids=lambda change: str(change)[:60],
)
def test_a_wrong_header_is_refused(change):
    header = {"format": "piggyrules-log", "version": 1, "variant": "whistle", "players": 2}
    assert validator("log-line").is_valid(header)
    assert not validator("log-line").is_valid(header | change)


def test_stops_and_the_metas_of_moves_are_accepted_only_where_they_belong():
    path = ROOT / "tests/data/stored/stops/games.jsonl"
    for line in lines(path):
        if "meta" in line or "stopped" in line:
            validator("log-line").validate(line)
    for log in pr.read_logs(path):
        validator("update").validate(pr.to_dict(pr.Match.from_log(log).update(0, since=70)))
    move, stop = lines(path)[1], lines(path)[32]
    for wrong in *spoiled(stop), move | {"meta": "noon"}, stop | {"meta": {}}:
        assert not validator("log-line").is_valid(wrong), wrong
    assert not validator("action").is_valid(move)


def test_a_wrong_result_line_is_refused():
    for wrong in spoiled({"result": {"winners": [0], "scores": [4, 2]}}):
        assert not validator("log-line").is_valid(wrong), wrong
