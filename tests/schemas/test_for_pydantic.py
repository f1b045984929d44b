"""Our classes as the types of pydantic's fields."""

import inspect
import json
import subprocess
import sys
from typing import Any

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel, TypeAdapter, ValidationError

import piggyrules as pr
from piggyrules import pearls, whistle
from tests.samples import case

MODES = [{}]
if "serialize_as_any" in inspect.signature(BaseModel.model_dump).parameters:  # From pydantic 2.7.
    MODES.append({"serialize_as_any": True})


def samples(package, name):
    """For each of a game's types, one value of each class that the stored game has."""
    steps = list(pr.replay(case(name)))
    last, rules = steps[-1].state, steps[0].state.setup.variant
    match = pr.Match.from_log(case(name))
    updates = [match.rewind(3).update(0), match.update(None, since=match.version - 2)]
    stops = [match.rewind(0).stop("abandoned"), match.rewind(3).stop("resigned", 1)]
    updates.append(stops[0].update(pr.to_act(stops[0].state)[0]))
    return [
        (pr.Stop, [each.stopped for each in stops], rules),
        (pr.Update, updates, rules),
        (pr.Update[package.View, package.Event], updates[:1], rules),
        (package.Action, {type(step.action): step.action for step in steps}.values(), rules),
        (package.Event, {type(e): e for step in steps for e in step.events}.values(), rules),
        (package.View, [pr.view(steps[0].state, 0), pr.view(last, None)], rules),
        (pr.GameView, [pr.view(last, 1)], rules),
        (package.Variant, [rules], rules),
        (pr.GameVariant, [rules], rules),
        (pr.Result | None, [pr.result(last)], rules),
    ]


SAMPLES = [*samples(whistle, "whistle-house-3"), *samples(pearls, "pearls-house-2")]


@pytest.mark.parametrize(("kind", "values", "variant"), SAMPLES, ids=range(len(SAMPLES)))
def test_a_value_is_read_written_and_described_in_our_plain_form(kind, values, variant):
    adapter = TypeAdapter(kind)
    schemas = [adapter.json_schema(mode=mode) for mode in ("validation", "serialization")]
    for value in values:
        data = pr.to_dict(value)
        assert adapter.validate_python(value) is value
        assert adapter.dump_python(value) == json.loads(adapter.dump_json(value)) == data
        assert json.loads(adapter.dump_json(value, **MODES[-1])) == data
        assert adapter.validate_json(json.dumps(data), context={"variant": variant}) == value
        for validator in map(Draft202012Validator, schemas):
            assert validator.is_valid(data)
            assert not validator.is_valid(data | {"colour": 1})


def test_no_schema_has_a_list_of_types_on_which_older_fastapi_fails():
    schema = TypeAdapter(tuple[pr.Update, pr.GameVariant]).json_schema()
    assert '"type": [' not in json.dumps(schema)
    laid = Draft202012Validator(schema["$defs"]["WhistleView"]["properties"]["laid"])
    assert [laid.is_valid(card) for card in (3, None, "3", -1)] == [True, True, False, False]


class Message(BaseModel):
    action: whistle.Action | pearls.Action
    extra: whistle.Lay | int = 0
    variant: pearls.Variant | None = None


def test_in_a_model_with_unions_of_both_games_and_of_other_types():
    data = {"action": {"action": "stow", "player": 1}, "extra": 3, "variant": None}
    assert Message(**data).action == pearls.Stow(1)
    assert Message(**data).model_dump() == data
    assert {"WhistleLay", "PearlsStow", "TileEntry"} <= set(Message.model_json_schema()["$defs"])


@pytest.mark.parametrize("mode", MODES, ids=str)
def test_include_and_exclude_reach_into_our_values(mode):
    message = Message(action=whistle.Lay(0, 3))
    hidden = {"exclude": {"action": {"card"}}, **mode}
    assert message.model_dump(**hidden)["action"] == {"action": "lay", "player": 0}
    assert json.loads(message.model_dump_json(**hidden)) == message.model_dump(**hidden)
    update = pr.Match.start(pr.new_game("whistle", 2)).update(0)
    only = {"include": {"view": {"apples": {0}}}, **mode}
    assert TypeAdapter(pr.Update).dump_python(update, **only) == {"view": {"apples": [0]}}


def test_a_field_of_any_type_takes_our_values_but_no_secrets():
    assert TypeAdapter(Any).dump_json([pearls.Stow(0)]) == b'[{"action":"stow","player":0}]'
    with pytest.raises(ValueError, match="unknown type"):
        TypeAdapter(Any).dump_json(pr.new_game("pearls", 2))


@pytest.mark.parametrize(("mode", "names"), [("validation", True), ("serialization", False)])
def test_the_schema_of_a_variant_has_the_names_that_can_be_given(mode, names):
    schema = TypeAdapter(whistle.Variant).json_schema(mode=mode)
    tried = ["whistle-quick", "pearls", {"extends": "whistle"}, {"game": "whistle"}, {"track": 9}]
    valid = [Draft202012Validator(schema).is_valid(data) for data in tried]
    assert valid == [names, False, True, True, False]


def test_a_variant_may_be_a_builtins_name():
    assert TypeAdapter(pr.GameVariant).validate_python("pearls") is pr.builtin_variant("pearls")


@pytest.mark.parametrize(
    ("kind", "data", "cause"),
    [
        (whistle.Action, {"action": "lay", "player": 0}, "the key card is missing"),
        (whistle.Action, {"action": "lay", "player": 0, "card": True}, "expected a whole number"),
        (whistle.Action, "lay", "expected a mapping"),
        (whistle.Action, pearls.Stow(0), "expected a mapping"),
        (whistle.Lay, {"action": "whistle", "player": 0}, "expected lay, not whistle"),
        (whistle.Variant, "pearls", "expected a variant of whistle, not a variant of pearls"),
        (pr.GameVariant, {"game": "whistle", "track": 1}, "track must be 2 to 1,000"),
        (pr.GameView, {"game": "whistle"}, "context={'variant': variant}"),
        (pr.Result, {"winners": [0]}, "the key scores is missing"),
    ],
)
def test_bad_data_is_a_validation_error_with_our_cause(kind, data, cause):
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(kind).validate_python(data)
    assert all(cause in error["msg"] for error in caught.value.errors())


def test_we_never_import_pydantic():
    program = (
        "import sys, piggyrules as pr; pr.Result.__get_pydantic_core_schema__(None, None);"
        "hasattr(pr.Result([], []), '__pydantic_serializer__');"
        "print([name for name in sys.modules if name.startswith('pydantic')])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
