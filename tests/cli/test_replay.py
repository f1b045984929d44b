import io
import json
import shutil
from pathlib import Path

import pytest

import piggyrules as pr
from piggyrules.cli import main
from piggyrules.render import to_html
from tests.render.extremes import AWKWARD_NAMES, EXTREMES, film, random_log
from tests.samples import DATA

ROOT = Path(__file__).parents[2]
REFUSED = DATA / "inputs" / "refused"
WHISTLE = ROOT / "examples" / "whistle.jsonl"


@pytest.fixture
def replay(capsys):
    """Gives the exit code, the output and the errors."""

    def run(*args):
        try:
            status = main(["replay", *map(str, args)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def records(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("name", ["pearls-3", "pearls-tiny-2", "whistle-2", "whistle-strict-3"])
def test_json_gives_the_expected_events(replay, name):
    status, out, err = replay(DATA / "cases" / f"{name}.jsonl", "--json")
    assert (status, err) == (0, "")
    assert records(out) == records((DATA / "cases" / f"{name}.expected.jsonl").read_text())


def test_the_story_has_names_and_ends_with_the_table(replay):
    status, out, err = replay(WHISTLE)
    assert (status, err) == (0, "")
    assert out.startswith("Ann, Ben and Cleo play whistle.\n")
    assert "\n\n 1. Ann lays" in out
    assert " 2. Ben guesses 6, but the card is the 1.\n    Ann's piglet hops 6 spaces" in out
    assert "\n\nThe table after 38 moves:\nRing of 24 spaces" in out
    assert out.endswith("Ann wins with 4 apples!\n")


def test_the_pearls_example_is_a_whole_game(replay):
    status, out, _ = replay(ROOT / "examples" / "pearls.jsonl")
    assert status == 0
    assert out.index("Slot 0:") < out.index(" 1. ") < out.index("forfeits") < out.index("bonus")
    assert out.endswith("Cleo wins with 3 points!\n")


@pytest.mark.parametrize(
    ("flags", "viewer", "told", "laid"),
    [
        ([], None, 1, None),
        (["--as", 0], 0, 1, 1),
        (["--as", 1], 1, None, None),
        (["--as", "Ann"], 0, 1, 1),
        (["--as", " ben"], 1, None, None),
        (["--spectator"], None, None, None),
    ],
)
def test_as_and_spectator_redact(replay, flags, viewer, told, laid):
    event, end = records(replay(WHISTLE, "--upto", 1, "--json", *flags)[1])
    assert (event["card"], end["view"]["viewer"], end["view"]["laid"]) == (told, viewer, laid)
    assert (end["moves"], end["result"]) == (1, None)
    for form in [], ["--html", "-"]:
        assert ("lays the 1" in replay(WHISTLE, "--upto", 1, *flags, *form)[1]) == bool(told)


def test_upto_0_shows_the_first_table(replay):
    assert replay(WHISTLE, "--upto", 0)[1].endswith("Ann must lay a card.\n")
    [end] = records(replay(WHISTLE, "--upto", 0, "--json")[1])
    assert end["moves"] == 0
    assert len(film(replay(WHISTLE, "--upto", 0, "--html", "-")[1])["frames"]) == 1


def test_upto_beyond_the_end_tells_all_and_warns(replay):
    whole = replay(WHISTLE)[1]
    assert replay(WHISTLE, "--upto", 38) == (0, whole, "")
    assert replay(WHISTLE, "--upto", 39) == (0, whole, "warning: the log has only 38 moves\n")


def test_an_illegal_move_is_named_after_the_moves_before_it(replay):
    path = REFUSED / "double-click.jsonl"
    status, out, err = replay(path)
    assert status == 1
    assert out.endswith("face down.\n")
    assert err.startswith(f"{path}:3: move 2 is illegal: seat 0 cannot lay a card")
    assert err.endswith("(W5)\n")
    assert replay(path, "--upto", 1)[0] == 0


def test_a_false_result_is_refused_whenever_the_last_move_is_reached(replay):
    path = REFUSED / "false-result.jsonl"
    assert [replay(path, "--upto", n)[0] for n in (2, 3, 4)] == [0, 1, 1]


def test_recover_drops_a_cut_off_line(replay):
    assert replay(REFUSED / "cut-off.jsonl")[0] == 1
    status, out, err = replay(REFUSED / "cut-off.jsonl", "--recover")
    assert (status, "after 2 moves" in out) == (0, True)
    assert err.startswith("warning: ")


def test_standard_input_is_read_as_bytes(replay, monkeypatch):
    utf16 = WHISTLE.read_text().encode("utf-16")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(utf16), encoding="ascii"))
    assert replay("-") == replay(WHISTLE)


def test_a_closed_standard_input_is_named(replay, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert replay("-") == (1, "", "standard input is closed\n")


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        (["--as", 3], "the seats are 0 to 2"),
        (["--as", "Anne"], "'Anne' is no seat: the seats are 0 to 2, for 'Ann', 'Ben' and 'Cleo'"),
        (["--upto", -1], "whole number"),
        (["--as", 0, "--spectator"], "not allowed"),
        (["--json", "--html", "-"], "not allowed"),
    ],
)
def test_bad_usage_exits_with_2(replay, flags, says):
    status, out, err = replay(WHISTLE, *flags)
    assert (status, out) == (2, "")
    assert says in err


def test_as_takes_a_number_before_a_name_and_never_guesses(replay, tmp_path):
    def viewer(seat, *names):
        pr.write_log(pr.Log(pr.new_game("whistle", 3).setup, [], names or None), path)
        status, out, err = replay(path, "--json", "--as", seat)
        return err if status else records(out)[-1]["view"]["viewer"]

    path = tmp_path / "game.jsonl"
    assert viewer("1", "1", "7", "Zoë") == viewer("7", "1", "7", "Zoë") == 1
    assert viewer("ZOE\u0308", "1", "7", "Zoë") == viewer("ann", "Ann", "Ben", "ann") == 2
    assert "the name of several seats" in viewer("Ann", "Ann", "Ben", "Ann")
    assert "'Ann' is no seat: the seats are 0 to 2\n" in viewer("Ann")


def test_no_control_character_from_the_file_is_printed(replay, tmp_path):
    log = random_log(*EXTREMES["largest search"], 60, names=AWKWARD_NAMES)
    pr.write_log(log, tmp_path / "log")
    status, out, _ = replay(tmp_path / "log")
    assert status == 0
    assert out.replace("\n", "").isprintable()


def test_html_replaces_an_empty_file_or_an_earlier_page(replay, tmp_path):
    page = tmp_path / "page.html"
    page.touch()
    assert replay(WHISTLE, "--html", page, "--upto", 1) == (0, "", "")
    assert replay(WHISTLE, "--html", page) == (0, "", "")
    assert page.read_text() == to_html(pr.read_log(WHISTLE))
    assert [*tmp_path.iterdir()] == [page]


def test_html_leaves_the_log_and_any_other_file_alone(replay, tmp_path):
    log, other = Path(shutil.copy(WHISTLE, tmp_path)), tmp_path / "index.html"
    other.write_text("<!DOCTYPE html><p>My own page")
    for target in log, other:
        before = target.read_bytes()
        status, _, err = replay(log, "--html", target)
        assert (status, target.read_bytes()) == (1, before)
        assert err.startswith(f"{target}: exists and is not a replay page")


def test_a_bad_log_leaves_the_earlier_page_whole(replay, tmp_path):
    page = tmp_path / "page.html"
    replay(WHISTLE, "--html", page)
    before = page.read_bytes()
    assert replay(REFUSED / "double-click.jsonl", "--html", page)[0] == 1
    assert page.read_bytes() == before


@pytest.mark.parametrize(
    ("out", "says"), [("no/page", "No such folder"), (".", "Not a plain file")]
)
def test_html_names_a_place_where_it_cannot_write(replay, tmp_path, out, says):
    status, _, err = replay(WHISTLE, "--html", tmp_path / out)
    assert (status, says in err) == (1, True)


def test_the_story_and_the_page_are_in_the_language_asked_for(replay):
    assert " 1. Ann legt verdeckt die 1.\n" in replay(WHISTLE, "--language", "de")[1]
    assert '<html lang="de">' in replay(WHISTLE, "--language", "de", "--html", "-")[1]
    assert replay(WHISTLE, "--language", "de", "--json") == replay(WHISTLE, "--json")
    status, _, err = replay(WHISTLE, "--language", "tlh")
    assert (status, "--language: invalid choice" in err) == (2, True)
