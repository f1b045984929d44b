"""P1 to P3: the pieces, the deal and the heap."""

import pytest

import piggyrules as pr
from piggyrules.core.shuffle import shuffle
from piggyrules.pearls import Card, CardEntry, Claim, Ready, RoundStarted, TileEntry
from tests.pearls.tables import next_round, secrets, table, tiles
from tests.playing import after, message, play, seen, variant


@pytest.mark.parametrize("name", ["pearls", "pearls-gentle", "pearls-jokers"])
def test_p1_half_of_the_tiles_are_mud_and_there_are_30_cards(name):
    rules = pr.builtin_variant(name)
    sizes = [len(each) for each in secrets(pr.new_game(name, 2))["heap"]]
    assert (sizes.count(0), set(sizes)) == (len(sizes) / 2, {0, 1, 2})
    assert sum(entry.count for entry in rules.cards) == 30


def test_p1_pearls_are_kept_in_code_point_order():
    colors, ordered = ["é", "b", "Z", "b"], ("Z", "b", "b", "é")
    assert TileEntry(colors).pearls == CardEntry(colors, 1).pearls == ordered
    assert Card(colors, 1) == Card(ordered, 1)


def test_p2_the_first_shuffled_cards_fill_the_display_and_the_next_the_draw_pile():
    # Card n is worth n. The vector for the seed 0 is 8, 5, 1, 2, 4, 3, 0, 9, 7, 6.
    cards = [CardEntry(["red"], points) for points in range(10)]
    rules = variant("pearls", cards=cards, cards_in_play={2: 7, 3: 10})
    for players, draw_pile in (2, [2, 4, 3, 0]), (3, [2, 4, 3, 0, 9, 7, 6]):
        state = pr.new_game(rules, players, seed=0)
        assert [card.points for card in seen(state).display] == [8, 5, 1]
        assert [card.points for card in secrets(state)["draw_pile"]] == draw_pile


def test_p2_cards_are_shuffled_from_the_order_of_the_variant_with_counts_spelled_out():
    cards = [CardEntry(["red"], 9, count=2), CardEntry(["blue"], 0, count=7), CardEntry(["red"], 4)]
    rules = variant("pearls", cards=cards, display=10, cards_in_play={2: 10})
    display = seen(pr.new_game(rules, 2, seed=0)).display
    assert [card.points for card in display] == [0, 0, 9, 0, 0, 0, 9, 4, 0, 0]


@pytest.mark.parametrize(("players", "in_play"), [(2, 12), (3, 15), (4, 18)])
def test_p2_more_players_use_more_cards(players, in_play):
    view = seen(pr.new_game("pearls", players))
    assert (view.beneath, view.draw_pile) == ((0, 0, 0), in_play - 3)
    assert view.stack_sizes == (0,) * players


@pytest.mark.parametrize("players", [-2, 0, 1, 5])
def test_p2_only_the_player_counts_of_the_variant_are_allowed(players):
    cause = message(pr.SetupError, pr.new_game, "pearls", players)
    assert cause == f"'pearls' is for 2, 3 or 4 players, not {players} (P2)"


def test_p2_player_counts_may_have_gaps():
    rules = variant("pearls", cards_in_play={8: 30, 2: 3})
    assert pr.to_act(pr.new_game(rules, 8)) == tuple(range(8))
    assert "for 2 or 8 players, not 3" in message(pr.SetupError, pr.new_game, rules, 3)


def test_p3_the_tiles_are_sorted_and_then_shuffled_onto_the_spots():
    in_order = tiles(". b bb bg br g gg gr r rr rrr rrrr")
    rules = table("rrrr g br . rr bb gr b rrr gg r bg").setup.variant
    state = pr.new_game(rules, 2, seed="mud")
    vector = [11, 2, 10, 8, 5, 9, 6, 0, 4, 7, 1, 3]
    assert secrets(state)["heap"] == tuple(in_order[index] for index in vector)
    assert (seen(state).round, seen(state).heap) == (1, tuple(range(12)))


def test_p3_each_round_has_a_shuffle_of_its_own():
    state = table("r g . b br rr gg")
    for number in 2, 3, 4:
        state = next_round(after(state, Claim(0, 0)))
        assert seen(state).round == number
        assert secrets(state)["heap"] == shuffle(tiles(". b br g gg r rr"), f"heap/{number}", "mud")


def test_p3_kept_tiles_stay_out_of_the_heap_and_the_last_spots_stay_empty():
    state = table("r g . b b", troughs=["b", "rr gg"], piles=["rrr1"])
    state, events = play(state, Claim(0, 0), Ready(0, 0), Ready(1, 1))
    assert events[-1] == RoundStarted(round=2, tiles=6)
    assert secrets(state)["heap"] == (*shuffle(tiles(". b b g r rr"), "heap/2", "mud"), None, None)


def test_the_setup_has_the_seed_as_text_and_no_options():
    state = pr.new_game("pearls", 3, seed=-5)
    setup = state.setup
    assert (setup.variant.name, setup.players, setup.seed, setup.options) == ("pearls", 3, "-5", {})
    assert setup.start() == state == pr.new_game("pearls", 3, seed="-5")
