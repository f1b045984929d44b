"""``check``, ``convert`` and ``replay`` on archives, score sheets and packed files."""

import gzip
import io
import json
import sys

import pytest

import piggyrules as pr
from piggyrules.cli import main
from tests.samples import DATA, HEADER, LAY, case, random_moves

SHEETS = DATA / "sheets"
INPUTS = DATA / "inputs"
GOOD = f"{HEADER}\n{LAY}\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Gives the exit code, the output and the errors. The folder is an empty one."""

    def run(*args):
        return main([str(arg) for arg in args]), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def saved(name, data):
    data = data.encode() if isinstance(data, str) else data
    with open(name, "wb") as file:
        file.write(gzip.compress(data) if name.endswith(".gz") else data)
    return name


@pytest.mark.parametrize("name", ["all.jsonl", "all.jsonl.gz", "all.gz", "all"])
def test_check_sums_up_an_archive(run, name):
    saved(name, GOOD + pr.dump_log(case("whistle-2")) + GOOD)
    said = f"{name}: ok: 3 games, of which 1 finished, with 26 moves\n"
    assert run("check", name) == (0, said, "")


def test_check_names_each_bad_game_and_goes_on(run):
    games = [
        f"{GOOD}{LAY}\n",
        GOOD,
        f"{HEADER}\noops\n{LAY}\n",
        f"{HEADER[:50]}\n{LAY}\n",
        GOOD.replace("2}", '2, "names": ["Rosé", "Ben"]}'),
        GOOD + '{"result": {"winners": [0], "scores": [4, 0]}}\n',
        GOOD,
        GOOD[:-9],
    ]
    status, out, err = run("check", saved("all.jsonl", "".join(games).encode("cp1252")))
    assert (status, out) == (1, "")
    starts = [
        "all.jsonl:3: game 1: move 2 is illegal",
        "all.jsonl:7: game 3: expected a JSON object",
        "all.jsonl:9: game 4: the line ends before",
        "all.jsonl:11: game 5: unknown encoding",
        "all.jsonl:15: game 6: false result",
        "all.jsonl:19: game 8: the last line is cut off",
        "all.jsonl: 6 of 8 games are bad",
    ]
    assert [line[: len(s)] for line, s in zip(err.splitlines(), starts, strict=True)] == starts


def test_a_mistyped_header_spoils_only_its_own_game(run):
    game = pr.dump_log(case("whistle-2"))
    saved("all.jsonl", game + game.replace('"format"', '"formt"') + game)
    status, out, err = run("convert", "all.jsonl")
    assert (status, out) == (1, game * 2)
    assert "game 2: the key format is missing; is 'formt' a misspelling?" in err


def test_a_title_above_a_log_is_a_fault_of_that_log_and_no_game(run):
    (line,) = run("check", saved("one.jsonl", f"# Our game\n{GOOD}"))[2].splitlines()
    assert line.startswith("one.jsonl:1: not valid JSON: this line has a comment")


def test_a_header_on_several_lines_is_one_fault(run):
    (line,) = run("check", saved("one", json.dumps(json.loads(HEADER), indent=1)))[2].splitlines()
    assert line.startswith("one:1: this object is spread over several lines")


@pytest.mark.parametrize("before", ["", "oops\n"])
def test_check_says_when_a_limit_ends_the_file(run, before):
    saved("all.gz", GOOD + GOOD + before + "x" * 2_000_000 + "\n" + GOOD)
    status, _, err = run("check", "all.gz")
    assert status == 1
    assert err.startswith("all.gz:5: game 2: ")
    assert "1 MiB, which is the limit; the rest of the file was not read\n" in err


def test_check_warns_of_a_doubtful_variant(run):
    status, out, err = run("check", saved("mine.yaml.gz", "game: pearls\njoker: white"))
    assert (status, out[:17]) == (0, "mine.yaml.gz: ok:")
    assert err.startswith("warning: mine.yaml.gz: ")
    assert "white" in err


def test_game_chooses_one_of_an_archive_whatever_the_others_are(run):
    log = case("whistle-2")
    saved("all.jsonl", f"{HEADER}\noops\n{pr.dump_log(log)}{HEADER[:40]}")
    alone = saved("one.jsonl", pr.dump_log(log))
    for command in "replay", "convert":
        assert run(command, "all.jsonl", "--game", 2) == run(command, alone, "--game", 1)
        assert run(command, "all.jsonl", "--game", 2)[0] == 0
        said = "all.jsonl: there is no game 4, as the file has only 3 games\n"
        assert run(command, "all.jsonl", "--game", 4) == (1, "", said)


def test_replay_does_not_guess_which_game_is_meant(run):
    status, out, err = run("replay", saved("all.jsonl", GOOD * 2))
    assert (status, out) == (1, "")
    assert err.startswith("all.jsonl:3: a second game begins here; choose one with --game N")


def test_convert_gives_every_awkward_file_the_same_bytes(run):
    clean = pr.dump_log(pr.read_log(INPUTS / "clean.jsonl"))
    for path in (INPUTS / "same").glob("*.jsonl"):
        assert run("convert", path) == (0, clean, "")


def test_convert_prints_the_good_games_and_names_the_others(run):
    status, out, err = run("convert", saved("all.gz", f"{GOOD}{GOOD}{LAY}\n{GOOD}"))
    assert (status, out) == (1, pr.dump_log(pr.parse_log(GOOD)) * 2)
    assert err.startswith("all.gz:5: game 2: move 2 is illegal")


def test_convert_recovers_on_request(run):
    status, out, err = run("convert", INPUTS / "refused" / "cut-off.jsonl", "--recover")
    assert (status, len(pr.parse_log(out).actions), err[:9]) == (0, 2, "warning: ")


def test_convert_loses_no_character_where_the_output_is_not_utf_8(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(out := io.BytesIO(), "cp1252"))
    assert main(["convert", str(INPUTS / "clean.jsonl")]) == 0
    assert pr.read_log(io.BytesIO(out.getvalue())).names == ("Rosé", "Blue")


@pytest.mark.parametrize("game", ["whistle", "pearls"])
@pytest.mark.parametrize("name", ["sheet.yaml", "sheet.txt", "sheet.yml.gz"])
def test_a_sheet_is_taken_as_its_log_is(run, game, name):
    log = pr.read_sheet(saved(name, (SHEETS / f"{game}.yaml").read_bytes()))
    assert run("convert", name)[:2] == (0, pr.dump_log(log))
    assert run("check", name)[1].startswith(f"{name}: ok: a score sheet of ")
    pr.write_log(log, "log.jsonl")
    assert run("replay", name, "--json") == run("replay", "log.jsonl", "--json")


@pytest.mark.parametrize("game", ["whistle", "pearls"])
@pytest.mark.parametrize(
    "command", [["replay"], ["replay", "--html", "-"], ["replay", "--json"], ["convert"]]
)
def test_made_up_digs_are_said_to_be(run, game, command):
    status, out, err = run(*command, SHEETS / f"{game}.yaml")
    assert (status, "digs are made up" in out + err) == (0, game == "pearls")


def test_variant_replaces_that_of_a_sheet_but_not_that_of_a_log(run):
    saved("sheet.yaml", "variant: whistle\nplayers: [Ann, Ben]\nturns: [Ann: 7/7]")
    saved("ours.yaml", "game: whistle\nname: ours\ncards: [1, 7]")
    for command in "check", "convert", "replay":
        status, _, err = run(command, "sheet.yaml")
        assert (status, err[:13]) == (1, "sheet.yaml:3:")
        status, out, err = run(command, "sheet.yaml", "--variant", "ours.yaml")
        assert (status, "ours" in out, err) == (0, True, "")
        status, out, err = run(command, saved("log", GOOD), "--variant", "ours.yaml")
        assert (status, "only for score sheets" in err) == (0, True)
        assert out == run(command, "log")[1]


@pytest.mark.parametrize("name", ["sheet.yaml", "sheet.json", "sheet.txt"])
def test_a_sheet_saved_as_json_is_no_log_even_with_such_a_key_in_its_meta(run, name):
    sheet = {"variant": "whistle", "players": ["A", "B"], "turns": [], "meta": {"format": "cup"}}
    assert "a score sheet" in run("check", saved(name, json.dumps(sheet)))[1]


def test_a_variant_is_no_game_and_a_sheet_only_one(run):
    assert "this is a variant" in run("replay", INPUTS / "clean.yaml")[2]
    assert "only 1 game\n" in run("replay", SHEETS / "whistle.yaml", "--game", 2)[2]
    assert run("replay", saved("log.yaml", GOOD))[0] == 0


@pytest.mark.parametrize(("command", "text"), [("check", ""), ("replay", ""), ("convert", "# Us")])
def test_an_empty_sheet_is_not_called_a_log(run, command, text):
    assert run(command, saved("sunday.yaml", text))[2].startswith("sunday.yaml: the file is empty")


def test_check_knows_every_typed_sheet(run):
    status, out, err = run("check", *SHEETS.glob("typed/*"))
    assert (status, out.count("ok: a score sheet"), err) == (0, 11, "")


def test_a_sheet_with_german_keys_is_not_called_a_variant(run):
    said = run("check", saved("sonntag.yaml", "Variante: whistle\nSpieler: Ann, Ben"))[2]
    assert said == "sonntag.yaml:1: unknown key 'variante'; did you mean variant?\n"


def test_check_warns_of_a_doubtful_sheet(run):
    saved("sunday.yaml", "variant: whistle\nplayers: Ann, Ben and Cleo\nturns:")
    status, out, err = run("check", "sunday.yaml")
    assert (status, "2 players" in out) == (0, True)
    assert err.startswith("warning: sunday.yaml:2: players: 'Ben and Cleo' is one player")


def test_a_game_that_the_commands_know_nothing_of(run, third_game):
    start = pr.new_game("windfall", 2, seed=1)
    log = pr.Log(start.setup, [action for action, _ in random_moves(start, 5)])
    saved("all.gz", GOOD + pr.dump_log(log))
    assert run("convert", "all.gz", "--game", 2) == (0, pr.dump_log(log), "")
    assert run("check", "all.gz")[0] == run("replay", "all.gz", "--game", 2)[0] == 0
    assert pr.log_from_dict(pr.to_dict(log)) == log


class Pipe(io.BytesIO):
    def seekable(self):
        return False

    def seek(self, *_):
        raise io.UnsupportedOperation


@pytest.mark.parametrize("path", [SHEETS / "whistle.yaml", INPUTS / "clean.jsonl"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input_can_be_any_of_them(run, path, pack, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(pack(path.read_bytes()))))
    assert run("convert", "-") == run("convert", path)
