"""What OpenSpiel's tests let pass: information that leaks or is forgotten, and wrong odds."""

from collections import Counter
from random import Random

import attrs
import pyspiel
import pytest
from hypothesis import given, settings
from open_spiel.python import observation, policy
from open_spiel.python.algorithms import exploitability

import piggyrules as pr
from piggyrules import pearls
from piggyrules.adapters.games import payoffs
from tests.integration.adapters.samples import TINY_PEARLS, TINY_WHISTLE, load, play
from tests.playing import message, play_out
from tests.strategies import games


def walk(game, state, real, moves=()):
    """Each node of a race, with the reducer's state and its actions and events so far."""
    yield state, real, moves
    assert list(map(game.encoding.number, pr.legal_actions(real))) == state.legal_actions()
    assert state.returns() == payoffs(pr.result(real), game.num_players())
    for action in pr.legal_actions(real):
        after, events = pr.apply(real, action)
        child = state.child(game.encoding.number(action))
        yield from walk(game, child, after, (*moves, (action, events)))


def one_to_one(pairs):
    firsts, seconds = zip(*pairs, strict=True)
    return len(set(firsts)) == len(set(seconds)) == len(set(pairs))


@pytest.mark.parametrize("players", [2, 3])
def test_whistles_information_states_are_exactly_what_a_seat_has_done_and_seen(players):
    game, first = load(TINY_WHISTLE, players), pr.new_game(TINY_WHISTLE, players)
    nodes = list(walk(game, game.new_initial_state(), first))
    for viewer in *range(players), None:
        private = getattr(pyspiel.PrivateInfoType, "NONE" if viewer is None else "SINGLE_PLAYER")
        for recall in True, False:
            kind = pyspiel.IIGObservationType(perfect_recall=recall, private_info=private)
            observer, texts, tensors = observation.make_observation(game, kind), [], []
            for state, real, moves in nodes:
                memory = tuple(
                    (action if action.player == viewer else None, pr.redact(events, viewer))
                    for action, events in moves
                )
                known = memory if recall else pr.view(real, viewer)
                observer.set_from(state, viewer or 0)
                texts.append((known, observer.string_from(state, viewer or 0)))
                tensors.append((known, observer.tensor.tobytes()))
            assert one_to_one(texts) and one_to_one(tensors)


def test_the_history_piece_has_a_row_for_each_card_laid():
    game = load("whistle")
    state = play(game.new_initial_state(), "lay 1", "guess 2", "whistle", "lay 3")
    observer = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    for seat, expected in (0, [[0, 7, 12], [2], []]), (1, [[0, 7, 12], [], []]):
        observer.set_from(state, seat)
        assert [row.nonzero()[0].tolist() for row in observer.dict["history"][:3]] == expected
        assert state.information_state_tensor(seat) == observer.tensor.tolist()


def test_a_private_observation_is_the_laid_card():
    game = load("whistle")
    state = play(game.new_initial_state(), "lay 4")
    kind = pyspiel.IIGObservationType(public_info=False, perfect_recall=False)
    observer = observation.make_observation(game, kind)
    assert observer.string_from(state, 0) == '{"viewer": 0, "laid": 4}'
    assert observer.string_from(state, 1) == '{"viewer": 1}'
    everything = pyspiel.PrivateInfoType.ALL_PLAYERS
    kind = pyspiel.IIGObservationType(perfect_recall=False, private_info=everything)
    assert "secrets of all" in message(pr.SetupError, observation.make_observation, game, kind)


def test_resampling_draws_the_hidden_card_anew_and_keeps_a_known_one():
    state = play(load("whistle").new_initial_state(), "lay 1", "guess 2", "whistle", "lay 3")
    for seat, expected in (0, [3] * 5), (1, [2, 3, 4, 5, 6]):
        samples = [state.resample_from_infostate(seat, lambda n=n: n / 5) for n in range(5)]
        assert [sample.view(0).laid for sample in samples] == expected
        for sample in samples:
            assert sample.information_state_string(seat) == state.information_state_string(seat)
            assert sample.history()[:-1] == state.history()[:-1]


def follow(played):
    """Play a seeded search again in OpenSpiel, and hold each chance node against its shuffles."""
    first = played.states[0]
    variant, players = first.setup.variant, first.setup.players
    game = load(variant, players, max_moves=len(played.actions) + 1)
    state = game.new_initial_state()
    kinds = {
        "seat": list(range(players)),
        "tile": sorted(set(variant.all_tiles)),
        "card": list(dict.fromkeys(variant.all_cards)),
    }

    def draw(kind, value, stock):
        names = {item: f"{kind} {kinds[kind].index(item)}" for item in set(stock)}
        odds = {names[item]: count / len(stock) for item, count in Counter(stock).items()}
        assert {state.action_to_string(n): p for n, p in state.chance_outcomes()} == odds
        state.apply_action(state.string_to_action(names[value]))
        stock.remove(value)

    cards, seen = list(variant.all_cards), set()
    for card in pr.view(first, None).display:
        draw("card", card, cards)
    for real, action, events, after in zip(*played, played.states[1:], strict=False):
        if len(pr.to_act(real)) > 1:
            draw("seat", action.player, list(pr.to_act(real)))
        assert state.current_player() == action.player
        state.apply_action(game.encoding.number(action))
        for event in events:
            if isinstance(event, pearls.TileDug) and event.spot not in seen:
                unseen = set(pr.view(real, None).heap) - seen
                draw("tile", event.tile, [real.heap[spot] for spot in unseen])
                seen.add(event.spot)
            elif isinstance(event, pearls.CardDealt):
                draw("card", event.card, cards)
            elif isinstance(event, pearls.RoundStarted):
                seen.clear()
        assert state.view(action.player) == pr.view(after, action.player)
    pr.check_invariants(state._node.state)
    assert state.is_terminal()
    assert state.returns() == payoffs(pr.result(played.states[-1]), players)
    assert len(state.history()) <= game.max_history_length()


@settings(max_examples=25)
@given(games("pearls", builtins=False, situations=False))
def test_chance_has_the_odds_of_the_real_shuffles(played):
    follow(played)


def test_chance_has_the_odds_of_the_real_shuffles_at_full_size():
    follow(play_out(pr.new_game("pearls-jokers", 2, seed=1), seed=1))


@pytest.mark.parametrize("variant", ["pearls", TINY_PEARLS], ids=["standard", "tiny"])
def test_nothing_shows_the_stand_ins_for_hidden_tiles_and_cards(variant):
    def shown(state):
        return [
            *(str(state), state.legal_actions(), state.chance_outcomes(), state.returns()),
            *(state.information_state_string(0), state.observation_string(0)),
            *(state.observation_tensor(0), state.view(1)),
        ]

    game, rng = load(variant, max_moves=40), Random(1)
    for seed in range(6):
        state, twin = game.new_initial_state(), game.new_initial_state()
        twin._node = attrs.evolve(twin._node, state=pr.new_game(variant, 2, seed=seed))
        while not state.is_terminal():
            assert shown(state) == shown(twin)
            number = rng.choice(state.legal_actions())
            state.apply_action(number)
            twin.apply_action(number)


def test_a_seat_recalls_a_tile_put_back_and_which_of_two_equal_tiles_it_kept():
    start = play(load(TINY_PEARLS).new_initial_state(), "card 1", "seat 0")
    mud, blue = (play(start, "dig 0", tile, "seat 0", "put_back") for tile in ("tile 0", "tile 1"))
    assert mud.view(1) == blue.view(1)
    assert mud.information_state_string(1) != blue.information_state_string(1)
    assert mud.observation_string(1) != blue.observation_string(1)
    assert mud.observation_tensor(1) != blue.observation_tensor(1)
    red = "tile 2", "seat 0", "stow", "seat 0"
    tidy = play(start, "dig 0", *red, "dig 1", *red, "claim 0", "seat 0")
    first, second = play(tidy, "ready 0"), play(tidy, "ready 1")
    assert first.view(0) == second.view(0)
    assert first.information_state_string(0) != second.information_state_string(0)


def test_best_responses_work_in_pearls_and_neither_seat_is_favored():
    tiles = [{"pearls": []}, {"pearls": ["red"]}]
    cards = [{"pearls": ["red"], "points": 1, "count": 2}]
    game = load(attrs.evolve(TINY_PEARLS, tiles=tiles, cards=cards), max_moves=3)
    uniform = policy.UniformRandomPolicy(game)
    gains = exploitability.nash_conv(game, uniform, return_only_nash_conv=False).player_improvements
    assert gains[0] == pytest.approx(gains[1]) and gains[0] > 0.01
