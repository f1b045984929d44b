"""What the two game packages promise in the same words."""

import pickle

import attrs
import pytest

import piggyrules as pr
from tests.playing import GAMES, message, play_out, refusal
from tests.properties.laws import candidates


@pytest.mark.parametrize(("game", "other"), [GAMES, GAMES[::-1]])
@pytest.mark.parametrize("name", ["apply", "legal_actions", "to_act", "result", "view"])
def test_a_games_own_function_takes_only_its_own_state(game, other, name):
    function = getattr(getattr(pr, game), name)
    rest = {"apply": pr.legal_actions(pr.new_game(game, 2))[:1], "view": [0]}.get(name, [])
    for state, found in (pr.new_game(other, 2), f"one of {other}"), (None, "null"):
        cause = message(TypeError, function, state, *rest)
        assert cause == f"expected a state of {game}, not {found}"


@pytest.mark.parametrize("game", GAMES)
def test_every_class_is_frozen_and_slotted(game):
    package = getattr(pr, game)
    classes = [x for name in package.__all__ if isinstance(x := getattr(package, name), type)]
    for cls in *classes, type(pr.new_game(game, 2).setup):
        assert attrs.has(cls)
        assert cls.__dictoffset__ == 0
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            cls.__new__(cls).player = 0


@pytest.mark.parametrize("game", GAMES)
def test_a_state_from_another_process_behaves_like_the_original(game):
    played = play_out(pr.new_game(game, 2, seed=1), seed=1)
    for state in {state.phase: state for state in played.states}.values():
        twin, legal = pickle.loads(pickle.dumps(state)), pr.legal_actions(state)
        pr.check_invariants(twin)
        assert (twin, hash(twin), pr.to_act(twin)) == (state, hash(state), pr.to_act(state))
        assert pr.view(twin, 0) == pr.view(state, 0)
        for action in candidates(state):
            outcome = pr.apply if action in legal else refusal
            assert outcome(twin, action) == outcome(state, action)


@pytest.mark.parametrize(("game", "options"), [("pearls", "{}"), ("whistle", "{'first_player'")])
def test_a_repr_shows_no_seed_and_nothing_private(game, options):
    shown = repr(pr.new_game(game, 2, seed="truffle"))
    assert f"players=2, options={options}" in shown
    assert [word for word in ("seed", "truffle", "spares=", "_turn=Turn") if word in shown] == []


@pytest.mark.parametrize(
    ("game", "option", "given"),
    [
        ("whistle", "starts", [12, 0]),
        ("pearls", "first_cards", pr.builtin_variant("pearls").all_cards[::20]),
        ("pearls", "first_tiles", [(("red",),), ((),)]),
    ],
)
def test_an_option_with_an_order_takes_a_generator_but_no_set(game, option, given):
    listed = pr.new_game(game, 2, seed=1, **{option: given})
    assert listed != pr.new_game(game, 2, seed=1)
    assert pr.new_game(game, 2, seed=1, **{option: iter(given)}) == listed
    assert message(TypeError, pr.new_game, game, 2, **{option: set(given)}).startswith(option)


@pytest.mark.parametrize("game", GAMES)
def test_a_head_start_is_no_set(game):
    cause = message(TypeError, attrs.evolve, pr.builtin_variant(game), head_start={2, 1})
    assert cause == "Variant.head_start: expected a list, not a set, which has no order"


def test_a_generator_that_is_given_again_is_not_taken_for_an_empty_option():
    cards = (card for card in pr.builtin_variant("pearls").all_cards[:2])
    assert pr.new_game("pearls", 2, first_cards=cards).setup.options
    assert message(TypeError, pr.new_game, "pearls", 2, first_cards=cards).startswith("first_cards")
