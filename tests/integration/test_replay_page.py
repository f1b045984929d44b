from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

import piggyrules as pr
from piggyrules.cli import main
from piggyrules.render import languages, tell, to_html, to_svg
from piggyrules.sheets import read_sheet
from tests.integration.screens import (
    DESK,
    PHONE,
    SIDEWAYS,
    assert_no_trouble,
    assert_whole_table_in_sight,
    boxes,
    watched_page,
)
from tests.playing import play_out, variant
from tests.render.extremes import AWKWARD_NAMES, EXTREMES, extreme_log, labels, random_log

WHISTLE = Path(__file__).parents[2] / "examples" / "whistle.jsonl"
SHEET = Path(__file__).parents[1] / "data" / "sheets" / "pearls.yaml"

SIGN = "(element) => getComputedStyle(element, '::before').content"
RIGHT_END = """(element) => {
  const text = document.createRange();
  text.selectNodeContents(element);
  return text.getBoundingClientRect().right;
}"""
# Each text of the picture, with its place and size on the screen, and whether a shape covers it.
MEASURE = """() => [...document.querySelectorAll("#table text")].map((text) => {
  const { left, right, top, bottom } = text.getBoundingClientRect();
  const { a, b } = text.getScreenCTM();
  const size = text.getAttribute("font-size") * Math.hypot(a, b);
  const middle = (top + bottom) / 2;
  const pile = document.elementsFromPoint((left + right) / 2, middle);
  const covered = pile.find((element) => element === text || element.tagName !== "text") !== text;
  return { says: text.textContent, left, right, middle, size, covered };
})"""


@pytest.fixture(scope="module")
def page(browser):
    page = watched_page(browser)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    return page


@pytest.fixture
def visit(page, tmp_path):
    """Opens a log's page. The test fails if the page loads anything or reports an error."""
    path = tmp_path / "page.html"

    def open_page(log, viewport=DESK, viewer="all", language="en"):
        if isinstance(log, Path):
            assert main(["replay", str(log), "--html", str(path)]) == 0
        else:
            path.write_text(to_html(log, viewer=viewer, language=language))
        page.set_viewport_size(viewport)
        page.goto(path.as_uri())
        return page

    yield open_page
    assert_no_trouble(page)


def move(page):
    return int(page.locator("#slider").input_value())


def table_for(game, players):
    more = {"piglets": 8, "apples_per_box": 20}
    rules = variant(game, **(more if game == "whistle" else {"cards_in_play": {players: 12}}))
    return random_log(rules, players, 60, names=[f"Player number {n}" for n in range(players)])


def search():
    """A game of pearls with right and wrong claims, and those claims by their moves' numbers."""
    rules = variant("pearls", cards_in_play={2: 5})
    played = play_out(pr.new_game(rules, 2, seed=3), 1)
    claims = {
        number: events[0]
        for number, events in enumerate(played.events, 1)
        if isinstance(events[0], pr.pearls.Claimed)
    }
    assert {claim.correct for claim in claims.values()} == {True, False}
    return pr.Log(played.states[0].setup, played.actions, names=["Ann", "Ben"]), claims


def assert_shows(page, log, step):
    view = pr.view(step.state, None)
    svg = to_svg(view, names=log.names, events=step.events)
    story = " ".join(tell(step.events, view, names=log.names))
    assert page.locator("#table text").all_text_contents() == labels(svg)
    assert page.locator("#now").text_content() == story
    assert page.locator("#story [aria-current]").text_content() == story
    assert page.locator("#count").text_content() == f"{step.number} / {len(log.actions)}"


def test_the_buttons_step_and_stop_at_the_ends(visit):
    page, log = visit(WHISTLE), pr.read_log(WHISTLE)
    for name, reached in [("Next", 1), ("Next", 2), ("Previous", 1), ("Last", 38)]:
        page.get_by_role("button", name=f"{name} move").click()
        assert_shows(page, log, list(pr.replay(log))[reached - 1])
    expect(page.get_by_role("button", name="Next move")).to_be_disabled()
    page.get_by_role("button", name="First move").click()
    assert move(page) == 0
    expect(page.get_by_role("button", name="Previous move")).to_be_disabled()


@pytest.mark.parametrize("focus", ["body", "#slider", "#next", "#speed"])
def test_keys_move_once_wherever_the_focus_is(visit, focus):
    page = visit(WHISTLE)
    page.locator(focus).focus()
    keys = ["ArrowLeft", "ArrowRight", "Shift+ArrowRight", "End", "ArrowRight", "ArrowLeft", "Home"]
    for key, reached in zip(keys, [0, 1, 11, 38, 38, 37, 0], strict=True):
        page.keyboard.press(key)
        assert move(page) == reached


def test_it_plays_pauses_and_stops_at_the_end(visit):
    page = visit(WHISTLE)
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    page.get_by_role("button", name="Pause").click()
    paused = move(page)
    assert 2 < paused < 10
    page.clock.run_for(5000)
    assert move(page) == paused
    page.get_by_label("Speed").select_option("16")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(8000)
    assert move(page) == 38
    page.get_by_role("button", name="Play").click()
    assert move(page) == 0


@pytest.mark.parametrize("control", ["#next", "#first", "#play", "#next-mark", "#only-marks"])
def test_after_a_click_space_plays_and_pauses_and_the_arrows_step(visit, control):
    page = visit(WHISTLE)
    page.locator("#next").click()
    page.locator(control).click()
    page.keyboard.press("ArrowRight")
    start = move(page)
    page.keyboard.press("Space")
    assert (move(page), page.locator("#play").text_content()) == (start + 1, "Pause")
    page.keyboard.press("Space")
    page.clock.run_for(9000)
    page.keyboard.press("ArrowLeft")
    assert (move(page), page.locator("#play").text_content()) == (start, "Play")


def test_a_moves_link_survives_a_reload(visit):
    page = visit(WHISTLE)
    for act, reached in [
        (page.locator("#next").click, 1),
        (lambda: page.keyboard.press("Shift+ArrowRight"), 11),
        (lambda: page.locator("#slider").fill("25"), 25),
        (page.locator("#first").click, 0),
    ]:
        act()
        page.reload()
        assert move(page) == reached
    for fragment, reached in ("move-7", 7), ("nonsense", 0), ("move-999", 38):
        page.evaluate("(fragment) => location.hash = fragment", fragment)
        expect(page.locator("#slider")).to_have_value(str(reached))
    assert page.get_by_role("link").get_attribute("href") == "#move-38"


def test_claims_are_marked_in_the_story_and_on_the_slider_and_lead_to_each_other(visit):
    log, claims = search()
    page = visit(log)
    slider = page.locator("#slider").bounding_box()
    for (number, claim), tick in zip(claims.items(), page.locator("#marks *").all(), strict=True):
        page.get_by_role("button", name="Next claim").click()
        assert move(page) == number
        line, place = page.locator("#story [aria-current]"), tick.bounding_box()
        signs = {part.evaluate(SIGN) for part in (line, tick)}
        assert signs == {'"\u2605"' if claim.correct else '"\u2715"'}
        along = (place["x"] + place["width"] / 2 - slider["x"]) / slider["width"]
        assert along == pytest.approx(number / len(log.actions), abs=0.03)
    expect(page.get_by_role("button", name="Next claim")).to_be_disabled()
    page.keyboard.press("Shift+N")
    assert move(page) == [*claims][-2]
    page.get_by_role("button", name="Show only the claims").click()
    assert page.locator("#story li:visible").count() == len(claims)


def test_each_round_has_a_heading_that_leads_to_its_first_move(visit):
    log, _ = search()
    page, steps = visit(log, viewer=None), list(pr.replay(log))
    rounds = [f"Round {number}" for number in range(1, steps[-1].state.round + 1)]
    assert page.locator("#story h2").all_text_contents() == rounds
    page.get_by_role("heading", name="Round 2", exact=True).click()
    assert move(page) == next(step.number for step in steps if step.state.round == 2) + 1


@pytest.mark.parametrize(("viewer", "known"), [("all", [0, 1]), (1, [1]), (None, [])])
def test_the_running_score_shows_where_the_viewer_may_know_it(visit, viewer, known):
    log, claims = search()
    number = [*claims][-2] + 1
    stacks = list(pr.replay(log))[number - 1].state.stacks
    scores = [sum(card.points for card in stack) for stack in stacks]
    assert any(scores)
    page = visit(log, viewer=viewer)
    page.locator("#slider").fill(str(number))
    texts = page.locator("#table text").all_text_contents()
    assert [int(text.split()[0]) for text in texts if "point" in text] == [scores[s] for s in known]
    heading = page.locator("#story h2").last.text_content()
    assert [int(word) for word in heading.split()[2:] if word.isdigit()] == [
        scores[seat] for seat in known
    ]


@pytest.mark.parametrize("game", ["whistle", "pearls"])
@pytest.mark.parametrize("players", [2, 4, 5, 8])  # From five on, pearls has two columns.
def test_the_whole_table_is_in_sight_on_a_phone_and_on_a_desktop(visit, game, players):
    page = visit(table_for(game, players), {"width": 390, "height": 720})
    page.keyboard.press("n")
    heading, table, player = (
        page.locator(part).bounding_box() for part in ("h1", "#table svg", "#player")
    )
    assert heading["y"] + heading["height"] <= table["y"]
    assert table["y"] + table["height"] <= player["y"]
    assert player["y"] + player["height"] <= 720
    assert min(text["size"] for text in page.evaluate(MEASURE)) > 7.5
    page.set_viewport_size(DESK)
    expect(page.locator("#table svg")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("game", ["whistle", "pearls"])
@pytest.mark.parametrize("players", [2, 4, 8])
def test_the_whole_table_and_the_controls_are_in_sight_on_a_phone_held_sideways(
    visit, game, players
):
    page = visit(table_for(game, players), language="de")
    for screen in SIDEWAYS:
        page.set_viewport_size(screen)
        assert_whole_table_in_sight(page)
        controls = boxes(page, "#now, #player :is(button, select)")
        assert len(controls) == 8
        for box in controls:
            assert 0 <= box["left"] <= box["right"] - 40 <= screen["width"] - 40
            assert 0 <= box["top"] < box["bottom"] <= screen["height"]
    page.evaluate("scrollTo(0, 9999)")
    assert_whole_table_in_sight(page)


def test_on_a_phone_a_sheets_page_says_at_once_that_the_digs_are_made_up(visit):
    page = visit(read_sheet(SHEET), {"width": 390, "height": 720})
    expect(page.get_by_text("digs are made up")).to_be_in_viewport(ratio=1)
    table, player = (page.locator(part).bounding_box() for part in ("#table svg", "#player"))
    assert table["y"] + table["height"] <= player["y"]


def test_the_story_lies_beside_the_table_and_leads_to_its_moves(visit):
    page = visit(WHISTLE)
    table, story = (page.locator(part).bounding_box() for part in ("#table svg", "#story"))
    assert table["x"] + table["width"] <= story["x"]
    assert table["y"] + table["height"] <= DESK["height"]
    page.locator("#story").get_by_text("Cleo stops.").click()
    assert move(page) == 10
    page.keyboard.press("End")
    expect(page.locator("#story [aria-current]")).to_be_in_viewport(ratio=0.9)


def test_the_slider_reaches_any_move_of_a_long_game_in_any_order(visit):
    log = random_log("pearls", 4, 5200)
    page, steps = visit(log, viewer=None), list(pr.replay(log))
    for number in 5200, 256, 4999, 5000, 255, 257, 1:
        page.locator("#slider").fill(str(number))
        assert_shows(page, log, steps[number - 1])


def test_on_a_phone_the_buttons_are_large_and_stay_put(visit):
    page = visit(WHISTLE, PHONE)
    places = [button.bounding_box() for button in page.locator("#player :is(button, select)").all()]
    assert all(min(place["width"], place["height"]) >= 44 for place in places)
    page.get_by_role("button", name="Last move").click()
    assert page.evaluate("scrollY") == 0
    expect(page.locator("#now")).to_be_in_viewport(ratio=1)
    page.evaluate("scrollTo(0, 9999)")
    assert page.locator("#first").bounding_box() == pytest.approx(places[0], abs=1)
    story, player = (page.locator(part).bounding_box() for part in ("#story", "#player"))
    assert story["y"] + story["height"] <= player["y"] + 1


@pytest.mark.parametrize("game", ["whistle", "pearls"])
@pytest.mark.parametrize("language", languages())
def test_on_a_phone_the_labels_of_each_language_fit_their_buttons(visit, game, language):
    page = visit(table_for(game, 3), PHONE, language=language)
    assert page.locator("html").get_attribute("lang") == language.replace("_", "-")
    for button in page.locator("#player :is(button, select), #only-marks").all():
        place = button.bounding_box()
        assert place["width"] >= 44
        assert place["x"] + place["width"] <= PHONE["width"]
        assert button.evaluate("(button) => button.scrollHeight <= button.offsetHeight")
    about_ends = page.locator("summary").evaluate(RIGHT_END)
    assert about_ends <= page.locator("#only-marks").bounding_box()["x"]


def overlapping(texts):
    """The pairs that run into each other. Sorted by height, few need to be compared."""
    texts = sorted(texts, key=lambda text: text["middle"])
    reach = 0.8 * max(text["size"] for text in texts)
    for number, one in enumerate(texts, 1):
        for other in texts[number:]:
            if (apart := other["middle"] - one["middle"]) > reach:
                break
            across = max(one["left"], other["left"]) < min(one["right"], other["right"])
            if across and apart < 0.4 * (one["size"] + other["size"]):
                yield one["says"], other["says"]


@pytest.mark.parametrize(
    ("name", "language"),
    [
        *product(["whistle", "pearls-jokers", "pearls for eight"], languages()),
        *product(EXTREMES, languages()[1:]),  # These are slow, and English has the short words.
    ],
)
def test_on_a_phone_all_text_fits_is_large_enough_and_in_the_clear(visit, name, language):
    if name in EXTREMES:
        log = extreme_log(name)
    else:
        log = table_for("pearls", 8) if name == "pearls for eight" else random_log(name, 4, 41)
    page = visit(log, {"width": 360, "height": 5400}, language=language)
    page.locator("#player").evaluate("(player) => player.hidden = true")
    states = [log.setup.start(), *(step.state for step in pr.replay(log))]
    for key in "Home", "Shift+ArrowRight", "n", "End":
        page.keyboard.press(key)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        texts, view = page.evaluate(MEASURE), pr.view(states[move(page)], None)
        assert [t for t in texts if t["size"] < 8.9 or t["left"] < 0 or t["right"] > 360] == []
        # Piglets stand on the numbers of spaces, and a claimed card is shown on top of the heap.
        in_heap = view.game == "pearls" and view.phase != "search" and view.heap
        beneath = view.positions + view.spares if view.game == "whistle" else in_heap or ()
        assert {t["says"] for t in texts if t["covered"]} <= set(map(str, beneath))
        assert [*overlapping(t for t in texts if not t["covered"])] == []


def test_a_game_without_an_outline_has_a_story_but_no_buttons_for_marks(visit, third_game):
    log = random_log("windfall", 2, 99)
    page = visit(log, PHONE)
    for key in "n", "End":
        page.keyboard.press(key)
    assert_shows(page, log, list(pr.replay(log))[-1])
    assert page.get_by_role("button").count() == 5


def test_names_colors_and_meta_stay_text(visit):
    hostile = AWKWARD_NAMES[2]
    log = random_log(*EXTREMES["largest search"], 30, names=AWKWARD_NAMES, meta={"note": hostile})
    page = visit(log)
    for _ in range(3):
        page.keyboard.press("Shift+ArrowRight")
        assert page.locator("img, b").count() == 0
    assert AWKWARD_NAMES[3] in page.title()
    assert hostile[:30] in page.locator("#story").text_content()
    assert '"<b>&amp;"#7' in page.locator("#table text").all_text_contents()
    page.get_by_text("About this game").click()
    expect(page.locator("pre")).to_contain_text("</script><img src=x")
