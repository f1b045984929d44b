import json

import attrs
import pytest
import yaml

import piggyrules as pr
from tests.samples import DATA, ROOT

INPUTS = DATA / "inputs"
REFUSED = json.loads((INPUTS / "refused.json").read_text())
WHISTLE, PEARLS = pr.builtin_variant("whistle"), pr.builtin_variant("pearls")


def refusal(text):
    with pytest.raises(pr.VariantError) as caught:
        pr.parse_variant(text)
    return caught.value


def test_left_out_keys_are_standard_and_the_expected_type_decides():
    assert pr.load_variant(INPUTS / "clean.yaml") == attrs.evolve(
        WHISTLE, name="no", track=20, feed_boxes=(0, 10), guess_revealed=False
    )
    assert pr.parse_variant("game: pearls") == attrs.evolve(PEARLS, name="custom")


@pytest.mark.parametrize("path", sorted((INPUTS / "same").glob("*.yaml")), ids=lambda p: p.name)
def test_awkward_files_read_as_the_clean_one(path):
    assert pr.load_variant(path) == pr.load_variant(INPUTS / "clean.yaml")


@pytest.mark.parametrize("name", [name for name in REFUSED if name.endswith(".yaml")])
def test_refused_files_name_the_file_the_line_and_the_cause(name):
    path = INPUTS / "refused" / name
    with pytest.raises(pr.VariantError) as caught:
        pr.load_variant(path)
    error = caught.value
    assert error.line == (REFUSED[name]["line"] or 2)
    assert str(error).startswith(f"{path}:{error.line}: ")
    assert REFUSED[name]["says"] in error.args[0]


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        *((f"track: {n}", "track", 30) for n in ("030", "30.0", "30.", "+30", '" 30 "', "30\t")),
        *((f"guess_revealed: {w}", "guess_revealed", False) for w in ("no", "OFF", "'False'")),
        *((f"guess_revealed: {w}", "guess_revealed", True) for w in ("Yes", "on", "tRUE")),
        *((f"max_cards_per_turn: {w}", "max_cards_per_turn", None) for w in ("", "~", "Null")),
        *((f"name: {w}", "name", w) for w in ("no", "010", "1:20", "null", "2026-01-01", "1e3")),
        ("name: ' Big  Pig '", "name", " Big  Pig "),
        ("' TRACK ': 30", "track", 30),
        ("track: 30\n---\n", "track", 30),
    ],
)
def test_spellings(line, key, value):
    assert getattr(pr.parse_variant(f"game: whistle\n{line}"), key) == value


@pytest.mark.parametrize(("written", "joker"), [("null", None), ("", None), ("'null'", "null")])
def test_only_an_unquoted_null_means_no_joker(written, joker):
    assert pr.parse_variant(f"game: pearls\njoker: {written}").joker == joker


@pytest.mark.parametrize(
    ("rest", "line", "says"),
    [
        ("track: true", 2, "track: expected a whole number, not 'true'"),
        *((f"track: {n}", 2, "whole number") for n in ("1.5", ".nan", "0x18", "2_4", "\u0663")),
        ("track:", 2, "not an empty value"),
        ("apples_per_box: 1.000", 2, "ambiguous"),
        ("guess_revealed: 1", 2, "expected true or false"),
        ("name: [a]", 2, "name: expected text, not a list"),
        ("cards: 1, 2", 2, "cards: expected a list"),
        ("cards:\n  - 1\n  - two", 4, "cards, entry 2: expected a whole number"),
        ("track: 30\nTRACK: 30", 3, "duplicate key 'TRACK'; it is on line 2 too"),
        ("feed-boxes: [0]", 2, "did you mean feed_boxes?"),
        ("zzz: 1", 2, "expected name, track"),
        ("track: !!int 30", 2, "tags"),
        ("track: *nowhere", 2, "alias"),
        ("[a]: 1", 2, "a key must be text"),
        ("---\ngame: pearls", 2, "second document"),
        ("cards: [1, 2\ntrack: 30", 2, "lacks a comma, or its closing ']'"),
        ("name: a\x1bb", 2, "U+001B"),
        ('name: "\\ud800"', 2, "valid Unicode"),
        ('name: "\\U00110000"', None, "out of range"),
        ("track:\u200b30\nname: x", 2, "zero width space"),
        ("track:30\nname: x", 2, "a colon needs a space after it"),
        ("name: 'mine", 2, "a closing quote is missing"),
        ("name: a: b", 2, "a second colon"),
        ("  track: 30", 2, "does not fit the one above it"),
        ("name: @home", 2, "text that begins with @ must stand in quotes"),
        ("name: ?", 2, "text that begins with ? must"),
        ("name: **mine**", 2, "text that begins with * must"),
        ('name: "\\q"', 2, "not valid YAML"),
        ("```", 2, "Markdown fence"),
        ("track: 10", 2, "track is 10; the variant inherits feed_boxes (standard value)"),
        (
            "name: x\ntrack: 30\nfeed_boxes: [0, 30]",
            4,
            "feed_boxes has 30, but may have only 0 to 29",
        ),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused(rest, line, says):
    error = refusal(f"game: whistle\n{rest}")
    assert error.line == line
    assert says in str(error)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "found nothing"),
        ("# only a comment", "found nothing"),
        ("- game: whistle", "found a list"),
        ("```yaml\ngame: whistle\n```", "Markdown fence"),
        ("track: 30", "the key game is missing"),
        ("gamee: whistle", "is 'gamee' a misspelling?"),
        ("game: wistle", "did you mean whistle?"),
        ("game: pearls\ncards_in_play: {2: 12, 02: 12}", "duplicate key 2"),
        ("game: pearls\nkeep: some", "keep: 'some' is unknown"),
        ("game: pearls\ntiles: [{pearls: [red], cuont: 2}]", "entry 1: unknown key 'cuont'"),
        ("game: pearls\ncolors: [red]", "; the variant inherits tiles (standard value)"),
    ],
)
def test_whole_texts_that_are_refused(text, says):
    assert says in str(refusal(text))


def test_another_key_is_not_taken_for_a_misspelling():
    assert str(refusal("name: mine")) == "the key game is missing"


def test_an_error_points_to_the_entry_and_the_column():
    error = refusal("game: pearls\ntiles:\n  - {pearls: [red]}\n  - {pearls: [pink]}")
    assert (error.source, error.line, error.column) == (None, 4, 5)


def test_an_unknown_encoding_is_refused_at_its_line(tmp_path):
    (path := tmp_path / "v.yaml").write_bytes("game: whistle\r\nname: Rosé\r\n".encode("cp1252"))
    with pytest.raises(pr.VariantError, match=r"v\.yaml:2: unknown encoding"):
        pr.load_variant(path)


def test_a_missing_file_is_an_os_error_and_a_wrong_type_a_type_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        pr.load_variant(tmp_path / "missing.yaml")
    for call in pr.load_variant, pr.parse_variant, pr.dump_variant, pr.builtin_variant:
        with pytest.raises(TypeError):
            call(0)


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_a_dump_has_every_key_and_keeps_counts_as_written(game):
    shipped = (ROOT / f"src/piggyrules/{game}/variants/{game}.yaml").read_text()
    assert yaml.safe_load(pr.dump_variant(pr.builtin_variant(game))) == yaml.safe_load(shipped)


@pytest.mark.parametrize(
    "word",
    ["no", "nULL", " null ", "~", "010", "a: b", "#", "é🐷", "'\"", "[", "a, b", "game", "="],
)
def test_any_name_and_color_survives_a_dump(word):
    variant = attrs.evolve(PEARLS, name=f"{word}\t\n\x1b\x85\u2028\ufeff ", joker=word)
    text = pr.dump_variant(variant)
    assert pr.parse_variant(text) == variant
    assert text.replace("\n", "").isprintable()


def test_builtin_names_are_found_in_any_case_and_misspellings_get_a_hint():
    assert pr.builtin_variant(" Whistle ") is WHISTLE
    with pytest.raises(pr.SetupError, match="did you mean pearls-gentle"):
        pr.builtin_variant("pearls_gentle")
    with pytest.raises(pr.SetupError, match="load_variant reads a file"):
        pr.builtin_variant("../variants/whistle.yaml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("game: pearls\nfirst_cards: []", "line 2: first_cards is a set-up option, and not a key"),
        ("extends: whistle\nstarts: [0, 12]", "line 2: starts is a set-up option, and not a key"),
        ("variant: whistle\nplayers: [Ann, Ben]\nturns: []", "this looks like a score sheet"),
        ('{"format": "piggyrules-log"}\n{"action": "lay"}', "line 2: a second object .* in a log"),
    ],
)
def test_what_belongs_elsewhere_is_not_taken_for_a_misspelling(text, cause):
    with pytest.raises(pr.VariantError, match=cause):
        pr.parse_variant(text)


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000"])
def test_a_variant_from_a_web_page_has_other_spaces(space):
    text = "game: pearls\ncards_in_play:\n  2: 6\n  3: 9\nkeep: all"
    assert pr.parse_variant(text.replace("  ", space * 2)) == pr.parse_variant(text)
    assert pr.parse_variant(text.replace(" ", space)) == pr.parse_variant(text)
    assert pr.parse_variant(f"{text}\nname: our{space}box").name == f"our{space}box"


def test_a_name_that_loses_its_end_to_a_comment_gets_a_warning():
    with pytest.warns(UserWarning, match="line 2: '#2' is read as a comment"):
        assert pr.parse_variant("game: whistle\nname: box #2").name == "box"


BOX = "game: pearls\ndisplay: 1\ncards_in_play: {2: 1}\n"


@pytest.mark.parametrize("pearls", ["blue+red", "[blue+red]", "red + blue", "'blue+red'"])
def test_colors_can_be_joined_as_on_a_sheet(pearls):
    text = BOX + "tiles: [{pearls: X, count: +2}, {pearls: Y}]\ncards: [{Pearls: X, points: 1}]"
    clean = pr.parse_variant(text.replace("X", "[blue, red]").replace("Y", "[red]"))
    assert pr.parse_variant(text.replace("X", pearls).replace("Y", "red")) == clean
    assert pr.parse_variant(text.replace("X", pearls).replace("{pearls: Y}", "red")) == clean


@pytest.mark.parametrize("pearls", ["[blue+grün]", "[blue+gru\u0308n]", "blue+grün"])
def test_a_color_with_a_plus_in_its_name_stays_one(pearls):
    text = f"colors: [blue, grün, blue+grün]\ntiles: [{{pearls: {pearls}}}, grün+blue]\n"
    variant = pr.parse_variant(BOX + text + "cards: [{pearls: blue, points: 1}]")
    assert variant.all_tiles == (("blue", "grün"), ("blue+grün",))
