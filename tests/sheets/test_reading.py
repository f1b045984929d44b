"""What a good sheet gives, and the keys that the sheets of all games have."""

import gzip
import io
import json
import pickle

import pytest

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.sheets import has_made_up_moves, is_sheet
from tests.playing import message, variant
from tests.samples import DATA, ROOT, case
from tests.sheets.sheets import (
    PEARLS,
    SHEETS,
    TINY,
    WHISTLE,
    edited,
    events_of,
    lines_of,
    outline,
    read,
    slip,
)


def test_a_sheet_of_whistle_gives_its_moves():
    log = pr.read_sheet(SHEETS / "whistle.yaml")
    assert list(map(pr.to_dict, log.actions)) == lines_of("whistle.actions.jsonl")
    assert (log.names, log.meta, log.result) == (("Ann", "Ben"), None, pr.Result((0,), (4, 0)))
    assert (log.setup.options["first_player"], log.source) == (1, str(SHEETS / "whistle.yaml"))


def test_a_sheet_of_pearls_gives_its_outline():
    log = pr.read_sheet(SHEETS / "pearls.yaml")
    assert list(map(pr.to_dict, outline(events_of(log)))) == lines_of("pearls.outline.jsonl")
    # The troughs list 30 tiles, of which 4 were kept.
    assert [type(action) for action in log.actions].count(pearls.Dig) == 26


def test_a_round_without_a_claim_stalls_and_a_slot_tells_equal_cards_apart():
    assert outline(events_of(read(TINY)))[:2] == [pearls.Stalled(), pearls.Claimed(0, 1, True)]


def test_p16_a_pass_costs_one_dig_of_mud():
    text = edited(TINY, "  display: 2", "  display: 2\n  take_turns: true")
    events = events_of(read(text))
    mud = [event.player for event in events if isinstance(event, pearls.TileDug) and not event.tile]
    assert mud == [0, 1, 0, 1]  # Every round ends with the player who did not begin it.
    assert outline(events) == outline(events_of(read(TINY)))


def test_an_unfinished_race_ends_its_last_turn():
    log = read("variant: whistle\nplayers: [Ann, Ben, Cleo]\nturns:\n- Cleo: 1/2")
    assert log.actions == (whistle.Lay(2, 1), whistle.Guess(0, 2), whistle.EndTurn(2))
    assert log.result is None


@pytest.mark.parametrize("text", [WHISTLE.split("  - ")[0], PEARLS.split("  - ")[0]])
def test_a_sheet_can_be_checked_before_the_first_move(text):
    assert read(text).actions == ()


@pytest.mark.parametrize("text", [WHISTLE, PEARLS, TINY])
def test_the_log_can_be_stored_and_still_says_whether_moves_are_made_up(text, tmp_path):
    pr.write_log(read(text), tmp_path / "game.jsonl")
    stored = pr.read_log(tmp_path / "game.jsonl")
    assert stored == read(text)
    assert has_made_up_moves(stored) == (text != WHISTLE)


def test_a_recorded_game_has_no_made_up_moves():
    assert not has_made_up_moves(case("pearls-tiny-2"))


def test_options_and_meta():
    more = "options: {spares: [3, 20], starts: [12, 0]}\nmeta: {Day: 2024-05-01, by: [No, 007]}\n"
    log = read(more + WHISTLE.split("  - Ann")[0] + "version: 1")
    assert log.setup.options == {"first_player": 1, "starts": (12, 0), "spares": (3, 20)}
    assert json.dumps(log.meta) == '{"Day": "2024-05-01", "by": ["No", "007"]}'


@pytest.mark.parametrize("winner", ["Ann", "[ann]", "", "[]", "null"])
def test_a_true_or_blank_winner_changes_nothing(winner):
    assert read(f"{WHISTLE}winner: {winner}") == read(WHISTLE)


@pytest.mark.parametrize("winner", ["[Ben, Ann]", "Ann, Ben"])
def test_a_win_can_be_shared(winner):
    assert read(f"{TINY}winner: {winner}").result == pr.Result((0, 1), (2, 2))


@pytest.mark.parametrize("own", ["variant: whistle\n", "variant: no-such-thing\n", ""])
def test_a_given_variant_replaces_the_sheets_own(own):
    text = edited(WHISTLE, "variant: whistle\n", own)
    longer = variant("whistle", apples_to_win=5, apples_per_box=9)
    log = read(text, variant=longer)
    assert (log.setup.variant, log.result) == (longer, None)
    assert read(text, variant="whistle") == read(WHISTLE)


def test_an_error_has_the_file_and_the_line(tmp_path):
    (path := tmp_path / "sunday.yaml").write_text(edited(WHISTLE, "Ann: 2/2", "Anne: 2/2"))
    with pytest.raises(pr.LogError) as caught, open(path, encoding="utf-8") as file:
        pr.read_sheet(file)
    expected = f"{path}:5: turn 2: nobody is called 'Anne'; did you mean Ann?"
    assert str(pickle.loads(pickle.dumps(caught.value))) == expected


def test_wrong_arguments():
    assert message(TypeError, pr.read_sheet, 3) == "expected a path or an open file, not 3"
    assert "name or a Variant, not 3" in message(TypeError, read, WHISTLE, variant=3)
    assert "did you mean whistle?" in message(pr.SetupError, read, WHISTLE, variant="wistle")


def test_a_game_without_sheets_is_refused_by_name(third_game):
    text = f"variant: {third_game.name}\nplayers: [Ann, Ben]"
    assert slip(text) == (1, f"variant: {third_game.name} has no score sheets")


@pytest.mark.parametrize(
    "text",
    [
        WHISTLE,
        '{"Players": ["Ann", "Ben"]}',
        "  PLAYERS : [Ann, Ben",
        "variant: whistle\nplayer: [Ann, Ben]",
        "variant:whistle\nplayers:[Ann, Ben]",
    ],
)
def test_a_sheet_is_known_even_with_a_slip(text):
    assert is_sheet(text)


@pytest.mark.parametrize(
    "text",
    ["", "game: whistle\nname: 'short, players: 2'", "game: [whistle\n# kids, players: 2"],
)
def test_a_variant_is_no_sheet(text):
    assert not is_sheet(text)


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_a_sheet_of_version_1(game):
    """What users stored opens in every later release, and gives the same log."""
    stored = DATA / "stored" / "v1"
    log = pr.read_sheet(stored / f"{game}-sheet.yaml")
    assert log == pr.read_log(stored / f"{game}-sheet.jsonl")
    assert has_made_up_moves(pr.read_log(stored / f"{game}-sheet.jsonl")) == (game == "pearls")


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_the_example_is_a_whole_game(game):
    log = pr.read_sheet(ROOT / "examples" / f"{game}-sheet.yaml")
    assert log.result == pr.result(list(pr.replay(log))[-1].state) is not None


def test_a_packed_sheet_is_measured_as_it_unpacks():
    packed = gzip.compress(WHISTLE.encode() + b"#" * 300_000)
    expected = "the score sheet is larger than 256 KiB, which is the limit"
    assert message(pr.LogError, pr.read_sheet, io.BytesIO(packed)) == expected


def test_nesting_is_limited():
    assert "nested more than 16 deep" in slip(f"{WHISTLE}meta: {'[' * 500}")[1]
