import json

import numpy as np
import pytest

import piggyrules as pr
from piggyrules import pearls, whistle
from tests.samples import case, states_of

WHISTLE, PEARLS = states_of(case("whistle-2")), states_of(case("pearls-tiny-2"))


def test_loose_spelling_and_numpy_integers():
    data = {" Action": "LAY ", "Player": np.int64(1), "card": "04"}
    assert pr.action_from_dict(data, "whistle") == whistle.Lay(1, 4)
    assert pr.action_from_dict({"action": "dig", "player": 0.0, "spot": -1}, "pearls") == (
        pearls.Dig(0, -1)
    )


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ({"action": "ready", "player": 0}, "the key keep is missing"),
        ({"action": "ready", "player": 0, "kep": 1}, "unknown key 'kep'; did you mean keep?"),
        ({"action": "lay", "player": 0, "card": 1}, "'lay' is unknown"),
        ({"action": 3}, "action: expected dig, stow"),
        ({"player": 0}, "the key action is missing"),
        ({"action": "stow", "player": 0, "Player": 1}, "duplicate key 'player'"),
        ({"action": "stow", "player": 0, 1: 1}, "a key must be text"),
        *(
            ({"action": "stow", "player": bad}, "player: expected a whole number")
            for bad in (True, np.True_, 1.5, float("nan"), 1e300, None, "one", [0])
        ),
        ([], "expected a mapping"),
    ],
)
def test_malformed_actions(data, says):
    with pytest.raises(pr.FormatError) as caught:
        pr.action_from_dict(data, "pearls")
    assert says in str(caught.value)


def test_a_bad_game_or_value_is_the_callers_mistake():
    with pytest.raises(pr.SetupError, match=r"must be pearls.* whistle.*, not 'chess'"):
        pr.event_from_dict({}, "chess")
    with pytest.raises(TypeError):
        pr.action_from_dict({}, WHISTLE[0])
    with pytest.raises(TypeError):
        pr.view_from_dict({}, "whistle")
    with pytest.raises(TypeError):
        pr.to_dict("lay")


def test_a_saved_state_holds_the_whole_variant_and_the_seed_as_text():
    saved = pr.to_dict(pr.new_game("pearls", 2, seed=2**100))
    assert list(saved.items())[:3] == [
        ("format", "piggyrules-state"),
        ("version", 1),
        ("game", "pearls"),
    ]
    assert saved["seed"] == "1267650600228229401496703205376"
    assert len(saved["variant"]["cards"]) == 30
    assert json.loads(json.dumps(saved)) == saved


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"version": 2}, "upgrade piggyrules"),
        ({"format": "piggyrules-log"}, "expected piggyrules-state"),
        ({"game": "pearls"}, "a state of pearls has a variant of whistle"),
        ({"players": 9}, "2 to 4 players"),
        ({"options": {"start": [0, 0]}}, "did you mean starts?"),
        ({"variant": {"game": "whistle", "track": 1}}, "variant: track must be 2 to 1,000"),
        (
            {"variant": pr.to_dict(WHISTLE[0].setup.variant) | {"guess_revealed": 1}},
            "guess_revealed: expected true or false",
        ),
        ({"boxes": [8, 7]}, "15 apples, not 16"),
        ({"moves": 0}, "unknown key 'moves'"),
    ],
)
def test_malformed_states(change, says):
    with pytest.raises(pr.FormatError) as caught:
        pr.state_from_dict(pr.to_dict(WHISTLE[0]) | change)
    assert says in str(caught.value)


@pytest.mark.parametrize(
    ("state", "change", "says"),
    [
        (WHISTLE[0], {"game": "pearls"}, "game: 'pearls' is unknown"),
        (WHISTLE[0], {"variant": "whistle"}, "unknown key 'variant'"),
        (WHISTLE[0], {"viewer": 5}, "no seat 5"),
        (WHISTLE[0], {"positions": [0]}, "one entry a seat"),
        (
            WHISTLE[0],
            {"legal_actions": [{"action": "whistle", "player": 0}]},
            "legal_actions: this does not fit",
        ),
        (WHISTLE[-1], {"result": None}, "result"),
        (WHISTLE[-1], {"result": {"winners": [1], "scores": [4, 0]}}, "result"),
        (WHISTLE[-1], {"result": {"winners": [0], "scores": [4, 1]}}, "result"),
        (PEARLS[0], {"draw_pile": 10**30}, "cards"),
        (PEARLS[0], {"heap": [0]}, "tiles"),
    ],
)
def test_a_view_that_no_game_gives_is_refused(state, change, says):
    seen = pr.view(state, 0)
    with pytest.raises(pr.FormatError) as caught:
        pr.view_from_dict(pr.to_dict(seen) | change, seen.variant)
    assert says in str(caught.value)
