import io
import json
import pickle

import attrs
import pytest

import piggyrules as pr
from piggyrules import whistle
from tests.samples import CASES, DATA, HEADER, LAY, case

INPUTS = DATA / "inputs"
REFUSED = json.loads((INPUTS / "refused.json").read_text())


def read(*lines, **options):
    return pr.read_log(io.StringIO("".join(f"{line}\n" for line in lines)), **options)


def refusal(*lines):
    with pytest.raises(pr.LogError) as caught:
        list(pr.replay(read(*lines)))
    return caught.value


def header(**changes):
    return json.dumps(json.loads(HEADER) | changes)


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_stored_games_replay_to_their_stored_events(path):
    *events, last = map(json.loads, path.with_suffix(".expected.jsonl").read_text().splitlines())
    steps = list(pr.replay(pr.read_log(path)))
    assert [{"move": s.number, **pr.to_dict(e)} for s in steps for e in s.events] == events
    assert pr.to_dict(pr.view(steps[-1].state, None)) == last["view"]
    assert type(steps[0]) is pr.Step


@pytest.mark.parametrize("path", sorted((INPUTS / "same").glob("*.jsonl")), ids=lambda p: p.name)
def test_awkward_files_read_as_the_clean_one(path):
    moves = whistle.Lay(0, 3), whistle.Guess(1, 6), whistle.EndTurn(0)
    clean = pr.Log(pr.new_game("whistle", 2).setup, moves, ["Rosé", "Blue"])
    assert pr.read_log(path) == clean == pr.read_log(INPUTS / "clean.jsonl")


@pytest.mark.parametrize("name", [name for name in REFUSED if name.endswith(".jsonl")])
def test_refused_files_name_the_file_the_line_and_the_cause(name):
    path = INPUTS / "refused" / name
    with pytest.raises(pr.LogError) as caught:
        list(pr.replay(pr.read_log(path)))
    assert str(caught.value).startswith(f"{path}:{REFUSED[name]['line']}: ")
    assert REFUSED[name]["says"] in caught.value.args[0]


def test_an_illegal_move_has_its_number_line_and_cause_even_after_pickling():
    error = refusal(HEADER, "", LAY, "", LAY)
    for copy in error, pickle.loads(pickle.dumps(error)):
        assert (copy.move, copy.line, copy.__cause__.code) == (2, 5, "wrong_phase")
        assert str(copy) == (
            "line 5: move 2 is illegal: seat 0 cannot lay a card: seat 1 must guess now (W5)"
        )


def test_replay_yields_the_legal_moves_before_an_illegal_one():
    steps = pr.replay(read(HEADER, LAY, LAY))
    assert next(steps).state.laid == 3
    with pytest.raises(pr.LogError):
        next(steps)


def test_a_false_result_of_a_finished_game_is_refused():
    log = attrs.evolve(case("whistle-2"), result=pr.Result((0,), (4, 1)))
    with pytest.raises(pr.LogError, match=r"\[4, 1\], but the moves give .* \[4, 0\]"):
        list(pr.replay(log))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("```json", "Markdown fence"),
        (f"[{LAY}]", "JSON array"),
        ("[", "JSON array"),
        (f"{LAY},", "trailing comma"),
        (LAY.replace("3", "3, "), "trailing comma"),
        ("# Rosé's move", "comment"),
        (f"{LAY} // good move", "comment"),
        (LAY.replace(" ", "\xa0"), "non-breaking space"),
        (LAY.replace('"lay"', "\u201clay\u201d"), "curly quote"),
        (f"\ufeff{LAY}", "U+FEFF"),
        (LAY.replace('"', "'"), "single quotes"),
        (LAY.replace('"card"', "card"), "key without quotes"),
        (LAY.replace("3", "03"), "leading zero"),
        (LAY.replace("3", "None"), "Python's"),
        (LAY + LAY, "two objects"),
        ("{", "several lines"),
        (LAY[:-1], "before its object is closed"),
        (LAY[:14], "before its object is closed"),
        (LAY.replace('"lay"', '"lay'), "column 19"),
        (LAY.replace(",", ";"), "column 17"),
        ("lay 3", "expected a JSON object"),
        ("3", "expected a JSON object"),
        (LAY.replace("3", "NaN"), "NaN"),
        (LAY.replace("3", "1e999"), "too large"),
        (LAY.replace("3", "9" * 5000), "too many digits"),
        (LAY.replace("3", "1.5"), "card: expected a whole number, not 1.5"),
        (LAY.replace("0", "false"), "player: expected a whole number, not false"),
        (LAY.replace("}", ', "Card": 3}'), "duplicate key 'card'"),
        (LAY.replace("card", "crad"), "the key card is missing"),
        (LAY.replace("lay", "lya"), "did you mean lay?"),
        ("{}", "the key action is missing"),
        (HEADER, "second header"),
        ('{"result": {"winners": [0]}}', "result: the key scores is missing"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_line_is_told_for_what_it_is(line, says):
    error = refusal(HEADER, LAY, line)
    assert (error.line, error.move) == (3, 2)
    assert says in str(error)
    assert "Expecting" not in str(error)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (LAY, "the header is missing"),
        (f"[{HEADER},", "JSON array"),
        (header(format="piggyrules-state"), "expected piggyrules-log"),
        (header(version=2, clock=1), "version 2"),
        (header(version=0), "version 0"),
        (header(nmes=[]), "did you mean names?"),
        (header(variant="wistle"), "did you mean whistle?"),
        (header(variant="mine.yaml"), "no built-in variant"),
        (header(variant={"game": "whistle", "track": 9}), "feed_boxes (standard value)"),
        (header(players=5), "2 to 4 players"),
        (header(options={"starts": [0, 0]}), "(W2)"),
        (header(variant="pearls", seed=1, options={"starts": []}), "unknown key 'starts'"),
        (header(variant="pearls", seed=1e30), "seed: expected text or an exact whole number"),
        (header(variant="pearls", seed="\ud800"), "valid Unicode"),
        (header(names=["Solo"]), "each of the 2 seats, not 1"),
        (header(names=[1, 2]), "names, entry 1: expected text"),
        (header(meta=[]), "meta: expected an object"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_header(line, says):
    error = refusal(line, LAY)
    assert (error.line, error.move) == (1, None)
    assert says in str(error)


@pytest.mark.parametrize("name", pr.builtin_variants())
def test_an_embedded_variant_that_is_nearly_a_builtin_reads_as_it_would_alone(name):
    whole = pr.to_dict(pr.builtin_variant(name))
    change = {"display": 2} if whole["game"] == "pearls" else {"piglets": 3}
    partial = [{key: whole[key] for key in whole if key != gone} for gone in list(whole)[1:]]
    for data in whole, whole | change, whole | {"name": "mine"}, *partial:
        try:
            expected = pr.variant_from_dict(data)
        except pr.VariantError as error:
            assert str(error) in str(refusal(header(variant=data, seed=1)))
        else:
            assert read(header(variant=data, seed=1)).setup.variant == expected


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"cards": [True, 2, 3, 4, 5, 6]}, "expected a whole number, not true"),
        ({"guess_revealed": 1}, "expected true or false, not 1"),
        ({"Track": 24}, "duplicate key 'track'"),
        ({"trak": 24}, "did you mean track?"),
        ({"game": ["whistle"]}, "game: expected pearls"),
        ({"name": {}}, "name: expected text"),
    ],
)
def test_a_fault_in_an_embedded_builtin_is_not_overlooked(change, says):
    data = pr.to_dict(pr.builtin_variant("whistle")) | change
    assert says in str(refusal(header(variant=data)))


def test_an_empty_file_and_a_line_after_the_result():
    assert "empty" in str(refusal(" "))
    error = refusal(HEADER, '{"result": {"winners": [0], "scores": [4, 0]}}', LAY)
    assert error.line == 3
    assert "must be the last line" in str(error)


def test_seeds_names_and_meta_stay_as_written():
    meta = {" Key ": ["04", 1.0, None, {"NO": "yes"}]}
    log = read(header(variant=" Pearls", seed=" 007", names=[" no ", ""], meta=meta))
    assert (log.setup.seed, log.names, log.meta) == (" 007", (" no ", ""), meta)
    assert read(header(variant="pearls", seed=-(2**127))).setup.seed == str(-(2**127))


def test_other_keys_on_a_line_are_ignored_even_if_they_mean_something_elsewhere():
    line = LAY.replace("}", ', "number": true, "result": "ok", "format": 1}')
    assert read(HEADER, line).actions == (whistle.Lay(0, 3),)


@pytest.mark.parametrize("tail", [b'{"action": "gu', b'{"chat": "}', b'{"chat": "\xc3', b"\0" * 9])
def test_a_cut_off_line_is_dropped_only_on_request(tail):
    data = f"{HEADER}\n{LAY}\n".encode() + tail
    with pytest.raises(pr.LogError, match=r"line 3: the last line is cut off.*recover"):
        pr.read_log(io.BytesIO(data))
    with pytest.warns(UserWarning, match="line 3: the last line is cut off"):
        assert pr.read_log(io.BytesIO(data), recover=True) == read(HEADER, LAY)


@pytest.mark.parametrize("tail", ['{"action": "gu\n', '{"action": }', "oops"])
def test_recover_drops_nothing_else(tail):
    with pytest.raises(pr.LogError, match="line 2"):
        pr.read_log(io.StringIO(f"{HEADER}\n{tail}"), recover=True)


@pytest.mark.parametrize("options", [{"mode": "rb"}, {"encoding": "utf-8"}])
def test_an_unknown_encoding_is_refused(options, tmp_path):
    (path := tmp_path / "g.jsonl").write_bytes(f'{HEADER}\n{{"chat": "é"}}\n'.encode("cp1252"))
    with open(path, **options) as file, pytest.raises(pr.LogError, match="encoding") as caught:
        pr.read_log(file)
    assert caught.value.source == str(path)
    assert "mode" not in options or caught.value.line == 2


def test_a_missing_file_is_an_os_error_and_a_wrong_type_a_type_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        pr.read_log(tmp_path / "missing.jsonl")
    with pytest.raises(TypeError):
        pr.read_log(0)
    with pytest.raises(TypeError, match="read_log"):
        pr.replay("game.jsonl")


SHEETS = [
    (DATA / "sheets/whistle.yaml").read_text(encoding="utf-8"),
    (DATA / "sheets/pearls.yaml").read_text(encoding="utf-8"),
    "Game night\n\nPlayers: Ann, Ben\nTurns:\n- Ann: 3/6",
    "{variant: whistle, players: [Ann, Ben], turns: [Ben: 3/3]}",
    '{"variant": "whistle", "players": ["Ann", "Ben"], "turns": []}',
    json.dumps({"variant": {"game": "whistle"}, "players": ["Ann", "Ben"]}, indent=2),
]


@pytest.mark.parametrize(
    ("text", "says"),
    [*((sheet, "a score sheet") for sheet in SHEETS), ("# Mine\ngame: whistle", "a variant")],
    ids=range(len(SHEETS) + 1),
)
def test_a_file_of_another_kind_is_told_for_what_it_is(text, says, tmp_path):
    (path := tmp_path / "game").write_text(text, encoding="utf-16")
    for open_ in pr.read_log, pr.Recorder.resume, lambda path: next(pr.read_logs(path)):
        with pytest.raises(pr.LogError, match=f"game: this is {says}"):
            open_(path)
    with pytest.raises(pr.LogError, match=f"^this is {says}"):
        pr.parse_log(text)


@pytest.mark.parametrize("from_dict", [pr.log_from_dict, pr.state_from_dict])
def test_a_sheet_as_plain_data_is_told_for_what_it_is(from_dict):
    with pytest.raises(pr.FormatError, match="this is a score sheet"):
        from_dict({"variant": "whistle", "players": ["Ann", "Ben"], "turns": []})
