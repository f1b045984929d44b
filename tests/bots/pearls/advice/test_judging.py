import json

import attrs
import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.pearls import Claim, Dig, PutBack
from tests.bots.pearls.searches import (
    BLUE,
    BLUE_TOO,
    BOX,
    MUD,
    NEXT_ROUND,
    RED,
    RED_TOO,
    search,
    sheet,
    take,
)
from tests.playing import play_out

TURNS = attrs.evolve(BOX, take_turns=True)
ANN_WINS = "claim: {Ann: blue+blue}, dealt: red+red+red+red"


def found(log):
    return [attrs.astuple(finding, recurse=False) for finding in bots.review(log).findings]


def kinds(log):
    return [(finding.kind, finding.player) for finding in bots.review(log).findings]


def test_a_right_claim_at_once_leaves_nothing_to_tell():
    assert bots.review(search(*take(0, RED), Claim(0, 0))) == bots.Review("pearls", None)


@pytest.mark.parametrize(("penalty", "cost"), [(True, 2), (False, 0)])
def test_a_wrong_claim_costs_the_card_that_is_forfeited(penalty, cost):
    moves = *take(0, RED), Claim(0, 0), *NEXT_ROUND, Claim(0, 1), *NEXT_ROUND, Claim(1, 1)
    assert found(search(*moves, rules=attrs.evolve(BOX, penalty=penalty))) == [
        ("wrong_claim", 6, 2, 0, Claim(0, 1), cost),
        ("wrong_claim", 9, 3, 1, Claim(1, 1), 0),
    ]


def test_a_claim_is_missed_by_playing_on_and_then_not_winning_the_round():
    moves = *take(0, RED), *take(0, BLUE), *take(1, RED_TOO)
    assert found(search(*moves, Claim(1, 0))) == [("missed_claim", 3, 1, 0, Claim(0, 0), 2)]
    assert found(search(*moves)) == []  # The round is still open.


def test_a_claim_that_is_passed_up_is_missed_when_the_game_is_stopped():
    log = search(*take(0, RED), Dig(0, MUD))
    stopped = attrs.evolve(log, stopped=pr.Stop("abandoned", None, pr.Result([], [0, 0])))
    assert (kinds(log), kinds(stopped)) == ([], [("missed_claim", 0)])


def test_a_miss_is_worth_the_best_claim_that_was_passed_up():
    ann, ben = (*take(0, RED), *take(0, BLUE), *take(0, BLUE_TOO)), (*take(1, RED_TOO), Claim(1, 0))
    assert found(search(*ann, Dig(0, MUD), *ben)) == [("missed_claim", 7, 1, 0, Claim(0, 1), 3)]
    assert found(search(*ann, *ben)) == [("missed_claim", 3, 1, 0, Claim(0, 0), 2)]


def test_digging_on_for_a_better_card_and_getting_it_is_no_miss():
    assert found(search(*take(0, RED), *take(0, BLUE), *take(0, BLUE_TOO), Claim(0, 1))) == []


def test_being_beaten_to_it_is_only_a_near_miss():
    log = search(*take(0, RED), *take(1, RED_TOO), Claim(1, 0))
    assert found(log) == [("near_miss", 5, 1, 0, Claim(0, 0), 2)]


def test_claiming_the_wrong_card_misses_the_right_one():
    assert kinds(search(*take(0, RED), Claim(0, 1))) == [("wrong_claim", 0), ("missed_claim", 0)]


def test_a_missed_claim_is_worth_the_whole_pile():
    forfeit = *take(0, RED), Claim(0, 0), *NEXT_ROUND, Claim(0, 1), *NEXT_ROUND
    log = search(*forfeit, *take(1, BLUE), *take(1, BLUE_TOO), Dig(1, MUD), Claim(0, 0))
    assert ("missed_claim", 13, 3, 1, Claim(1, 1), 5) in found(log)


def test_mud_is_known_once_anybody_has_dug_it_up_in_this_round():
    again = Dig(0, MUD), PutBack(0), Dig(1, MUD), PutBack(1)
    pearl_again = Dig(0, RED), PutBack(0), *take(0, RED)
    log = search(*again, *pearl_again, Claim(0, 0), *NEXT_ROUND, Dig(0, MUD))
    assert found(log) == [("known_mud", 3, 1, 1, Dig(1, MUD), 0)]


@pytest.mark.parametrize("trough", ["[red, blue]", "[blue, red]"])
def test_a_sheet_blames_nobody_for_the_order_of_its_made_up_digs(trough):
    log = sheet(f"troughs: {{Ann: [blue, blue], Ben: {trough}}}, {ANN_WINS}")
    assert kinds(log) == [("near_miss", 1)]


def test_a_sheet_shows_a_miss_that_holds_for_any_order():
    log = sheet(f"troughs: {{Ann: [blue, blue], Ben: [red, red]}}, {ANN_WINS}")
    assert found(log) == [("missed_claim", 9, 1, 1, Claim(1, 0), 2)]


@pytest.mark.parametrize(
    ("trough", "slot", "points"),
    [("[red, red, blue, blue]", 0, 2), ("[red, blue, blue]", 0, 2), ("[blue, blue, blue]", 1, 3)],
)
def test_a_sheet_counts_no_card_that_may_have_needed_the_last_tile(trough, slot, points):
    log = sheet(
        f"troughs: {{Ann: [red], Ben: {trough}}}, claim: {{Ann: red}}, dealt: red+red+red+red"
    )
    [miss] = bots.review(log).findings
    assert (miss.kind, miss.action, miss.points) == ("missed_claim", Claim(1, slot), points)


def test_a_kept_tile_was_there_before_any_dig():
    first = "troughs: {Ben: [red]}, claim: {Ann: red}, keep: {Ben: red}"
    for trough, kind in ("[red]", "near_miss"), ("[blue, red]", "missed_claim"):
        log = sheet(first, f"troughs: {{Ann: [blue, blue], Ben: {trough}}}, {ANN_WINS}")
        assert kinds(log) == [("wrong_claim", 0), ("near_miss", 1), (kind, 1)]


def test_in_turns_a_sheet_shows_who_passed_but_no_dig_at_mud():
    log = sheet(f"troughs: {{Ann: [blue, blue], Ben: [red]}}, {ANN_WINS}", rules=TURNS)
    dug = [step.events[0] for step in pr.replay(log) if isinstance(step.action, Dig)]
    mud = [event.spot for event in dug if not event.tile]
    assert len(mud) > len(set(mud))
    assert kinds(log) == [("missed_claim", 1)]


def test_the_costs_of_wrong_claims_explain_the_scores():
    played = play_out(pr.new_game("pearls-jokers", 3, seed=2), 3)
    review = bots.review(pr.Log(played.states[0].setup, played.actions))
    won = [e for events in played.events for e in events if isinstance(e, pr.pearls.CardsWon)]
    wrong = [finding for finding in review.findings if finding.kind == "wrong_claim"]
    assert any(finding.points for finding in wrong)
    for seat, score in enumerate(review.result.scores):
        gains = sum(card.points for e in won if e.player == seat for card in e.cards)
        assert gains - sum(finding.points for finding in wrong if finding.player == seat) == score
    assert json.loads(json.dumps(pr.to_dict(review)))["findings"][0].keys() == {
        *("kind", "move", "round", "player", "action", "points")
    }
