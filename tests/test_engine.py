"""The game-neutral functions: what they take, what they refuse, and whole move trees."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.registry import GAMES as RECORDS
from tests.playing import GAMES, message, play_out, variant

TREES = json.loads((Path(__file__).parent / "data/cases/move-trees.json").read_bytes())

either_game = pytest.mark.parametrize("game", GAMES)


@pytest.mark.parametrize("tree", TREES, ids=lambda tree: tree["variant"])
def test_move_trees_have_the_stored_sizes(tree):
    ways = Counter([pr.new_game(tree["variant"], tree["players"])])
    for expected in tree["sequences_by_depth"]:
        ways, before = Counter(), ways
        for state, count in before.items():
            for action in pr.legal_actions(state):
                ways[pr.apply(state, action)[0]] += count
        assert ways.total() == expected


@either_game
def test_the_table_of_moves_has_exactly_the_steps_between_phases_that_play_takes(game):
    # With two pearls for a card, and no more in the heap, rounds stall too.
    tiles = [pearls.TileEntry(["red"], 2), pearls.TileEntry([])]
    tight = variant("pearls", tiles=tiles, cards=[pearls.CardEntry(["red", "red"], 1, 18)])
    taken = set()
    for seed in range(3):
        first = pr.new_game(tight if game == "pearls" else game, 2, seed=seed)
        states, actions, _ = play_out(first, seed, whim=0.5)
        phases = [state.phase for state in states]
        taken |= set(zip(map(type, actions), phases, phases[1:], strict=False))
    moves = RECORDS[game].moves.items()
    assert taken == {(kind, move.phase, end) for kind, move in moves for end in move.leads_to}


@pytest.mark.parametrize("name", pr.builtin_variants())
def test_a_game_starts_from_a_name_or_from_a_variant(name):
    state = pr.new_game(name, 2, seed=1)
    assert state == pr.new_game(pr.builtin_variant(name), 2, seed=1)
    assert (state.game, state.setup.variant.name) == (name.split("-")[0], name)


def test_a_name_is_never_taken_for_a_path(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("game: whistle\n")
    assert "whistle-quick" in message(pr.SetupError, pr.new_game, str(path), 2)
    assert "name or a Variant" in message(TypeError, pr.new_game, path, 2)


@pytest.mark.parametrize(
    ("game", "known"),
    [
        ("whistle", "first_player, starts, spares and situation"),
        ("pearls", "first_cards, first_tiles and situation"),
    ],
)
def test_an_unknown_option_is_refused_with_the_known_ones(game, known):
    cause = message(pr.SetupError, pr.new_game, game, 2, first=1)
    assert cause == f"{game} has no option 'first'; it has {known}"


@either_game
@pytest.mark.parametrize("players", ["2", 2.0, True, None])
def test_the_number_of_players_is_a_whole_number(game, players):
    assert "expected a whole number" in message(TypeError, pr.new_game, game, players)


@either_game
def test_a_seat_or_a_count_may_be_a_numpy_integer(game):
    state, plain = pr.new_game(game, np.int8(3), seed=1), pr.new_game(game, 3, seed=1)
    assert repr(state) == repr(plain)
    assert repr(pr.view(state, np.int64(0))) == repr(pr.view(plain, 0))
    assert pr.legal_actions(state, np.int64(0)) == pr.legal_actions(plain, 0) != ()


@either_game
@pytest.mark.parametrize("function", [pr.view, pr.legal_actions])
def test_a_seat_must_exist_even_when_the_game_is_over(game, function):
    states = play_out(pr.new_game(game, 2, seed=1), seed=1).states
    for state in states[0], states[-1]:
        for seat in -1, 2, 3:
            cause = message(pr.SetupError, function, state, seat)
            assert cause == f"there is no seat {seat}: the seats are 0 to 1"
        for seat in "0", 0.0, False:
            assert "expected a whole number" in message(TypeError, function, state, seat)


@either_game
def test_what_is_not_a_state_is_a_type_error(game):
    state = pr.new_game(game, 2)
    action = pr.legal_actions(state)[0]
    calls = [(pr.apply, action), (pr.view, 0), (pr.legal_actions,), (pr.to_act,), (pr.result,)]
    for function, *rest in (*calls, (pr.check_invariants,)):
        for wrong in pr.view(state, 0), (state, ()), None:
            assert message(TypeError, function, wrong, *rest).startswith("expected a state, not ")


@either_game
@pytest.mark.parametrize("wrong", [{"action": "lay", "player": 0, "card": 1}, None, whistle.Lay])
def test_what_is_not_an_action_is_a_type_error(game, wrong):
    cause = message(TypeError, pr.apply, pr.new_game(game, 2), wrong)
    assert cause.startswith(f"expected an action of {game}, not ")


def test_redact_takes_any_iterable_and_hides_only_the_laid_card():
    events = [whistle.CardLaid(1, 3), whistle.Guessed(0, 2, 3, False), pearls.TileDug(1, 0, ())]
    assert pr.redact(iter(events), np.int64(1)) == tuple(events)
    hidden = pr.redact(iter(events), 0)
    assert hidden == (whistle.CardLaid(1, None), *events[1:])
    assert pr.redact(hidden, 1) == hidden


def test_redact_passes_on_nothing_that_it_cannot_judge():
    plain = pr.to_dict(whistle.CardLaid(1, 3))
    assert message(TypeError, pr.redact, [plain], 0) == "expected an event, not a mapping"
    assert "expected a whole number" in message(TypeError, pr.redact, [], True)


@either_game
def test_sample_state_takes_a_view_and_gives_one_state_for_one_seed(game):
    state = pr.new_game(game, 2)
    state, _ = pr.apply(state, pr.legal_actions(state)[0])
    view = pr.view(state, 1)
    assert all(pr.sample_state(view, n) == pr.sample_state(view, str(n)) for n in range(5))
    assert message(TypeError, pr.sample_state, state, 0).startswith("expected a view, not ")
    assert message(TypeError, pr.sample_state, view, None).startswith("seed: ")


@pytest.mark.parametrize("package", [pearls, whistle])
def test_a_games_own_functions_agree_with_the_neutral_ones(package):
    first = pr.new_game(package.State.game, 2, seed=1)
    states, actions, events = play_out(first, seed=1)
    assert package.apply(first, actions[0]) == (states[1], events[0])
    for state in first, states[-1]:
        assert isinstance(state, package.State)
        assert package.view(state, 1) == pr.view(state, 1)
        assert package.legal_actions(state) == pr.legal_actions(state)
        assert package.to_act(state) == pr.to_act(state)
        assert package.result(state) == pr.result(state)
