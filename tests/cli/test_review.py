import json
import re

import attrs
import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.cli import main
from piggyrules.pearls import Claim, Dig, PutBack
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.bots.pearls.searches import BLUE, BOX, MUD, NEXT_ROUND, RED, RED_TOO, search, sheet, take
from tests.bots.whistle.races import START, tiny
from tests.playing import play_out, variant

LONG = tiny(track=12, feed_boxes=[0, 6], cards=[1, 2, 3, 4], apples_to_win=1)
SHEET = """
variant: {extends: whistle, track: 12, feed_boxes: [0, 6], cards: [1, 2, 3, 4], apples_to_win: 4}
players: [Ann, Ben]
turns:
  - Ann: 1/4
"""


def race(*actions, start=LONG, names=("Ann", "Ben")):
    return pr.Log(start.setup, actions, names=names)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Reviews a log, or the text of a file, and gives what is printed as one line."""
    monkeypatch.chdir(tmp_path)

    def run(log, *flags, status=0):
        (tmp_path / "game").write_text(log if isinstance(log, str) else pr.dump_log(log), "utf-8")
        assert main(["review", "game", *flags]) == status
        return " ".join(capsys.readouterr()[status].split())

    return run


def test_it_tells_a_costly_move_with_the_better_one_and_the_chances(run):
    log = race(Lay(0, 2), Guess(1, 1), EndTurn(0))
    move = bots.review(log).moves[2]
    chances = f"{move.value + move.loss:.0%} instead of {move.value:.0%}"
    text = run(log)
    assert "The race is not over yet." in text
    assert (
        "Move 3: Ann stopped, but it was better to whistle and go on. With 3 cards still in the "
        f"hand, most guesses go wrong. Ann's chance to win would have been {chances}."
    ) in text


@pytest.mark.parametrize("card", [2, 4])
def test_a_guess_is_told_before_and_after_the_card_is_turned(run, card):
    log = race(Lay(0, card), Guess(1, 4))
    move = bots.review(log).moves[1]
    assert (
        "Before the card was turned, Ben's chance to win would have been "
        f"{move.value + move.loss:.0%} instead of {move.value:.0%}. "
        f"After it was turned, the chance was {1 - move.chance:.0%}."
    ) in run(log)


def test_no_open_race_is_called_certain(run):
    actions = play_out(LONG, 7).actions
    texts = " ".join(run(race(*actions[:moves])) for moves in range(len(actions)))
    assert not re.search(r"(been|of|was|start|Now) (100|0)%", texts)
    assert "Now over 99%" in texts
    assert re.search("(been|of|was) (over 99|under 1)%", texts)


TO_LAST_CARD = [
    action for card in (4, 3, 2) for action in (Lay(0, card), Guess(1, 1), Whistle(0))
] + [Lay(0, 1)]


@pytest.mark.parametrize(
    ("moves", "says"),
    [
        (
            [Lay(0, 2), Guess(1, 4)],
            "If 4 is wrong, Ann hops 4 spaces. If 1 is wrong, Ann hops only",
        ),
        ([Lay(0, 4), Guess(1, 4)], "The guess was right this time, but it was a gamble."),
        ([Lay(0, 1)], "Ben risks the least by guessing 1."),
        (TO_LAST_CARD, "With only one card left, Ben can tell which it is."),
        ([*TO_LAST_CARD, Guess(1, 2)], "so it cannot be right. Ann had no card left but the 1."),
    ],
)
def test_it_gives_the_reasons(run, moves, says):
    assert says in run(race(*moves))


@pytest.mark.parametrize("seed", range(6))
def test_the_rounded_figures_add_up_for_the_winner(run, seed):
    played = play_out(LONG, seed)
    log = race(*played.actions)
    review, [winner] = bots.review(log), pr.result(played.states[-1]).winners
    figures = re.search(
        r"(\w+)'s chance at the start (\d+)% Skill (\S+)% Luck (\S+)% At the end 100%", run(log)
    )
    start, skill, luck = map(int, figures.groups()[1:])
    assert figures[1] == log.names[winner]
    assert start + skill + luck == 100
    assert luck == pytest.approx(100 * review.luck * (-1) ** winner, abs=1)


def test_a_game_without_a_move_has_only_its_start(run):
    text = run(race())
    assert "chance at the start" in text
    assert "Moves to learn from" not in text
    assert 'id="graph"' not in run(race(), "--html", "-")


def test_json_is_the_review(run):
    log = race(*play_out(LONG, 1).actions)
    assert json.loads(run(log, "--json")) == pr.to_dict(bots.review(log))


def test_it_takes_a_sheet_under_another_variant(run, tmp_path):
    assert "Move 3: Ann stopped, but it was better to whistle" in run(SHEET)
    longer = tiny(track=14, feed_boxes=[0, 7], cards=[1, 2, 3, 4])
    (tmp_path / "box.yaml").write_text(pr.dump_variant(longer.setup.variant))
    data = json.loads(run(SHEET, "--variant", "box.yaml", "--json"))
    assert data["start"] == bots.review(race(start=longer)).start


def test_it_takes_one_game_of_several(run):
    games = pr.dump_log(race()) + pr.dump_log(race(Lay(0, 1), start=START))
    assert len(json.loads(run(games, "--game", "2", "--json"))["moves"]) == 1
    assert "choose one with --game" in run(games, status=1)


def test_an_illegal_move_is_refused_with_its_line(run):
    text = pr.dump_log(race(Lay(0, 1))) + '{"action": "whistle", "player": 0}\n'
    assert "game:3: move 2 is illegal" in run(text, status=1)


@pytest.mark.parametrize(
    ("start", "says"),
    [
        (pr.new_game("whistle", 3), "A race of 3 players cannot be solved"),
        (pr.new_game(variant("whistle", track=200, feed_boxes=[0, 100]), 2), "too large to solve"),
    ],
)
def test_a_race_that_cannot_be_solved_says_so(run, start, says):
    log = race(Lay(0, 1), start=start, names=None)
    assert says in run(log)
    assert says in run(log, "--html", "-")
    assert json.loads(run(log, "--json"))["unsolved"]


SLIPS = (
    *(*take(0, RED), Claim(0, 0), *NEXT_ROUND),
    *(Dig(1, MUD), PutBack(1), Dig(1, MUD), PutBack(1), *take(0, BLUE), Claim(0, 1)),
)


def test_pearls_gets_what_is_certain(run):
    text = run(search(*SLIPS))
    assert "The game is not over yet. Ann made 1 right claim." in text
    assert (
        "Round 2, move 12: Ann claimed a card, but still needed 1 blue pearl. "
        "That cost a card worth 2 points."
    ) in text
    assert "Round 2, move 8: Ben dug at a spot that had already shown mud, just this once." in text


def test_a_missed_claim_is_told_from_a_near_miss(run):
    had = "Ann had enough for the card that shows 1 red pearl."
    ending = *take(1, RED_TOO), Claim(1, 0)
    missed, beaten = (run(search(*take(0, RED), *more, *ending)) for more in ([Dig(0, MUD)], []))
    assert f"{had} Claiming it would have won 2 points." in missed
    assert f"{had} But somebody else claimed first." in beaten
    assert "Well played!" in beaten
    assert "Well played!" not in missed


def test_many_wrong_claims_are_summed_up(run):
    text = run(search(*[Claim(1, 0), *NEXT_ROUND] * 9))
    assert text.count("Ben claimed a card") == 5
    assert "In all, Ben made 9 wrong claims" in text


def test_in_turns_a_dig_at_mud_may_be_meant(run):
    moves = Dig(0, MUD), PutBack(0), Dig(1, MUD)
    assert "if you want to pass" in run(search(*moves, rules=attrs.evolve(BOX, take_turns=True)))


def test_the_review_of_a_sheet_names_no_made_up_move(run):
    text = run(sheet("troughs: {Ann: [blue]}, claim: {Ann: red}"))
    assert "A score sheet does not show the digs" in text
    assert "Round 1: Ann claimed" in text


@pytest.mark.parametrize(
    ("log", "says"),
    [(race(*TO_LAST_CARD), "Glück"), (search(*SLIPS), "Runde 2")],
    ids=["whistle", "pearls"],
)
def test_it_speaks_german(run, log, says):
    text = run(log, "--language", "de")
    assert says in text
    assert not re.search(r"\b(the|move|and|is|of)\b", text, re.IGNORECASE)


def test_names_stay_text(run):
    log = race(*TO_LAST_CARD, names=['"><b>{x}|', "\x1b[2J$style"])
    assert "\x1b" not in run(log)
    page = run(log, "--html", "-")
    assert page.isascii()
    assert '"><b>{x}' not in page
    assert "&quot;&gt;&lt;b&gt;{x}| whistled, but" in page


def test_the_page_replaces_only_an_earlier_page(run, tmp_path):
    for _ in range(2):
        run(race(*TO_LAST_CARD), "--html", "review.html")
    assert 'id="graph"' in (tmp_path / "review.html").read_text()
    assert "is not a replay page" in run(race(), "--html", "game", status=1)
