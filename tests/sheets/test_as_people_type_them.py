"""A sheet reads alike however it is saved and typed."""

import gzip
import io
import json
import re
import unicodedata

import pytest
import yaml

import piggyrules as pr
from piggyrules import pearls
from tests.playing import variant
from tests.sheets.sheets import PEARLS, SHEETS, TINY, WHISTLE, edited, events_of, read


def rewritten(text, dump, **style):
    return dump(yaml.load(text, yaml.BaseLoader), **style).encode()


SAVED = {
    "mark and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "comments": lambda text: ("---\n" + text.replace("\n", "  # so it was\n\n")).encode(),
    "tabs": lambda text: text.replace(": ", ":\t").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "block style": lambda text: rewritten(text, yaml.safe_dump, sort_keys=True),
    "all quoted": lambda text: rewritten(text, yaml.safe_dump, default_style="'"),
    "JSON": lambda text: rewritten(text, json.dumps, indent="\t"),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("text", [WHISTLE, PEARLS], ids=["whistle", "pearls"])
def test_ways_to_save(text, way):
    text = text.replace("Ann", "Zoë")
    assert pr.read_sheet(io.BytesIO(SAVED[way](text))) == read(text)


@pytest.mark.parametrize(
    "turn",
    [
        "BEN: 6/4 2/2",
        "ben : 6/4,2/2",
        "Ben: 6 / 4;  2/ 2",
        "Ben: [6/4, 2/2]",
        "{Ben: 06/04 2/2}",
        "Ben:6/4 2/2",
        "{Ben:6/4 2/2}",
        "'Ben: 6/4 2/2'",
        "Ben:\xa06/4\xa02/2",
        "Ben\uff1a\uff16\uff0f\uff14\u3000\uff12/\uff12",
        "B\u200ben: 6/4\n      2/2",
        "Ben:\n    - 6/4\n    - 2/2",
        "Ben: 6:4 2:2",
        "Ben:6:4, 2:2.",
        "Ben: 6/4 und 2/2",
        "1. Ben: 6/4 & 2/2",
        "\u201eBen\u201c: 6/4 2/2",
    ],
)
def test_ways_to_type_a_turn(turn):
    assert read(edited(WHISTLE, "Ben: 6/4 2/2", turn)) == read(WHISTLE)


def test_a_word_processors_fraction_is_a_pair():
    assert read(edited(WHISTLE, "1/6 4/6", "\u2159 4/6")) == read(WHISTLE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("players: [Ann, Ben]", "PLAYERS: Ann, Ben"),
        ("purple+blue+green}", "Green + BLUE+purple}"),
        ("purple+blue+green}", "[green, purple, blue]}"),
        ("purple+blue+green}", "[green, purple, blue, (1)]}"),
        ("purple+blue+green}", "[green, purple, blue (1)]}"),
        ("purple+blue+green}", "purple+blue+green(1)}"),
        ("purple+blue+green}", "purple\uff0bblue+green ( 1 Point )}"),
        ("claim: {Ben: purple+blue+green}", "Claim: {ben:purple+blue+green}\n    slot: 2"),
        ("claim: {Ben: purple+blue+green}", "claim:\n      Ben: purple+blue+green\n    slot:"),
        ("purple+blue+green}", "LILA+Blau+gruen (1 Punkt)}"),
        ("purple+blue+green}", "purple blue und green (1).}"),
        ("dealt: green+green+blue+blue", "dealt:green, green, blue & blue."),
        ("[green+purple, white]", "[green purple, weiß]"),
        ("[green+purple, white]", "green+purple and white"),
        (", green+blue+purple]", " und green+blue+purple]."),
        ("keep: {Ann: yellow}", "keep:{Ann: yellow, Ben: -}"),
        ("[green+green, purple]}", "[green+green, purple]}\n    dealt: \u2013"),
        ("[green+purple, white]", "[[purple, green], [white]]"),
        ("{Ann: [yellow], Ben: [green+purple, white]}", "\n      Ben: green+purple, white"
         "\n      Ann: yellow"),
        ("keep: {Ann: yellow}", "keep: {Ann: [yellow], Ben: }"),
        ("keep: {Ann: green+green}", "keep: {Ann: [green+green], Ben: none}"),
        ("keep: {Ann: green+green}", "keep: {Ann: green+green, Ben: nichts}"),
        ("[green+green, purple]}", "[green+green, purple], Ben: []}\n    dealt: none"),
        ("[green+green, purple]}", "[green+green, purple], Ben: }\n    dealt: ~"),
    ],
)  # fmt: skip
def test_ways_to_type_a_round(old, new):
    assert read(edited(PEARLS, old, new)) == read(PEARLS)


def test_a_kept_tile_can_stand_anywhere_in_the_trough():
    moved = edited(PEARLS, "[green+green, purple]", "[purple, green+green]")
    assert read(moved).actions[-1] == read(PEARLS).actions[-1]
    assert read(moved).result == read(PEARLS).result


@pytest.mark.parametrize("claim", ["claim:", "claim: none", "claim: null", "claim: {}"])
def test_ways_to_write_that_nobody_claimed(claim):
    assert read(edited(TINY, "[blue, red]}\n", f"[blue, red]}}\n    {claim}\n")) == read(TINY)


@pytest.mark.parametrize(
    "name",
    [
        "No",
        "007",
        "1.5",
        "null",
        "None",
        "Nobody",
        "~",
        "Mary Ann",
        "'A: B'",
        "A:B",
        "'Ben, Jr.'",
        "小明",
    ],
)
@pytest.mark.parametrize("text", [WHISTLE, PEARLS], ids=["whistle", "pearls"])
def test_any_text_is_a_name(text, name):
    log = read(f"{text}winner: Ann".replace("Ann", name))
    assert (log.names, log.actions) == ((name.strip("'"), "Ben"), read(text).actions)


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Strauß", "STRAUSS"),
        ("D'Arcy", "d\u2019arcy"),
        ("Mary Ann", "mary\xa0 ann"),
        ("Ann", "\uff21nn"),
        ("Ann\u2764\ufe0f", "Ann\u2764"),
    ],
)
def test_a_name_is_matched_in_any_form(listed, typed):
    log = read(WHISTLE.replace("Ann:", f"{typed}:").replace("[Ann", f"[{listed}"))
    assert (log.names, log.actions) == ((listed, "Ben"), read(WHISTLE).actions)


@pytest.mark.parametrize("color", ["Blue", "none", "mud", "a+b", "x (1)", "grün", "no"])
def test_any_color_can_be_written(color):
    text = f"""
    variant:
      game: pearls
      colors: [blue, '{color}']
      display: 1
      cards_in_play: {{2: 1}}
      tiles: [{{pearls: [blue]}}, {{pearls: ['{color}']}}]
      cards: [{{pearls: ['{color}'], points: 5}}]
    players: [Ann, Ben]
    display: [{color}]
    rounds:
      - troughs: {{Ann: {color}}}
        claim: {{Ben: [{color}, (5)]}}
        keep: {{Ann: {color}}}
    """
    assert pearls.Readied(0, ((color,),)) in events_of(read(text))


@pytest.mark.parametrize("path", sorted(SHEETS.glob("typed/*-*.yaml")), ids=lambda path: path.stem)
def test_a_sheet_as_a_family_typed_it(path):
    clean = path.with_name(f"{path.stem.split('-')[0]}.yaml")
    assert pr.read_sheet(path) == pr.read_sheet(clean)


TYPED = {
    **{f"bullet {b!a}": ("  - ", f"  {b} ") for b in "*+>\u2022\u2013\u2014\u2212\u00b7"},
    **{
        f"sign {b!a}": ("  - ", f"  {b}")
        for b in ["-- ", "-> ", "\u2192 ", "\u27a2 ", "a) ", "o\t"]
    },
    "bullets without a space": ("  - ", "  \u2022"),
    "hyphens without a space": ("  - ", "  -"),
    "a word processor's list": ("(?m)^  (- |  )", lambda m: "\u2022\t" if "-" in m[0] else "\t"),
    "one number among hyphens": (r"(?s)  - (.*)", r"  1.\1"),
    "no-break spaces": (" ", "\xa0"),
    "no space after colons": (r"(?m)^([ -]*\w+): ", r"\1:"),
    "periods": (r"(?m)(?<=[^:\n])$", "."),
    "a title": (r"\A", "Spieleabend bei Oma, um 15:30\n=====\n\n"),
    "a title with a colon": (r"\A", "Our game on Sunday:\n"),
    "a Markdown fence": (r"(?s)\A(.*)\Z", r"```yaml\n\1```\n"),
    "guillemets": ("Ann,", "\u00bbAnn\u00ab,"),
    "single curly quotes": ("Ben", "\u2018Ben\u2019"),
    **{f"winner {w!a}": (r"\Z", f"winner: {w}") for w in ["?", "(?)", "-", "\u2013", "..."]},
    **{f"winner {w}": (r"\Z", f"winner: {w}") for w in ["___", "nobody", "Niemand"]},
    **{f"players {j}": (r"\[Ann, Ben]", f"Ann{j}Ben.") for j in [" und ", " & ", ", and ", "; "]},
}


@pytest.mark.parametrize("way", TYPED)
@pytest.mark.parametrize("text", [WHISTLE, PEARLS], ids=["whistle", "pearls"])
def test_ways_to_type_the_lines(text, way):
    typed = re.sub(*TYPED[way], text)
    assert typed != text
    assert read(typed) == read(text)


@pytest.mark.parametrize(
    "number", ["{}. ", "{:2}) ", "({}) ", "{}.\t", "{}.) ", "{} ", "{}: ", "{} - ", "Zug {}: "]
)
@pytest.mark.parametrize("text", [WHISTLE, PEARLS], ids=["whistle", "pearls"])
def test_turns_and_rounds_can_be_numbered(text, number):
    typed, *entries = text.split("  - ")
    for lead, entry in zip(map(number.format, range(8, 20)), entries, strict=False):
        typed += lead + entry.replace("    ", " " * len(lead.expandtabs(4)))
    assert read(typed) == read(text)


@pytest.mark.parametrize(("indent", "braces"), [("   ", True), ("     ", True), ("   ", False)])
def test_a_rounds_keys_need_not_move_when_its_number_grows(indent, braces):
    typed, *entries = PEARLS.split("  - ")
    for number, entry in enumerate(entries, 8):
        if not braces:
            entry = re.sub(r"troughs: {(.*)}", r"troughs:\n        \1", entry)
            entry = entry.replace("], ", "]\n        ")
        typed += f"{number}. " + re.sub(r"(?m)^    (?=\w)", indent, entry)
    assert read(typed) == read(PEARLS)


def test_a_numbered_key_is_no_numbered_turn():
    block = "variant:\n  extends: pearls-jokers\n  cards_in_play:\n    2: 6\n"
    assert read("Sunday\n" + block + PEARLS.partition("\n")[2]) == read(PEARLS)


def test_tidying_keeps_the_line_of_a_slip_and_the_words_of_meta():
    meta = "meta:\n  notes: |\n    \u2022 \u201ewet\u201c\n    1. cake: -\n"
    typed = f"Sunday\n{meta}{WHISTLE.replace('-', '*')}"
    assert read(typed) == read(meta + WHISTLE)
    with pytest.raises(pr.LogError, match="line 10: turn 2: nobody is called 'Anne'"):
        read(edited(typed, "Ann: 2/2", "Anne: 2/2"))


@pytest.mark.parametrize("name", ["1. FC", "-Ann", "\u00bbAnn\u00ab", "\u2022", "A\xa0B", "Jr."])
def test_a_name_that_looks_like_a_slip_is_not_tidied(name):
    log = read(f"variant: whistle\nplayers: [{name}, Ben]\nturns:\n  -\n    {name}: 1/2")
    assert log.names == (name, "Ben")


@pytest.mark.parametrize(
    ("players", "turn", "names"),
    [
        ("Mama and Papa, Ben", "mama and papa: 1/2", ("Mama and Papa", "Ben")),
        ("Mama and Papa, Ben", "Mama and Papa:1/2", ("Mama and Papa", "Ben")),
        ("Mama and Papa, Ben", "Papa: 1/2", ("Mama", "Papa", "Ben")),
        ("['Mama and Papa', Ben]", "Ben: 1/2", ("Mama and Papa", "Ben")),
        ("[\u201eMama, Papa\u201c, Ben]", "Ben: 1/2", ("Mama, Papa", "Ben")),
        ("[\u201eMama & Papa\u201c, Ben]", "Ben: 1/2", ("Mama & Papa", "Ben")),
        ("A & B, C & D", "A & B: 1/1, C: 2/2", ("A & B", "C", "D")),
        ("Mama und Papa", "", ("Mama", "Papa")),
        ("Roland, Sandy", "", ("Roland", "Sandy")),
    ],
)
def test_the_turns_tell_whether_and_joins_two_players(players, turn, names):
    assert read(f"variant: whistle\nplayers: {players}\nturns: [{turn}]").names == names


def test_winners_can_be_joined_too():
    assert read(f"{TINY}winner: Ben und Ann!") == read(TINY)


def test_a_german_word_is_the_variants_own_color_if_it_has_one():
    swapped = TINY.replace("blue", "rot")
    assert ("rot",) in read(swapped).setup.options["first_tiles"][0]


def warned(text, **kwargs):
    with pytest.warns(UserWarning) as caught:
        log = read(text, **kwargs)
    (warning,) = caught
    return log, str(warning.message)


@pytest.mark.parametrize("first", ["Mama and Papa", "Ben and Cleo"])
def test_without_a_clue_a_name_with_and_is_one_player_and_gets_a_warning(first):
    log, said = warned(f"variant: whistle\nplayers: {first}, Ben\nturns: [Ben: 1/2]")
    assert log.names == (first, "Ben")
    assert said.startswith(f"line 2: players: '{first}' is one player; put commas")


@pytest.mark.parametrize(
    ("meta", "kept", "cause"),
    [
        ("{date:3.11.2026}", {"date:3.11.2026": ""}, "put a space after its colon"),
        ("{day:3, by: me}", {"day:3": "", "by": "me"}, "put a space after its colon"),
        ("\n  note: game #2", {"note": "game"}, "'#2' is read as a comment; put text"),
        ("\n  note: game # 2", {"note": "game"}, "'# 2' is read as a comment"),
        ("\n  tags:\n  - #fun", {"tags": [""]}, "'#fun' is read as a comment"),
    ],
)
def test_meta_that_yaml_reads_otherwise_gets_a_warning(meta, kept, cause):
    log, said = warned(f"{WHISTLE}meta: {meta}")
    assert log.meta == kept
    assert cause in said


def test_turns_that_are_numbered_into_comments_get_a_warning():
    log, said = warned("variant: whistle\nplayers: [Ann, Ben]\nturns:\n#1 Ann: 3/6\n#2 Ben: 4/4")
    assert (log.actions, said[:40]) == ((), "line 4: '#1' makes this line a comment; ")


def test_a_comment_that_is_meant_as_one_gets_no_warning():
    text = edited(WHISTLE, "2/2\n", "2/2 #oops\n") + "meta:\n  a: b  # 2 of them\n  c: 'game #2'"
    assert read(text).meta == {"a": "b", "c": "game #2"}


BEGUN = "players: [Ann, Ben]\nturns: []\nvariant: "


@pytest.mark.parametrize(
    ("own", "lost"),
    [
        ("{extends: whistle, head_start: [1]}", "head_start"),
        ("{extends: whistle, head_start: [9]}", "head_start"),
        ("{game: whistle, track: 30, jump: next_space}", "track and jump"),
        ("whistle-quick", "apples_to_win"),
    ],
)
def test_a_given_variant_that_drops_the_sheets_rules_gets_a_warning(own, lost):
    box = variant("whistle", track=26)
    log, said = warned(BEGUN + own, variant=box)
    assert log.setup.variant == box
    assert said.startswith("line 3: variant: the variant given in its place drops ")
    assert lost in said


def test_a_given_variant_that_has_the_sheets_rules_gets_none():
    box = variant("whistle", track=26, head_start=[1])
    assert read(BEGUN + "{extends: whistle, head_start: [1, 0]}", variant=box).setup.variant == box


def test_a_head_start_for_a_seat_that_nobody_has_gets_a_warning():
    _, said = warned(BEGUN + "{extends: whistle, head_start: [0, 0, 1]}")
    assert said == "line 3: variant: head_start has 3 numbers, but there are 2 players"
