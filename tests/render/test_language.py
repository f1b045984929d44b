import re
from functools import partial

import pytest

import piggyrules as pr
from piggyrules import pearls, whistle
from piggyrules.render import explain, languages, prompt, summary, tell, to_html, to_svg, to_text
from piggyrules.render.language import language_of
from piggyrules.render.story import story
from tests.playing import GAMES, message, play_out, variant
from tests.render.extremes import assert_inert, film, labels, random_log

NAMES = ["Ann", "Ben"]
RACE = pr.new_game("whistle", 2)
VIEW = pr.view(RACE, 0)
ENGLISH = re.compile(
    r"\b(the|and|is|of|on|to|seat|slot|cards?|points?|apples?|round|move|red|blue|mud)\b", re.I
)


def search(*colors):
    pieces = {"tiles": [{"pearls": colors}], "cards": [{"pearls": colors, "points": 1000}]}
    rules = variant("pearls", colors=colors, display=1, cards_in_play={2: 1}, **pieces)
    return pr.view(pr.new_game(rules, 2), None)


def stowing(view, *tile):
    return tell([pearls.TileStowed(0, tile)], view, names=NAMES, language="de")[0]


@pytest.mark.parametrize(
    "show",
    [
        partial(tell, (), VIEW),
        partial(to_text, VIEW),
        partial(to_svg, VIEW),
        partial(to_html, pr.Log(RACE.setup, ())),
        partial(summary, "whistle"),
        partial(prompt, VIEW),
        partial(explain, pr.IllegalAction("", "stale"), VIEW),
    ],
)
def test_an_unknown_language_is_refused_with_the_known_ones(show):
    for code in "tlh", "../catalogs/de":
        assert message(pr.SetupError, show, language=code).startswith("language must be en")
    assert "language: expected a code" in message(TypeError, show, language=["de"])


def test_nothing_follows_the_locale(monkeypatch):
    for name in "LANGUAGE", "LC_ALL", "LANG":
        monkeypatch.setenv(name, "de_DE.UTF-8")
    assert to_text(VIEW).endswith("Seat 0 must lay a card.")


@pytest.mark.parametrize("name", ["whistle-strict", "pearls-turns"])
def test_a_game_in_german_has_no_english_left(name):
    game = play_out(pr.new_game(variant(name, head_start=[1]), 2, seed=1), 1)
    log = pr.Log(game.states[0].setup, game.actions)
    page = to_html(log, viewer=1, upto=60, language="de")
    markup = re.sub(r"(?s)<(style|script).*?</\1>", "", page) + " ".join(film(page)["texts"])
    shown = [
        re.sub("<.*?>", " ", markup, flags=re.S),
        *re.findall('(?:label|title)="(.*?)"', markup),
    ]
    assert ENGLISH.findall(" ".join([*shown, *story(log, 1, None, "de")])) == []
    assert '<html lang="de">' in page
    assert page.isascii()


def test_german_nouns_agree_with_their_numbers():
    hops = [whistle.Moved(0, 1, 2, False), whistle.Moved(0, 1, 3, False)]
    assert tell(hops, VIEW, names=NAMES, language="de") == (
        "Das Schweinchen von Ann hüpft 1 Feld weit, von 1 auf 2.",
        "Das Schweinchen von Ann hüpft 2 Felder weit, von 1 auf 3.",
    )


def test_built_in_colors_are_inflected_and_other_colors_stay_as_written():
    view = search("blue", "red", "teal")
    assert stowing(view, "red") == "Ann sammelt 1 rote Perle im Trog."
    assert stowing(view, "blue", "red", "red") == "Ann sammelt 1 blaue und 2 rote Perlen im Trog."
    assert stowing(view, "teal", "teal") == "Ann sammelt 2 Perlen in teal im Trog."
    assert "(1.000 Punkte)" in to_text(view, language="de")
    assert {"blau", "rot", "teal"} <= set(labels(to_svg(view, language="de")))


def test_each_color_of_a_built_in_variant_is_translated():
    for name in filter(lambda name: name.startswith("pearls"), pr.builtin_variants()):
        view = pr.view(pr.new_game(name, 2), None)
        for color in filter(None, [*view.variant.colors, view.variant.joker]):
            assert color not in stowing(view, color)


def test_a_color_is_kept_apart_from_the_translation_of_another_and_from_mud():
    view = search("red", "rot", "Matsch")
    assert {"rot#1", "rot#2", '"Matsch"#3'} <= set(labels(to_svg(view, language="de")))
    assert stowing(view, "red") == "Ann sammelt 1 Perle in rot#1 im Trog."


def test_names_stay_text_and_stay_apart():
    view = pr.view(pr.new_game("whistle", 4), None)
    lines = to_text(view, names=["{name}", "A", "A", "A (Spieler 1)"], language="de").split("\n")
    assert lines[-1] == "{name} muss eine Karte legen."
    assert [line.partition(": ")[2] for line in lines if "Äpfeln" in line][1:] == [
        "A (Spieler 1)",
        "A (Spieler 2)",
        "A (Spieler 1) (Spieler 3)",
    ]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("game", GAMES)
def test_a_picture_cuts_nothing_but_long_names(game, language):
    house = {"jump": "next_space"} if game == "whistle" else {"take_turns": True}
    names = ["W" * 30, "M" * 30]
    log = random_log(variant(game, head_start=[2], **house), 2, 40)
    for step in pr.replay(log):
        svg = to_svg(pr.view(step.state, 0), names=names, events=step.events, language=language)
        assert [text for text in labels(svg) if re.search("[^WM]\u2026", text)] == []
    assert_inert(svg)


def test_numbers_are_written_as_the_language_writes_them():
    english, german = language_of("en"), language_of("de")
    assert (english.number(1234.5, 1), german.number(1234.5, 1)) == ("1,234.5", "1.234,5")
    assert (english.percent(0.125, 1), german.percent(0.125, 1)) == ("12.5%", "12,5\u00a0%")
