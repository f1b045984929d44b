"""Every value is frozen, slotted, hashable and picklable, and takes whole numbers only."""

import copy
import pickle
from collections.abc import Mapping
from functools import cache
from typing import get_args

import attrs
import numpy as np
import pytest

import piggyrules as pr
from piggyrules import pearls, whistle
from tests.playing import message, play_out, variant

ACTIONS = [*get_args(whistle.Action), *get_args(pearls.Action)]
CLASSES = [
    pr.Result,
    *dict.fromkeys(
        cls
        for game in (whistle, pearls)
        for name in game.__all__
        if isinstance(cls := getattr(game, name), type)
    ),
]


def parts(value):
    """The value, and all that it holds."""
    yield value
    if attrs.has(type(value)):
        inner = [getattr(value, f.name) for f in attrs.fields(type(value)) if f.name[0] != "_"]
    elif isinstance(value, Mapping):
        inner = value.items()
    else:
        inner = value if isinstance(value, tuple) else ()
    for part in inner:
        yield from parts(part)


@cache
def specimens():
    """The last value of each class that comes up in a game of each kind."""
    tiles, cards = [pearls.TileEntry(["red"], 2)], [pearls.CardEntry(["red", "red"], 1, 12)]
    found = {}
    for rules in "whistle", variant("pearls", tiles=tiles, cards=cards, cards_in_play={2: 12}):
        played = play_out(pr.new_game(rules, 2, seed=1), seed=1, whim=0.5)
        views = [pr.view(state, 0) for state in played.states]
        everything = (*played.states, *views, *played.actions, *played.events)
        found |= {type(part): part for part in parts(everything)}
    return found


@pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: f"{cls.__module__}.{cls.__name__}")
def test_a_value_is_frozen_slotted_hashable_and_picklable(cls):
    value = specimens()[cls]
    assert not hasattr(value, "__dict__")
    for name in [field.name for field in attrs.fields(cls)] or ["anything"]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, name, None)
    twin = pickle.loads(pickle.dumps(value))
    assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))
    assert copy.copy(value) is value
    assert copy.deepcopy(value) is value


def test_no_value_holds_anything_mutable():
    assert not {list, dict, set} & set(specimens())
    for mapping in pr.new_game("whistle", 2).setup.options, variant("pearls").cards_in_play:
        with pytest.raises(TypeError):
            mapping[2] = 0


def test_actions_of_different_kinds_differ_though_their_fields_are_equal():
    actions = [cls(*[0] * len(attrs.fields(cls))) for cls in ACTIONS]
    assert all(actions.count(action) == 1 for action in actions)


@pytest.mark.parametrize("cls", ACTIONS)
def test_an_action_takes_anything_with_an_index_as_a_plain_whole_number(cls):
    names = [field.name for field in attrs.fields(cls)]
    assert names[0] == "player"
    action = cls(*[np.int64(1), np.uint8(1)][: len(names)])
    assert [repr(getattr(action, name)) for name in names] == ["1"] * len(names)


@pytest.mark.parametrize("cls", ACTIONS)
@pytest.mark.parametrize("wrong", ["3", 3.0, True, np.True_, np.float64(3), [3]], ids=repr)
def test_an_action_with_a_wrong_type_is_a_type_error_that_names_the_field(cls, wrong):
    fine = {field.name: 0 for field in attrs.fields(cls)}
    for name in fine:
        cause = message(TypeError, cls, **fine | {name: wrong})
        assert f"{name}: expected a whole number, not " in cause


def test_only_keep_may_be_none_which_is_its_default():
    assert pearls.Ready(0) == pearls.Ready(0, None) != pearls.Ready(0, 0)
    assert message(TypeError, pearls.Dig, 0, None) == "Dig.spot: expected a whole number, not null"
