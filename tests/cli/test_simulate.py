import json
import sys

import pytest

import piggyrules as pr
from piggyrules import bots
from piggyrules.cli import main

RUN = ["simulate", "whistle-quick", "--games", "10", "--seed", "5"]


@pytest.fixture(autouse=True)
def _in_a_folder_that_python_does_not_search(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])


@pytest.mark.parametrize("command", [[*RUN, "--bots"], ["play", "whistle", "--seats"]])
def test_a_missing_extra_is_no_bug_of_the_bot(command, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert main([*command, "perfect,random"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("the bot perfect needs numpy, from the extra 'bots'")


def test_json_has_the_report(capsys, tmp_path):
    assert main([*RUN, "--bots", "random, Random,random", "--json", "--logs", "logs"]) == 0
    out, err = capsys.readouterr()
    found, report = (
        json.loads(out),
        bots.simulate("whistle-quick", ["random"] * 3, games=10, seed=5),
    )
    assert (found["games"], found["unfinished"], found["seed"], err) == (10, 0, "5", "")
    assert found["wins"] == list(report.wins)
    assert found["intervals"] == list(map(list, report.intervals))
    assert found["mean_length"] == report.mean_length
    assert len(list((tmp_path / "logs").iterdir())) == 10


def test_text_has_a_line_for_each_seat(capsys):
    assert main([*RUN, "--bots", "smart,random", "--max-moves", "1"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "10 games of whistle-quick, with the seed 5",
        "Seat  Bot            Wins    Rate  95% interval",
        "   0  smart             0    0.0%  0.0% to 27.8%",
        "   1  random            0    0.0%  0.0% to 27.8%",
        "Unfinished at the move limit: 10",
    ]


def test_rotation_adds_a_line_for_each_bot_and_rows_go_to_their_file(capsys, tmp_path):
    assert main([*RUN, "--bots", "smart,random", "--rotate", "--rows", "rows.CSV"]) == 0
    assert capsys.readouterr().out.splitlines()[1:6] == [
        "Seat  Bot            Wins    Rate  95% interval",
        " all  smart            10  100.0%  72.2% to 100.0%",
        " all  random            0    0.0%  0.0% to 27.8%",
        "   0  all               5   50.0%  23.7% to 76.3%",
        "   1  all               5   50.0%  23.7% to 76.3%",
    ]
    header, *rows = (tmp_path / "rows.CSV").read_text().splitlines()
    assert header == "game,seed,seat_0,seat_1,score_0,score_1,winner_0,winner_1,moves"
    assert [row.split(",")[2] for row in rows] == ["smart", "random"] * 5
    assert main([*RUN, "--bots", "smart,random", "--rotate", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["bot_wins"] == [10, 0]


@pytest.mark.parametrize(
    ("file", "cause"), [("rows", "must end in"), ("no/rows.csv", "rows.csv: No")]
)
def test_a_bad_file_for_the_rows_gets_one_message(file, cause, capsys):
    assert main([*RUN, "--bots", "random,random", "--rows", file]) == 1
    out, err = capsys.readouterr()
    assert (out, cause in err, err.count("\n")) == ("", True, 1)


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main([*RUN, "--bots", "random,random"]) == 0
    assert "10/10" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["smart"], "2 to 4 players"),
        (["smart,"], "no bot ''"),
        (["smart,human"], "no bot 'human'"),
        (["smart,\x1b[2J:x"], "cannot load"),
        (["tests.bots.habits:Quitter,smart"], "in seat 0 tried to exit"),
    ],
)
def test_bad_bots_get_one_message(more, cause, capsys):
    assert main([*RUN, "--bots", *more]) == 1
    out, err = capsys.readouterr()
    assert (out, cause in err, err[:-1].isprintable()) == ("", True, True)


@pytest.mark.parametrize("command", [[*RUN, "--bots"], ["play", "whistle", "--seats"]])
@pytest.mark.parametrize("bot", ["Buggy", "Cancelled", "Disconnected", "EarlyQuitter", "Quitter"])
def test_whatever_a_bot_raises_is_a_failure_that_names_it(command, bot, capsys):
    assert main([*command, f"tests.bots.habits:{bot},smart"]) == 1
    err = capsys.readouterr().err
    assert f"the bot 'tests.bots.habits:{bot}'" in err
    assert err.replace("\n", "").isprintable()


def test_options_reach_every_game(tmp_path):
    options = ["--option", " First_Player = '1'", "--option=spares=[3.0, 04,]"]
    assert main([*RUN, "--bots", "random,random", "--logs", "logs", *options]) == 0
    found = {pr.read_log(path).setup for path in (tmp_path / "logs").iterdir()}
    assert found == {pr.new_game("whistle-quick", 2, first_player=1, spares=[3, 4]).setup}


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("first-player=1", "no option 'first-player'; did you mean first_player?"),
        ("track=30", "set it in a variant file"),
        ("seed=1", "no option 'seed'"),
        ("first_player=", "first_player: expected a whole number"),
        ("first_player=2", "first_player must be a seat"),
        ("starts=12,0", "expected a list in square brackets"),
        ("starts=[12, x]", "starts, entry 2: expected a whole number\n"),  # It could be a secret.
        ("starts=[12", "starts: this is not valid YAML; check its brackets"),
        ("starts=\x1b[2J", "starts: this is not valid YAML"),
        ("starts=\udcff", "starts: this is not valid YAML"),
        ("starts=" + "[" * 99, "starts: this is not valid YAML"),
    ],
)
def test_a_bad_option_gets_one_message(option, cause, capsys):
    assert main([*RUN, "--bots", "random,random", "--option", option]) == 1
    out, err = capsys.readouterr()
    assert (out, cause in err, err[:-1].isprintable()) == ("", True, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["starts"], "NAME=VALUE"), (["=1"], "NAME=VALUE"), (["starts=[]", "Starts=[]"], "twice")],
)
def test_an_option_needs_one_name_and_one_value(options, cause, capsys):
    with pytest.raises(SystemExit) as caught:
        main([*RUN, "--bots", "random,random", *(f"--option={option}" for option in options)])
    assert (caught.value.code, cause in capsys.readouterr().err) == (2, True)


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_given_deal_is_in_the_logs_but_not_in_the_report(form, capsys, tmp_path):
    card = "first_cards=[{Pearls: [purple, green, blue], points: 1}]"
    deal = ["--option", card, "--option", "first_tiles=[[[red], []]]"]
    run = ["simulate", "pearls-turns", "--bots", "smart,smart", "--games", "1", "--logs", "."]
    assert main([*run, *deal, *form]) == 0
    out, err = capsys.readouterr()
    assert [word for word in ("first_", "purple", "red") if word in out + err] == []
    state = pr.read_log(tmp_path / "game-000000.jsonl").setup.start()
    assert pr.view(state, None).display[0] == pr.pearls.Card(["blue", "green", "purple"], 1)
    assert state.heap[:2] == (("red",), ())
