"""Each slip gets its line, and a cause in the words of the person who wrote the sheet."""

import re

import pytest

from tests.playing import variant
from tests.sheets.sheets import PEARLS, TINY, WHISTLE, edited, slip

ASSUMED = "are assumed, and your box may differ. To correct them,"

# What is replaced, by what, and the line and the beginning of the cause.
ANY_SHEET = [
    (WHISTLE, "", None, "the file is empty"),
    (WHISTLE, "- Ann: 3/6", None, "expected a score sheet, with lines such as"),
    ("variant: whistle\n", "", None, "the sheet does not say what was played"),
    ("variant", "varient", 1, "unknown key 'varient'; did you mean variant?"),
    ("whistle", "wistle", 1, "variant: no built-in variant is called 'wistle'; did you mean"),
    ("whistle", "../box.yaml", 1, "variant: '../box.yaml' looks like a file"),
    ("whistle", "", 1, "variant: expected a built-in variant's name, or a variant's keys"),
    (" whistle", "\n  extends: whistle\n  trak: 9", 3, "variant: unknown key 'trak'"),
    (" whistle", "\n  extends: whistle\n  track: x", 3, "variant: track: expected a whole"),
    ("whistle", "pearls", 3, "the key turns belongs on a sheet of whistle, but the variant"),
    ("variant", "game", 1, "the key game belongs in a variant"),
    ("variant: whistle", "format: piggyrules-log", 1, "this is a log"),
    ("players: [Ann, Ben]\n", "", None, "the key players is missing"),
    ("players", "player", 2, "unknown key 'player'; did you mean players?"),
    ("players", "Spieler", 2, "unknown key 'spieler'; expected variant, players,"),
    ("  - Ann: 1/6\n", "Ann: 1/6", 9, "this line has no place here; a turn begins with '- '"),
    ("turns", "meta:\n  day:3\n  by: me\nturns", 4, "a colon needs a space after it"),
    ("turns", "date: 3.11.2026\nturns", 3, "unknown key 'date'; keys of your own go under meta"),
    ("variant: whistle", "place: home", 1, "unknown key 'place'; keys of your own go under meta"),
    (WHISTLE, "game: whistle", 1, "this is a variant, and not a log or a score sheet"),
    ("[Ann, Ben]", "2", 2, "players: expected two or more names, clockwise"),
    ("[Ann, Ben]", "[Ann Ben]", 2, "players: expected two or more names, clockwise and with "
     "commas between them, as in [Ann, Ben], but found 'Ann Ben'"),
    ("[Ann, Ben]", f"[Ann, {'n' * 201}]", 2, "players: a name can have 200 characters at most"),
    ("[Ann, Ben]", "Ann," * 20_001, None, "the score sheet has more than 20,000 values"),
    ("turns", "\u200bturns", 3, "this line has an invisible zero width space"),
    ("  - Ann: 2/2", "\t- Ann: 2/2", 5, "this line is indented with a tab"),
    ("[Ann, Ben]", "[A, B, C, D, E]", 2, "players: 'whistle' is for 2 to 4 players, not 5"),
    ("[Ann, Ben]", "[Ann, '']", 2, "players: expected a name, but found nothing"),
    ("[Ann, Ben]", "[Ann, Dr: Ben]", 2, "players: a name that has a colon in it must be in quotes"),
    ("[Ann, Ben]", '[Ann, "\\ud800"]', 2, "players: a name must be valid Unicode"),
    (" [Ann, Ben]", "\n- Zoë\n- ZOE\u0308", 4, "players: two players are called ZOË"),
    ("turns", "version: 2\nnew_key: 1\nturns", 3, "version: 2 is not known here, only 1; upgrade"),
    ("turns", "meta: Sunday\nturns", 3, "meta: expected keys and values of your own"),
    ("turns", "options: {spare: [1]}\nturns", 3, "options: unknown key 'spare'"),
    ("turns", "options: {head_start: [1]}\nturns", 3, "options: head_start belongs in the variant"),
    ("turns", "head_start: [1]\nturns", 3, "head_start belongs in the variant, as in "
     "'variant: {extends: whistle, head_start: ...}'"),
    ("turns", "starts: [0, 12]\nturns", 3, "starts is an option, so write 'options: {starts: ..."),
    ("turns", "options: {spares: [0, 1]}\nturns", 3, "options: spares has 0"),
    ("turns", "winner: Anna\nturns", 3, "winner: nobody is called 'Anna'; did you mean Ann?"),
    ("turns", "winner: {Ann: 4}\nturns", 3, "winner: expected a name, or a list of names"),
    ("turns", "winner: Ben\nturns", 3, "winner: the sheet says Ben, but by the rules Ann wins: "
     "the score is 4 for Ann and 0 for Ben"),
    ("  - Ann: 1/6\n", "winner: Ann", 9, "winner: the sheet says Ann, but the game is not over"),
    ("[Ann, Ben]", "[Ann, Ben", 2, "what begins on this line lacks a comma, or its closing ']'"),
    ("[Ann, Ben]", "[Ann, 'Ben]", 2, "a closing quote is missing"),
    ("  - Ann: 2/2", "  Ann: 2/2", 5, "this line does not fit the one above it"),
    ("  - Ann: 2/2", "     - Ann: 2/2", 5, "this line does not fit the one above it"),
    ("whistle", "{extends:whistle}", 1, "variant: 'extends:whistle' needs a space after its colon"),
    ("variant", "head_start [1]\nvariant", 1, "this line needs a colon"),
    ("variant:", "# Sunday\nvariant", 2, "this line needs a colon"),
    ("variant", " variant", 2, "this line does not fit the one above it"),
    ("[Ann, Ben]", "Ann, Ben]", 2, "players: this list lacks its opening '['"),
    ("[Ann,", "[\u201cAnn,", 2, "players: the quotes of \u201cAnn are curly"),
    ("turns", "meta: {note: wet, and cold}\nturns", 3, "meta: 'and cold' has no value; put text"),
    ("turns", "meta: {note: game #2}\nturns", 3, "what begins on this line lacks a comma, or its "
     "closing '}'; a # hides the rest of its line"),
    ("turns:\n ", "turns:", 3, "a hyphen must begin its line"),
    ("turns", "meta: {days: [{a: b, c}]}\nturns", 3, "meta: 'c' has no value"),
    ("turns:", "Sunday\nturns:", 3, "this line needs a colon, or '- '"),
    ("- Ann: 2/2", "  Ben: 2/2", 5, "duplicate key 'Ben'; it is on line 4 too; a new entry"),
    (WHISTLE, WHISTLE * 2, 10, "duplicate key 'variant'; it is on line 1 too; a file can hold"),
    (WHISTLE, '{"format": "x"}\n{"action": "lay"}', 2, "a second object begins here, as in a log"),
    ("1/6\n", "1/6\n---\nplayers: [Cleo, Dan]", 10, "a second document begins here"),
]  # fmt: skip

TURNS = [
    ("Ann: 2/2", "Anne: 2/2", 5, "turn 2: nobody is called 'Anne'; did you mean Ann?"),
    ("Ann: 2/2", "Mum:2/2", 5, "turn 2: nobody is called 'Mum'; the players are Ann and Ben"),
    ("Ann: 2/2", "Ben: 2/2", 5, "turn 2: it is Ann's turn, not Ben's; turns go clockwise"),
    ("turns", "options: {first_player: 0}\nturns", 5,
     "turn 1: it is Ann's turn, not Ben's; the option first_player says so"),
    ("- Ann: 2/2", "  Ann: 2/2", 5, "turn 1: Ann's turn needs a line of its own"),
    ("\n  - Ann: 2/2", " Ann: 2/2", 4, "this line has a second colon"),
    ("Ann: 2/2", "Ann 2/2", 5, "turn 2: expected a name and the cards of the turn"),
    ("Ann: 2/2", "", 5, "turn 2: expected a name and the cards of the turn"),
    ("Ann: 2/2", "Ann:", 5, "turn 2: expected the card laid and the number guessed"),
    ("Ann: 2/2", "Ann: [[2, 2]]", 5, "turn 2: expected the card laid and the number guessed"),
    ("4/6 6/4", "4-6 6/4", 7, "turn 4: expected the card laid and the number guessed, "
     "as in 3/6, but found '4-6'"),
    ("4/6 6/4", "4/66/4", 7, "turn 4: expected the card laid"),
    ("4/6 6/4", "4/6 4/5", 7, "turn 4: Ann lays the 4 twice in this turn"),
    ("Ann: 2/2", "Ann: 2/2 3/1", 5, "turn 2: 3/1 cannot follow 2/2, because a right guess ends"),
    ("Ann: 2/2", "Ann: 7/2", 5, "turn 2: in 7/2, no card shows 7; the cards are 1, 2, 3, 4, 5 "
     f"and 6. The built-in board and cards {ASSUMED} run 'piggyrules variants whistle > box.yaml'"),
    ("Ann: 2/2", "Ann: 2/0", 5, "turn 2: in 2/0, no card shows 0"),
    ("6/4 2/2", "1/2 2/1 3/1 4/1 5/1 6/1 1/1", 4,
     "turn 1: 1/1 cannot follow 6/1, because the turn ends when every card has been laid"),
    ("whistle", "{extends: whistle, max_cards_per_turn: 3}", 7,
     "turn 4: 2/5 cannot follow 6/4, because this variant ends a turn after card number 3"),
    ("whistle", "{extends: whistle, guess_revealed: no}", 7,
     "turn 4: in 6/4, Ben guesses the 4, which already lies face up"),
    ("Ann: 1/6\n", "Ann: 1/6\n  - Ben: 1/1", 10,
     "turn 7: the game is over before this turn, since Ann has enough apples to win. The built-in"),
    ("Ann: 1/6\n", "Ann: 1/6 2/3", 9, "turn 6: the game is over before 2/3, since Ann has"),
    (WHISTLE.split("turns:")[1], " {Ann: 1/1}", 3, "turns: expected a list, with '- ' in front"),
]  # fmt: skip

LAST_CLAIM = "{Ben: blue+green+yellow}\n"
ROUNDS = [
    (", green+blue+purple]", "]", 3, "display: the number of cards on show is 3 in this variant, "
     "but the sheet lists 2"),
    ("red+red+blue+red+blue", "purple+blue+green", 3, "display: the card blue+green+purple has "
     "now come up twice, but the box has it only once. The built-in"),
    ("red+red+blue+red+blue", "red+red", 3, "display: the box has no card red+red. The built-in "
     f"tiles and cards {ASSUMED} put the right ones into your variant; "
     "'piggyrules variants pearls' shows"),
    ("rounds", "options: {first_tiles: [[[red]]]}\nrounds", 4, "options: first_tiles follows from"),
    ("    dealt", "  - dealt", 7, "round 2: it has no troughs and no claim; '- ' begins a new"),
    ("    keep", "  - keep", 8, "round 2: it has no troughs and no claim"),
    ("keep: {Ann: yellow}", "kept: {Ann: yellow}", 8, "round 1: unknown key 'kept'; did you mean"),
    ("{Ann: [yellow], ", "{An: [yellow], ", 5, "round 1: nobody is called 'An'; did you mean Ann?"),
    ("{Ann: [yellow], ", "{B\u200ben: [yellow], ", 5, "round 1: Ben is named twice here"),
    ("[yellow]", "[yelow]", 5, "round 1: no pearl has the color 'yelow'; did you mean yellow?"),
    ("[yellow]", "[yellow+]", 5, "round 1: expected a tile, as in blue+red, but found 'yellow+'"),
    ("[yellow]", "[red+red blue]", 5, "round 1: expected a tile, as in blue+red"),
    ("[yellow]", "yellow red", 5, "round 1: 'yellow red' could be one tile or several; put +"),
    *[("[yellow]", f"[{tile}]", 5, f"round 1: expected a tile, as in blue+red, but found '{tile}'")
      for tile in ("red/blue", "red & blue", "red-blue", "red and blue", "2 red", "-")],
    ("[yellow]", "[dark-red]", 5, "round 1: no pearl has the color 'dark-red'"),
    ("[yellow]", "[Joker]", 5, "round 1: write a joker as its color, white"),
    ("[yellow]", "yellow, red", 5, "round 1: expected each player's tiles, as in {Ann: [blue, "
     "red]}, but 'red' stands where a name should"),
    ("{Ben: purple+blue+green}", "{Ben: purple, blue, green}", 6, "round 1: expected who claimed"),
    ("{Ann: yellow}", "{Ann: yellow, Bem: }", 8, "round 1: expected who kept which tile"),
    ("{Ben: purple+blue+green}", "{Ben: blue, red, red}", 6, "round 1: expected who claimed which "
     "card, as in {Ann: blue+red+red}, but 'red' stands where a name should"),
    ("{2: 6}", "{2:6}", 1, "variant: cards_in_play: '2:6' needs a space after its colon"),
    ("[yellow]", "[{yellow: 2}]", 5, "round 1: expected a tile"),
    ("[yellow]", "[yellow, Mud]", 5, "round 1: bare mud never goes into a trough"),
    ("[yellow]", "[red+red+red]", 5, "round 1: the box has no tile red+red+red. The built-in"),
    ("[yellow]", "[yellow, purple+green]", 5, "round 1: with Ben's, the troughs hold the tile "
     f"green+purple twice, but the box has it only once. The built-in tiles and cards {ASSUMED}"),
    ("[yellow, green+green, blue]", "[green+green, blue]", 9,
     "round 2: Ann kept the tile yellow in round 1, but it is missing from Ann's trough"),
    ("  - troughs: {Ann: [green+green, purple]}\n    claim", "  - claim", 13,
     "round 3: Ann kept the tile green+green in round 2, but it is missing"),
    ("{Ben: purple+blue+green}", "Ben: purple+blue+green", 6, "this line has a second colon"),
    ("{Ben: purple+blue+green}", "Ben", 6, "round 1: expected who claimed which card"),
    ("{Ben: purple+blue+green}", "{Ben: }", 6, "round 1: expected a card"),
    ("{Ben: purple+blue+green}", "{Ben: red, Ann: red}", 6, "round 1: the first claim ends"),
    ("{Ben: purple+blue+green}", "{Ben: blue+red+red}", 6, "round 1: Ben claims blue+red+red, but "
     "the cards on show are blue+green+purple+yellow+yellow, blue+blue+red+red+red and blue+"),
    ("purple+blue+green}", "purple+blue+green (2)}", 6,
     "round 1: the points of blue+green+purple are 1, not 2. The built-in"),
    ("    claim: {Ben: purple+blue+green}\n", "", 5,
     "round 1: the claim is missing, and the round cannot have stalled, since pearls are left"),
    ("    dealt: green+yellow+yellow+green+yellow\n", "", 6,
     "round 1: Ben's claim is right, so add 'dealt'"),
    ("[green+purple, white]", "[green+purple]", 7,
     "round 1: no card is dealt, because Ben's claim is wrong: the trough lacks blue"),
    ("[green+purple, white]", "[green, white]", 7, "round 1: no card is dealt, because Ben's "
     "claim is wrong: the trough lacks blue+purple, and has too few jokers"),
    ("dealt: green+green+blue+blue", "dealt: green+blue+purple", 11,
     "round 2: the card blue+green+purple has now come up twice"),
    ("{Ann: yellow}", "{Ann: red}", 8, "round 1: Ann cannot keep red: that tile is not in Ann's"),
    ("{Ann: yellow}", "{Ben: white}", 8, "round 1: Ben cannot keep white: the winner of a round"),
    ("{Ann: yellow}", "{Ann: [yellow, red+red]}", 8, "round 1: expected a tile"),
    ("jokers,", "jokers, keep: none,", 8, "round 1: Ann cannot keep yellow: this variant lets no"),
    ("jokers,", "jokers, keep: all,", 8, "round 1: Ann cannot keep yellow: in this variant whole"),
    ("{2: 6}", "{2: 5}", 18, "round 4: the game ends here, with no card to deal, since 2 players "
     "use 5 of the cards (cards_in_play). The built-in"),
    ("{2: 6}", "{2: 7}", 21, "round 5: Ben's claim is right, so add 'dealt', the card that "
     "refilled the slot; the game is not over yet, since 2 players use 7 of the cards"),
    (LAST_CLAIM, LAST_CLAIM + "    keep: {Ann: white}", 22,
     "round 5: Ann cannot keep white: the game is over"),
    (LAST_CLAIM, LAST_CLAIM + "  - troughs: {}", 22,
     "round 6: the game was over before this round"),
    ("rounds:\n", "rounds:\n  - Ann won\n", 5, "round 1: expected a round, with keys such as"),
    ("rounds:\n", "rounds:\n" + "  - {}\n" * 996, 1016, "rounds: there are more than 1,000"),
]  # fmt: skip

STALL = "Ben: [blue, red]}\n"
TINY_ROUNDS = [
    (STALL, f"{STALL}    claim: {{Ann: blue+blue}}\n", 13, "round 1: the round stalled before Ann"),
    (STALL, f"{STALL}    keep: {{Ann: red}}\n", 13, "round 1: Ann cannot keep red: nobody keeps"),
    (STALL, f"{STALL}    dealt: blue+red+red\n", 13, "round 1: no card is dealt after a round"),
    (STALL, f"{STALL}    slot: 0\n", 13, "round 1: a slot is given, but no claim"),
    ("[blue, red], Ben: [blue, red]", "[blue, blue], Ben: [red, red]", 12,
     "round 1: the claim is missing, and the round cannot have stalled, since a claim would be"),
    ("    slot: 1\n", "", 14, "round 2: blue+blue is on show twice, so add 'slot: 0' or 'slot: 1'"),
    ("slot: 1", "slot: 2", 15, "round 2: blue+blue lies in slot 0 or 1, not in slot 2"),
    ("slot: 1", "slot: left", 15, "round 2, slot: expected a whole number, not 'left'"),
    ("dealt: red+red (2)", "dealt: red+red", 16, "round 2: the box has the card red+red with 1 and "
     "2 points; say which this is, as in 'red+red (1)'"),
    ("Ben: red+red (2)", "Ben: red+red (1)", 19,
     "round 3: Ben claims red+red (1), but the cards on show are blue+blue and red+red (2)"),
    ("rounds", "winner: Ann\nrounds", 11, "winner: the sheet says Ann, but by the rules Ann and "
     "Ben share the win: the score is 2 for Ann and 2 for Ben"),
]  # fmt: skip

SLIPS = [
    pytest.param(edited(text, old, new), line, cause, id=cause[:60])
    for text, slips in [(WHISTLE, ANY_SHEET + TURNS), (PEARLS, ROUNDS), (TINY, TINY_ROUNDS)]
    for old, new, line, cause in slips
]


@pytest.mark.parametrize(("text", "line", "cause"), SLIPS)
def test_a_slip_gets_its_line_and_its_cause(text, line, cause):
    found_line, found = slip(text)
    assert (found_line, found[: len(cause)]) == (line, cause)
    assert not re.search(r"\b(seat|spot|dig|move)s?\b", found)


def test_the_advice_names_the_builtin_to_start_from():
    text = edited(PEARLS, "[yellow]", "[pink]")
    assert (
        "'piggyrules variants pearls-jokers > box.yaml'" in slip(text, variant="pearls-jokers")[1]
    )


def test_a_color_that_could_be_two_is_not_guessed():
    box = variant("pearls-jokers", colors=["blue", "green", "purple", "red", "Red", "yellow"])
    text = edited(PEARLS, "[yellow]", "[RED]")
    assert slip(text, variant=box) == (5, "round 1: 'RED' could be 'red' or 'Red'")


def test_p16_the_turn_cannot_pass_when_the_heap_is_empty():
    text = edited(TINY, "[{pearls: [], count: 2}, ", "[")
    text = edited(text, "  display: 2", "  display: 2\n  take_turns: true")
    text = edited(text, "[blue, blue], Ben: [red]}", "[], Ben: [blue, blue, red, red]}")
    line, cause = slip(text)
    assert (line, cause[:40]) == (14, "round 2: every tile is in a trough, so n")


def test_a_name_cannot_steer_the_terminal():
    text = WHISTLE.replace("Ann", '"\\e[2J' + "n" * 190 + '"') + "winner: Ben"
    _, cause = slip(text)
    assert cause.isprintable()
    assert len(cause) < 250


def test_a_name_twice_on_one_line_is_not_taken_for_a_new_round():
    text = edited(PEARLS, "{Ann: [yellow], ", "{Ben: [yellow], ")
    assert slip(text) == (5, "duplicate key 'Ben'")
