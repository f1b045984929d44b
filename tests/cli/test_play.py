import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

import piggyrules as pr
from piggyrules import pearls
from piggyrules.cli import main, terminal_game
from piggyrules.cli.typed_moves import NotAMove, Quit, WantsHint
from piggyrules.render import languages
from piggyrules.whistle import EndTurn, Guess, Lay, Whistle
from tests.cli.typing_moves import offered, parse, typed
from tests.playing import after, message, play_out
from tests.third_game import Oink, PickUp
from tests.windows import MOVES_AN_OPEN_FILE

HOT_SEAT = "whistle --seats human,human"


@pytest.fixture
def play(tmp_path, tmp_path_factory, monkeypatch, capsys):
    """Run the command with some typed lines. Gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path_factory.mktemp("temporary")))
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path_factory.mktemp("home")))
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)

    def play(args, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return main(["play", *shlex.split(args)]), *capsys.readouterr()

    return play


def moves(path="game.jsonl"):
    return pr.read_log(path).actions


def test_people_play_a_whole_game_and_leave_nothing_behind(play):
    game = play_out(pr.new_game("whistle-quick", 3), 1)
    status, out, err = play("whistle-quick --seats human,human,human", *map(typed, game.actions))
    assert (status, err, "Sorry" in out) == (0, "", False)
    assert out.endswith(f"Seat {pr.result(game.states[-1]).winners[0]} wins with 2 apples!\n")
    assert os.listdir() == os.listdir(tempfile.tempdir) == []


def hints_in(out):
    """What stands between two equal prompts."""
    return [hint for _, hint in re.findall(r"(?m)^(.+ \| .+)\n([^|]+)(?=\n\1$)", out)]


@pytest.mark.parametrize(
    ("args", "lines", "move"),
    [
        ("whistle --seats human,easy", ["hint", "HINT", "h"], "To do that, type: lay "),
        ("pearls --seats human,beginner", ["hint", "hint", "h"], "To do that, type: dig "),
        (
            "pearls --seats human,human --language de",
            ["Tipp", "t", "hint"],
            "Gib dazu ein: wühlen ",
        ),
    ],
)
def test_a_hint_is_the_same_when_it_is_typed_again_and_makes_no_move(play, args, lines, move):
    status, out, _ = play(f"{args} --log game.jsonl", *lines)
    first, *others = hints_in(out)
    assert first.splitlines()[-1].startswith(move)
    assert (status, others, moves()) == (0, [first, first], ())


@pytest.mark.parametrize(
    ("variant", "level", "language"),
    [("whistle-quick", "beginner", "en"), ("whistle-quick", "medium", "de"),
     ("short.yaml", "easy", "de"), ("short.yaml", "beginner", "en")],
)  # fmt: skip
def test_a_game_can_be_finished_by_typing_what_the_hints_say(
    play, monkeypatch, capsys, variant, level, language
):
    def child():
        before_the_prompt = ["", *capsys.readouterr().out.splitlines()][-2]
        told, _, move = before_the_prompt.partition(": ")
        return move if told in ("To do that, type", "Gib dazu ein") else next(asks)

    asks = iter(["hint"] * 200 + ["quit"])
    Path("short.yaml").write_text("extends: pearls-turns\ncards_in_play: {2: 4}")
    monkeypatch.setattr("builtins.input", child)
    play(f"{variant} --seats human,{level} --language {language} --seed 1 --log game.jsonl")
    assert pr.read_log("game.jsonl").result


def test_each_game_has_a_secret_seed_for_its_hints(play):
    assert len({hints_in(play("pearls", "hint")[1])[0] for _ in range(8)}) > 1


def test_a_hint_knows_what_was_dug_before_the_game_was_resumed(play):
    card = "{pearls: [blue, red, red], points: 1}"
    deal = f"--option first_tiles=[[[red]]] --option 'first_cards=[{card}]' --seed 1"
    play(f"pearls --seats human,human {deal} --log game.jsonl", "dig 0", "wait", "put back")
    _, out, _ = play("--log game.jsonl --seed 1", "hint")
    assert [hint.splitlines()[-1] for hint in hints_in(out)] == ["To do that, type: dig 0"]


def test_a_shared_screen_shows_no_hint_for_a_hidden_card(play):
    _, out, _ = play(HOT_SEAT, "hint", "3", "hint", "1", "hint")
    lay, guess, decide = hints_in(out)
    assert lay.startswith("There is no hint for a hidden move")
    assert "Seat 0: lay 1, 2, 3, 4, 5 or 6 | quit" in out
    assert (guess.split()[0], decide.split()[0].rstrip(".,!")) == ("Guess", "Whistle")


def test_moves_can_be_typed_loosely():
    race, search = pr.view(pr.new_game("whistle", 2), 0), pr.view(pr.new_game("pearls", 2), 1)
    assert {parse(line, race) for line in ["lay 3", " LAY  03 ", "l3", "3", "Lay 3."]} == {
        Lay(0, 3)
    }
    assert {parse(line, race) for line in ["stop", "s", "end", "End turn"]} == {EndTurn(0)}
    assert {parse(line, search) for line in ["keep 0", "ready 0"]} == {pearls.Ready(1, 0)}
    assert {parse(line, search) for line in ["put back", "put_back", "putb", "p"]} == {
        pearls.PutBack(1)
    }
    assert [parse(line, search) for line in ["s", "r", "k 1", "d17"]] == [
        *(pearls.Stow(1), pearls.Ready(1), pearls.Ready(1, 1), pearls.Dig(1, 17))
    ]
    assert parse("w", race) == Whistle(0)
    assert parse("wait", search) is parse("w", search) is None
    for slip, cause in ("c 1", "in full"), ("1", "not a move"), ("dig", "takes a number"):
        assert cause in message(NotAMove, parse, slip, search)


def test_the_prompt_lists_what_is_legal():
    race = after(pr.new_game("whistle", 2), Lay(0, 2), Guess(1, 1))
    assert offered(pr.view(race, 0)) == "whistle | stop | hint | quit"
    assert offered(pr.view(after(race, Whistle(0)), 0)) == "lay 1, 3, 4, 5 or 6 | hint | quit"
    search = pr.new_game("pearls", 2, seed=4)
    assert offered(pr.view(search, 0)) == "dig SPOT | claim 0, 1 or 2 | wait | hint | quit"
    search = after(search, pearls.Dig(0, 4), pearls.Stow(0), pearls.Claim(1, 0))
    assert offered(pr.view(search, 0)) == "ready | keep 0 [green] | hint | quit"


def test_a_new_games_moves_are_typed_by_the_names_of_its_actions(play, third_game):
    status, out, _ = play("windfall --log game.jsonl", "wait", "o", "wait", "pick", "p 9", "2")
    assert "Seat 0: oink | wait | quit" in out
    assert "Seat 0: pick up 1 or 2 | quit" in out
    assert (status, out.count("Sorry")) == (0, 3)
    assert moves()[:3] == (Oink(1), Oink(0), PickUp(0, 2))


def test_a_typo_loses_nothing(play):
    slips = ["lya 3", "lay", "lay 9", "lay -1", "whistle", "stop 1", "\x1b[2J", "lay " + "9" * 5000]
    status, out, _ = play("whistle --log game.jsonl", *slips, "", "lay 3", "quit", "stop")
    assert (status, out.count("Sorry"), "\x1b" in out) == (0, len(slips), False)
    assert "Sorry! That card is not in your hand. You can lay 1, 2, 3, 4, 5 or 6." in out
    assert moves() == (Lay(0, 3), Guess(1, 1))


def test_a_shared_screen_is_the_same_whichever_card_is_laid_or_mistyped(play):
    screens = {play(HOT_SEAT, f"lya {card}", f"lay {card}")[1] for card in (2, 5)}
    assert len(screens) == 1


def test_at_a_shared_terminal_only_guesses_are_echoed(play, monkeypatch):
    hidden, echoed = iter(["lay 3", "whistle", "quit"]), iter(["guess 1"])
    monkeypatch.setattr(terminal_game, "getpass", lambda prompt: next(hidden))
    monkeypatch.setattr("builtins.input", lambda prompt: next(echoed))
    monkeypatch.setattr(sys, "stdin", type("Terminal", (), {"isatty": lambda self: True})())
    assert main(["play", *HOT_SEAT.split(), "--log", "game.jsonl"]) == 0
    assert moves() == (Lay(0, 3), Guess(1, 1), Whistle(0))


def test_one_person_sees_their_own_card_but_not_the_bots(play):
    assert "Seat 0 lays the 3 face down." in play("whistle", "lay 3")[1]
    screens = {play(f"whistle --seats random,human --seed {n} --log {n}")[1] for n in range(4)}
    assert len({moves(str(n)) for n in range(4)}) > len(screens) == 1


def test_in_pearls_a_person_acts_as_often_as_each_bot(play):
    play("pearls --seats smart,human,smart --seed 1 --log game.jsonl", "dig 0", "put back", "wait")
    assert [action.player for action in moves()] == [0, 1, 2, 0, 1, 2, 0, 2, 0]
    play("pearls --log game.jsonl", "wait")
    assert [action.player for action in moves()[9:]] == [2, 0]


def test_p16_in_turns_a_person_goes_on_after_stowing_and_cannot_wait(play):
    deal = "--option 'first_tiles=[[[red], []]]' --seats human,human --log game.jsonl"
    _, out, err = play(f"pearls-turns {deal}", "wait", "dig 0", "stow", "dig 1", "p", "dig 1")
    assert [action.player for action in moves()] == [0, 0, 0, 0, 1]
    assert "Sorry, you cannot wait, since it is your turn." in out
    assert "Putting a tile back passes the turn." in out.partition("Type a move")[0]
    assert ("| wait" in out, "one move each" in out, "first_tiles" in out + err) == (False,) * 3


def test_p17_a_deal_that_is_not_the_logs_is_refused_without_showing_either(play):
    play("pearls --option 'first_tiles=[[[red]]]' --log game.jsonl", "dig 9")
    assert play("pearls --option 'first_tiles=[[[red]]]' --log game.jsonl")[0] == 0
    status, out, err = play("pearls --option 'first_tiles=[[[blue]]]' --log game.jsonl")
    assert (status, out, "red" in err or "blue" in err) == (1, "", False)


def test_ctrl_c_saves_the_game_and_says_how_to_go_on(play, monkeypatch, tmp_path):
    (tmp_path / "whistle-1.jsonl").write_text("an earlier game")
    lines = ["lay 3"]

    def interrupted():
        if not lines:
            raise KeyboardInterrupt
        return lines.pop()

    with monkeypatch.context() as patch:
        patch.setattr("builtins.input", interrupted)
        status, _, err = play(HOT_SEAT)
    assert status == 130
    assert play(err.partition("piggyrules play")[2], "guess 3")[0] == 0
    assert moves("whistle-2.jsonl") == (Lay(0, 3), Guess(1, 3))
    assert (tmp_path / "whistle-1.jsonl").read_text() == "an earlier game"


@MOVES_AN_OPEN_FILE
def test_without_a_current_folder_the_game_is_saved_at_home(play, tmp_path):
    tmp_path.rmdir()
    status, _, err = play(HOT_SEAT, "lay 3")
    saved = os.path.expanduser("~/whistle-1.jsonl")
    assert (status, saved in err, moves(saved)) == (0, True, (Lay(0, 3),))


def test_options_set_the_game_up_and_must_fit_its_log(play):
    play(f"{HOT_SEAT} --option first_player=1 --option 'spares=[9, 3]' --log game.jsonl", "lay 3")
    assert pr.read_log("game.jsonl").setup.options["spares"] == (3, 9)
    assert play("whistle --option 'spares=[3, 9]' --log game.jsonl", "guess 1")[0] == 0
    status, _, err = play("whistle --option first_player=0 --log game.jsonl", "stop")
    assert (status, "another value for the option first_player" in err) == (1, True)
    assert moves() == (Lay(1, 3), Guess(0, 1))


@pytest.fixture
def family(play):
    """The bytes of ``game.jsonl``, in which three people have played, and it is Ben's turn."""
    setup = pr.new_game("whistle", 3).setup
    pr.write_log(pr.Log(setup, [Lay(0, 3)], ["Ann", "Ben", "Cleo"]), "game.jsonl")
    return Path("game.jsonl").read_bytes()


@pytest.mark.parametrize("variant", ["", "whistle"])
def test_no_bot_moves_in_a_log_that_names_none(play, family, variant):
    status, out, _ = play(f"{variant} --log game.jsonl", "quit")
    assert out.startswith("Ann, Ben and Cleo play whistle. No bot is playing.\n")
    assert (status, Path("game.jsonl").read_bytes()) == (0, family)


def test_seats_can_give_a_persons_seat_to_a_bot_and_the_opening_says_so(play, family):
    out = play("--log game.jsonl --seats human,smart,random", "quit")[1]
    assert "You are Ann. A bot plays for Ben and Cleo." in " ".join(out.split())
    assert moves()[1].player == 1


@pytest.mark.parametrize("variant", ["", "whistle"])
def test_a_score_sheet_is_no_log_to_play_in(play, variant):
    sheet = (Path(__file__).parents[2] / "examples" / "whistle-sheet.yaml").read_bytes()
    Path("sheet.yaml").write_bytes(sheet)
    status, _, err = play(f"{variant} --log sheet.yaml", "quit")
    assert (status, Path("sheet.yaml").read_bytes()) == (1, sheet)
    assert "score sheet" in err and "convert" in err


@pytest.mark.parametrize("args", ["", "--log gone.jsonl"])
def test_without_a_variant_no_game_is_begun(play, args, capsys):
    with pytest.raises(SystemExit, match="2"):
        play(args)
    assert ("name a VARIANT" in capsys.readouterr().err, os.listdir()) == (True, [])


def test_the_command_to_go_on_works_in_the_systems_shell(play):
    name = "zoë & Ben's (2).jsonl"
    again = play(f'{HOT_SEAT} --log "{name}"', "lay 3")[2].partition("To go on: ")[2].strip()
    subprocess.run(f'"{sys.executable}" -m {again}', shell=True, input=b"guess 3\n", check=True)
    assert (os.listdir(), moves(name)) == ([name], (Lay(0, 3), Guess(1, 3)))


def test_a_game_without_a_move_is_not_saved(play):
    assert play("whistle", "quit")[::2] == (0, "")
    assert os.listdir() == os.listdir(tempfile.tempdir) == []


def test_a_log_that_is_cut_off_is_resumed_with_one_warning(play, tmp_path):
    play(f"{HOT_SEAT} --log game.jsonl", "lay 3")
    with (tmp_path / "game.jsonl").open("a") as file:
        file.write('{"action": "gue')
    assert play("whistle --log game.jsonl", "guess 3")[2].count("warning") == 1
    assert moves() == (Lay(0, 3), Guess(1, 3))


def test_a_finished_log_shows_its_result(play):
    first = play("whistle-quick --seats smart,random --seed 1 --log game.jsonl")[1]
    status, out, err = play("whistle-quick --log game.jsonl")
    assert (status, out.splitlines()[-1], err) == (0, first.splitlines()[-1], "")
    assert pr.read_log("game.jsonl").result is not None


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("whistle", "another variant, 'pearls'"),
        ("pearls --seats human,smart,smart", "2 seats, not 3"),
        ("pearls --seed 2", "another seed"),
        ("pearls --seats human,perfect", "cannot play pearls"),
    ],
)
def test_a_log_of_another_game_is_left_alone(play, args, cause, tmp_path):
    play("pearls --seed 1 --log game.jsonl", "dig 0")
    before = (tmp_path / "game.jsonl").read_bytes()
    status, _, err = play(f"{args} --log game.jsonl", "put back")
    assert (status, cause in err) == (1, True)
    assert (tmp_path / "game.jsonl").read_bytes() == before


def test_a_log_cannot_choose_code_to_run(play, tmp_path):
    (tmp_path / "planted.py").write_text("open('ran', 'w').close()")
    log = pr.Log(pr.new_game("whistle", 2).setup, [], meta={"seats": ["human", "planted:Bot"]})
    pr.write_log(log, "game.jsonl")
    with pytest.raises(SystemExit, match="2"):
        play("whistle --log game.jsonl")
    assert not (tmp_path / "ran").exists()


def test_bad_seats_make_no_log(play):
    assert play("whistle --seats human,smrt --log game.jsonl")[0] == 1
    assert play("whistle --seats human --log game.jsonl")[0] == 1
    assert os.listdir() == []


def on_offer(view, language):
    """Each thing that the prompt offers to type, with a spot in place of the word for it."""
    for choice in offered(view, language).split(" | "):
        if view.game == "pearls" and choice.split()[-1].isupper():
            yield from (f"{choice.rpartition(' ')[0]} {spot}" for spot in view.heap)
        elif "[" in choice or not (numbers := re.findall(r"\d+", choice)):
            yield choice
        else:
            yield from (choice.partition(numbers[0])[0] + number for number in numbers)


def meaning(line, view, language):
    try:
        return parse(line, view, language)
    except Quit:
        return "quit"
    except WantsHint:
        return "hint"


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_whatever_the_screen_offers_can_be_typed_and_offers_every_move(game, language):
    played = play_out(pr.new_game(game, 2, seed=1), 1, whim=1)
    views = [pr.view(state, seat) for state in played.states[:60] for seat in pr.to_act(state)]
    views = {(view.phase, *map(type, view.legal_actions[:2])): view for view in views}.values()
    assert len(views) >= 3
    for view in views:
        meant = [meaning(line, view, language) for line in on_offer(view, language)]
        assert [move for move in meant if move is not None] == [*view.legal_actions, "hint", "quit"]


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_each_english_spelling_means_the_same_in_german(game):
    view, understood = pr.view(pr.new_game(game, 2), 0), 0
    english = "lay guess whistle stop end_turn dig stow put_back claim ready keep wait hint quit"
    starts = {word[:end] for word in english.split() for end in range(1, len(word) + 1)}
    for line in (start + number for start in starts for number in ("", " 1")):
        with suppress(NotAMove):
            expected = meaning(line, view, "en")
            understood += 1
            try:
                assert meaning(line, view, "de") == expected
            except NotAMove as error:
                pytest.fail(f"{line}: {error}")
    assert understood > 25


def test_german_moves_can_be_typed_loosely():
    view = pr.view(pr.new_game("pearls", 2), 0)
    for line in "Wühlen 7", "wuehlen 7", "wuhlen7", "wu\u0308hlen 7", "w 7":
        assert parse(line, view, "de") == pearls.Dig(0, 7)
    assert parse("„Schwein gehabt!“ 2", view, "de") == pearls.Claim(0, 2)
    assert "ganz aus" in message(NotAMove, parse, "schwein 2", view, "de")


def test_a_game_in_german_is_told_refused_and_saved_in_german(play):
    lines = "legen 9", "pfiff", "legen 3", "stoppen", "abbrechen"
    status, out, err = play("whistle --log game.jsonl --language de", *lines)
    assert out.startswith("Spieler 0 und Computer 1 spielen „whistle“. Du bist Spieler 0.\n")
    assert "Hoppla! Diese Karte hast du nicht auf der Hand." in out
    assert "'pfiff' ist leider kein Zug." in out
    assert "Spieler 0: pfeifen | stoppen | Tipp | abbrechen" in out
    assert (status, moves()[:3]) == (0, (Lay(0, 3), Guess(1, 1), EndTurn(0)))
    assert err.startswith("\nDas Spiel ist gespeichert.")
    assert err.endswith("--log game.jsonl --language de\n")
