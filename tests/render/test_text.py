from itertools import chain

import pytest

import piggyrules as pr
from piggyrules.pearls import Claim, Dig, PutBack, Ready, Stow
from piggyrules.render import tell, to_text
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.playing import after, play, variant

NAMES = ["Ann", "Ben"]


def story(state, *actions):
    """The sentences of the last action."""
    state, events = play(state, *actions)
    return list(tell(events, pr.view(state, None), names=NAMES))


def race(**changes):
    return pr.new_game(variant("whistle", **changes), 2)


def search(*wanted, tile=("blue", "red"), cards=3, **changes):
    """Three equal tiles and equal cards, so that no shuffle matters."""
    rules = variant(
        "pearls",
        display=1,
        cards_in_play={2: cards},
        tiles=[{"pearls": tile, "count": 3}],
        cards=[{"pearls": wanted, "points": 2, "count": cards}],
        **changes,
    )
    return pr.new_game(rules, 2)


def collect(seat, spot=0):
    return Dig(seat, spot), Stow(seat)


def test_a_wrong_guess_with_a_jump_onto_a_box():
    assert story(race(), Lay(0, 3)) == ["Ann lays the 3 face down."]
    assert story(race(), Lay(0, 3), Guess(1, 6)) == [
        "Ben guesses 6, but the card is the 3.",
        "Ann's piglet hops 6 spaces, from 0 to 6.",
        "A spare piglet lies on 6, so Ann's jumps on to the feed box on 12.",
        "It takes an apple from the box on 12: Ann has 1 of 4.",
    ]


def test_a_right_guess_with_a_jump_from_a_player():
    start = pr.new_game(variant("whistle", feed_boxes=[0], piglets=2), 2)
    assert story(start, Lay(0, 3), Guess(1, 1), Whistle(0), Lay(0, 1), Guess(1, 1)) == [
        "Ben guesses 1, and that is right!",
        "Ben's piglet hops 1 space, from 0 to 1.",
        "Ann's piglet stands on 1, so Ben's jumps on to 2.",
        "It is Ben's turn.",
    ]


def test_the_ways_in_which_a_turn_goes_on_or_ends():
    wrong = Lay(0, 3), Guess(1, 1)
    assert story(race(), *wrong, Whistle(0)) == ["Ann whistles and goes on."]
    assert story(race(), *wrong, EndTurn(0)) == ["Ann stops.", "It is Ben's turn."]
    assert story(race(max_cards_per_turn=1), *wrong)[2:] == [
        "Ann may lay only 1 card in a turn.",
        "It is Ben's turn.",
    ]


@pytest.mark.parametrize(
    ("most", "laid", "reason"),
    [
        (5, 5, "Ann may lay only 5 cards in a turn."),
        (6, 6, "That was Ann's last card."),
        (9, 6, "That was Ann's last card."),
        (None, 6, "That was Ann's last card."),
    ],
)
def test_w8_a_card_is_called_the_last_only_if_the_hand_is_empty(most, laid, reason):
    tries = [(Lay(0, n), Guess(1, 1 + (n == 1)), Whistle(0)) for n in range(1, laid + 1)]
    *moves, _ = chain(*tries)
    assert story(race(max_cards_per_turn=most), *moves)[-2] == reason


def test_apples_are_counted_as_they_are_taken():
    assert story(race(feed_boxes=[0, 1, 2, 3], apples_to_win=2), Lay(0, 1), Guess(1, 4))[2:] == [
        "It takes an apple from the box on 1: Ann has 1 of 2.",
        "It takes an apple from the box on 2: Ann has 2 of 2.",
        "Ann wins with 2 apples!",
        "The score is 2 for Ann and 0 for Ben.",
    ]


def test_digging_stowing_and_putting_back():
    start = search("red")
    assert story(start, Dig(1, 2)) == ["Ben digs at spot 2 and finds 1 blue and 1 red pearl."]
    assert story(start, Dig(1, 2), PutBack(1)) == ["Ben puts the tile back on spot 2."]
    assert story(search("red", tile=["red", "red"]), *collect(1)) == [
        "Ben stows 2 red pearls in the trough."
    ]


def test_a_right_claim_and_the_next_round():
    moves = *collect(0), *collect(1, 1), Dig(1, 2), Claim(0, 0)
    assert story(search("red"), *moves) == [
        "Ann claims a card, and is right!",
        "Ben has to put the tile back on spot 2.",
        "Ann wins the card: 1 red (2 points).",
        "A new card fills slot 0: 1 red (2 points).",
    ]
    assert story(search("red"), *moves, Ready(0), Ready(1, 0)) == [
        "Ben keeps 1 blue and 1 red pearl and is ready.",
        "Round 2 begins, with 2 tiles in the heap.",
    ]


def test_a_forfeited_card_comes_back_as_a_bonus():
    ready = Ready(0), Ready(1)
    state = after(search("red", cards=2), *collect(0), Claim(0, 0), *ready)
    assert story(state, Claim(0, 0)) == [
        "Ann claims the card that shows 1 red pearl, but the trough lacks 1 red pearl.",
        "Ann forfeits a card worth 2 points, which goes under that pile.",
    ]
    assert story(state, Claim(0, 0), *ready, *collect(1), Claim(1, 0))[2:] == [
        "Beneath it is a bonus: 1 card worth 2 points.",
        "No card is left to draw.",
        "Ben wins with 4 points!",
        "The score is 0 for Ann and 4 for Ben.",
    ]


def test_too_few_jokers_a_stall_and_a_tie():
    jokers = search("red", "red", "red", tile=["white"], joker="white")
    assert story(jokers, *collect(0), Claim(0, 0)) == [
        "Ann claims the card that shows 3 red pearls, "
        "but the trough lacks 3 red pearls and has only 1 joker."
    ]
    assert "round is over" in story(jokers, *collect(0), *collect(0, 1), *collect(1, 2))[-1]
    moves = *collect(0), Claim(0, 0), Ready(0), Ready(1), *collect(1), Claim(1, 0)
    assert "Ann and Ben share the win, with 2 points each!" in story(search("red", cards=2), *moves)


def test_the_table_of_a_race():
    state = after(race(), Lay(0, 3), Guess(1, 6), Whistle(0), Lay(0, 5))
    assert to_text(pr.view(state, 0), names=NAMES).split("\n") == [
        "Ring of 24 spaces; 4 apples to win",
        "   [0]   1    2    3    4    5    6    7    8    9    10   11",
        "    .    .    .    .    .    .    zz   .    .    .    .    .",
        "    [12]   13   14   15   16   17   18   19   20   21   22   23",
        "   P0,P1   .    .    .    .    .    zz   .    .    .    .    .",
        "  Piglet 0 on space 12, with 1 apple: Ann",
        "  Piglet 1 on space 12, with 0 apples: Ben",
        "Spare piglets: on 6 and 18",
        "Feed boxes: 8 apples on 0, 7 apples on 12",
        "Face up: 3",
        "Face down: the 5",
        "Ben must guess Ann's card.",
    ]
    assert "Face down: a card" in to_text(pr.view(state, 1))


def test_the_table_of_a_search():
    state = after(search("red"), *collect(0), Claim(0, 0), Ready(0))
    assert to_text(pr.view(state, 1)).endswith("Round 1 is over. Waiting for Seat 1.")
    state = after(state, Ready(1), *collect(1), Dig(0, 1))
    assert to_text(pr.view(state, 0), names=NAMES).split("\n") == [
        "Cards on show, with 1 more to draw",
        "  Slot 0: 1 red (2 points)",
        "Heap: 1 tile, on 2",
        "Seat 0: Ann",
        "  Hand: blue+red, from spot 1",
        "  Trough: empty",
        "  Stack: 1 card worth 2 points; on top, 1 red (2 points)",
        "Seat 1: Ben",
        "  Trough: [blue+red]",
        "  Stack: empty",
        "Round 2: everybody digs.",
    ]
    assert "Stack: 1 card; on top" in to_text(pr.view(state, 1))


def test_w15_a_jump_is_told_to_the_next_space():
    assert story(race(jump="next_space"), Lay(0, 3), Guess(1, 6))[-1] == (
        "A spare piglet lies on 6, so Ann's jumps on to 7."
    )


def test_p14_a_head_start_counts_in_the_score_but_not_in_the_stack():
    state = search("red", cards=1, head_start=[5])
    assert "  Stack: empty\n  Score: 5 points, with the head start\n" in to_text(pr.view(state, 0))
    text = to_text(pr.view(after(state, *collect(0), Claim(0, 0)), None))
    assert "1 card worth 2 points" in text
    assert "Score: 7 points" in text


def test_p15_the_story_and_the_table_say_that_the_cards_broke_a_tie():
    start = search("red", cards=1, head_start=[0, 2], tie_break="most_cards")
    moves = *collect(0), Claim(0, 0)
    assert story(start, *moves)[-3:-1] == [
        "Ann and Ben have the same score, so the most cards win.",
        "Ann wins with 2 points!",
    ]
    assert "cards break the tie. Seat 0 wins" in to_text(pr.view(after(start, *moves), None))
    assert "same score" not in " ".join(
        story(search("red", cards=1, tie_break="most_cards"), *moves)
    )


def test_p16_the_story_and_the_table_say_whose_turn_it_is():
    start = search("red", take_turns=True)
    assert to_text(pr.view(start, None), names=NAMES).endswith("Round 1: it is Ann's turn.")
    assert story(start, Dig(0, 0), PutBack(0))[1:] == ["It is Ben's turn."]
    assert "turn" not in " ".join(story(start, *collect(0)) + story(start, Dig(0, 0), Claim(0, 0)))
    assert story(start, Claim(0, 0), Ready(1), Ready(0))[-1] == "It is Ben's turn."


def test_the_heap_is_given_in_runs():
    state = after(pr.new_game("pearls", 2), Dig(0, 1), Dig(1, 7))
    assert "Heap: 48 tiles, on 0, 2-6 and 8-49\n" in to_text(pr.view(state, None))


@pytest.mark.parametrize(
    ("players", "stop", "english", "german"),
    [
        (2, ("resigned", 1), "Ben gives up. Ann wins!", "Ben gibt auf. Ann gewinnt!"),
        (
            3,
            ("timed_out", 0),
            "Ann has run out of time. Ben and Cleo share the win!",
            "Für Ann ist die Zeit abgelaufen. Ben und Cleo gewinnen gemeinsam!",
        ),
        (
            2,
            ("abandoned",),
            "The game is broken off. Nobody wins.",
            "Das Spiel wird abgebrochen. Niemand gewinnt.",
        ),
    ],
)
@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_a_stop_is_told_after_the_events(game, players, stop, english, german):
    match = pr.Match.start(pr.new_game(game, players, seed=1))
    match, _ = match.play(pr.legal_actions(match.state)[0])
    update, names = match.stop(*stop).update(0), [*NAMES, "Cleo"][:players]
    for language, said, score in ("en", english, "The score is 0"), ("de", german, "Es steht 0"):
        how = {"view": update.view, "names": names, "language": language}
        why, outcome, last = alone = tell([update.stopped], **how)
        assert (f"{why} {outcome}", last[: len(score)]) == (said, score)
        assert tell([*update.events, update.stopped], **how) == tell(update.events, **how) + alone
