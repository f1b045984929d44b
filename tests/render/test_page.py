import html
import re
from pathlib import Path

import attrs
import pytest

import piggyrules as pr
from piggyrules.pearls import Claim, Dig, PutBack
from piggyrules.render import to_html, to_svg
from piggyrules.render.story import story
from piggyrules.sheets import read_sheet
from piggyrules.whistle import Lay
from tests.playing import message
from tests.render.extremes import AWKWARD_NAMES, film, labels, random_log

EXAMPLES = Path(__file__).parents[2] / "examples"
SHEETS = Path(__file__).parents[1] / "data" / "sheets"
RACE = pr.new_game("whistle", 2).setup


@pytest.mark.parametrize("game", ["whistle", "pearls"])
def test_the_frames_add_up_to_each_moves_picture(game):
    log = pr.read_log(EXAMPLES / f"{game}.jsonl")
    data, layers = film(to_html(log, viewer=1)), {}
    moments = [(log.setup.start(), ()), *((step.state, step.events) for step in pr.replay(log))]
    for (state, events), (_, _, *changes) in zip(moments, data["frames"], strict=True):
        layers.update(zip(changes[::2], changes[1::2], strict=True))
        lines = [data["texts"][line] for shape in layers.values() for line in data["shapes"][shape]]
        svg = to_svg(pr.view(state, 1), names=log.names, events=pr.redact(events, 1))
        assert "".join(lines) == "".join(svg.split("\n")[2:-1])


@pytest.mark.parametrize(
    ("viewer", "differ"), [("all", True), (0, True), (1, False), (None, False)]
)
def test_the_source_shows_a_laid_card_only_to_who_may_know_it(viewer, differ):
    three, five = (to_html(pr.Log(RACE, [Lay(0, card)]), viewer=viewer) for card in (3, 5))
    assert (three != five) == differ


@pytest.mark.parametrize("viewer", [0, None])
def test_the_source_does_not_depend_on_the_seed_the_meta_or_later_moves(viewer):
    def visible(seed):
        state, events = pr.apply(pr.new_game("pearls", 2, seed=seed), Dig(1, 0))
        return pr.view(state, None).display, events

    first = {}
    twins = next(
        (first[key], n) for n in range(9999) if first.setdefault(key := visible(n), n) != n
    )
    one, other = (
        pr.Log(pr.new_game("pearls", 2, seed=seed).setup, moves, meta={"seed": seed})
        for seed, moves in zip(
            twins, [[Dig(1, 0), PutBack(1)], [Dig(1, 0), PutBack(1), Claim(0, 0)]], strict=True
        )
    )
    assert to_html(one, viewer=viewer) == to_html(other, viewer=viewer, upto=2)


@pytest.mark.parametrize("viewer", [1, None])
def test_no_page_or_story_for_a_player_depends_on_the_hidden_part_of_a_situation(viewer):
    cards = [*dict.fromkeys(pr.builtin_variant("pearls").all_cards)]

    def race(card):
        return pr.new_game("whistle", 2, situation={"revealed": [1], "laid": card})

    def search(a, b, c):
        hidden = {"draw_pile": [a, *[None] * 5], "stacks": [[cards[0], b], []]}
        piles = [[cards[1], c], [cards[2]], [cards[3]]]
        return pr.new_game("pearls", 2, seed=1, situation={"piles": piles, **hidden})

    def shown(state):
        log = pr.Log(state.setup, [])
        return to_html(log, viewer=viewer), list(story(log, viewer, None))

    assert shown(race(2)) == shown(race(6))
    assert shown(search(*cards[4:7])) == shown(search(*cards[-3:]))


def test_hostile_text_adds_no_element():
    def elements(text):
        rules = attrs.evolve(pr.builtin_variant("whistle"), name=text)
        log = random_log(rules, 2, 9, names=[text, "Ben"], meta={text: [text]})
        return re.findall(r"<[\w/!]+", to_html(log))

    for text in AWKWARD_NAMES[2:4]:
        assert elements(text) == elements("Ann")


@pytest.mark.parametrize(
    ("viewer", "whose"),
    [("all", "With all secrets"), (1, "Ben's view"), (None, "A spectator's view")],
)
def test_the_heading_and_the_title_begin_with_whose_view_it_is(viewer, whose):
    page = to_html(pr.Log(RACE, [], names=["Ann", "Ben"]), viewer=viewer)
    for element in "title", "h1":
        markup = re.search(f"<{element}>(.*?)</{element}>", page)[1]
        assert html.unescape(re.sub("<.*?>", "", markup)).startswith(whose)


@pytest.mark.parametrize("viewer", ["all", 0, None])
def test_only_a_sheet_of_pearls_is_said_to_have_made_up_digs(viewer):
    sheets = [read_sheet(SHEETS / f"{game}.yaml") for game in ("pearls", "whistle")]
    logs = [*sheets, pr.read_log(EXAMPLES / "pearls.jsonl")]
    for show in (
        (lambda log: to_html(log, viewer=viewer, upto=1)),
        (lambda log: "".join(story(log, viewer, 1))),
    ):
        assert ["digs are made up" in show(log) for log in logs] == [True, False, False]


def test_bad_arguments_are_named():
    log = pr.Log(RACE, [Lay(0, 3)])
    assert "no seat 2" in message(pr.SetupError, to_html, log, viewer=2)
    assert '"all"' in message(TypeError, to_html, log, viewer="spectator")
    assert "upto" in message(pr.SetupError, to_html, log, upto=-1)
    assert "upto" in message(TypeError, to_html, log, upto=True)
    assert "read_log" in message(TypeError, to_html, "game.jsonl")
    assert "move 2" in message(pr.LogError, to_html, pr.Log(RACE, [Lay(0, 3)] * 2))


@pytest.mark.parametrize("game", ["whistle", "pearls"])
@pytest.mark.parametrize("moves", [0, 2])
@pytest.mark.parametrize(
    ("language", "said"),
    [("en", "Ben gives up. Ann wins!"), ("de", "Ben gibt auf. Ann gewinnt!")],
)
def test_the_story_and_the_page_end_with_a_stop(game, moves, language, said):
    match = pr.Match.start(pr.new_game(game, 2, seed=1), names=["Ann", "Ben"])
    for _ in range(moves):
        match, _ = match.play(pr.legal_actions(match.state)[0])
    log = match.stop("resigned", 1).log
    assert list(story(log, None, None, language))[-1].splitlines()[-1].startswith(said)
    data = film(to_html(log, language=language))
    line, title, *changes = data["frames"][-1]
    assert said in data["texts"][line] and said in data["texts"][title]
    assert said in "".join(
        data["texts"][n] for shape in changes[1::2] for n in data["shapes"][shape]
    )
    assert {*changes[::2]} <= {*data["frames"][0][2::2]}  # Or stepping back would leave it on show.
    view, words = pr.view(match.state, 0), {"names": log.names, "language": language}
    stopped, going_on = (labels(to_svg(view, events=e, **words)) for e in ([log.stopped], []))
    assert stopped == [said, *going_on[1:]], "the sign no longer says whose move it is"
    if moves:
        assert said not in to_html(log, upto=1, language=language)
        assert said not in "".join(story(log, None, 1, language))
