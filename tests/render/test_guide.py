import re

import attrs
import pytest
from hypothesis import given, settings

import piggyrules as pr
from piggyrules.pearls import Claim, Dig, PutBack, Ready, Stow
from piggyrules.render import explain, languages, prompt, summary
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.playing import after, message, play_out, variant
from tests.strategies import states
from tests.third_game import Oink, PickUp

NAMES = ["Ann", "Ben", "Cleo", "Dan", "Eve", "Finn", "Gus", "Hal"]
JARGON = re.compile(r"(?i:seat|spieler) \d|\b[WP]\d|[{}_]")


def search(**rules):
    """The first card wants a red pearl. Spot 0 has one, spot 1 a blue one, and spot 2 mud."""
    tiles = [{"pearls": pearls} for pearls in (["red"], ["blue"], [], ["green"])]
    cards = [{"pearls": ["red"], "points": 1, "count": 5}]
    rules = variant("pearls", tiles=tiles, cards=cards, cards_in_play={2: 5}, **rules)
    return pr.new_game(rules, 2, seed=1, first_tiles=[[["red"], ["blue"], []]])


RACE, SEARCH, TURNS = pr.new_game("whistle", 2), search(), search(take_turns=True)
LAID = after(RACE, Lay(0, 3))
MISSED = after(LAID, Guess(1, 1))
WIN = Dig(0, 0), Stow(0), Dig(1, 1), Stow(1), Claim(0, 0)
WON = after(SEARCH, *WIN)
OVER = play_out(RACE, 1).states[-1]


def told(state, seat, language="en"):
    view = pr.view(state, seat)
    return prompt(view, names=NAMES[: view.players], language=language)


def why(state, action, seat, language="en"):
    with pytest.raises(pr.IllegalAction) as caught:
        pr.apply(state, action)
    view = pr.view(state, seat)
    return explain(caught.value, view, names=NAMES[: view.players], language=language)


@pytest.mark.parametrize(
    ("game", "change", "sentence"),
    [
        ("whistle", {"apples_to_win": 3}, "first with 3 apples wins"),
        ("whistle", {"max_cards_per_turn": 2}, "only 2 cards in a turn"),
        ("whistle", {"guess_revealed": False}, "Nobody may guess a card that is face up"),
        ("whistle", {"head_start": [0, 2]}, "head start of up to 2 apples"),
        ("whistle", {"spare_piglets": False}, "spare piglets stay out"),
        ("whistle", {"jump": "next_space"}, "next free space"),
        ("pearls", {"penalty": False}, "costs you no card"),
        ("pearls", {"keep": "all"}, "keeps all tiles"),
        ("pearls", {"keep": "none"}, "all tiles go back"),
        ("pearls", {"joker": "white"}, "The joker is white"),
        ("pearls", {"head_start": [1]}, "head start of 1 point."),
        ("pearls", {"tie_break": "most_cards"}, "most cards win"),
        ("pearls", {"take_turns": True}, "passes the turn"),
    ],
)
def test_the_summary_follows_the_variant(game, change, sentence):
    assert sentence in summary(variant(game, **change))
    assert sentence not in summary(game)


def test_the_prompt_of_a_search_is_short_and_warns_only_of_a_card_that_can_be_lost():
    assert len(told(SEARCH, 0).split()) <= 15
    for state in SEARCH, after(search(penalty=False), *WIN, Ready(0), Ready(1)):
        assert "cost" not in told(state, 0)


def test_the_summary_offers_no_whistling_where_a_turn_has_one_card():
    assert "whistle" in summary("whistle")
    assert "whistle" not in summary(variant("whistle", max_cards_per_turn=1))


@pytest.mark.parametrize(
    ("state", "seat", "words"),
    [
        (RACE, 0, "Lay a card face down. If Ben guesses wrong"),
        (RACE, 1, "Wait for Ann to lay"),
        (LAID, 0, "Wait for Ben to guess"),
        (LAID, 1, "Guess the number on Ann's card"),
        (LAID, None, "Ben must guess Ann's card"),
        (MISSED, 0, "you have 5 cards left, and if Ben guesses right, Ben's piglet hops"),
        (MISSED, 1, "Wait for Ann to whistle or stop"),
        (
            after(pr.new_game(variant("whistle", cards=[1, 2]), 2), Lay(0, 1), Guess(1, 2)),
            0,
            "only one card left, so Ben can tell",
        ),
        (OVER, 0, "wins with 4 apples!"),
        (SEARCH, 0, "Tap a tile to dig."),
        (after(WON, Ready(0), Ready(1)), 0, "costs you your top card"),
        (after(SEARCH, Dig(0, 0)), 0, "Stow the tile in your trough"),
        (after(SEARCH, Dig(0, 2)), 0, "only mud. Put the tile back."),
        (TURNS, 0, "It is your turn."),
        (TURNS, 1, "It is Ann's turn."),
        (after(TURNS, Dig(0, 2)), 0, "When you put the tile back, it is Ben's turn."),
        (WON, 0, "your tiles go back to the heap"),
        (WON, 1, "Tap one of your tiles to keep it"),
        (after(search(keep="all"), *WIN), 1, "you keep all your tiles"),
        (after(search(keep="none"), *WIN), 1, "your tiles go back to the heap"),
        (after(SEARCH, Claim(0, 0)), 1, "The round is over. Tap Ready"),
        (after(WON, Ready(0)), 0, "Waiting for Ben."),
    ],
)
def test_the_prompt_says_what_to_do_and_what_it_risks(state, seat, words):
    assert words in told(state, seat)


@pytest.mark.parametrize(
    ("state", "action", "words"),
    [
        (RACE, Dig(0, 0), "another game"),
        (OVER, Lay(0, 1), "The game is over."),
        (RACE, Lay(7, 1), "Only the players of this game"),
        (RACE, Lay(1, 1), "It is not your turn. Ann must lay a card."),
        (RACE, Guess(1, 1), "It is not your turn. Ann must lay a card."),
        (RACE, EndTurn(0), "First you must lay a card."),
        (LAID, Lay(1, 1), "First you must guess Ann's card."),
        (MISSED, Lay(0, 1), "whether to whistle or to stop"),
        (after(MISSED, Whistle(0)), Lay(0, 3), "You can lay 1, 2, 4, 5 or 6."),
        (LAID, Guess(1, 9), "You can guess 1, 2, 3, 4, 5 or 6."),
        (
            after(
                pr.new_game(variant("whistle", guess_revealed=False), 2),
                *(Lay(0, 3), Guess(1, 1), Whistle(0), Lay(0, 4)),
            ),
            Guess(1, 3),
            "You can guess 1, 2, 4, 5 or 6.",
        ),
        (after(SEARCH, Dig(0, 0)), Dig(0, 1), "First stow it or put it back."),
        (after(SEARCH, Dig(0, 2)), Dig(0, 1), "First put that tile back."),
        (after(SEARCH, Dig(0, 0)), Dig(1, 0), "No tile lies there."),
        (SEARCH, PutBack(0), "Dig for one first."),
        (after(SEARCH, Dig(0, 2)), Stow(0), "only mud"),
        (SEARCH, Claim(0, 9), "No card lies there."),
        (SEARCH, Ready(0), "not over yet"),
        (TURNS, Dig(1, 0), "not your turn, but Ann's"),
        (WON, Claim(0, 0), "The round is over already."),
        (after(WON, Ready(0)), Ready(0), "ready already"),
        (WON, Ready(0, 0), "a round that you won"),
        (WON, Ready(1, 5), "not in your trough"),
        (after(SEARCH, Claim(0, 0)), Ready(1, 0), "Your trough is empty"),
        (after(search(keep="all"), *WIN), Ready(1, 0), "You keep all your tiles"),
        (after(search(keep="none"), *WIN), Ready(1, 0), "nobody keeps a tile"),
    ],
)
def test_each_refusal_is_explained_alike_on_the_players_screen_and_a_shared_one(
    state, action, words
):
    assert words in why(state, action, None)
    assert why(state, action, action.player % 2) == why(state, action, None)


@pytest.mark.parametrize("state", [RACE, SEARCH])
@pytest.mark.parametrize(
    ("code", "words"),
    [("stale", "too late"), ("not_your_seat", "your own moves"), ("new", "do not allow")],
)
def test_a_hosts_refusals_are_explained(state, code, words):
    refusal = pr.IllegalAction("seat 0 cannot", code, None, pr.legal_actions(state)[0])
    assert words in explain(refusal, pr.view(state, 1))


@pytest.mark.parametrize("language", languages())
def test_no_words_depend_on_the_card_that_lies_face_down_or_was_tried(language):
    said = set()
    for card in RACE.setup.variant.cards:
        state = after(RACE, Lay(0, card))
        tries = Lay(0, card), Lay(1, card), Guess(0, card), Guess(1, 10 + card)
        reasons = [why(state, action, seat, language) for action in tries for seat in (0, 1)]
        said.add((*reasons, *(told(state, seat, language) for seat in (0, 1, None))))
    assert len(said) == 1


@settings(max_examples=12)
@given(states())
def test_under_any_rules_every_seat_gets_plain_words(state):
    tries = Lay(0, 0), Guess(0, 0), Whistle(0), Dig(0, 0), Stow(0), Claim(0, 99), Ready(0, 0)
    for language in languages():
        texts = [told(state, None, language)]
        for seat in range(state.setup.players):
            actions = {attrs.evolve(action, player=seat) for action in tries}
            refused = actions - set(pr.legal_actions(state))
            texts += told(state, seat, language), *(why(state, a, seat, language) for a in refused)
        assert all(texts)
        assert summary(state.setup.variant, language=language)
        assert JARGON.findall(" ".join(texts)) == []


def test_a_game_without_words_of_its_own_gets_plain_ones(third_game):
    state = pr.new_game("windfall", 2)
    picking = after(state, Oink(1), Oink(0))
    assert summary("windfall", language="de") == "Das Spiel heißt windfall."
    assert told(picking, 0) == "The game is under way."
    assert why(state, PickUp(0, 1), 0) == "You cannot do that just now."
    assert why(picking, PickUp(1, 1), 1) == "It is not your turn."
    assert why(picking, PickUp(0, 9), 0) == "The rules do not allow that move."


def test_bad_arguments_are_named():
    assert "a Variant" in message(TypeError, summary, RACE)
    assert "expected a view" in message(TypeError, prompt, RACE)
    assert "an IllegalAction" in message(TypeError, explain, "stale", pr.view(RACE, 0))
