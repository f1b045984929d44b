from hashlib import sha256
from pathlib import Path

import attrs
import numpy as np
import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.adapters.encoding import Encoding
from piggyrules.adapters.games import payoffs
from tests.integration.adapters.samples import TINY_PEARLS, TINY_WHISTLE
from tests.playing import after, message, variant
from tests.strategies import games

CASES = Path(__file__).parents[2] / "data" / "cases"


def pieces(state, seat, events=()):
    encoding = Encoding(state.setup.variant, state.setup.players)
    observation = encoding.observe(pr.view(state, seat), events)
    return {name: piece.tolist() for name, piece in encoding.pieces(observation).items()}


def test_whistles_numbers():
    encoding = Encoding(variant("whistle", cards=[5, 2]), 2)
    assert [encoding.action(1, number) for number in range(encoding.num_actions)] == [
        *(whistle.Lay(1, 2), whistle.Lay(1, 5), whistle.Guess(1, 2), whistle.Guess(1, 5)),
        *(whistle.Whistle(1), whistle.EndTurn(1), None),
    ]


@pytest.mark.parametrize(("keep", "keeps"), [("one", [0, 1, 2]), ("all", []), ("none", [])])
def test_pearls_numbers(keep, keeps):
    encoding = Encoding(attrs.evolve(TINY_PEARLS, keep=keep), 2)
    assert [encoding.action(1, number) for number in range(encoding.num_actions)] == [
        *(pearls.Dig(1, spot) for spot in range(4)),
        *(pearls.Stow(1), pearls.PutBack(1), pearls.Claim(1, 0), pearls.Ready(1)),
        *(pearls.Ready(1, index) for index in keeps),
        None,
    ]


def test_a_whistle_observation_starts_with_the_viewer():
    moves = whistle.Lay(0, 3), whistle.Guess(1, 2), whistle.Whistle(0), whistle.Lay(0, 1)
    state = after(pr.new_game(attrs.evolve(TINY_WHISTLE, apples_to_win=2), 2), *moves)
    assert list(pieces(state, 1).items()) == [
        ("seat", [0, 1]),
        ("phase", [0, 1, 0, 0]),
        ("active", [0, 1]),
        ("positions", [[0, 0, 1, 0, 0], [0, 0, 1, 0, 0]]),
        ("spares", [0, 0, 0, 1, 0]),
        ("apples", [0, 1]),
        ("boxes", [8, 7]),
        ("revealed", [0, 0, 1]),
        ("laid", [0, 0, 0]),
    ]
    assert pieces(state, 0)["laid"] == [1, 0, 0]
    assert pieces(state, None)["laid"] == [0, 0, 0]


def test_a_pearls_observation_shows_the_tiles_seen_in_this_search():
    one_card = {"cards": [{"pearls": ["red", "red"], "points": 5, "count": 2}]}
    state = pr.new_game(attrs.evolve(TINY_PEARLS, **one_card), 2, seed=1)
    red, blue, mud = map(state.heap.index, [("red",), ("blue",), ()])
    events = []
    for action in [
        *(pearls.Dig(0, red), pearls.Stow(0), pearls.Dig(0, mud), pearls.PutBack(0)),
        pearls.Dig(1, blue),
    ]:
        state, news = pr.apply(state, action)
        events += news
    nothing = [0, 0, 0]
    assert list(pieces(state, 1, events).items()) == [
        ("seat", [0, 1]),
        ("phase", [1, 0, 0]),
        ("heap", [spot not in (red, blue) for spot in range(4)]),
        ("seen", [[0, 0, spot == mud] for spot in range(4)]),
        ("hands", [[1, 0, 1], nothing]),
        ("hand_spots", [[spot == blue for spot in range(4)], [0] * 4]),
        ("troughs", [[nothing] * 3, [[0, 1, 1], nothing, nothing]]),
        ("top_cards", [nothing] * 2),
        ("stack_sizes", [0, 0]),
        ("display", [[0, 2, 5]]),
        ("beneath", [0]),
        ("draw_pile", [1]),
        ("own_stack", [nothing] * 2),
        ("waiting", [0, 0]),
        ("may_keep", [0, 0]),
    ]
    for action in pearls.Claim(0, 0), pearls.Ready(0), pearls.Ready(1):
        state, news = pr.apply(state, action)
        events += news
        assert pieces(state, 1, events)["seen"] == [nothing] * 4


@pytest.mark.parametrize(
    ("name", "digest"),
    [
        ("pearls-3", "3903d405b994e109"),
        ("pearls-tiny-2", "daa737ed57aa524e"),
        ("whistle-2", "a964b72f9b99db42"),
        ("whistle-strict-3", "099b7e047fc7cbee"),
    ],
)
def test_the_encoding_never_changes(name, digest):
    log = pr.read_log(CASES / f"{name}.jsonl")
    encoding, events = Encoding(log.setup.variant, log.setup.players), []
    hasher = sha256(encoding.high.astype("<f4").tobytes())
    for step in pr.replay(log):
        events += step.events
        view = pr.view(step.state, step.number % log.setup.players)
        hasher.update(encoding.observe(view, events).astype("<f4").tobytes())
        hasher.update(encoding.mask(view).tobytes())
    assert hasher.hexdigest()[:16] == digest


@settings(max_examples=30)
@given(games(builtins=False))
def test_masks_are_the_legal_actions_and_observations_lose_nothing(played):
    setup = played.states[0].setup
    encoding, views = Encoding(setup.variant, setup.players), {}
    for count, state in enumerate(played.states[-300:]):
        seat = count % setup.players
        view = pr.view(state, seat)
        numbers = np.flatnonzero(encoding.mask(view))
        actions = [encoding.action(seat, number) for number in numbers]
        in_real_time = view.phase == "search" and not setup.variant.take_turns
        waits = [None] if in_real_time or not view.legal_actions else []
        assert actions == [*view.legal_actions, *waits]
        assert list(map(encoding.number, actions)) == list(numbers)
        observation = encoding.observe(view)
        assert np.all((observation >= 0) & (observation <= encoding.high))
        if view.game == "pearls":
            view = attrs.evolve(view, round=0)
        assert views.setdefault(observation.tobytes(), view) == view


def test_what_does_not_fit_the_encoding_is_named():
    encoding = Encoding("whistle", 2)
    for number in -1, 15:
        assert message(pr.IllegalAction, encoding.action, 0, number) == (
            f"there is no action {number}: the numbers are 0 to 14"
        )
    assert "whole number" in message(TypeError, encoding.action, 0, 1.0)
    assert "no seat 2" in message(pr.SetupError, encoding.action, 2, 0)
    assert message(pr.IllegalAction, encoding.number, whistle.Lay(0, 7)) == (
        "Lay(player=0, card=7) is not an action of 'whistle' for 2 players"
    )
    assert "not (3,)" in message(pr.PiggyError, encoding.pieces, np.zeros(3))
    for method in encoding.observe, encoding.mask:
        assert "expected a view" in message(TypeError, method, pr.new_game("whistle", 2))
        for other in pr.new_game("whistle", 3), pr.new_game("whistle-quick", 2):
            assert "not one of 'whistle' for 2" in message(pr.SetupError, method, pr.view(other, 0))


@pytest.mark.parametrize(
    ("winners", "expected"),
    [
        ((1,), [-1, 1]),
        ((0, 1), [0, 0]),
        ((2,), [-0.5, -0.5, 1]),
        ((0, 2), [0.25, -0.5, 0.25]),
    ],
)
def test_payoffs(winners, expected):
    assert payoffs(pr.Result(winners, scores=()), len(expected)) == expected
