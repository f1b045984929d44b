"""The page of a review, in a browser."""

from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect

import piggyrules as pr
from piggyrules import bots
from piggyrules.cli import main
from tests.integration.screens import (
    DESK,
    PHONE,
    SIDEWAYS,
    assert_no_trouble,
    assert_whole_table_in_sight,
    watched_page,
)

SHEETS = Path(__file__).parents[1] / "data" / "sheets"
RACE = SHEETS / "whistle.yaml"
SCREENS = [{"width": 360, "height": 560}, *SIDEWAYS, {"width": 1024, "height": 700}, DESK]


@pytest.fixture(scope="module")
def page(browser):
    return watched_page(browser)


@pytest.fixture
def visit(page, tmp_path):
    """Opens a review. The test fails if the page loads anything or reports an error."""
    path = tmp_path / "review.html"

    def open_page(file, viewport, language="en"):
        assert main(["review", str(file), "--html", str(path), "--language", language]) == 0
        page.set_viewport_size(viewport)
        page.goto(path.as_uri())
        return page

    yield open_page
    assert_no_trouble(page)


def move(page):
    return int(page.locator("#slider").input_value())


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("viewport", SCREENS, ids=lambda size: str(size["width"]))
def test_each_costly_move_has_a_pin_that_leads_to_it(visit, viewport):
    review, page = bots.review(pr.read_sheet(RACE)), visit(RACE, viewport, "de")
    pins = page.locator("#graph .pin")
    assert pins.count() == len(review.costliest) == 5
    assert all(abs(a[0] - b[0]) >= 24 for a, b in combinations(map(middle, pins.all()), 2))
    for costly in review.costliest:
        page.mouse.click(*middle(page.locator(f"#graph [data-move='{costly.move}'] .pin")))
        assert move(page) == costly.move
        shown = min(99, round(100 * costly.chance))
        expect(page.locator("#graph > text").first).to_contain_text(str(shown))
        remark = page.locator("#review [aria-current=step] span")
        expect(page.locator("#now")).to_have_text(remark.text_content())
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    for part in "#graph-title", "#graph", "#play":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert_whole_table_in_sight(page)


def test_the_graph_says_what_its_figure_means_beside_a_remarks(visit):
    page = visit(RACE, DESK)
    title = "Chance to win after the move, for somebody who sees every card"
    expect(page.get_by_text(title)).to_be_visible()
    expect(page.get_by_role("group", name=title)).to_be_visible()
    page.locator("#review a").first.click()  # Ben's guess
    before, after = page.locator("#now").text_content().split("After it was turned")
    assert "Before the card was turned" in before
    assert page.locator("#graph tspan").last.text_content() in after


@pytest.mark.parametrize(
    ("cut", "end"), [(0, ["Ann 100%", "Ben 0%"]), (1, ["Ann over 99%", "Ben under 1%"])]
)
def test_only_a_finished_race_is_certain(visit, tmp_path, cut, end):
    log, file = pr.read_sheet(RACE), tmp_path / "race.jsonl"
    moves = log.actions[: len(log.actions) - cut]
    pr.write_log(pr.Log(log.setup, moves, names=log.names), file)
    page, readings = visit(file, DESK), []
    for _ in moves:
        readings += page.locator("#graph > text").all_text_contents()
        page.keyboard.press("ArrowRight")
    assert page.locator("#graph > text").all_text_contents() == end
    assert "Ann over 99%" in readings
    assert not [reading for reading in readings if reading.endswith((" 0%", " 100%"))]


def test_the_line_is_the_chance_and_a_click_on_the_graph_goes_to_its_move(visit):
    review, page = bots.review(pr.read_sheet(RACE)), visit(RACE, DESK)
    points = page.locator("#graph polyline").get_attribute("points").split()
    heights = [1 - float(point.split(",")[1]) / 100 for point in points]
    assert heights == pytest.approx([review.start, *(m.chance for m in review.moves)], abs=1e-3)
    box = page.locator("#graph rect").bounding_box()
    x = box["x"] + box["width"] * 25 / len(review.moves)
    page.mouse.click(x, box["y"] + box["height"] * 0.8)
    assert move(page) == 25
    assert middle(page.locator("#cursor"))[0] == pytest.approx(x, abs=2)


@pytest.mark.parametrize("file", [RACE, SHEETS / "pearls.yaml"], ids=lambda file: file.stem)
@pytest.mark.parametrize("viewport", [PHONE, SIDEWAYS[0]], ids=["upright", "sideways"])
def test_on_a_phone_a_remark_brings_its_move_into_sight(visit, file, viewport):
    page = visit(file, viewport)
    expect(page.locator("#now")).to_contain_text("croll down for the review")
    remark = page.locator("#review a").last
    remark.evaluate("(link) => link.scrollIntoView()")
    remark.click()
    assert move(page) == int(remark.get_attribute("data-move"))
    assert_whole_table_in_sight(page)
    expect(page.locator("#play" if viewport == PHONE else "#review a").last).to_be_in_viewport(
        ratio=0.99
    )
