"""A sheet reads alike however it is saved and typed."""

import gzip
import io
import json
import unicodedata

import pytest
import yaml

import piggyrules as pr
from piggyrules import pearls
from tests.sheets.sheets import PEARLS, TINY, WHISTLE, edited, events_of, read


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
        ("[green+purple, white]", "[[purple, green], [white]]"),
        ("{Ann: [yellow], Ben: [green+purple, white]}", "\n      Ben: green+purple, white"
         "\n      Ann: yellow"),
        ("keep: {Ann: yellow}", "keep: {Ann: [yellow], Ben: }"),
        ("keep: {Ann: green+green}", "keep: {Ann: [green+green], Ben: none}"),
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
    ["No", "007", "1.5", "null", "None", "~", "Mary Ann", "'A: B'", "A:B", "'Ben, Jr.'", "小明"],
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
