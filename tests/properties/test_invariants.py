"""Each invariant, stated apart from ``check_invariants``, on every state of generated games.

``docs/testing.md`` lists them. ``test_invariant_table`` holds that list true, and shows that each
of these tests fails on states that break its invariant.
"""

from collections import Counter
from itertools import chain

from hypothesis import given, settings

from tests import strategies


def in_any_game_of(game):
    """Gives a test the states of a whole game, from the first to the last."""
    states = strategies.games(game).map(lambda played: played.states)
    return lambda test: settings(max_examples=40)(given(states)(test))


@in_any_game_of("whistle")
def test_w2_a_race_keeps_its_shape(states):
    setup = states[0].setup
    for state in states:
        assert state.phase in ("lay", "guess", "decide", "over")
        assert state.active in range(setup.players)
        assert len(state.positions) == len(state.apples) == setup.players
        assert len(state.boxes) == len(setup.variant.feed_boxes)


@in_any_game_of("whistle")
def test_w10_the_apple_count_is_conserved(states):
    rules = states[0].setup.variant
    for state in states:
        assert sum(state.apples) + sum(state.boxes) == rules.apples_per_box * len(rules.feed_boxes)
        assert set(state.boxes) <= set(range(rules.apples_per_box + 1))
        assert set(state.apples) <= set(range(rules.apples_to_win + 1))


@in_any_game_of("whistle")
def test_w1_every_piglet_is_on_the_track(states):
    for state in states:
        assert set(state.positions) <= set(range(state.setup.variant.track))


@in_any_game_of("whistle")
def test_w11_a_racing_space_has_single_occupancy(states):
    for state in states:
        piglets = Counter(chain(state.positions, state.setup.options["spares"]))
        shared = {space for space, count in piglets.items() if count > 1}
        assert shared <= set(state.setup.variant.feed_boxes)


@in_any_game_of("whistle")
def test_w12_there_is_one_winner_just_at_the_end(states):
    for state in states:
        winners = [has for has in state.apples if has >= state.setup.variant.apples_to_win]
        assert len(winners) == (state.phase == "over")


@in_any_game_of("whistle")
def test_w5_the_cards_fit_the_phase(states):
    rules = states[0].setup.variant
    most = min(len(rules.cards), rules.max_cards_per_turn or len(rules.cards))
    face_up = {"lay": range(most), "guess": range(most), "decide": range(1, most), "over": [0]}
    for state in states:
        assert state.revealed == tuple(card for card in rules.cards if card in state.revealed)
        assert len(state.revealed) in face_up[state.phase]
        hand = set(rules.cards) - set(state.revealed)
        assert state.laid in (hand if state.phase == "guess" else [None])


@in_any_game_of("pearls")
def test_p3_a_search_keeps_its_shape(states):
    rules, players = states[0].setup.variant, states[0].setup.players
    for state in states:
        assert state.phase in ("search", "tidy", "over")
        assert state.round > 0
        assert {len(state.held), len(state.troughs), len(state.stacks)} == {players}
        assert len(state.heap) == sum(entry.count for entry in rules.tiles)
        assert len(state.piles) == rules.display


@in_any_game_of("pearls")
def test_p3_tiles_are_conserved(states):
    entries = states[0].setup.variant.tiles
    box = Counter(entry.pearls for entry in entries for _ in range(entry.count))
    for state in states:
        lying = [tile for tile in state.heap if tile is not None]
        assert Counter(chain(lying, *state.troughs)) == box


@in_any_game_of("pearls")
def test_p5_no_trough_holds_mud(states):
    for state in states:
        assert () not in chain(*state.troughs)


@in_any_game_of("pearls")
def test_p4_each_hand_holds_a_tile_of_its_own(states):
    for state in states:
        held = Counter(spot for spot in state.held if spot is not None)
        tiles = Counter(spot for spot, tile in enumerate(state.heap) if tile is not None)
        assert held <= tiles if state.phase == "search" else not held


@in_any_game_of("pearls")
def test_p2_cards_are_conserved(states):
    rules, players = states[0].setup.variant, states[0].setup.players
    dealt, *later = (Counter(chain(s.draw_pile, *s.piles, *s.stacks)) for s in states)
    assert dealt.total() == rules.cards_in_play[players]
    assert not dealt - Counter(rules.all_cards)
    assert later == [dealt] * len(later)


@in_any_game_of("pearls")
def test_p10_the_display_is_full_until_the_end(states):
    for state in states:
        assert sum(not pile for pile in state.piles) == (state.phase == "over")
        assert not (state.phase == "over" and state.draw_pile)


@in_any_game_of("pearls")
def test_p11_seats_wait_just_between_rounds(states):
    rules, seats = states[0].setup.variant, set(range(states[0].setup.players))
    for state in states:
        assert bool(state.waiting) == (state.phase == "tidy")
        assert list(state.waiting) == sorted(seats.intersection(state.waiting))
        keepers = set() if rules.keep == "none" else set(state.waiting)
        assert list(state.may_keep) == sorted(keepers.intersection(state.may_keep))
        if state.waiting and rules.keep != "all":
            for ready in seats.difference(state.waiting):
                assert len(state.troughs[ready]) <= (rules.keep == "one")


@in_any_game_of("pearls")
def test_p16_only_the_active_seat_searches(states):
    rules, seats = states[0].setup.variant, range(states[0].setup.players)
    for state in states:
        if rules.take_turns and state.phase == "search":
            assert state.active in seats
            assert all(state.held[seat] is None for seat in seats if seat != state.active)
        else:
            assert state.active is None
