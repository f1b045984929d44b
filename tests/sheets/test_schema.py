"""The schema takes the sheets that the reader takes, and marks the slips that it can see."""

import pytest
import yaml
from jsonschema import Draft202012Validator

import piggyrules as pr
from tests.samples import DATA, ROOT
from tests.sheets.sheets import PEARLS, SHEETS, TINY, WHISTLE, edited, slip

SCHEMA = pr.json_schema("sheet")
FILES = [
    *SHEETS.glob("*.yaml"),
    *(ROOT / "examples").glob("*-sheet.yaml"),
    DATA / "stored" / "v1" / "pearls-sheet.yaml",
]


def is_valid(text):
    # An editor reads YAML 1.2, where a mapping's keys are text.
    return Draft202012Validator(SCHEMA).is_valid(_with_text_keys(yaml.safe_load(text)))


def _with_text_keys(data):
    if isinstance(data, dict):
        return {str(key): _with_text_keys(value) for key, value in data.items()}
    return data


def test_the_schema_is_one():
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", sorted(FILES), ids=lambda path: path.name)
def test_a_sample_is_valid(path):
    assert is_valid(path.read_text(encoding="utf-8"))


def test_the_optional_keys_are_valid():
    assert is_valid(f"{TINY}winner: [Ann, Ben]\nversion: 1\nmeta: {{day: 3}}")
    assert is_valid(edited(WHISTLE, "variant: whistle", "options: {spares: [3, 20]}"))


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (WHISTLE, "whistle", "pearls"),
        (WHISTLE, "whistle", "box.yaml"),
        (WHISTLE, "whistle", "{extends: whistle, trak: 9}"),
        (WHISTLE, "players", "player"),
        (WHISTLE, "[Ann, Ben]", "2"),
        (WHISTLE, "[Ann, Ben]", "[Ann]"),
        (WHISTLE, "[Ann, Ben]", "[Ann, Ann]"),
        (WHISTLE, "turns", "version: 2\nturns"),
        (WHISTLE, "turns", "meta: Sunday\nturns"),
        (WHISTLE, "turns", "options: {spare: [1]}\nturns"),
        (WHISTLE, "turns", "winner: {Ann: 4}\nturns"),
        (WHISTLE, "4/6", "4-6"),
        (WHISTLE, "- Ann: 2/2", "  Ann: 2/2"),
        (PEARLS, "display", "cards"),
        (PEARLS, "keep", "kept"),
        (PEARLS, "rounds", "options: {first_tiles: []}\nrounds"),
        (PEARLS, "[yellow]", "[[]]"),
        (PEARLS, "{Ben: purple+blue+green}", "Ben"),
        (PEARLS, "{Ben: purple+blue+green}", "{Ben: red, Ann: red}"),
        (TINY, "slot: 1", "slot: -1"),
    ],
    ids=lambda value: "sheet" if len(value) > 50 else value,
)
def test_the_schema_and_the_reader_both_refuse(text, old, new):
    assert not is_valid(edited(text, old, new))
    assert slip(edited(text, old, new))[0] is not None
