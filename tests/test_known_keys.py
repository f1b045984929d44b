"""A new variant key fails these tests until every copy of a rule has been read with it in mind."""

import ast

import attrs
import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules import testing
from tests.playing import GAMES
from tests.samples import ROOT

SOURCE = ROOT / "src" / "piggyrules"


def guards():
    """Each ``KnownKeys`` in the source. They are read and not imported, as some need an extra."""
    for path in sorted(SOURCE.rglob("*.py")):
        text = path.read_text("utf-8")
        for node in ast.walk(ast.parse(text if "KnownKeys" in text else "")):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "KnownKeys":
                place = path.relative_to(SOURCE).as_posix()
                lists = [*node.args[2:], *(keyword.value for keyword in node.keywords)]
                yield pytest.param(place, " ".join(map(ast.literal_eval, lists)), id=place)


def keys_of(game):
    return sorted(attrs.fields_dict(type(pr.builtin_variant(game))))


@pytest.mark.parametrize(("place", "keys"), list(guards()))
def test_code_that_restates_a_rule_follows_or_refuses_each_key(place, keys):
    [game] = [game for game in GAMES if game in place]
    assert sorted(keys.split()) == keys_of(game)


@pytest.mark.parametrize("game", GAMES)
def test_the_strategies_vary_every_key(game):
    values = {key: set() for key in keys_of(game)}

    @settings(max_examples=50)
    @given(testing.variants(game))
    def note(variant):
        for key, seen in values.items():
            seen.add(getattr(variant, key))

    note()
    assert [key for key, seen in values.items() if len(seen) < 2] == []
